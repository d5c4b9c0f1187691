package store

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
)

// song is a record that only these tests know.
type song struct {
	ID     rules.ID     `json:"id"`
	Title  string       `json:"title" validate:"name"`
	Verses int          `json:"verses,omitzero"`
	Singer rules.Person `json:"singer,omitzero"`
}

type songListing struct {
	Title  string
	Singer rules.Person
	Marks  uint64
}

var songs = withListing(declare(policy{tag: 'z', noun: "song", keeping: exported, section: "songs"}, hooks[song]{
	id: func(s *song) rules.ID { return s.ID },
}), func(s *song) songListing { return songListing{s.Title, s.Singer, 1 << s.Verses} })

func TestOneDeclarationGivesATableEverything(t *testing.T) {
	d := newDisk(t)
	singer := rules.Person{ID: "1300000000000000002", Name: "Anwen"}
	for _, s := range []song{{1, "Ford", 2, rules.Person{}}, {1, "<Fen>", 2, singer}, {1, "<Fen>", 40, singer}} {
		d.must(d.edit(1, func(tx *Tx) {
			songs.Put(tx, s.ID, &s)
			tx.Log(rules.WholeTable, rules.Event{Kind: rules.Changed})
		}))
	}
	if err := d.edit(1, func(tx *Tx) { songs.Put(tx, 2, &song{Title: strings.Repeat("a", rules.MaxName+1)}) }); err == nil {
		t.Error("an illegal record was taken")
	}
	d.must(d.edit(1, func(tx *Tx) { Forget(tx, singer.ID) }))
	d.must(d.edit(1, func(tx *Tx) { d.must(Undo(tx, Journal.Get(tx, 2))) }))
	var file []byte
	d.must(d.edit(1, func(tx *Tx) { file, _ = Export(tx, "") }))
	d.must(d.edit(2, func(tx *Tx) {
		_, err := Import(tx, file)
		d.must(err)
	}))
	d.restore(Recovery{DamagedOnly: true})
	d.must(d.edit(2, func(tx *Tx) {
		if got := slices.Collect(songs.Listings(tx, "Ford")); !slices.Equal(got, []songListing{{Title: "Ford", Marks: 1 << 40}}) {
			t.Errorf("the songs are %v", got)
		}
		size := tx.count(1).gameBytes()
		if size != len(`{"id":1,"title":"Ford","verses":40}`) || bytes.Contains(file, []byte(singer.Name)) {
			t.Errorf("the game weighs %d bytes:\n%s", size, file)
		}
	}))
}

func TestAnIncompleteDeclarationIsRefused(t *testing.T) {
	for name, p := range map[string]policy{
		"a tag that is taken": {tag: 'b', noun: "song", keeping: scratch},
		"no keeping":          {tag: 'y', noun: "song"},
		"no noun":             {tag: 'y', keeping: scratch},
		"no section":          {tag: 'y', noun: "song", keeping: exported},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was declared")
				}
			}()
			declare(p, hooks[song]{})
		})
	}
}
