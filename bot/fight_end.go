package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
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
	for _, task := range slices.Collect(store.Tasks.All(c.Tx)) {
		dropHits(c, task, func(hit rules.Hit) bool { return hit.Fight == fight.ID })
	}
	ambush, summary := isAmbush(c, fight), fightSummary(c, fight)
	store.Fight.Delete(c.Tx, 0)
	c.CloseBoards(trackerBoard)
	if ambush {
		c.Tx.Log(rules.GMOnly, rules.Event{Kind: rules.Changed, Text: "The fight was called off"})
		return c.Show(undoable(c, card.Note("The fight is called off. The table never saw it."))), nil
	}
	c.LogRoutine(rules.Changed, nil, "The fight ended")
	summary.Add("Still pending", pendingLines(c))
	return command.Public(undoable(c, summary.With(standDownButton.New(c, "Clear Readiness", struct{}{}).Primary().If(len(holders(c)) > 0)))), nil
}

func fightSummary(c *command.Ctx, fight *rules.Fight) card.Card {
	unpicked := map[rules.ID]int{}
	var foes, unnamed []card.Text
	for _, owed := range unpickedCasualties(c, fight) {
		unpicked[owed.side.ID] += owed.count
		unnamed = append(unnamed, card.If(owed.side.Role.IsPublic(),
			card.F("%s: %d more are out of action. The GM names them with `/follower status`.", owed.side.Name, owed.count)))
	}
	for _, s := range foeSides(c, fight) {
		if seen := s.inSight(); len(seen) > 0 {
			fled := len(seen) - len(rules.Present(seen))
			down := len(seen) - fled - len(rules.Able(seen)) + unpicked[s.ID]
			foes = append(foes, card.F("%s: %d of %d down%s", s.PublicName(), down, len(seen), card.If(fled > 0, card.F(", and %d %s", fled, names.Label(rules.Fled)))))
		}
	}
	wounds := hurtLines(c, rules.RolePC, rules.RoleFollower)
	summary := card.Card{Title: "The fight is over", Color: card.Moss}
	summary.Add("Foes", card.Lines(foes...))
	summary.Add("Wounds", cmp.Or(card.Lines(wounds, card.Lines(unnamed...)), "None."))
	return summary
}

// standDown clears the Readiness of everyone whom the actor leads.
func standDown(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var lines []card.Text
	for _, l := range holders(c) {
		if b, err := loadLed(c, l.ID); err == nil {
			lines = append(lines, standAtEase(b))
			save(c, b)
			c.LogRoutine(rules.Changed, b, lines[len(lines)-1])
		}
	}
	if lines == nil {
		return command.Reply{}, rules.Refuse("Nobody you lead holds Readiness.")
	}
	return command.Public(undoable(c, card.Card{Author: c.Actor.Name, Body: card.Lines(lines...), Color: card.Sky})), nil
}

// standAtEase clears a being's Readiness, and returns the line that says so.
func standAtEase(b *rules.Being) card.Text {
	held := b.Readiness
	b.Readiness = 0
	return card.F("%s: %s", b.Name, card.Change("Readiness", held, 0))
}
