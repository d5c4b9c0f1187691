package bot

import "stonetop-bot/bot/command"

func memoryRoutes() []command.Route {
	return []command.Route{
		command.Slash("loyalty board", command.Anyone, showBoard, "Everyone's Loyalty, cost and last payment"),
		command.Slash("loyalty history", command.Anyone, showLedger, "Each payment and spend by session, with a chart").Like("follower:Bryn").ReadOnly(),
		command.Board(loyaltyBoard, drawLiveBoard),
		boardButton.On(command.Anyone, turnBoard).ReadOnly(),
		boardMenu.On(command.Anyone, openFromBoard).ReadOnly(),
		ledgerButton.On(command.Anyone, turnLedger).ReadOnly(),

		command.Slash("session start", command.GM, startSession, "Start a session with a recap").Like("title:Into the fen"),
		command.Slash("session end", command.GM, endSession, "Sum up the session, then review each follower"),
		recapButton.On(command.Anyone, turnRecap).ReadOnly(),
		reviewButton.On(command.GM, turnReview).ReadOnly(),
		reviseButton.On(command.GM, revise),
		partButton.On(command.GM, askParting).ReadOnly(),

		command.Slash("history", command.Anyone, showHistory, "Look back over changes and rolls, and undo one").Like("who:Bryn").ReadOnly(),
		historyButton.On(command.Anyone, turnHistory).ReadOnly(),
		undoMenu.On(command.Anyone, pickUndo).ReadOnly(),

		command.Slash("rules", command.Anyone, lookUpRule, "Look up any rule that the bot applies").Like("topic:Readiness").ReadOnly(),
		rulesButton.On(command.Anyone, turnRules).ReadOnly(),
		rulesMenu.On(command.Anyone, pickRule).ReadOnly(),
	}
}
