package store

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// pagesForm is the Form of a draft that holds a card's further pages. Their text may name anyone.
const pagesForm = "page"

// Forget takes a person's id and name out of every record of the server, removed campaigns and before-images included.
// Whoever they led follows the party. It leaves the campaign that was entered, so that no journal records the change.
func Forget(tx *Tx, person rules.Person) {
	server := tx.Server()
	f := &forgetting{tx: tx, user: person.ID, names: map[string]*regexp.Regexp{}}
	f.learn(person)
	for _, campaign := range server.Campaigns {
		campaign.GMs = slices.DeleteFunc(campaign.GMs, func(gm rules.Person) bool { return gm.ID == person.ID })
	}
	tx.PutServer()
	for k, value := range tx.campaigns(1, lastID) { // they may have gone by other names
		if k.table() == Journal.tag && f.holdsID(value) {
			f.learn(Journal.decode(tx, value).By)
		}
	}
	for k, value := range tx.campaigns(1, lastID) {
		if without := f.value(k.table(), value); !bytes.Equal(without, value) {
			tx.stage(k, without)
		}
	}
	tx.Enter(0)
}

type forgetting struct {
	tx   *Tx
	user rules.UserID
	// names holds each name that they have had, and what finds it as a whole word, even in escaped Markdown.
	names map[string]*regexp.Regexp
	// traces are parts of those names that no escaping alters, so that most records need not be decoded.
	traces [][]byte
}

func (f *forgetting) learn(p rules.Person) {
	name := names.Line(p.Name)
	if p.ID != f.user || f.names[name] != nil || !strings.ContainsFunc(name, unicode.IsLetter) {
		return
	}
	var letters strings.Builder
	for _, r := range name {
		letters.WriteString(`\\?` + regexp.QuoteMeta(string(r)))
	}
	f.names[name] = regexp.MustCompile(`(^|[^\pL\pN])` + letters.String() + `($|[^\pL\pN])`)
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	f.traces = append(f.traces, []byte(slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })))
}

func (f *forgetting) holdsID(value []byte) bool { return bytes.Contains(value, []byte(f.user)) }

// unnamed takes their names out of text that the bot wrote. One gets there when a character is called after its player.
func (f *forgetting) unnamed(text string) string {
	for _, name := range f.names {
		text = name.ReplaceAllString(text, "${1}Someone${2}")
	}
	return text
}

// value returns a stored value without the person, or nil if it has to go.
func (f *forgetting) value(table tag, value []byte) []byte {
	if value == nil {
		return nil
	}
	switch table {
	case imageTable.tag:
		images := imageTable.decode(f.tx, value)
		for i, before := range *images {
			(*images)[i].Value = f.value(before.Place.table(), before.Value)
		}
		return imageTable.encode(f.tx, images)
	case Drafts.tag:
		if draft := Drafts.decode(f.tx, value); draft.Form == pagesForm || f.holdsID(value) || f.unnamed(string(draft.Data)) != string(draft.Data) {
			return nil
		}
	case Journal.tag:
		return rewrite(f, Journal, value, f.entry)
	case Tasks.tag:
		return rewrite(f, Tasks, value, f.task)
	case Blows.tag:
		return rewrite(f, Blows, value, f.task)
	case Beings.tag:
		return rewrite(f, Beings, value, f.being)
	case Fight.tag:
		return rewrite(f, Fight, value, nil)
	case Ledger.tag:
		return rewrite(f, Ledger, value, nil)
	case Sessions.tag:
		return rewrite(f, Sessions, value, nil)
	case Rolls.tag:
		return rewrite(f, Rolls, value, nil)
	default:
	}
	return value
}

func (f *forgetting) entry(e *Entry) {
	if e.By.ID == f.user { // what only they could read would pass for everyone's once it has no author
		e.Events = slices.DeleteFunc(e.Events, func(event rules.Event) bool { return event.Audience == rules.AuthorOnly })
	}
	for i := range e.Events {
		e.Events[i].Text = f.unnamed(e.Events[i].Text)
	}
}

func (f *forgetting) task(t *rules.Task) {
	if t.Harm != nil {
		t.Harm.Cause = fmt.Sprintf("%.*s", rules.MaxNote, f.unnamed(t.Harm.Cause))
	}
}

func (f *forgetting) being(b *rules.Being) {
	if b.PC != nil && b.PC.Player.ID == f.user && (b.Name == b.PC.Player.Name || f.names[b.Name] != nil) {
		b.Name = fmt.Sprint("Character ", b.ID)
	}
}

// rewrite blanks the person wherever a record holds them, after any tidying that is particular to its table.
func rewrite[T any](f *forgetting, table Table[T], value []byte, tidy func(*T)) []byte {
	if !f.holdsID(value) && (tidy == nil || !slices.ContainsFunc(f.traces, func(trace []byte) bool { return bytes.Contains(value, trace) })) {
		return value
	}
	head, body := splitValue(value)
	// A mention typed into a note holds the id too. JSON has escaped its closing bracket.
	body = bytes.ReplaceAll(body, []byte("@"+f.user+`\u003e`), []byte(`@0\u003e`))
	record := table.decode(f.tx, joinValue(nil, body))
	if tidy != nil {
		tidy(record)
	}
	visit(record, func(p *rules.Person) {
		if p.ID == f.user {
			*p = rules.Person{}
		}
	})
	if value = table.encode(f.tx, record); table.life > 0 { // its life is not renewed
		_, body = splitValue(value)
		return joinValue(head, body)
	}
	return value
}
