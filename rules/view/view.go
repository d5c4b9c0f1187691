// Package view decides what a viewer may see. Anything shown to a player is drawn from its types, which have no place for a secret.
package view

import (
	"cmp"

	"stonetop-bot/rules"
)

// Sheet is a being's card. A field that the viewer has not learnt is zero.
type Sheet struct {
	ID          rules.ID
	Role        rules.Role
	Name        string
	Persona     rules.Persona
	Description string
	Tags        []string
	MaxHP       int
	// Armor is in the book's notation.
	Armor     string
	Attacks   []rules.Attack
	Qualities []string
	Instinct  string
	Moves     []string
	// Lore holds only what has been revealed.
	Lore rules.Lore

	// The rest is set only for followers and PCs.
	Bodies    []Body
	Readiness int
	Gear      rules.Gear
	Follower  *rules.Follower
	PC        *rules.PC
}

// Body is one body of a follower or PC.
type Body struct {
	Number    int
	Name      string // empty for a lone being, and for a member not yet named
	HP, Armor int
	Status    rules.Status
	Condition string
	Tags      []string
	Moves     []string
	Persona   rules.Persona
}

// Dossier is all that is written of a being. Only a GM sees one.
type Dossier struct {
	Sheet
	Private rules.Private
	Threat  *rules.Threat
	Known   rules.Known
}

// Unknown is what the table calls a being that has not been revealed.
const Unknown = "Something"

// Name returns what the table calls a being.
func Name(b *rules.Being) string { return cmp.Or(b.PublicName(), Unknown) }

// Public returns what the whole table may see. The true name of a being that goes by an alias is in none of it.
func Public(b *rules.Being) Sheet {
	switch b.PublicName() {
	case "":
		return Sheet{ID: b.ID, Role: b.Role, Name: Unknown}
	case b.Name:
		return sheet(b, b.Name, b.Knows)
	}
	return disguised(sheet(b, b.PublicName(), b.Knows), Mask(b))
}

// Whole returns everything, for a GM.
func Whole(b *rules.Being) Dossier {
	d := Dossier{Sheet: sheet(b, b.Name, func(rules.Fact) bool { return true }), Private: b.Private, Threat: b.Threat, Known: b.Known}
	if !b.Role.IsPublic() && !b.IsGroup() && b.Body.HP < b.MaxHP() { // hurt outside a fight
		d.Bodies = []Body{{HP: b.Body.HP, Armor: b.Stats.Armor, Status: b.Body.Status}}
	}
	return d
}

func sheet(b *rules.Being, name string, knows func(rules.Fact) bool) Sheet {
	s := Sheet{
		ID: b.ID, Role: b.Role, Name: name, Persona: b.Persona,
		Description: only(knows(rules.FactLooks), b.Description),
		Tags:        only(knows(rules.FactTags), b.Tags),
		Qualities:   only(knows(rules.FactQualities), b.Qualities),
		Instinct:    only(knows(rules.FactInstinct), b.Instinct),
		Moves:       only(knows(rules.FactMoves), b.Moves),
		Lore: rules.Lore{
			Tactics:     only(knows(rules.FactTactics), b.Lore.Tactics),
			Interesting: only(knows(rules.FactInteresting), b.Lore.Interesting),
			Useful:      only(knows(rules.FactUseful), b.Lore.Useful),
			PlayerMoves: only(knows(rules.FactPlayerMoves), b.Lore.PlayerMoves),
		},
	}
	if b.Stats != nil {
		s.MaxHP = only(knows(rules.FactHP), b.Stats.MaxHP)
		s.Armor = only(knows(rules.FactArmor), b.Stats.ArmorText())
		s.Attacks = only(knows(rules.FactDamage), b.Stats.Attacks)
	}
	if b.Role.IsPublic() {
		s.Readiness, s.Gear, s.Follower, s.PC = b.Readiness, b.Gear, b.Follower, b.PC
		for _, body := range b.Bodies() {
			s.Bodies = append(s.Bodies, Body{
				Number: body.Number, Name: body.Name, HP: body.HP, Armor: b.ArmorOf(body), Status: body.Status,
				Condition: body.Condition, Tags: body.Tags, Moves: body.Moves, Persona: body.Persona,
			})
		}
	}
	return s
}

func only[T any](known bool, value T) (shown T) {
	if known {
		return value
	}
	return shown
}

// Listed returns a listing as the viewer knows it. A hidden being reads exactly as a missing one.
func Listed(l rules.Listing, viewer rules.Actor) (rules.Listing, bool) {
	if viewer.GM {
		return l, true
	}
	l.Name, l.Key = l.PublicName, l.PublicKey
	if l.Marks &^= rules.MarkThreat; !l.Role.IsPublic() {
		l.Tags, l.Members, l.Marks = "", "", 0
	}
	return l, l.Name != ""
}
