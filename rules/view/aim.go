package view

import "stonetop-bot/rules"

// Aim is one way to pick among the foes in sight.
type Aim struct {
	Label   string
	Targets []rules.Who
}

// Aims lists the foes that some attackers could go for. Of several alike it gives each that is wounded or has a name, one
// that is fresh and, if there is more than one attacker, all of them at once.
func Aims(g rules.Game, attackers int) (aims []Aim) {
	for _, u := range g.FoeUnits() {
		standing := rules.Able(InSight(u))
		var fresh []*rules.Body
		for _, foe := range standing {
			switch name := BodyName(u, foe); {
			case foe.HP < u.MaxHP() && len(standing) > 1:
				aims = append(aims, Aim{name + ", " + foe.Health(u.MaxHP()), rules.Each(u.ID, []*rules.Body{foe})})
			case foe.Name != "" || len(standing) == 1:
				aims = append(aims, Aim{name, rules.Each(u.ID, []*rules.Body{foe})})
			default:
				fresh = append(fresh, foe)
			}
		}
		if len(fresh) > 0 {
			aims = append(aims, Aim{"A fresh " + u.PublicName(), rules.Each(u.ID, fresh[:1])})
		}
		if len(standing) > 1 && attackers > 1 {
			aims = append(aims, Aim{"Spread them out: " + u.PublicName(), rules.Each(u.ID, standing[:min(len(standing), attackers)])})
		}
	}
	return aims
}
