// Package village keeps the steading: its numbers, debilities, improvements and seasons.
package village

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("village", command.Anyone, village, "The steading's card, or set its numbers").WithExample("surplus:3"),
		cardButton.On(command.Anyone, redraw).ReadOnly(),
		pinButton.On(command.Anyone, village),
		command.Board(liveVillage, drawLive),

		editButton.On(command.Anyone, edit),
		editForm.Route(),
		deedButton.On(command.Anyone, takeDeed),
		result.CalamityButton.On(command.GM, askCalamity).ReadOnly(),
		result.FamineButton.On(command.Anyone, askFamine).ReadOnly(),
	}
}
