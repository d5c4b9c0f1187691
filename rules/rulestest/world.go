// Package rulestest holds a campaign in memory, for the tests of rules and views.
package rulestest

import (
	"iter"
	"slices"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
)

// The people at the table.
var (
	Anwen = rules.Actor{Person: rules.Person{ID: "1", Name: "Anwen"}}
	Idris = rules.Actor{Person: rules.Person{ID: "2", Name: "Idris"}}
	GM    = rules.Actor{Person: rules.Person{ID: "3", Name: "Gwalchmai"}, GM: true}
)

// World is a campaign's records, and the rules over them.
type World struct {
	rules.Game
	OwnMoves []*rules.OwnMove
	Tasks    []*rules.Task
	settings *rules.Settings
	beings   []*rules.Being
	fight    *rules.Fight
}

// New returns an empty campaign.
func New() *World {
	w := &World{settings: &rules.Settings{}}
	w.Records = records{w}
	return w
}

// Add gives a being the next id.
func (w *World) Add(b rules.Being) *rules.Being {
	w.beings = append(w.beings, &b)
	b.ID = rules.ID(len(w.beings))
	return &b
}

// Follower adds one of Anwen's followers: an able-bodied person with HP 6 and d6, or else a preset.
func (w *World) Follower(name string, preset rules.Preset) *rules.Being {
	return w.Add(rules.NewFollower(name, Anwen.Person, preset))
}

// Character adds a player's first-level character, with HP 18 and d8.
func (w *World) Character(name string, player rules.Actor) *rules.Being {
	b := printed(name, rules.RolePC, 18, 0, dice.Of(1, 8, 0))
	b.PC = &rules.PC{Player: player.Person, Level: 1}
	return w.Add(b)
}

// Monster adds a monster with d6 that the table has not seen.
func (w *World) Monster(name string, hp, armor int, tags ...string) *rules.Being {
	b := printed(name, rules.RoleMonster, hp, armor, dice.Of(1, 6, 0))
	b.Tags = tags
	return w.Add(b)
}

func printed(name string, role rules.Role, hp, armor int, damage dice.Expr) rules.Being {
	return rules.Being{
		Name: name, Role: role, Body: rules.Body{HP: hp}, Build: rules.Build{Printed: rules.AllPrinted},
		Stats: &rules.Stats{MaxHP: hp, Armor: armor, Attacks: []rules.Attack{{Dice: damage}}},
	}
}

// Ambush puts hidden foes into the fight.
func (w *World) Ambush(b *rules.Being, count int) []*rules.Body {
	if w.fight == nil {
		w.fight = &rules.Fight{ID: 100}
	}
	foes, err := w.fight.Add(b, count)
	if err != nil {
		panic(err)
	}
	return foes
}

// Foes puts foes into the fight, in sight.
func (w *World) Foes(b *rules.Being, count int) []*rules.Body {
	foes := w.Ambush(b, count)
	for _, foe := range foes {
		foe.Hidden = false
	}
	b.Reveal("")
	return foes
}

// Roll rolls a move for Anwen, with loaded dice.
func (w *World) Roll(a rules.Attempt, faces ...int) *rules.MoveRoll {
	r := &rules.MoveRoll{ID: 200, By: Anwen.Person, Attempt: a}
	w.RollMove(r, Faces(faces...))
	return r
}

// Faces returns dice that show these faces in turn. Rolling one more panics.
func Faces(faces ...int) dice.Source {
	return func(int) (face int) {
		face, faces = faces[0], faces[1:]
		return face
	}
}

type records struct{ w *World }

func (r records) Being(id rules.ID) *rules.Being {
	for _, b := range r.w.beings {
		if b.ID == id {
			return b
		}
	}
	return nil
}

func (r records) Fight() *rules.Fight       { return r.w.fight }
func (r records) Settings() *rules.Settings { return r.w.settings }

func (r records) TasksAbout(being rules.ID) iter.Seq[*rules.Task] {
	return slices.Values(slices.DeleteFunc(slices.Clone(r.w.Tasks), func(t *rules.Task) bool {
		return being != 0 && !slices.Contains(t.Beings(), being)
	}))
}

func (r records) Listings(roles ...rules.Role) iter.Seq[rules.Listing] {
	var all []rules.Listing
	for _, b := range r.w.beings {
		if roles == nil || slices.Contains(roles, b.Role) {
			all = append(all, b.Listing())
		}
	}
	return slices.Values(all)
}

func (r records) OwnMove(id rules.ID) *rules.OwnMove {
	for _, m := range r.w.OwnMoves {
		if m.ID == id {
			return m
		}
	}
	return nil
}

func (r records) MoveListings(keys ...rules.Move) iter.Seq[rules.MoveListing] {
	var all []rules.MoveListing
	for _, m := range r.w.OwnMoves {
		if keys == nil || slices.Contains(keys, m.Move) {
			all = append(all, m.Listing())
		}
	}
	return slices.Values(all)
}
