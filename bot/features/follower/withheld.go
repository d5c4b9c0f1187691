package follower

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
)

// The GM reveals what they have kept to themself of a follower.

const unveilButton command.Button[unveilArgs] = "unveil"

type unveilArgs struct {
	Follower option.Ref[option.FormerFollower]
}

// unveiling is the draft of that: what is to be told.
type unveiling struct {
	Being    rules.ID `json:"being"`
	Instinct bool     `json:"instinct,omitzero"`
	Tags     []string `json:"tags,omitempty"`

	being *rules.Being
}

func unveil(c *command.Ctx, a unveilArgs) (command.Reply, error) {
	return unveilForm.Open(c, unveiling{Being: a.Follower.ID})
}

var unveilForm = &form.Form[unveiling]{
	Name: "unveiling", Right: command.GM,
	Prepare: func(c *command.Ctx, d *unveiling) (err error) {
		d.being, err = game.Load(c, d.Being, rules.RoleFollower)
		return err
	},
	Steps: []form.Step[unveiling]{{Menus: []form.Menu[unveiling]{widget.WithholdMenu("What does the table learn?",
		func(d *unveiling) rules.Withheld { return d.being.Withheld },
		func(d *unveiling) (*bool, *[]string) { return &d.Instinct, &d.Tags },
	)}}},
	Preview: func(c *command.Ctx, d *unveiling) card.Private { return card.SheetFor(d.being, c.Actor) },
	Actions: []form.Action[unveiling]{{
		Label: "Reveal", Saves: true, When: func(_ *command.Ctx, d *unveiling) bool { return d.Instinct || len(d.Tags) > 0 },
	}},
	Save: func(c *command.Ctx, draft form.Draft[unveiling]) (command.Reply, error) {
		d, b := draft.Now, draft.Now.being
		still := slices.DeleteFunc(slices.Clone(b.Withheld.Tags), func(tag string) bool { return slices.Contains(d.Tags, tag) })
		b.Withhold(b.Withheld.Instinct != "" && !d.Instinct, still)
		game.Save(c, b)
		news := card.Dots(card.Maybe("*%s*", card.Commas(d.Tags)), card.If(d.Instinct, card.F("**Instinct** %s", b.Instinct)))
		c.Log(rules.Revealed, b, card.F("%s: the party learns %s", b.Name, news))
		return command.Public(card.Card{Title: b.Name, Author: "The party learns", Body: news, Color: card.Moss}), nil
	},
}
