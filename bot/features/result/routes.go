// Package result draws rolls, damage and all that is still owed, with the buttons for what comes next. Packages harm and
// action handle those buttons.
package result

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("pending", command.Anyone, showPending, "All that is waiting on someone, yours first").ReadOnly(),
		PendingButton.On(command.Anyone, turnPending).ReadOnly().
			RemediesByTap(rules.PickCasualties, "/pending leads to it.", "Pending").
			RemediesByTap(rules.SeePending, "/pending shows what is still open.", "Pending").
			RemediesByTap(rules.SettleFate, "Settle it in /pending, or heal them, before they retire.", "Pending").
			RemediesByTap(rules.AnswerGround, "The question is in /pending.", "Pending"),
		rollButton.On(command.Anyone, redrawRoll).ReadOnly(),
		taskButton.On(command.Anyone, redrawTask).ReadOnly(),
		openTaskButton.On(command.Anyone, openTask).ReadOnly(),
		openRollButton.On(command.Anyone, openRoll).ReadOnly(),
		openFateButton.On(command.Anyone, openFate).ReadOnly(),
		fateCardButton.On(command.Anyone, redrawFate).ReadOnly(),
		dismissButton.On(command.Anyone, dismiss),
		command.Board(CallBoard, drawCall),
	}
}
