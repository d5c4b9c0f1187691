package bot

import (
	"slices"

	"stonetop-bot/bot/command"
)

// Routes lists every command, control and live message. /help and the reference follow its order.
func Routes() []command.Route {
	return slices.Concat([]command.Route{
		command.Slash("roll", command.Anyone, roll, "Roll a move, or any dice").Like("dice:+1").BestEffort(),

		command.Slash("follower create", command.Anyone, createFollower, "Build a follower or a group").Like("name:Tegan tags:healer, eager cost:praise"),
		command.Slash("follower order", command.Leader, orderFollower, "Order Followers: roll a move for them").Like("follower:Bryn move:Seek Insight tag:sharp-eyed"),
		command.Slash("follower show", command.Anyone, showFollower, "Show a follower's card, or list them all").Like("follower:Bryn").ReadOnly(),
		command.Slash("follower edit", command.Leader, editFollower, "Change or delete a follower").Like("follower:Bryn"),
		followerBuilder.Route(),
		orderForm.Route(),
		orderButton.On(command.Leader, orderFollower),
		adjustButton.On(command.Anyone, adjust),
		showFollowerButton.On(command.Anyone, showFollower).ReadOnly(),
		editFollowerButton.On(command.Leader, editFollower),
		deleteButton.On(command.Leader, deleteBeing),

		command.Slash("loyalty pay", command.Leader, payLoyalty, "Strengthen Your Bond: pay their cost for +1 Loyalty").Like("follower:Bryn"),
		command.Slash("loyalty spend", command.Leader, spendLoyalty, "Spend 1 Loyalty to have them obey").Like("follower:Bryn reason:fear"),
		command.Slash("loyalty set", command.Leader, setLoyalty, "Set Loyalty, for a playbook move or a ruling").Like("follower:Bryn value:2"),
		payButton.On(command.Leader, payLoyalty),
		payForm.Route(),
		spendButton.On(command.Leader, spendLoyalty),
		spendForm.Route(),
		overruleButton.On(command.GM, overrule),

		command.Slash("monster build", command.GM, buildMonster, "Build a monster from the book's tables").Like("name:Grey boar size:large traits:hand, strong"),
		command.Slash("monster edit", command.GM, editMonster, "Change or delete a monster").Like("monster:Bog lurker"),
		command.Slash("monster post", command.GM, postMonster, "Show the table a monster").Like("monster:Bog lurker"),
		monsterBuilder.Route(),
		editMonsterButton.On(command.GM, editMonster),
		postMonsterButton.On(command.GM, postMonster),
		revealForm.Route(),

		command.Slash("campaign show", command.Anyone, showCampaign, "Show the GM, Prosperity and what the campaign holds").ReadOnly(),
		command.Slash("campaign gm", command.Manager, nameGM, "Name the GM"),
		command.Slash("campaign set", command.GM, setCampaign, "Set Prosperity, or rename the campaign").Like("prosperity:1"),

		command.Slash("undo", command.Anyone, undoLast, "Undo your last change"),
		undoButton.On(command.Anyone, undo),
		command.Slash("help", command.Anyone, help, "A one-minute tour, and every command").Like("command:follower order").ReadOnly(),
		helpMenu.On(command.Anyone, pickHelp).ReadOnly(),
	}, bestiaryRoutes(), castRoutes(), memoryRoutes(), campaignRoutes())
}
