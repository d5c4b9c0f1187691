package bot

import "stonetop-bot/bot/command"

func bestiaryRoutes() []command.Route {
	return []command.Route{
		command.Slash("monster show", command.Anyone, showMonster, "Show a monster's card, or list them").Like("monster:Bog lurker").ReadOnly(),
	}
}
