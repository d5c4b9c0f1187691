package bot

import "stonetop-bot/bot/command"

func memoryRoutes() []command.Route {
	return []command.Route{
		command.Slash("loyalty board", command.Anyone, showBoard, "Everyone's Loyalty, cost and last payment").ReadOnly(),
		command.Slash("loyalty history", command.Anyone, showLedger, "Each payment and spend").Like("follower:Bryn").ReadOnly(),
		boardButton.On(command.Anyone, turnBoard).ReadOnly(),
		ledgerButton.On(command.Anyone, turnLedger).ReadOnly(),
	}
}
