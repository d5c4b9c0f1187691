package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// What a rest does, once it is arranged.

func takeRest(c *command.Ctx, draft form.Draft[resting]) (command.Reply, error) {
	d := draft.Now
	draws, short := d.supplies(c)
	if len(d.resters) == 0 {
		short = rules.Refuse("Pick who rests.")
	}
	if short != nil {
		return command.Reply{}, short
	}
	result := card.Card{Author: c.Actor.Name, Title: names.Label(d.Kind), Color: card.Moss}
	var healed, eaten []card.Text
	for _, r := range d.resters {
		lines, kind := d.benefit(c, r)
		if d.Kind != rules.Recover && r.Readiness > 0 { // the threat has ended
			lines = append(lines, standAtEase(r.Being))
		}
		save(c, r.Being)
		c.LogRoutine(kind, r.Being, card.F("%s: %s", names.Label(d.Kind), cmp.Or(card.Join("; ", lines...), card.Plain(r.Name))))
		healed = append(healed, lines...)
	}
	for _, taken := range draws {
		eaten = append(eaten, taken.line())
		if taken.from == nil {
			continue
		}
		c.LogRoutine(rules.Changed, taken.from, taken.line())
		taken.from.Gear.Supplies -= taken.uses
		save(c, taken.from)
		if !c.Actor.Leads(taken.from) { // anyone's supplies may be used, but not behind their back
			result.Ping = append(result.Ping, taken.from.Leader().ID)
		}
	}
	result.Body = card.Paragraphs(card.Lines(eaten...), cmp.Or(card.Lines(healed...), "Nobody needed healing."), card.Plain(d.waitingLine()))
	return command.Public(undoable(c, result)), nil
}

// benefit gives one being what the rest does, and returns a line for each thing that changed.
func (d *resting) benefit(c *command.Ctx, r rester) (lines []card.Text, kind rules.EventKind) {
	kind = rules.Changed
	if pc := r.PC; pc != nil {
		pc.Debilities = slices.DeleteFunc(pc.Debilities, func(debility rules.Debility) bool {
			cleared := d.Kind == rules.Convalesce || d.Kind == rules.Camp && lines == nil && slices.Contains(d.Clears, debilityKey(r.Being, debility))
			if cleared {
				lines = append(lines, card.F("%s: no longer %s", r.Name, debility))
			}
			return cleared
		})
		if d.Kind == rules.Camp && lines != nil {
			return lines, kind
		}
	}
	for _, body := range r.takers {
		if body.NeedsHealing(r.MaxHP()) {
			rolled := d.Kind.Healing(r.Being, body, store.SettingsOf(c.Tx).Prosperity).Roll(dice.Normal, c.Dice)
			lines = append(lines, mend(r.Being, body, body.FullName(r.Name), rolled))
			body.Recovered = body.Recovered || d.Kind == rules.Recover
			if rolled.Dice.HasDice() {
				kind = rules.Rolled
			}
		}
	}
	return lines, kind
}
