// Package character keeps the players' own sheets.
package character

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("character set", command.Anyone, set, "Make or change your character, which is optional").
			WithExample("name:Gwil playbook:Fox cha:1"),
		NewButton.On(command.Anyone, newCharacter).RemediesByTap(rules.MakeCharacter, "/character set makes one.", "New character"),
		widget.AddStatsButton.On(command.Anyone, addStats),
		editButton.On(command.Leader, edit),
		movesButton.On(command.Leader, tickMoves),
		characterBuilder.Route(),

		command.Slash("character show", command.Anyone, show, "Show a character's card").ReadOnly(),
		widget.CharacterCardButton.On(command.Anyone, redrawCard).ReadOnly(),
		nudgeButton.On(command.Leader, nudge),
		levelButton.On(command.Leader, levelUp),
	}
}
