// Package fight runs a fight: its foes, the table's tracker, the GM's screen, and battles between groups.
package fight

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("fight add", command.GM, addFoes, "Put foes into the fight, or start one").WithExample("monster:Reed imp count:6").
			Remedies(rules.AddToFight, "/fight add brings some in."),
		addFoesButton.On(command.GM, addFoes),
		arrivalForm.Route(),

		command.Slash("fight show", command.Anyone, showFight, "The fight; the GM sees the numbers").
			Remedies(rules.RemoveFoes, "Remove some with Foes… in /fight show."),
		showFightButton.On(command.Anyone, showFight),
		widget.FightButton.On(command.GM, showScreen).ReadOnly(),
		widget.ActButton.On(command.Anyone, act),
		revealButton.On(command.GM, revealKind),
		foesButton.On(command.GM, pickFoes),
		foesForm.Route(),
		command.Board(game.TrackerBoard, drawTracker),

		command.Slash("fight exchange", command.GM, exchange, "Group against group, in one roll each").
			Remedies(rules.CountAfresh, "Count afresh in /fight exchange starts a new battle."),
		widget.ExchangeButton.On(command.GM, exchange),
		battleForm().Route(),

		command.Slash("fight end", command.GM, endFight, "End the fight and sum it up"),
		endFightButton.On(command.GM, askToEnd),
		standDownButton.On(command.Anyone, standDown),
	}
}
