package option

import (
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// Naming a character by its player.

var mention = regexp.MustCompile(`^<@!?(\d+)>$`)

// playerMeant reads "me", a mention, or "@Anwen" as it arrives when she was not picked from Discord's list.
// It is empty for any other text, and for a name that two players share.
func playerMeant(c *command.Ctx, typed string) (player rules.UserID) {
	if names.Same(typed, "me") {
		return c.Actor.ID
	}
	if found := mention.FindStringSubmatch(typed); found != nil {
		return rules.UserID(found[1])
	}
	name, marked := strings.CutPrefix(typed, "@")
	if !marked {
		return ""
	}
	for pc := range store.Listings(c.Tx, rules.RolePC, rules.RoleFollower) {
		if !names.Same(pc.Leader.Name, name) {
			continue
		}
		if player != "" && player != pc.Leader.ID {
			return ""
		}
		player = pc.Leader.ID
	}
	return player
}

// byPlayer returns the character of the player whom the text means, if that is in scope.
func (s scope) byPlayer(c *command.Ctx, typed string) (who rules.Who, found bool) {
	player := playerMeant(c, typed)
	if player == "" {
		return who, false
	}
	if pc := c.Game().CharacterOf(player); pc != nil && s.admits(c, pc) {
		return rules.Who{Being: pc.ID}, true
	}
	return who, false
}

func (s scope) refuseMention() error {
	if len(s.roles) == 0 || slices.Contains(s.roles, rules.RolePC) {
		return rules.Refuse("That player has no character here. /character set makes one.")
	}
	return rules.Refuse("A mention means that player's character. Name the %s instead.", s.noun)
}
