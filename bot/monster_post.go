package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// detail is how much of a monster to post.
type detail string

const (
	glimpse detail = "glimpse"
	lore    detail = "lore"
	full    detail = "full"
)

func (detail) Choices() []names.Choice {
	return []names.Choice{
		{Value: string(glimpse), Label: "glimpse", Hint: "name, description and picture"},
		{Value: string(lore), Label: "lore", Hint: "and whatever you tick"},
		{Value: string(full), Label: "full", Hint: "the whole stat block"},
	}
}

const postMonsterButton command.Button[postMonsterArgs] = "post-monster"

type postMonsterArgs struct {
	Monster ref[monster] `help:"Which to show the table" required:""`
	Detail  detail       `help:"How much; a glimpse if left out"`
	Alias   string       `help:"What the table calls it, in place of its name" max:"80"`
}

func postMonster(c *command.Ctx, a postMonsterArgs) (command.Reply, error) {
	d := reveal{Being: a.Monster.ID, Alias: a.Alias, Facts: []rules.Fact{rules.FactLooks}, Glimpse: cmp.Or(a.Detail, glimpse) == glimpse}
	if a.Detail == full {
		d.Facts = rules.StatBlock
	}
	return revealForm.Ask(c, d, a.Detail != lore)
}

// reveal is what the GM is about to tell the table.
type reveal struct {
	Being rules.ID     `json:"being"`
	Facts []rules.Fact `json:"facts,omitempty"`
	Alias string       `json:"alias,omitzero" validate:"name"`
	// Glimpse posts only the name, description and picture, whatever else the table knows.
	Glimpse bool `json:"glimpse,omitzero"`

	being *rules.Being
}

// revealed returns a copy of the being as it will be known.
func (d *reveal) revealed() *rules.Being {
	b := *d.being
	b.Known.Facts, b.Known.Alias = slices.Clone(b.Known.Facts), cmp.Or(d.Alias, b.Known.Alias)
	b.Known.Reveal(d.Facts...)
	return &b
}

var revealForm = &form.Form[reveal]{
	Name: "reveal", Right: command.GM,
	Prepare: func(c *command.Ctx, d *reveal) (err error) {
		d.being, err = load(c, d.Being, rules.RoleMonster, rules.RoleNPC)
		return err
	},
	Steps: []form.Step[reveal]{{
		Title: "Alias", TypeLabel: "Alias…",
		Inputs: []form.Input[reveal]{form.Line("What the table calls it", "the thing in the reeds", func(d *reveal) *string { return &d.Alias })},
		Menus:  []form.Menu[reveal]{form.Some("What do they learn?", rules.Fact("").Choices(), func(d *reveal) *[]rules.Fact { return &d.Facts })},
	}},
	Preview: func(_ *command.Ctx, d *reveal) card.Card {
		preview := card.Sheet(view.Public(d.revealed()))
		preview.Footer = "This is what the table will see"
		return preview
	},
	Actions: []form.Action[reveal]{{Label: "Post", Saves: true}},
	Save: func(c *command.Ctx, draft form.Draft[reveal]) (command.Reply, error) {
		b := draft.Now.revealed()
		save(c, b)
		c.Tx.Log(rules.Event{Kind: rules.Revealed, Being: b.ID, Text: string(card.F("%s: shown to the table", b.PublicName()))})
		shown := *b
		if draft.Now.Glimpse {
			shown.Known.Facts = draft.Now.Facts
		}
		return command.Public(card.Sheet(view.Public(&shown))), nil
	},
}
