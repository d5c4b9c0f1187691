package bot

import (
	"slices"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/campaign"
	"stonetop-bot/bot/features/convert"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/follower"
	"stonetop-bot/bot/features/history"
	"stonetop-bot/bot/features/importer"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/monster"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/reference"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/features/session"
	"stonetop-bot/bot/features/tables"
)

// Routes lists every feature's commands, controls and live messages.
func Routes() []command.Route {
	routes := slices.Concat(
		follower.Routes(), loyalty.Routes(), monster.Routes(), reveal.Routes(), action.Routes(), fight.Routes(), builder.Routes(),
		npc.Routes(), convert.Routes(), importer.Routes(), campaign.Routes(), history.Routes(), session.Routes(), reference.Routes(),
		tables.Routes(),
	)
	slices.SortStableFunc(routes, func(a, b command.Route) int { return helpRank(a) - helpRank(b) })
	return routes
}

// helpOrder is the order in which /help and the manual list the families of commands. Any other comes last.
var helpOrder = []string{
	"roll", "follower", "loyalty", "move", "character", "harm", "heal", "readiness", "gear", "rest", "pending",
	"monster", "import", "tables", "fight", "npc", "convert", "threat", "session", "campaign", "undo", "history", "rules", "help",
}

func helpRank(route command.Route) int {
	family, _, _ := strings.Cut(route.Path, " ")
	if rank := slices.Index(helpOrder, family); rank >= 0 {
		return rank
	}
	return len(helpOrder)
}
