// Package loyalty pays and spends Loyalty, and shows its board and ledger.
package loyalty

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("loyalty pay", command.Leader, PayOrAsk,
			"Strengthen Your Bond: pay their cost for +1 Loyalty").WithExample("follower:Bryn").
			RemediesFor(rules.PayCost, "with /loyalty pay.", Pay),
		command.Slash("loyalty spend", command.Leader, SpendOrAsk, "Spend 1 Loyalty to have them obey").WithExample("follower:Bryn reason:fear"),
		command.Slash("loyalty set", command.Leader, setLoyalty,
			"Set Loyalty, for a playbook move or a ruling").WithExample("follower:Bryn value:2"),
		payButton.On(command.Leader, PayOrAsk),
		payForm.Route(),
		SpendButton.On(command.Leader, SpendOrAsk),
		spendForm.Route(),
		overruleButton.On(command.GM, overrule),

		command.Slash("loyalty board", command.Anyone, ShowBoard, "Everyone's Loyalty, cost and last payment"),
		command.Board(liveBoard, drawLiveBoard),
		BoardButton.On(command.Anyone, turnBoard).ReadOnly(),
		redrawButton.On(command.Anyone, redrawBoard).ReadOnly(),
		liveButton.On(command.Anyone, ShowBoard),

		command.Slash("loyalty history", command.Anyone, showLedger, "Each payment and spend by session").WithExample("follower:Bryn").ReadOnly(),
		ledgerButton.On(command.Anyone, turnLedger).ReadOnly(),
	}
}
