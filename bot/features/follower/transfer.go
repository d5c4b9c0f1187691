package follower

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
)

// TransferButton hands a follower over.
const TransferButton command.Button[TransferArgs] = "transfer"

// TransferArgs are the options of /follower transfer.
type TransferArgs struct {
	Follower option.Ref[option.FormerFollower] `help:"Who changes hands" required:""`
	option.LeaderArgs
}

func transfer(c *command.Ctx, a TransferArgs) (command.Reply, error) {
	b := a.Follower.Being
	if a.Follower.Number != 0 {
		return command.Reply{}, rules.Refuse("%s changes hands only as a whole. "+
			"The GM can make one member a follower of their own with /convert.", b.Name)
	}
	if a.Leader.ID == "" && !a.Party {
		return transferForm.Open(c, handover{Being: b.ID, Leader: b.Follower.Leader})
	}
	leader, err := a.LeaderOr(rules.Person{})
	if err != nil {
		return command.Reply{}, err
	}
	return transferForm.SaveNow(c, handover{Being: b.ID, Leader: leader})
}

type handover struct {
	Being  rules.ID     `json:"being"`
	Leader rules.Person `json:"leader,omitzero"`

	being *rules.Being
}

var transferForm = &form.Form[handover]{
	Name: "handover", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *handover) (err error) {
		d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower)
		return err
	},
	Steps: []form.Step[handover]{{Menus: []form.Menu[handover]{form.SavesOnPick(option.LeaderMenu("Whom do they follow now?", "",
		func(c *command.Ctx, _ *handover) rules.Person { return c.Actor.Person },
		func(d *handover) *rules.Person { return &d.Leader },
	))}}},
	Actions: []form.Action[handover]{},
	Preview: func(_ *command.Ctx, d *handover) card.Private {
		return card.Card{Title: d.being.Name, Large: true, Color: card.Sky, Body: card.Lines(
			"Whom do they follow now?", card.Small("For someone who is not listed, use /follower transfer with `leader`."),
		)}
	},
	Save: func(c *command.Ctx, draft form.Draft[handover]) (command.Reply, error) {
		b := draft.Now.being
		if draft.Now.Leader.ID == b.Follower.Leader.ID {
			return command.Reply{}, rules.Refuse("%s follows %s already. Pick someone else.", b.Name, card.LeaderName(b.Follower.Leader))
		}
		news := card.F("Leader %s → **%s**", card.LeaderName(b.Follower.Leader), card.LeaderName(draft.Now.Leader))
		game.Save(c, c.Game().Transfer(b, draft.Now.Leader)...)
		c.Log(rules.Changed, b, card.F("%s: a new leader", b.Name))
		return command.Public(widget.News(c, b, news, card.Loyalty(b.Follower.Loyalty))), nil
	},
}
