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
	"stonetop-bot/store"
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
	room := card.MenuSize
	if d.Quick {
		room = form.MostButtons - mostBystanders
	}
	for _, l := range d.allies(c) {
		room--
		if l.IsGroup() && d.Quick {
			room -= len(rules.Present(c.Game().Being(l.ID).Bodies())) - 1
		}
		if room < 0 {
			return true
		}
	}
	return false
}

func (d *strike) targetOptions(c *command.Ctx) (options []names.Choice) {
	among := d.Among
	if fight := store.Fight.Get(c.Tx, 0); among == nil && d.byFoes() && d.crowd(c) == nil {
		for _, l := range d.allies(c) {
			among = append(among, l.ID)
		}
	} else if among == nil && !d.byFoes() && fight != nil {
		for _, pack := range fight.Packs {
			among = append(among, pack.Being)
		}
	}
	for _, id := range among {
		if b := store.Beings.Get(c.Tx, id); b != nil && b.Stats != nil {
			u := view.Unit(c.Game(), b, c.Actor)
			options = append(options, option.TargetOptions(c, u, rules.Where(view.Bodies(u, c.Actor), func(body *rules.Body) bool {
				return body.Status == rules.Ready || b.Role.IsPublic() && !body.Status.Gone()
			}))...)
		}
	}
	return options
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

// quickTargets offers one tap for each target. Among foes alike that is the wounded and a fresh one. A foe can also hit a
// player who has no HP on record.
func (d *strike) quickTargets(c *command.Ctx) (options []names.Choice) {
	switch {
	case d.byFoes() && d.Among == nil && d.crowd(c) == nil:
		return append(d.targetOptions(c), bystanders(c)...)
	case d.byFoes():
		return d.targetOptions(c)
	}
	options = option.AimOptions(c, len(d.Attackers), d.Among...)
	if len(options) == 0 && d.Among != nil { // they are no foes in sight, but were aimed at all the same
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

// aimAt takes one of quickTargets.
func (d *strike) aimAt(value string) {
	if player, isBystander := strings.CutPrefix(value, bystanderPrefix); isBystander {
		id, name, _ := strings.Cut(player, " ")
		d.Bystander, d.Unaimed = rules.Person{ID: rules.UserID(id), Name: name}, true
		return
	}
	d.Targets = option.ParseKeys(value)
}
