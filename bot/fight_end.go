package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const (
	endFightButton  command.Button[struct{}] = "end-fight"
	standDownButton command.Button[struct{}] = "stand-down"
)

func endFight(c *command.Ctx, _ struct{}) (command.Reply, error) {
	fight := store.Fight.Get(c.Tx, 0)
	if fight == nil {
		return command.Reply{}, errNoFight
	}
	summary := card.Card{Title: "The fight is over", Color: card.Moss}
	var foes []card.Text
	for _, s := range foeSides(c, fight) {
		if seen := rules.Where(s.bodies, func(body *rules.Body) bool { return !s.secret(body) }); len(seen) > 0 {
			foes = append(foes, card.F("%s: %d of %d down", s.PublicName(), len(seen)-len(rules.Able(seen)), len(seen)))
		}
	}
	summary.Add("Foes", card.Lines(foes...))
	summary.Add("Wounds", cmp.Or(allyLines(c, func(l rules.Listing) bool { return l.Marks.Has(rules.MarkHurt) }, rules.RolePC, rules.RoleFollower), "None."))
	for _, task := range slices.Collect(store.Tasks.All(c.Tx)) {
		dropHits(c, task, func(hit rules.Hit) bool { return hit.Fight == fight.ID })
	}
	summary.Add("Still pending", card.Lines(pendingLines(c, 0)...))
	store.Fight.Delete(c.Tx, 0)
	c.CloseBoards(trackerBoard)
	c.Log(rules.Changed, nil, "The fight ended")
	return command.Public(undoable(c, summary.With(standDownButton.New(c, "Clear Readiness", struct{}{}).Primary().If(len(holders(c)) > 0)))), nil
}

// standDown clears the Readiness of everyone whom the actor leads.
func standDown(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var lines []card.Text
	for _, l := range holders(c) {
		if b, err := loadLed(c, l.ID); err == nil {
			lines = append(lines, card.F("%s: %s", b.Name, card.Shift("Readiness", b.Readiness, 0)))
			b.Readiness = 0
			save(c, b)
			c.Log(rules.Changed, b, lines[len(lines)-1])
		}
	}
	if lines == nil {
		return command.Reply{}, rules.Refuse("Nobody you lead holds Readiness.")
	}
	return command.Public(undoable(c, card.Card{Author: c.Actor.Name, Body: card.Lines(lines...), Color: card.Sky})), nil
}
