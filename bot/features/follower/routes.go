// Package follower builds followers, draws their cards, and keeps the rosters of groups.
package follower

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("follower create", command.Anyone, createFollower,
			"Build a follower or a group").WithExample("name:Tegan tags:healer, eager cost:praise").
			Remedies(rules.MakeGroup, "/follower create with members makes one."),
		command.Slash("follower edit", command.Leader, editFollower, "Change or delete a follower").WithExample("follower:Bryn"),
		widget.NewFollowerButton.On(command.Anyone, newFollower),
		Builder.Route(),
		editFollowerButton.On(command.Leader, editFollower),

		command.Slash("follower show", command.Anyone, showFollower,
			"Show a follower's card, or list them all").WithExample("follower:Bryn").ReadOnly(),
		widget.FollowerCardButton.On(command.Anyone, redrawCard).ReadOnly(),
		loyalty.BoardMenu.On(command.Anyone, OpenPicked).ReadOnly(),

		unveilButton.On(command.GM, unveil),
		unveilForm.Route(),

		command.Slash("follower roster", command.Leader, showRoster, "Name, add and remove a group's members").WithExample("follower:Wardens"),
		RosterButton.On(command.Leader, showRoster),
		rosterForm.Route(),
		enlistButton.On(command.Leader, enlist),
		enlistForm.Route(),
		removeButton.On(command.Leader, removeMember),

		widget.NameButton.On(command.Leader, nameMember),
		editMemberButton.On(command.Leader, editMember),
		memberForm.Route(),
		standoutForm.Route(),

		command.Slash("follower transfer", command.Leader, transfer,
			"Hand them to another leader, or the party").WithExample("follower:Moss party:true"),
		TransferButton.On(command.Leader, transfer),
		transferForm.Route(),
	}
}
