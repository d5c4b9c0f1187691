package bot

import (
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/campaign"
	"stonetop-bot/bot/features/character"
	"stonetop-bot/bot/features/convert"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/follower"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/history"
	"stonetop-bot/bot/features/home"
	"stonetop-bot/bot/features/importer"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/monster"
	"stonetop-bot/bot/features/moves"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/party"
	"stonetop-bot/bot/features/reference"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/features/session"
	"stonetop-bot/bot/features/tables"
	"stonetop-bot/bot/features/threat"
	"stonetop-bot/bot/features/track"
	"stonetop-bot/bot/features/village"
	"stonetop-bot/bot/features/voice"
)

// Routes lists every feature's commands, controls and live messages.
func Routes() []command.Route {
	routes := slices.Concat(
		follower.Routes(), loyalty.Routes(), monster.Routes(), reveal.Routes(), action.Routes(), harm.Routes(), result.Routes(), fight.Routes(),
		builder.Routes(), party.Routes(), character.Routes(), track.Routes(), moves.Routes(), npc.Routes(), voice.Routes(), threat.Routes(),
		village.Routes(), convert.Routes(), importer.Routes(), tables.Routes(), campaign.Routes(), history.Routes(), session.Routes(),
		home.Routes(), reference.Routes(),
	)
	slices.SortStableFunc(routes, func(a, b command.Route) int { return helpRank(a) - helpRank(b) })
	return routes
}

// helpOrder is the order in which /help and the manual list the families of commands. Any other comes last.
var helpOrder = []string{
	"stonetop", "roll", "follower", "loyalty", "move", "moves", "character", "track", "harm", "heal", "readiness", "gear", "rest", "pending",
	"village", "monster", "import", "tables", "fight", "ask", "npc", "convert", "threat", "session", "campaign", "undo", "history", "rules",
	"help",
}

func helpRank(route command.Route) int {
	if rank := slices.Index(helpOrder, route.Family()); rank >= 0 {
		return rank
	}
	return len(helpOrder)
}
