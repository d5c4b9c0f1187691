package view

import (
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// isHidden reports whether the table does not know that a body is there.
func isHidden(u rules.Unit, body *rules.Body) bool { return body.Hidden || u.PublicName() == "" }

// InSight returns those of a unit's bodies that the table knows of.
func InSight(u rules.Unit) []*rules.Body {
	return rules.Where(u.Bodies(), func(body *rules.Body) bool { return !isHidden(u, body) })
}

// Bodies returns those of a unit's bodies that a viewer, who knows of the being, may name.
func Bodies(u rules.Unit, viewer rules.Actor) []*rules.Body {
	if u.Fight == nil && !u.Role.IsPublic() && !viewer.GM && u.IsGroup() {
		return nil
	}
	return Foes(u.Bodies(), viewer)
}

// Foes leaves out those who are hidden from a viewer.
func Foes(foes []*rules.Body, viewer rules.Actor) []*rules.Body {
	return rules.Where(foes, func(foe *rules.Body) bool { return viewer.GM || !foe.Hidden })
}

// CanTarget reports whether a viewer knows that a body is there to be hit.
func CanTarget(u rules.Unit, body *rules.Body, viewer rules.Actor) bool {
	return viewer.GM || !isHidden(u, body)
}

// BodyName returns the table's name for a body.
func BodyName(u rules.Unit, body *rules.Body) string {
	isAnotherInSight := func(other *rules.Body) bool { return other.Number != body.Number && !isHidden(u, other) }
	switch {
	case isHidden(u, body):
		return Unknown
	case u.Role.IsPublic():
		return body.FullName(u.Name)
	case givenName(u, body) != "":
		return body.Name
	case u.Fight != nil && !slices.ContainsFunc(u.Bodies(), isAnotherInSight): // a number would tell of others
		return u.PublicName()
	}
	return (&rules.Body{Number: body.Number}).FullName(u.PublicName()) // a name that it had as a follower is not the table's to know
}

// givenName returns the name that the GM gave a foe in the fight, if any. One that it brought from its group's roster is prep.
func givenName(u rules.Unit, foe *rules.Body) string {
	isFromRoster := slices.ContainsFunc(u.Members, func(member rules.Body) bool { return member.Name == foe.Name })
	return only(u.Fight != nil && !isFromRoster, foe.Name)
}

// trueName leaves the number off a foe that is the only one of its kind.
func trueName(u rules.Unit, body *rules.Body) string {
	if u.Fight != nil && body.Number == 1 && body.Name == "" && len(u.Bodies()) == 1 {
		return u.Name
	}
	return body.FullName(u.Name)
}

// Names gives the table's names for some bodies, counting them when they are many.
func Names(g rules.Game, all []rules.Who) string { return NamesFor(g, all, Table) }

// NamesFor is Names for a private screen, on which a GM is told who lies hidden.
func NamesFor(g rules.Game, all []rules.Who, viewer rules.Actor) string {
	var called []string
	for _, id := range rules.BeingsIn(all) {
		var u rules.Unit
		var bodies []*rules.Body
		for _, who := range all {
			if who.Being != id {
				continue
			}
			var body *rules.Body
			u, body = g.Body(who)
			if body != nil {
				bodies = append(bodies, body)
			}
		}
		switch isSecret := viewer.GM && slices.ContainsFunc(bodies, func(body *rules.Body) bool { return isHidden(u, body) }); {
		case isSecret && len(bodies) == 1:
			called = append(called, trueName(u, bodies[0]))
		case isSecret:
			called = append(called, rules.GroupName(u.Name, bodies, len(u.Bodies())))
		case u.Being != nil:
			called = append(called, unitName(u, bodies))
		}
	}
	return names.Join(called, "and")
}

func unitName(u rules.Unit, some []*rules.Body) string {
	switch {
	case len(some) == 1:
		return BodyName(u, some[0])
	case u.Role.IsPublic():
		return u.MembersName(rules.Numbers(some))
	case len(some) == 0 || slices.ContainsFunc(some, func(body *rules.Body) bool { return isHidden(u, body) }):
		return Name(u.Being)
	}
	told := make([]*rules.Body, len(some))
	for i, body := range some {
		told[i] = &rules.Body{Number: body.Number, Name: givenName(u, body)}
	}
	return rules.GroupName(u.PublicName(), told, len(some)+1)
}

// namesInSight is Names without those whom the table does not know to be there.
func namesInSight(g rules.Game, all []rules.Who) string {
	return Names(g, Seen(g, all))
}

// Doer names the ally, or those of its members, who do something. It is empty for anyone else.
func Doer(g rules.Game, being rules.ID, members []int) string {
	if b := g.Ally(being); b != nil {
		return b.MembersName(members)
	}
	return ""
}

// Target is a body as a private menu offers it, with as much of its health as the viewer may know.
type Target struct {
	Who         rules.Who
	Name, State string
}

// Targets describes some of a unit's bodies to a viewer.
func Targets(u rules.Unit, bodies []*rules.Body, viewer rules.Actor) (targets []Target) {
	for _, body := range bodies {
		target := Target{Who: rules.Who{Being: u.ID, Number: body.Number}}
		if viewer.GM || u.Role.IsPublic() {
			target.Name, target.State = trueName(u, body), BodyState(u.Being, body)
		} else {
			target.Name, target.State = BodyName(u, body), body.Health(u.MaxHP())
		}
		targets = append(targets, target)
	}
	return targets
}

// BodyState gives a body's HP, status and own tags.
func BodyState(b *rules.Being, body *rules.Body) string {
	state := []string{fmt.Sprintf("HP %d/%d", body.HP, b.MaxHP())}
	if body.Status != rules.Ready {
		state = append(state, names.Label(body.Status))
	}
	return strings.Join(append(state, body.Tags...), ", ")
}

// Unit returns a being as a viewer knows it to fight. One whose foes are all hidden is not in the fight at all.
func Unit(g rules.Game, b *rules.Being, viewer rules.Actor) rules.Unit {
	if u := g.Unit(b); len(Foes(u.Bodies(), viewer)) > 0 {
		return u
	}
	return rules.Unit{Being: b}
}
