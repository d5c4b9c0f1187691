// Package follower looks after the party: followers, their members, characters, gear and rest.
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
		command.Slash("follower create", command.Anyone, createFollower, "Build a follower or a group").WithExample("name:Tegan tags:healer, eager cost:praise").
			Remedies(rules.MakeGroup, "/follower create with members makes one."),
		command.Slash("follower edit", command.Leader, editFollower, "Change or delete a follower").WithExample("follower:Bryn"),
		Builder.Route(),
		editFollowerButton.On(command.Leader, editFollower),

		command.Slash("follower show", command.Anyone, showFollower, "Show a follower's card, or list them all").WithExample("follower:Bryn").ReadOnly(),
		loyalty.BoardMenu.On(command.Anyone, openFromBoard).ReadOnly(),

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

		command.Slash("follower status", command.Leader, setStatus, "Retire, return, set a fate or a condition").WithExample("follower:Moss condition:limping").
			Remedies(rules.BringBack, "/follower status brings them back.").
			Remedies(rules.RuleFit, "with /follower status."),
		StatusButton.On(command.Leader, setStatus),
		statusForm.Route(),

		command.Slash("follower transfer", command.Leader, transfer, "Hand them to another leader, or the party").WithExample("follower:Moss party:true"),
		TransferButton.On(command.Leader, transfer),
		transferForm.Route(),

		command.Slash("character set", command.Anyone, setCharacter, "Make or change your character, which is optional").WithExample("name:Gwil cha:1 hp:18 damage:d8"),
		command.Slash("character show", command.Anyone, showCharacter, "Show a character's card").ReadOnly(),
		editCharacterButton.On(command.Leader, editCharacter),
		characterBuilder.Route(),

		command.Slash("gear", command.Leader, gear, "Outfit, load, ammo and supplies").WithExample("follower:Wardens add:spear, supplies").
			Remedies(rules.ChangeGear, "/gear changes what they carry, and their ammo."),
		gearButton.On(command.Leader, gear),
		gearForm.Route(),

		command.Slash("rest", command.Anyone, rest, "Recover, Make Camp or Convalesce").WithExample("kind:convalesce who:all"),
		restForm.Route(),
	}
}
