// Package monster builds monsters and keeps the bestiary.
package monster

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("monster build", command.GM, buildMonster,
			"Build a monster from the book's tables").WithExample("name:Grey boar size:large traits:hand, strong"),
		command.Slash("monster edit", command.GM, editMonster, "Change or delete a monster").WithExample("monster:Bog lurker"),
		widget.NewMonsterButton.On(command.GM, newMonster),
		monsterBuilder.Route(),
		editMonsterButton.On(command.GM, editMonster),

		command.Slash("monster show", command.Anyone, showMonster,
			"Show a monster's card, or list them").WithExample("monster:Bog lurker").ReadOnly(),
		cardButton.On(command.GM, redrawCard(false)).ReadOnly(),
		moreButton.On(command.GM, redrawCard(true)).ReadOnly(),
		monsterTextButton.On(command.GM, monsterText).ReadOnly(),
		bestiaryButton.On(command.Anyone, listMonsters).ReadOnly(),
		regionMenu.On(command.GM, pickRegion).ReadOnly(),
		openMonsterMenu.On(command.Anyone, openMonster).ReadOnly(),
		moveDiceMenu.On(command.GM, rollMoveDice).BestEffort(),
	}
}
