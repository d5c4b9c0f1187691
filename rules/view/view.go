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
	HPVaries    bool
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
	Features  []string
	Tracks    rules.Tracks
	Elsewhere string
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
	Private  rules.Private
	Threat   *rules.Threat
	Known    rules.Known
	Withheld rules.Withheld
	// Dormant is the cost and Loyalty of a former or prepared follower.
	Dormant *rules.Follower
}

// Unknown is what the table calls a being that has not been revealed.
const Unknown = "Something"

// Name returns what the table calls a being.
func Name(b *rules.Being) string { return cmp.Or(b.PublicName(), Unknown) }

// Public returns what the whole table may see. The true name of a being that goes by an alias is in none of it.
func Public(b *rules.Being) Sheet {
	switch b.PublicName() {
	case "":
		return Sheet{ID: b.ID, Name: Unknown}
	case b.Name:
		return sheet(b, b.Name, b.Knows)
	}
	return disguised(sheet(b, b.PublicName(), b.Knows), Mask(b))
}

// Whole returns everything, for a GM.
func Whole(b *rules.Being) Secret[Dossier] { return Secret[Dossier]{dossier(b)} }

// DossierFor returns a being's whole write-up, if the viewer may see it.
func DossierFor(b *rules.Being, viewer rules.Actor) (whole Secret[Dossier], allowed bool) {
	if !viewer.GM {
		return whole, false
	}
	return Whole(b), true
}

// NotesFor returns the GM's notes, or none for any other viewer.
func NotesFor(notes rules.Private, viewer rules.Actor) Secret[rules.Private] {
	return Secret[rules.Private]{only(viewer.GM, notes)}
}

// ThreatOf returns a being's name and picture with a threat's write-up, for a GM.
func ThreatOf(b *rules.Being, threat *rules.Threat) Secret[Dossier] {
	named := Sheet{Name: b.Name, Role: b.Role, Persona: rules.Persona{Picture: b.Persona.Picture, Portrait: b.Persona.Portrait}}
	if b.Role == rules.RoleThreat {
		named.Lore.PlayerMoves = b.Lore.PlayerMoves
	}
	return Secret[Dossier]{Dossier{Sheet: named, Threat: threat, Known: b.Known}}
}

// HasSecrets reports whether the GM's card for a follower holds more than the table's.
func HasSecrets(b *rules.Being) bool {
	hasLore := len(b.Lore.Tactics) > 0 || b.Lore.Interesting+b.Lore.Useful+b.Lore.PlayerMoves != ""
	return b.Private != rules.Private{} || b.Threat != nil || hasLore || !b.Withheld.IsEmpty()
}

// FirstSight is what anyone who meets a being can tell, whatever else the table has learnt of it.
func FirstSight(b *rules.Being) Sheet {
	known := Public(b)
	return Sheet{Role: known.Role, Name: known.Name, Persona: known.Persona}
}

// Glimpse is a being's name, description and picture, whatever else the table has learnt of it.
func Glimpse(b *rules.Being) Sheet {
	s := FirstSight(b)
	s.Description = Public(b).Description
	return s
}

// NameFor returns what a viewer calls a being.
func NameFor(b *rules.Being, viewer rules.Actor) string {
	if viewer.GM {
		return b.Name
	}
	return Name(b)
}

// KnownTo reports whether a viewer knows that a being exists.
func KnownTo(b *rules.Being, viewer rules.Actor) bool { return viewer.GM || b.PublicName() != "" }

// NamingTells reports whether the options of a command that names a being could tell the table a secret.
func NamingTells(b *rules.Being, typist rules.Actor) bool { return typist.GM && !b.Role.IsPublic() }

func dossier(b *rules.Being) Dossier {
	d := Dossier{
		Sheet:   sheet(b, b.Name, func(rules.Fact) bool { return true }),
		Private: b.Private, Threat: b.Threat, Known: b.Known, Withheld: b.Withheld, Dormant: b.Dormant,
	}
	d.Role, d.Gear, d.Features = b.Role, b.Gear, b.FeatureNames()
	if b.IsGroup() || b.Body.HP < b.MaxHP() || len(b.Gear.Items) > 0 {
		d.Bodies = bodies(b)
	}
	return d
}

func sheet(b *rules.Being, name string, knows func(rules.Fact) bool) Sheet {
	s := Sheet{
		ID: b.ID, Role: RoleFor(b, Table), Name: name, Persona: b.Persona,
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
		s.MaxHP, s.HPVaries = only(knows(rules.FactHP), b.Stats.MaxHP), knows(rules.FactHP) && b.Stats.HPVaries
		s.Armor = only(knows(rules.FactArmor), b.Stats.ArmorText())
		s.Attacks = only(knows(rules.FactDamage), b.Stats.Attacks)
	}
	if b.Role.IsPublic() {
		s.Readiness, s.Gear, s.Follower, s.PC, s.Bodies = b.Readiness, b.Gear, b.Follower, b.PC, bodies(b)
		s.Features, s.Tracks, s.Elsewhere = b.FeatureNames(), b.Tracks, b.Elsewhere
	}
	return s
}

func only[T any](known bool, value T) (shown T) {
	if known {
		return value
	}
	return shown
}

// Table is the viewer of whatever is public: nobody in particular.
var Table = rules.Actor{}

func bodies(b *rules.Being) (all []Body) {
	for _, body := range b.Bodies() {
		all = append(all, Body{
			Number: body.Number, Name: body.Name, HP: body.HP, Armor: b.ArmorOf(body), Status: body.Status,
			Condition: body.Condition, Tags: body.Tags, Moves: body.Moves, Persona: body.Persona,
		})
	}
	return all
}

// RoleFor returns what a viewer takes a being for.
func RoleFor(b *rules.Being, viewer rules.Actor) rules.Role {
	if b.Known.Undeclared && !viewer.GM {
		return rules.RoleNPC
	}
	return b.Role
}
