package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const transferButton command.Button[transferArgs] = "transfer"

type transferArgs struct {
	Follower ref[formerFollower] `help:"Who changes hands" required:""`
	leaderArgs
}

func transfer(c *command.Ctx, a transferArgs) (command.Reply, error) {
	b := a.Follower.Being
	if a.Follower.Number != 0 {
		return command.Reply{}, rules.Refuse("%s changes hands only as a whole. The GM can make one member a follower of their own with /convert.", b.Name)
	}
	if a.Leader.ID == "" && !a.Party {
		return transferForm.Open(c, handover{Being: b.ID, Leader: b.Follower.Leader})
	}
	leader, err := a.leader(rules.Person{})
	if err != nil {
		return command.Reply{}, err
	}
	return transferForm.SaveNow(c, handover{Being: b.ID, Leader: leader})
}

type handover struct {
	Being  rules.ID     `json:"being"`
	Leader rules.Person `json:"leader,omitzero"`

	being   *rules.Being
	players []rules.Person
}

var transferForm = &form.Form[handover]{
	Name: "handover", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *handover) (err error) {
		d.players = knownPlayers(c)
		d.being, err = loadLed(c, d.Being, rules.RoleFollower)
		return err
	},
	Steps: []form.Step[handover]{{Menus: []form.Menu[handover]{{
		Prompt: "Whom do they follow now?", Saves: func(*handover) bool { return true },
		Options: func(_ *command.Ctx, d *handover) (options []names.Choice) {
			for _, player := range d.players {
				options = append(options, names.Choice{Value: string(player.ID), Label: card.LeaderName(player)})
			}
			return options
		},
		Get: func(d *handover) []string { return []string{string(d.Leader.ID)} },
		Set: func(d *handover, picked []string) {
			for _, player := range d.players {
				if string(player.ID) == picked[0] {
					d.Leader = player
				}
			}
		},
	}}}},
	Actions: []form.Action[handover]{},
	Preview: func(_ *command.Ctx, d *handover) card.Card {
		return card.Card{Title: d.being.Name, Color: card.Sky, Body: "For someone who is not listed, use `/follower transfer` with `leader`."}
	},
	Save: func(c *command.Ctx, draft form.Draft[handover]) (command.Reply, error) {
		b := draft.Now.being
		news := card.F("Leader %s → **%s**", card.LeaderName(b.Follower.Leader), card.LeaderName(draft.Now.Leader))
		b.Follower.Leader = draft.Now.Leader
		save(c, b)
		c.Log(rules.Changed, b, card.F("%s: a new leader", b.Name))
		return command.Public(undoable(c, card.Card{Author: c.Actor.Name, Title: b.Name, Body: card.Lines(news, card.Loyalty(b.Follower.Loyalty)), Color: card.Moss})), nil
	},
}

// knownPlayers lists the whole party, the actor, and everyone who leads a follower or plays a character.
func knownPlayers(c *command.Ctx) []rules.Person {
	players, seen := []rules.Person{{}, c.Actor.Person}, map[rules.UserID]bool{"": true, c.Actor.ID: true}
	for l := range store.Listings(c.Tx, rules.RoleFollower, rules.RolePC) {
		if !seen[l.Leader.ID] {
			seen[l.Leader.ID], players = true, append(players, l.Leader)
		}
	}
	return players
}
