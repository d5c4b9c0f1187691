package fight

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	endFightButton  command.Button[endArgs]  = "end-fight"
	standDownButton command.Button[struct{}] = "stand-down"
)

type endArgs struct{ Confirmed bool }

// askToEnd ends the fight at once only if no foe is still standing.
func askToEnd(c *command.Ctx, a endArgs) (command.Reply, error) {
	standing := c.Game().FoesStanding()
	if a.Confirmed || standing == 0 {
		return endFight(c, struct{}{})
	}
	question := card.Card{Title: "End the fight?", Body: card.F("%s still standing.", card.Count(standing, "foe")), Color: card.Amber}
	return c.Lead(question.With(endFightButton.New(c, "End the fight", endArgs{true}).Danger())), nil
}

func endFight(c *command.Ctx, _ struct{}) (command.Reply, error) {
	fight := store.Fight.Get(c.Tx, 0)
	if fight == nil {
		return command.Reply{}, game.ErrNoFight
	}
	game.PruneTasks(c, 0, func(task *rules.Task) rules.Pruning {
		return task.DropHits(func(hit rules.Hit) bool { return hit.Fight == fight.ID })
	})
	ambush, summary := game.IsAmbush(c, fight), fightSummary(c)
	game.Save(c, c.Game().EndFight()...)
	store.Fight.Delete(c.Tx, 0)
	c.CloseBoards(game.TrackerBoard)
	if ambush {
		c.LogFor(rules.GMOnly, rules.Changed, 0, "The fight was called off")
		return c.Show(widget.Undoable(c, card.Note("The fight is called off. The table never saw it."))), nil
	}
	c.LogRoutine(rules.Changed, nil, "The fight ended")
	summary.Add("Still pending", result.PendingLines(c))
	c.Origin = command.Origin{} // its screen goes with it
	return c.Close(command.Public(widget.Undoable(c, summary.With(
		standDownButton.New(c, "Clear Readiness", struct{}{}).Primary().If(len(c.Game().Allies(rules.MarkReady)) > 0),
		widget.RestButton.New(c, "Rest", widget.RestArgs{}).If(len(c.Game().Here(rules.MarkHurt)) > 0),
	)))), nil
}

func fightSummary(c *command.Ctx) card.Card {
	var foes, unnamed []card.Text
	for _, owed := range c.Game().UnpickedCasualties() {
		if owed.Unit.Follower != nil {
			unnamed = append(unnamed, card.F("%s: %d more are out of action. The GM names them with `/follower status`.", owed.Unit.Name, owed.Count))
		}
	}
	for _, pack := range view.Packs(c.Game()) {
		fled := card.If(pack.Fled > 0, card.F(", and %d %s", pack.Fled, names.Label(rules.Fled)))
		foes = append(foes, card.F("%s: %d of %d down%s", pack.Name, pack.Down, len(pack.Foes), fled))
	}
	wounds := HurtLines(c, rules.RolePC, rules.RoleFollower)
	summary := card.Card{Title: "The fight is over", Large: true, Color: card.Moss}
	summary.Add("Foes", card.Lines(foes...))
	summary.Add("Wounds", cmp.Or(card.Lines(wounds, card.Lines(unnamed...)), "None."))
	return summary
}

// standDown clears the Readiness of everyone whom the actor leads.
func standDown(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var lines []card.Text
	for _, l := range c.Game().Allies(rules.MarkReady) {
		if b, err := game.LoadLed(c, l.ID); err == nil {
			lines = append(lines, card.F("%s: %s", b.Name, card.Shift("Readiness", b.SetReadiness(0))))
			game.Save(c, b)
			c.LogRoutine(rules.Changed, b, lines[len(lines)-1])
		}
	}
	if lines == nil {
		return command.Reply{}, rules.Refuse("Nobody you lead holds Readiness.")
	}
	return command.Public(widget.Undoable(c, card.Card{Author: c.Actor.Name, Body: card.Lines(lines...), Color: card.Sky})), nil
}
