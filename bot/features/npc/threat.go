package npc

import (
	"cmp"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	editThreatButton command.Button[ThreatArgs]   = "edit-threat"
	threatListButton command.Button[castPageArgs] = "threats"
	threatMenu       command.Button[struct{}]     = "pick-threat"
)

// ThreatArgs are the options of /threat edit.
type ThreatArgs struct {
	Who option.Ref[option.Anyone] `help:"Whose write-up to start, change or remove" required:""`
}

// EditThreat opens someone's write-up.
func EditThreat(c *command.Ctx, a ThreatArgs) (command.Reply, error) {
	if a.Who.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	d := writeUp{Who: a.Who.Who()}
	holder, err := threatHolder(c, d.Who)
	if err != nil {
		return command.Reply{}, err
	}
	if holder.Threat != nil {
		d.Threat = *holder.Threat
	}
	return threatForm.Open(c, d)
}

// threatHolder returns the being that holds, or would hold, someone's threat. Its id is 0 if it has yet to be made.
func threatHolder(c *command.Ctx, who rules.Who) (*rules.Being, error) {
	b, err := game.Load(c, who.Being)
	if err != nil || who.Number == 0 {
		return b, err
	}
	member := rules.Numbered(b.Bodies(), who.Number)
	if len(member) == 0 {
		return nil, rules.ErrGone
	}
	if holder := store.Beings.Get(c.Tx, member[0].Was); holder != nil {
		return holder, nil
	}
	return StandIn(member[0].FullName(b.Name), b), nil
}

// StandIn returns a hidden NPC to hold the threat of a group's member, who has no place for one. It is kept at the id in
// the member's Was. It is called “Eira of Crew”, so that “Eira” still finds the member.
func StandIn(member string, group *rules.Being) *rules.Being {
	return &rules.Being{Name: card.Clip(member+" of "+group.Name, rules.MaxName), Role: rules.RoleNPC}
}

// writeUp is a threat being written.
type writeUp struct {
	Who    rules.Who    `json:"who"`
	Threat rules.Threat `json:"threat"`
	Remove bool         `json:"remove,omitzero"`

	holder *rules.Being
}

var threatForm = &form.Form[writeUp]{
	Name: "threat", Right: command.GM,
	Prepare: func(c *command.Ctx, d *writeUp) (err error) {
		d.Threat.Instinct = rules.FormatInstinct(d.Threat.Instinct)
		d.holder, err = threatHolder(c, d.Who)
		return err
	},
	Steps: []form.Step[writeUp]{{
		Title: "Threat", TypeLabel: "Write…",
		Menus: []form.Menu[writeUp]{
			form.One("What type of threat?", rules.ThreatType("").Choices(), func(d *writeUp) *rules.ThreatType { return &d.Threat.Type }),
		},
		Inputs: []form.Input[writeUp]{
			form.Line("Instinct", "to …", func(d *writeUp) *string { return &d.Threat.Instinct }).WithHint("What sets them against others?"),
			form.Lines("Moves", "What they do to make trouble", func(d *writeUp) *[]string { return &d.Threat.Moves }),
			form.Lines("Grim portents", "The steps, in order, if nobody stops them", func(d *writeUp) *[]string { return &d.Threat.Portents }),
			form.Line("Impending doom", "Where those steps end", func(d *writeUp) *string { return &d.Threat.Doom }),
			form.Lines("Stakes", "Questions that only play will answer", func(d *writeUp) *[]string { return &d.Threat.Stakes }),
		},
	}},
	Preview: func(_ *command.Ctx, d *writeUp) card.Private {
		return threatSheet(d.holder, &d.Threat, "Not saved yet. Only the GM ever sees a threat")
	},
	Actions: []form.Action[writeUp]{{Label: "Save", Saves: true}, {
		Label: "No longer a threat", Saves: true, When: func(_ *command.Ctx, d *writeUp) bool { return d.holder.Threat != nil },
		Apply: func(_ *command.Ctx, d *writeUp) error { d.Remove = true; return nil },
	}},
	Save: saveThreat,
}

func saveThreat(c *command.Ctx, draft form.Draft[writeUp]) (command.Reply, error) {
	b, text := draft.Now.holder, card.Text("threat edited")
	switch {
	case draft.Now.Remove:
		b.Threat, text = nil, "no longer a threat"
	case b.Threat == nil:
		b.Threat, text = &draft.Now.Threat, "written up as a threat"
	default:
		if err := form.ApplyEdit(b.Threat, draft.Before.Threat, draft.Now.Threat, draft.Overwrite); err != nil {
			return command.Reply{}, err
		}
	}
	if b.ID == 0 {
		if err := game.Admit(c, b); err != nil {
			return command.Reply{}, err
		}
		group := store.Beings.Get(c.Tx, draft.Now.Who.Being)
		member := group.Numbered(draft.Now.Who.Number)
		if member.Was == 0 {
			member.Was = c.Tx.NewID()
			game.Save(c, group)
		}
		b.ID = member.Was
	}
	game.Save(c, b)
	text = card.F("%s: %s", b.Name, text)
	c.LogFor(rules.GMOnly, rules.Changed, b.ID, text)
	if b.Threat == nil {
		return command.Private(widget.Undoable(c, card.Note(text+"."))), nil
	}
	return command.Private(widget.Undoable(c, threatCard(c, b))), nil
}

// threatSheet draws a write-up alone, without the rest of the being's card.
func threatSheet(b *rules.Being, threat *rules.Threat, footer string) card.Secret {
	return card.Dossier(view.ThreatOf(b, threat)).Edit(func(shown *card.Card) { shown.Footer = footer })
}

func threatCard(c *command.Ctx, b *rules.Being) card.Secret {
	edit := editThreatButton.New(c, "Edit", ThreatArgs{option.Ref[option.Anyone]{Being: b}})
	return threatSheet(b, b.Threat, "Only the GM ever sees a threat").With(edit)
}

type showThreatArgs struct {
	Who option.Ref[option.Anyone] `help:"Whose write-up; leave it out to list them"`
}

func showThreat(c *command.Ctx, a showThreatArgs) (command.Reply, error) {
	if a.Who.Being == nil {
		return listThreats(c, castPageArgs{})
	}
	b, err := threatHolder(c, a.Who.Who())
	if err != nil {
		return command.Reply{}, err
	}
	if b.Threat == nil {
		return command.Reply{}, rules.Refuse("%s is not a threat. /threat edit writes them up as one.", b.Name)
	}
	return command.Private(threatCard(c, b)), nil
}

func listThreats(c *command.Ctx, a castPageArgs) (command.Reply, error) {
	var threats []rules.Listing
	for l := range store.Listings(c.Tx) {
		if l.Marks.Has(rules.MarkThreat) {
			threats = append(threats, l)
		}
	}
	shown, options := castPage(c, threats, a.Page, threatListButton, func(_ rules.Listing, b *rules.Being) card.Text {
		return card.Dots(card.F("%s", b.Threat.Type), card.Maybe("*%s*", card.Clip(b.Threat.Instinct, rules.MaxName)))
	})
	shown.Title, shown.Menus = "Threats", []card.Menu{threatMenu.Menu(c, "Open a write-up", options, struct{}{})}
	shown.Body = cmp.Or(shown.Body, "None yet. `/threat edit` writes anyone up as one.")
	return c.Show(shown), nil
}

func pickThreat(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showThreatArgs
	if err := a.Who.Resolve(c, strings.Join(c.Request.Picked, "")); err != nil {
		return command.Reply{}, err
	}
	return showThreat(c, a)
}
