package harm

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// crowd lists the allies by name, if their bodies are too many for buttons.
func (d *strike) crowd(c *command.Ctx) (options []names.Choice) {
	if !d.byFoes() || d.Among != nil && (!d.Narrowed || d.Quick) || !d.isCrowded(c) {
		return nil
	}
	for _, l := range d.allies(c) {
		options = append(options, form.Option(l.ID, l.Name, card.LeaderName(l.Leader)))
	}
	return options
}

func (d *strike) isCrowded(c *command.Ctx) bool {
	if !d.Quick {
		return len(d.allies(c)) > card.MenuSize
	}
	room := form.MostButtons - mostBystanders
	return len(d.allies(c)) > room || len(d.aimsAt(c, d.allyIDs(c))) > room
}

// among returns the beings whose bodies can be picked: those settled on, or else the other side of the fight.
func (d *strike) among(c *command.Ctx) (ids []rules.ID) {
	switch {
	case d.Among != nil:
		return d.Among
	case d.byFoes() && d.crowd(c) == nil:
		return d.allyIDs(c)
	case !d.byFoes():
		for _, u := range c.Game().FoeUnits() {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

// targetOptions offers every body that could be hit.
func (d *strike) targetOptions(c *command.Ctx) (options []names.Choice) {
	for _, id := range d.among(c) {
		if b := c.Game().Being(id); b != nil && b.Stats != nil {
			u := view.Unit(c.Game(), b, c.Actor)
			options = append(options, option.TargetOptions(c, u, rules.Where(view.Bodies(u, c.Actor), func(body *rules.Body) bool {
				return body.Status == rules.Ready || b.Role.IsPublic() && !body.Status.Gone()
			}))...)
		}
	}
	return options
}

// aimsAt offers the likeliest targets among some allies: those who are standing, at hand and, for a reply, left open to it.
func (d *strike) aimsAt(c *command.Ctx, allies []rules.ID) (options []names.Choice) {
	for _, id := range allies {
		b := c.Game().Ally(id)
		if b == nil || b.Stats == nil {
			continue
		}
		bodies := c.Game().OnScreen(b)
		if d.Exposed != nil {
			bodies = rules.Among(d.Exposed, id, b.Bodies())
		}
		options = append(options, option.AimChoices(view.AimsAt(b, bodies))...)
	}
	return options
}

func (d *strike) allyIDs(c *command.Ctx) (ids []rules.ID) {
	for _, l := range d.allies(c) {
		ids = append(ids, l.ID)
	}
	return ids
}

// allies lists the characters, and then the followers, who have HP and are with the party.
func (d *strike) allies(c *command.Ctx) []rules.Listing {
	if d.inPlay == nil {
		d.inPlay = c.Game().Here(rules.MarkStats)
		slices.SortStableFunc(d.inPlay, func(a, b rules.Listing) int { return cmp.Compare(b.Role, a.Role) })
	}
	return d.inPlay
}

const (
	mostBystanders  = 4
	bystanderPrefix = "@"
)

// quickTargets offers one tap for each target. Among those alike that is the named, the wounded and a fresh one. A foe can
// also hit a player who has no HP on record.
func (d *strike) quickTargets(c *command.Ctx) (options []names.Choice) {
	switch {
	case !d.byFoes():
		options = option.AimOptions(c, len(d.Attackers), d.Among...)
	case d.Among != nil:
		options = d.aimsAt(c, d.Among)
	case d.crowd(c) == nil:
		options = append(d.aimsAt(c, d.allyIDs(c)), bystanders(c)...)
	}
	if len(options) == 0 && (d.Among != nil || d.byFoes()) { // none is a likely target, but the blow is meant for one of them
		return d.targetOptions(c)
	}
	return options
}

func bystanders(c *command.Ctx) (options []names.Choice) {
	for _, asked := range c.Game().Everyone() {
		if b := c.Game().Being(asked.Being); (b == nil || b.Stats == nil) && len(options) < mostBystanders {
			name := view.AskedNames(c.Game(), []rules.Asked{asked})[0]
			options = append(options, names.Choice{Value: bystanderPrefix + string(asked.Player.ID) + " " + name, Label: name})
		}
	}
	return options
}

// readBystander reads the value of one of bystanders.
func readBystander(value string) (player rules.Person, is bool) {
	value, is = strings.CutPrefix(value, bystanderPrefix)
	id, name, _ := strings.Cut(value, " ")
	return rules.Person{ID: rules.UserID(id), Name: name}, is
}

// aimAt takes one of quickTargets.
func (d *strike) aimAt(value string) {
	if player, isBystander := readBystander(value); isBystander {
		d.Bystander, d.Unaimed = player, true
		return
	}
	d.Targets = option.ParseKeys(value)
}
