package importer

import (
	"cmp"
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// noticesPerPage keeps the counts, the menu and Save within a phone's reach.
const noticesPerPage = 5

// choosing is the draft of a bundle's panel.
type choosing struct {
	Bundle rules.ID `json:"bundle"`
	Wanted []kind   `json:"wanted,omitempty"`
	// Page is the page of what needs a look.
	Page int `json:"page,omitzero"`

	bundle *bundle
	plan   plan
}

func previewBundle(c *command.Ctx, u *upload) (command.Reply, error) {
	b, err := newBundle(c, u)
	if err != nil {
		return command.Reply{}, err
	}
	// A ZIP may be an old one, so it replaces nobody's picture unasked.
	d := choosing{bundle: b, Wanted: slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool { return k == replacements && u.isZIP })}
	if p := planFor(c, b, d.Wanted); len(p.offered) == 0 {
		return nothingToSave(c, b, p)
	}
	d.Bundle, err = b.put(c)
	if err != nil {
		return command.Reply{}, err
	}
	return BundleForm.Open(c, d)
}

// BundleForm counts what a bundle holds, and saves the kinds that are wanted.
var BundleForm = &form.Form[choosing]{
	Name: "import-bundle", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *choosing) error { return d.prepare(c) },
	Steps: []form.Step[choosing]{{
		Title: "What to bring in",
		Menus: []form.Menu[choosing]{
			form.ManyOf("What to bring in", kindChoices, func(d *choosing) *[]kind { return &d.Wanted }).
				When(func(d *choosing) bool { return len(d.plan.offered) > 1 || len(d.plan.taken) == 0 }).
				Then(func(d *choosing) { d.Page = 0 }),
		},
	}},
	Preview: drawBundle,
	Actions: []form.Action[choosing]{
		{Label: "Save", Saves: true, When: func(_ *command.Ctx, d *choosing) bool { return len(d.plan.taken) > 0 }},
		{
			Label: "More to look at", When: func(_ *command.Ctx, d *choosing) bool { return d.pages() > 1 },
			Apply: func(_ *command.Ctx, d *choosing) error { d.Page = (d.Page + 1) % d.pages(); return nil },
		},
	},
	Save: saveBundle,
}

func (d *choosing) prepare(c *command.Ctx) (err error) {
	if d.bundle == nil {
		d.bundle, err = loadBundle(c, d.Bundle)
	}
	if err == nil && d.bundle.ByGM {
		err = c.Require(command.GM)
	}
	if err == nil {
		d.plan = planFor(c, d.bundle, d.Wanted)
	}
	return err
}

func (d *choosing) pages() int { return (len(d.plan.notices) + noticesPerPage - 1) / noticesPerPage }

func kindChoices(_ *command.Ctx, d *choosing) (choices []names.Choice) {
	for _, k := range kinds {
		if offered := d.plan.offered[k]; len(offered) > 0 {
			choices = append(choices, names.Choice{Value: string(k), Label: k.count(len(offered)), Hint: firstFew(offered)})
		}
	}
	return choices
}

func drawBundle(c *command.Ctx, d *choosing) card.Private {
	p := d.plan
	preview := card.Card{Title: "Import " + cmp.Or(d.bundle.File, "this") + "?", Color: card.Sky, Footer: "Not saved yet"}
	for _, k := range kinds {
		preview.Write(p.describe(k))
	}
	preview.Write(card.If(c.Actor.GM, card.Maybe("The table will see the picture of %s.", fewOf(p.shown))))
	preview.Write(d.bundle.restored(), p.alreadyHere())
	if len(p.portraits) == 1 && len(p.entries) == 0 {
		preview.Picture = p.portraits[0].picture()
	}
	if len(p.notices) > 0 {
		page := widget.PageOf(p.notices, d.Page, noticesPerPage)
		preview.Divide()
		preview.Add(needsALook(p.notices), noticeLines(page.Items))
	}
	if d.pages() > 1 {
		preview.Footer += fmt.Sprintf(" · page %d of %d of what needs a look", min(d.Page+1, d.pages()), d.pages())
	}
	return card.Seal(preview).With(cancelButton.New(c, "Cancel", cancelArgs{d.Bundle}))
}

func needsALook(notices []notice) string {
	return fmt.Sprintf("⚠️ Needs a look (%d)", len(notices))
}

// describe counts a kind, and says who will see it.
func (p plan) describe(k kind) card.Text {
	taken := p.taken[k]
	switch {
	case len(p.offered[k]) == 0:
		return ""
	case len(taken) == 0:
		return card.F("~~%s~~ · left out", k.count(len(p.offered[k])))
	}
	var about card.Text
	switch k {
	case monsters, npcs:
		about = "hidden until posted"
	case followers:
		about = "hidden until introduced"
	case moves:
		about = p.describeMoves()
	case tables:
		about = "only for you"
	case pictures, replacements:
		about = "for " + fewOf(taken)
	case notes: // which are never taken
	}
	return card.Dots(card.F("**%s**", k.count(len(taken))), about)
}

func (p plan) describeMoves() card.Text {
	open, hidden := 0, 0
	for _, place := range p.entries {
		switch {
		case place.Move == nil:
		case place.Move.Hidden:
			hidden++
		default:
			open++
		}
	}
	const forAll, untilGiven = "for everyone to read", "hidden until given to someone"
	switch {
	case hidden == 0:
		return forAll
	case open == 0:
		return untilGiven
	}
	return card.F("%d %s, %d %s", open, forAll, hidden, untilGiven)
}

func (p plan) alreadyHere() card.Text {
	return card.Maybe("Already here, and left with any edits of yours: %s.", p.known.String())
}

// restored tells of the pictures that needed no Save, since the campaign's beings already named them.
func (b *bundle) restored() card.Text {
	return card.If(b.Restored > 0, card.F("The campaign has back %s that it lacked.", pictures.count(b.Restored)))
}

// nothingToSave answers an upload that leaves nothing to decide.
func nothingToSave(c *command.Ctx, b *bundle, p plan) (command.Reply, error) {
	answer := card.Card{Title: "Nothing new", Author: b.File, Body: card.Lines(b.restored(), p.alreadyHere()), Color: card.Sky}
	switch {
	case b.Restored > 0:
		answer.Title, answer.Color = "Pictures restored", card.Moss
	case answer.Body == "" && len(p.notices) == 1:
		return command.Reply{}, rules.Refuse("%s: %s", p.notices[0].About, p.notices[0].Text)
	case answer.Body == "":
		answer.Title, answer.Color = "Nothing to import", card.Amber
	}
	return c.Show(withNotices(answer, p.notices)), nil
}

// withNotices ends a card that has no pages with what needs a look.
func withNotices(shown card.Card, notices []notice) card.Secret {
	shown.Divide()
	shown.Add(needsALook(notices), noticeLines(notices[:min(len(notices), noticesPerPage)]))
	if len(notices) > noticesPerPage {
		shown.Attach(noticeFile(notices))
	}
	return card.Seal(shown)
}

const cancelButton command.Button[cancelArgs] = "import-cancel"

type cancelArgs struct{ Bundle rules.ID }

// cancelBundle frees the room that a bundle's pictures take.
func cancelBundle(c *command.Ctx, a cancelArgs) (command.Reply, error) {
	if ownBundle(c, a.Bundle) == nil {
		return command.Reply{}, errExpired
	}
	store.Drafts.Delete(c.Tx, a.Bundle)
	return c.Show(card.Note("Nothing was imported.")), nil
}
