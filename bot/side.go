package bot

import (
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// side is a being with the bodies that can deal and take damage: its foes if it is in the fight, or else its own.
type side struct {
	*rules.Being
	bodies []*rules.Body
	// fight is set when the bodies are foes.
	fight *rules.Fight
}

func sideOf(c *command.Ctx, b *rules.Being) side {
	if !b.Role.IsPublic() {
		if fight := store.Fight.Get(c.Tx, 0); len(fight.Foes(b.ID)) > 0 {
			return side{b, fight.Foes(b.ID), fight}
		}
	}
	return side{Being: b, bodies: b.Bodies()}
}

// bodyOf finds one body. It is nil if the body, or its being, has since gone.
func bodyOf(c *command.Ctx, who rules.Who) (side, *rules.Body) {
	b := store.Beings.Get(c.Tx, who.Being)
	if b == nil {
		return side{}, nil
	}
	s := sideOf(c, b)
	if who.Number == 0 && s.fight != nil {
		s = side{Being: b, bodies: b.Bodies()}
	}
	if i := slices.IndexFunc(s.bodies, func(body *rules.Body) bool { return body.Number == who.Number }); i >= 0 {
		return s, s.bodies[i]
	}
	return s, nil
}

// seen returns the bodies that the actor knows of.
func (s side) seen(c *command.Ctx) []*rules.Body {
	if s.fight == nil && !s.Role.IsPublic() && !c.Actor.GM && s.IsGroup() {
		return nil
	}
	return visibleFoes(c, s.bodies)
}

func (s side) save(c *command.Ctx) {
	if s.fight != nil {
		saveFight(c, s.fight)
	} else {
		save(c, s.Being)
	}
}

func (s side) fightID() rules.ID {
	if s.fight == nil {
		return 0
	}
	return s.fight.ID
}

// secret reports whether the table does not know that a body is there.
func (s side) secret(body *rules.Body) bool { return body.Hidden || s.PublicName() == "" }

// called returns the table's name for a body.
func (s side) called(body *rules.Body) string {
	if s.secret(body) {
		return view.Unknown
	}
	switch {
	case s.Role.IsPublic():
		return body.FullName(s.Name)
	case s.fight != nil && len(s.inSight()) == 1: // a number would tell of others
		return s.PublicName()
	}
	return (&rules.Body{Number: body.Number}).FullName(s.PublicName()) // a name that it had as a follower is not the table's to know
}

// inSight returns the bodies that the table knows of.
func (s side) inSight() []*rules.Body {
	return rules.Where(s.bodies, func(body *rules.Body) bool { return !s.secret(body) })
}

// inSight leaves out those whom the table does not know to be there.
func inSight(c *command.Ctx, all []rules.Who) []rules.Who {
	return slices.DeleteFunc(all, func(who rules.Who) bool {
		s, body := bodyOf(c, who)
		return body != nil && s.secret(body)
	})
}

// label returns the true name of a body. It leaves the number off a foe that is the only one of its kind.
func (s side) label(body *rules.Body) string {
	if s.fight != nil && len(s.bodies) == 1 && body.Number == 1 {
		return s.Name
	}
	return body.FullName(s.Name)
}

// options offers bodies in a private menu, with as much of their health as the actor may know.
func (s side) options(c *command.Ctx, bodies []*rules.Body) (options []names.Choice) {
	for _, body := range bodies {
		option := names.Choice{Value: keyOf(rules.Who{Being: s.ID, Number: body.Number}), Label: s.called(body), Hint: body.Health(s.MaxHP())}
		if c.Actor.GM || s.Role.IsPublic() {
			option.Label, option.Hint = s.label(body), bodyHint(s.Being, body)
		}
		options = append(options, option)
	}
	return options
}

// mustHaveHP refuses a being with no stats.
func (s side) mustHaveHP(c *command.Ctx) error {
	switch {
	case s.Stats != nil:
		return nil
	case s.PC != nil:
		return rules.Refuse("%s has no HP yet. Give some with /character set hp:.", s.Name)
	case c.Actor.GM:
		return rules.Refuse("%s has no stats yet. Add some with /npc edit.", s.Name)
	}
	return c.Require(command.GM)
}

// targetsOf returns the one body that an option names. Naming a kind of which there are several names only the kind,
// and leaves the rest to be asked.
func targetsOf(c *command.Ctx, named ref[target]) ([]rules.Who, error) {
	bodies := sideOf(c, named.Being).seen(c)
	if able := rules.Able(bodies); named.Number == 0 && len(able) == 1 {
		return rules.Each(named.ID, able), nil
	}
	if named.Number != 0 && len(rules.Numbered(bodies, named.Number)) == 0 {
		return nil, errGone
	}
	return []rules.Who{named.who()}, nil
}

// targetNames gives the table's names for some bodies, counting them when they are many.
func targetNames(c *command.Ctx, all []rules.Who) string {
	var called []string
	for _, id := range beingsIn(all) {
		var s side
		var bodies []*rules.Body
		for _, who := range all {
			if who.Being == id {
				var body *rules.Body
				if s, body = bodyOf(c, who); body != nil {
					bodies = append(bodies, body)
				}
			}
		}
		switch {
		case s.Being == nil:
		case len(bodies) == 1:
			called = append(called, s.called(bodies[0]))
		case s.Role.IsPublic():
			called = append(called, party(s.Being, rules.Numbers(bodies)))
		case len(bodies) == 0 || slices.ContainsFunc(bodies, s.secret):
			called = append(called, view.Name(s.Being))
		default:
			called = append(called, rules.GroupName(s.PublicName(), bodies, len(bodies)+1))
		}
	}
	return names.Join(called, "and")
}

func beingsIn(all []rules.Who) (ids []rules.ID) {
	for _, who := range all {
		if !slices.Contains(ids, who.Being) {
			ids = append(ids, who.Being)
		}
	}
	return ids
}
