package bot_test

import (
	"slices"
	"strings"
	"testing"

	"stonetop-bot/bot"
	"stonetop-bot/bot/command"
)

// releasedControls names the buttons, menus, forms and boards of the first release. Its messages are still in people's
// channels, so nothing ever leaves this list.
const releasedControls = `
	add-foes adjust advantage answer apply armor arrival attack balk balked battle bestiary board board-open build-follower
	build-monster build-npc build-pc burn campaign-cancel campaign-delete campaign-erase campaign-erase-ask campaign-import
	campaign-import-cancel campaign-removed campaign-restore campaign-restore-ask conversion convert correct deal delete dismiss
	easy-blow edit-character edit-follower edit-member edit-monster edit-npc edit-threat end-fight enlist errand exchange export
	fate foe-strikes foes forget-me gear guard guarding handover help history import inspire joining ledger link lore loyalty-board
	member members monster-text move move-dice moves name-member npcs open-fate open-monster open-roll open-task order orders outfit
	overrule part-ways paste pay pay-again pending pick-npc pick-threat post-monster post-npc readiness recap remove-member rescue
	rescuing resting reveal review revise roll-fate roster rules rules-in say show-fight spend spend-why stand-down standing status
	strike struggle-board threat threats tracker transfer undo undo-which wound`

const releasedCommands = `
	campaign delete, campaign export, campaign forget-me, campaign gm, campaign import, campaign link, campaign new, campaign
	restore, campaign set, campaign show, campaign unlink, character set, character show, convert, fight add, fight end, fight
	exchange, fight show, follower balk, follower create, follower edit, follower order, follower roster, follower send, follower
	show, follower status, follower transfer, gear, harm, heal, help, history, import, loyalty board, loyalty history, loyalty pay,
	loyalty set, loyalty spend, monster attack, monster build, monster edit, monster post, monster show, move, npc create, npc edit,
	npc inspire, npc post, npc say, npc show, pending, readiness, rest, roll, rules, session end, session start, threat edit, threat
	show, undo`

func TestAllThatWasReleasedIsStillRouted(t *testing.T) {
	routes, released := bot.Routes(), strings.Fields(releasedControls)
	for path := range strings.SplitSeq(releasedCommands, ",") {
		released = append(released, "/"+strings.Join(strings.Fields(path), " "))
	}
	for _, name := range released {
		if !slices.ContainsFunc(routes, func(r command.Route) bool { return r.Name() == name }) {
			t.Errorf("%s was released, and has no route", name)
		}
	}
}
