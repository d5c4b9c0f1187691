package store_test

import (
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// step is one change to a group, whose id is 1, or to the fight.
type step struct {
	audience rules.Audience
	change   func(*rules.Being, *rules.Fight)
}

func open(change func(*rules.Being, *rules.Fight)) step   { return step{rules.WholeTable, change} }
func secret(change func(*rules.Being, *rules.Fight)) step { return step{rules.GMOnly, change} }

func (g game) play(steps ...step) {
	for _, s := range steps {
		g.change(func(tx *store.Tx) {
			b, fight := store.Beings.Get(tx, 1), store.Fight.Get(tx, 0)
			if b == nil {
				b = &rules.Being{ID: 1, Name: "Crew", Role: rules.RoleFollower, Follower: &rules.Follower{}, Stats: &rules.Stats{MaxHP: 6}}
				b.Members = []rules.Body{{Number: 1, HP: 6}, {Number: 2, HP: 6}}
				fight = &rules.Fight{ID: 2, Packs: []rules.Pack{{Being: 3, Last: 2,
					Bodies: []rules.Body{{Number: 1, HP: 3}, {Number: 2, HP: 3}}}}}
			}
			s.change(b, fight)
			store.Beings.Put(tx, 1, b)
			store.Fight.Put(tx, 0, fight)
			tx.Log(s.audience, edited)
		})
	}
}

func (g game) export() (file string) {
	g.read(func(tx *store.Tx) {
		text, _ := store.Export(tx, "")
		file = string(text)
	})
	return file
}

func TestALaterChangeBlocksAnUndoOnlyIfItTouchedTheSameValue(t *testing.T) {
	type (
		being = rules.Being
		fight = rules.Fight
	)
	var (
		start     = open(func(*being, *fight) {})
		hitFoe    = func(i int) step { return open(func(_ *being, f *fight) { f.Packs[0].Bodies[i].HP-- }) }
		hitMember = func(i int) step { return open(func(b *being, _ *fight) { b.Members[i].HP-- }) }
		heal      = open(func(b *being, _ *fight) { b.Members[0].HP = b.MaxHP() })
		addHidden = func(kind rules.ID) step {
			return secret(func(_ *being, f *fight) { _, _ = f.Add(&being{ID: kind, Stats: &rules.Stats{MaxHP: 3}}, 1) })
		}
		tag          = func(tag string) step { return open(func(b *being, _ *fight) { b.Tags = append(b.Tags, tag) }) }
		notes        = secret(func(b *being, _ *fight) { b.Private.Notes = "a spy" })
		recruit      = open(func(b *being, _ *fight) { _ = b.AddMembers("Huw") })
		recruitNotes = secret(func(b *being, _ *fight) { b.Members[len(b.Members)-1].Private.Notes = "a spy" })
		dismiss      = open(func(b *being, _ *fight) { b.RemoveMember(1) })
		toughen      = open(func(b *being, _ *fight) { b.Stats.MaxHP = 9 })
		turnCoat     = secret(func(b *being, _ *fight) { b.Role, b.Follower = rules.RoleMonster, nil })
	)
	const inTheWay, unfit = "touched the same value", "no longer fits"
	games := newGame(t)
	for name, c := range map[string]struct {
		undone  step
		later   []step
		refusal string
	}{
		"another foe":             {hitFoe(0), []step{hitFoe(1)}, ""},
		"another member":          {hitMember(0), []step{hitMember(1)}, ""},
		"hidden foes":             {hitFoe(0), []step{addHidden(3), addHidden(4)}, ""},
		"secret notes":            {hitMember(0), []step{notes, recruitNotes}, ""},
		"another tag":             {tag("bold"), []step{tag("swift")}, ""},
		"a member comes back":     {dismiss, []step{notes}, ""},
		"the same foe":            {hitFoe(0), []step{hitFoe(0), hitFoe(1)}, inTheWay},
		"there and back":          {hitMember(0), []step{heal, hitMember(0)}, inTheWay},
		"a member who has left":   {hitMember(0), []step{dismiss}, inTheWay},
		"a newcomer, since hurt":  {recruit, []step{hitMember(2)}, inTheWay},
		"another role since":      {hitMember(0), []step{turnCoat}, inTheWay},
		"a secret since the role": {turnCoat, []step{notes}, inTheWay},
		"HP above the old max":    {toughen, []step{heal}, unfit},
	} {
		g, without := games.next(t).as(anwen), games.next(t)
		g.play(append([]step{start, c.undone}, c.later...)...)
		err := g.undo(2)
		if c.refusal != "" {
			if !strings.Contains(fmt.Sprint(err), c.refusal) {
				t.Errorf("%s: got %v, want %q", name, err, c.refusal)
			}
			continue
		}
		without.play(append([]step{start}, c.later...)...)
		wantEqual(t, name+": the error", err, nil)
		wantEqual(t, name+": the game", g.export(), without.export())
	}

	for name, steps := range map[string][]step{"a member": {start, recruit, recruitNotes}, "a follower": {start, notes}} {
		g, added := games.next(t), rules.ID(len(steps)-1)
		g.play(steps...)
		wantRefusal(t, g.as(theGM).undo(added), inTheWay)
		wantEqual(t, "a player's error in undoing "+name+" with a secret inside", g.as(anwen).undo(added), nil)
		wantEqual(t, "whether the secret is left", strings.Contains(g.export(), "a spy"), false)
		wantRefusal(t, g.as(theGM).undo(added+1), unfit)
	}
}

func TestASecretChangeIsNotUndoneBehindAReveal(t *testing.T) {
	g := newGame(t).as(theGM)
	describe := func(text string) step { return secret(func(b *rules.Being, _ *rules.Fight) { b.Description = text }) }
	g.play(describe("a spy"), describe("a peddler"))
	g.change(func(tx *store.Tx) {
		b := store.Beings.Get(tx, 1)
		b.Known.Facts = []rules.Fact{rules.FactLooks}
		store.Beings.Put(tx, 1, b)
		tx.Log(rules.WholeTable, rules.Event{Kind: rules.Revealed, Being: 1})
	})
	wantRefusal(t, g.undo(2), "a later change")
}

// BenchmarkLargestChange saves 900 records in one change, and undoes it.
func BenchmarkLargestChange(b *testing.B) {
	g, prose := newGame(b).as(theGM), strings.Repeat("Wet. ", 400)
	for entry := rules.ID(1); b.Loop(); entry += 2 {
		g.change(func(tx *store.Tx) {
			for range 900 {
				id := tx.NewID()
				store.Beings.Put(tx, id, &rules.Being{ID: id, Name: fmt.Sprint("Newt ", id), Role: rules.RoleNPC, Description: prose})
				tx.Log(rules.GMOnly, rules.Event{Kind: rules.Changed, Being: id, Text: "imported"})
			}
		})
		wantEqual(b, "the error", g.undo(entry), nil)
	}
}
