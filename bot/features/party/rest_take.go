package party

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// What a rest does, once it is arranged.

func takeRest(c *command.Ctx, draft form.Draft[resting]) (command.Reply, error) {
	d := draft.Now
	var help []card.Text
	for _, o := range c.Game().RestHelp(d.RestPlan) {
		help = append(help, card.F("%s, from %s", o.Label, o.Giver.Name))
	}
	rested, meals, err := c.Game().TakeRest(d.RestPlan, c.Dice)
	if err != nil {
		return command.Reply{}, err
	}
	shown := card.Card{Title: names.Label(d.Kind), Large: true, Color: card.Moss}
	var healed []card.Text
	for _, r := range rested {
		lines, kind := restLines(r)
		game.Save(c, r.Being)
		c.LogRoutine(kind, r.Being, card.F("%s: %s", names.Label(d.Kind), cmp.Or(card.Join("; ", lines...), card.Plain(r.Name))))
		healed = append(healed, lines...)
	}
	for _, meal := range meals {
		if meal.From == nil {
			continue
		}
		c.LogRoutine(rules.Changed, meal.From, mealLine(meal))
		game.Save(c, meal.From)
		if !c.Actor.Leads(meal.From) { // anyone's supplies may be used, but not behind their back
			shown.Ping = append(shown.Ping, game.Listening(c, meal.From.Leader().ID)...)
		}
	}
	shown.Body = card.Lines(cmp.Or(card.Lines(healed...), "Nobody needed healing."), card.Small(card.Dots(help...)))
	shown.Write(d.mealLines(meals), d.waitingLine())
	return command.Public(widget.Undoable(c, shown)), nil
}

// restLines gives a line for each thing that a rest changed in one being, and says whether dice decided any.
func restLines(r rules.Rested) (lines []card.Text, kind rules.EventKind) {
	kind = rules.Changed
	for _, debility := range r.Cleared {
		lines = append(lines, card.F("%s: no longer %s", r.Name, debility))
	}
	for _, healed := range r.Healed {
		lines = append(lines, widget.HealingLine(healed.Body.FullName(r.Name), healed))
		if healed.Roll.Dice.HasDice() {
			kind = rules.Rolled
		}
	}
	if r.Readiness.From > 0 {
		lines = append(lines, card.F("%s: %s", r.Name, card.Shift("Readiness", r.Readiness)))
	}
	for _, shift := range r.Tracks {
		lines = append(lines, card.F("%s: %s", r.Name, card.TrackShift(shift)))
	}
	return lines, kind
}
