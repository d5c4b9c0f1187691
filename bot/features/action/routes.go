// Package action rolls dice and moves: a character's, a follower's orders and errands, and those that the GM calls for.
package action

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("roll", command.Anyone, roll, "Roll a move, any dice, or a table").WithExample("dice:+1").BestEffort(),
		markXPButton.On(command.Leader, markXP),

		command.Slash("follower order", command.Leader, orderFollower, "Order Followers: roll a move for them").
			WithExample("follower:Bryn move:Seek Insight tag:sharp-eyed"),
		widget.OrderButton.On(command.Leader, orderFollower),
		orderForm.Route(),
		command.Slash("move", command.Anyone, move, "Make your own character's move").WithExample("move:Persuade stat:+1"),
		result.MoveButton.On(command.Anyone, move),
		homefrontButton.On(command.Anyone, pickHomefrontMove),
		widget.StudyButton.On(command.Anyone, study),
		moveForm.Route(),

		result.AgainButton.On(command.Anyone, again),
		result.AdjustButton.On(command.Anyone, adjust),
		result.AdvantageButton.On(command.Anyone, takeAdvantage),
		result.BurnButton.On(command.Anyone, burnBrightly),
		result.EdgeButton.On(command.Anyone, takeEdge),
		result.OfferButton.On(command.Anyone, takeOffer),
		result.UpshotButton.On(command.Anyone, takeUpshot),
		result.LoreButton.On(command.GM, offerLore),
		result.SingleOutButton.On(command.GM, singleOut),
		spotlightForm.Route(),
		result.RollFateButton.On(command.Leader, rollFate),

		command.Slash("follower send", command.Leader, send, "Send them on an errand, to be rolled later").
			WithExample("follower:Bryn task:watch the ford"),
		sendButton.On(command.Leader, send),
		sendForm.Route(),
		result.ErrandButton.On(command.Anyone, rollErrand),
		result.TellButton.On(command.GM, tellErrand),
		command.Slash("follower balk", command.GM, balk, "They hesitate, and their leader must answer").WithExample("follower:Bryn reason:fear"),
		balkButton.On(command.GM, balk),
		balkForm.Route(),
		result.AnswerButton.On(command.Anyone, answerBalk),

		command.Slash("ask", command.GM, ask, "Call for a roll from some or all").WithExample("move:Defy Danger note:The ice gives way"),
		askButton.On(command.GM, ask),
		askForm.Route(),
		result.CallButton.On(command.Anyone, answerCall),
		result.RescueButton.On(command.Anyone, startRescue),
		rescueForm.Route(),
	}
}
