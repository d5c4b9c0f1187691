package view

import (
	"fmt"
	"slices"

	"stonetop-bot/rules"
)

// Aim is one way to pick whom an attack is on.
type Aim struct {
	Label   string
	Targets []rules.Who
}

// Aims lists the foes that some attackers could go for. Of several alike it gives each that is wounded or has a name, one
// that is fresh and, if there is more than one attacker, all of them at once.
func Aims(g rules.Game, attackers int) (aims []Aim) {
	for _, u := range g.FoeUnits() {
		standing := rules.Able(InSight(u))
		health := func(foe *rules.Body) string { return foe.Health(u.MaxHP()) }
		aims = append(aims, tellApart(u, standing, "A fresh "+u.PublicName(), health)...)
		if len(standing) > 1 && attackers > 1 {
			aims = append(aims, Aim{"Spread them out: " + u.PublicName(), rules.Each(u.ID, standing[:min(len(standing), attackers)])})
		}
	}
	return aims
}

// AimsAt is Aims for a foe who goes for one of some of an ally's bodies.
func AimsAt(ally *rules.Being, bodies []*rules.Body) []Aim {
	hp := func(body *rules.Body) string { return fmt.Sprintf("HP %d/%d", body.HP, ally.MaxHP()) }
	return tellApart(rules.Unit{Being: ally}, rules.Able(bodies), ally.Name+": a fresh one", hp)
}

// tellApart gives an aim to each body that has a wound or a name, and one to stand for all the rest.
func tellApart(u rules.Unit, standing []*rules.Body, freshLabel string, health func(*rules.Body) string) (aims []Aim) {
	var fresh []*rules.Body
	for _, body := range standing {
		switch name := BodyName(u, body); {
		case body.HP < u.MaxHP() && len(standing) > 1:
			aims = append(aims, Aim{name + ", " + health(body), rules.Each(u.ID, []*rules.Body{body})})
		case body.Name != "" || len(standing) == 1:
			aims = append(aims, Aim{name, rules.Each(u.ID, []*rules.Body{body})})
		default:
			fresh = append(fresh, body)
		}
	}
	if len(fresh) > 0 {
		aims = append(aims, Aim{freshLabel, rules.Each(u.ID, fresh[:1])})
	}
	return aims
}

// Seen leaves out of some foes those whom the table does not know to be there.
func Seen(g rules.Game, foes []rules.Who) []rules.Who {
	return slices.DeleteFunc(slices.Clone(foes), func(who rules.Who) bool {
		u, body := g.Body(who)
		return body != nil && isHidden(u, body)
	})
}
