package view

import (
	"slices"

	"stonetop-bot/rules"
)

// Pack is the foes of one kind that the table can see. Their health is only ever words.
type Pack struct {
	Name string
	Foes []Foe
	// Standing, Down and Fled count the foes. Down includes casualties whom the GM has yet to pick.
	Standing, Down, Fled int
}

// Foe is one foe in sight.
type Foe struct {
	Number int
	// Name is empty unless it has one of its own.
	Name, Health string
}

// Packs returns the foes in sight.
func Packs(g rules.Game) (packs []Pack) {
	for _, u := range g.FoeUnits() {
		seen := InSight(u)
		if len(seen) == 0 {
			continue
		}
		pack := Pack{Name: u.PublicName(), Standing: len(rules.Able(seen)), Fled: len(seen) - len(rules.Present(seen))}
		pack.Down = len(seen) - pack.Fled - pack.Standing
		for _, owed := range g.UnpickedCasualties() {
			if owed.Unit.ID == u.ID {
				pack.Down += owed.Count
			}
		}
		for _, body := range seen {
			pack.Foes = append(pack.Foes, Foe{Number: body.Number, Name: givenName(u, body), Health: body.Health(u.MaxHP())})
		}
		packs = append(packs, pack)
	}
	return packs
}

// AnyFoeInSight reports whether the table can see a foe.
func AnyFoeInSight(g rules.Game) bool {
	return slices.ContainsFunc(g.FoeUnits(), func(u rules.Unit) bool { return len(InSight(u)) > 0 })
}

// GMPack is the foes of one kind, hidden or not, with their numbers.
type GMPack struct {
	Dossier
	Foes []GMFoe
	// Weapons includes those in its gear.
	Weapons []rules.Attack
}

// GMFoe is one foe, as the GM sees it.
type GMFoe struct {
	Number, HP int
	Name       string
	Status     rules.Status
	Hidden     bool
}

// GMPacks returns every foe in the fight.
func GMPacks(g rules.Game) Secret[[]GMPack] {
	var packs []GMPack
	for _, u := range g.FoeUnits() {
		pack := GMPack{Dossier: dossier(u.Being)}
		for _, weapon := range u.Weapons(u.Bodies()[0]) {
			pack.Weapons = append(pack.Weapons, weapon.Attack)
		}
		for _, body := range u.Bodies() {
			pack.Foes = append(pack.Foes, GMFoe{body.Number, body.HP, body.Name, body.Status, body.Hidden})
		}
		packs = append(packs, pack)
	}
	return Secret[[]GMPack]{packs}
}
