package reveal

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// detail is how much of a monster to post.
type detail string

// The details.
const (
	glimpse  detail = "glimpse"
	WithLore detail = "lore"
	full     detail = "full"
)

func (detail) Choices() []names.Choice {
	return []names.Choice{
		{Value: string(glimpse), Label: "glimpse", Hint: "name, description and picture"},
		{Value: string(WithLore), Label: "lore", Hint: "and whatever you tick"},
		{Value: string(full), Label: "full", Hint: "the whole stat block"},
	}
}

// PostButton shows the table a monster.
const PostButton command.Button[PostArgs] = "post-monster"

// PostArgs are the options of /monster post.
type PostArgs struct {
	Monster option.Ref[option.Monster] `help:"Which to show the table" required:""`
	Detail  detail                     `help:"How much; a glimpse if left out"`
	Alias   string                     `help:"What the table calls it, in place of its name" max:"80"`
}

func postMonster(c *command.Ctx, a PostArgs) (command.Reply, error) {
	d := Draft{Being: a.Monster.ID, Alias: a.Alias, Facts: []rules.Fact{rules.FactLooks}, Glimpse: cmp.Or(a.Detail, glimpse) == glimpse}
	if a.Detail == full {
		d.Facts = rules.StatBlock
	}
	return Form.SaveOrOpen(c, d, a.Detail != WithLore && !a.Monster.Known.Unvetted)
}

// Draft is what the GM is about to tell the table.
type Draft struct {
	Being rules.ID     `json:"being"`
	Facts []rules.Fact `json:"facts,omitempty"`
	Alias string       `json:"alias,omitzero" validate:"name"`
	// Glimpse posts only the name, description and picture, whatever else the table knows.
	Glimpse bool `json:"glimpse,omitzero"`
	// Description is what the GM has left of imported prose, if they have changed it.
	Description *string `json:"description,omitzero" validate:"omitnil,prose"`
	// Lore is what the GM has made up on the spot.
	Lore rules.Lore `json:"lore,omitzero"`

	being *rules.Being
}

// revealed returns a copy of the being as it will be known.
func (d *Draft) revealed() *rules.Being {
	b := *d.being
	b.Lore.Overlay(d.Lore)
	b.Reveal(d.Alias, d.Facts...)
	b.Declare()
	if d.vets() {
		b.VetDescription(*cmp.Or(d.Description, &b.Description))
	}
	return &b
}

// Form asks what the table learns, and posts it.
var Form = &form.Form[Draft]{
	Name: "reveal", Right: command.GM,
	Prepare: func(c *command.Ctx, d *Draft) (err error) {
		if d.being, err = game.Load(c, d.Being, rules.RoleMonster, rules.RoleNPC); err != nil {
			return err
		}
		return d.being.CheckAlias(d.Alias)
	},
	Steps: []form.Step[Draft]{{
		Title: "What the table is told", TypeLabel: "Edit text…", Menus: []form.Menu[Draft]{factMenu()},
		Inputs: []form.Input[Draft]{
			form.Line("What the table calls it", "the thing in the reeds", func(d *Draft) *string { return &d.Alias }),
			trimInput,
			loreInput(rules.FactInteresting, func(l *rules.Lore) *string { return &l.Interesting }),
			loreInput(rules.FactUseful, func(l *rules.Lore) *string { return &l.Useful }),
		},
	}},
	Preview: previewReveal,
	Actions: []form.Action[Draft]{{Label: "Post", Saves: true}, {
		Label: "Post without the text", Saves: true, When: func(_ *command.Ctx, d *Draft) bool { return d.vets() },
		Apply: func(_ *command.Ctx, d *Draft) error { d.Description = new(""); return nil },
	}},
	Save: saveReveal,
}

// factMenu offers what is written and not yet known.
func factMenu() form.Menu[Draft] {
	menu := form.Many("What do they learn?", rules.Fact("").Choices(), func(d *Draft) *[]rules.Fact { return &d.Facts })
	menu.Options = func(_ *command.Ctx, d *Draft) []names.Choice {
		after := d.revealed()
		after.Known.Alias = cmp.Or(d.Alias, d.being.Known.Alias)
		return slices.DeleteFunc(slices.Clone(rules.Fact("").Choices()), func(choice names.Choice) bool {
			fact := rules.Fact(choice.Value)
			return !after.Has(fact) || d.being.Knows(fact)
		})
	}
	return menu
}

// loreInput writes lore, and ticks it.
func loreInput(fact rules.Fact, field func(*rules.Lore) *string) form.Input[Draft] {
	input := form.Prose(names.Label(fact), "", func(d *Draft) *string { return field(&d.Lore) })
	set := input.Set
	input.Get = func(d *Draft) string { return *field(&d.revealed().Lore) }
	input.Set = func(d *Draft, typed string) error {
		if names.Line(typed) != "" && !slices.Contains(d.Facts, fact) {
			d.Facts = append(d.Facts, fact)
		}
		return set(d, typed)
	}
	return input.WithHint("What you write here is kept, and told to the table")
}

func previewReveal(_ *command.Ctx, d *Draft) card.Private {
	b := d.revealed()
	preview := card.Poster(view.Public(b))
	preview.Footer = "This is what the table will see"
	if d.vets() {
		preview.Add("⚠️ Imported text", "It may hold advice or secrets meant for you. Trim it, or leave it out: "+
			"the whole of it stays in your notes.")
	}
	for _, fact := range []rules.Fact{rules.FactInteresting, rules.FactUseful} {
		if slices.Contains(d.Facts, fact) && !b.Has(fact) {
			preview.Add(names.Label(fact), "⚠️ None is written yet. Press **Edit text…** to add it.")
		}
	}
	return preview
}

func saveReveal(c *command.Ctx, draft form.Draft[Draft]) (command.Reply, error) {
	d := draft.Now
	noteMeeting(c, d.being)
	// What is not written yet stays unknown, so that writing it later does not publish it.
	written := d.revealed()
	d.Facts = slices.DeleteFunc(slices.Clone(d.Facts), func(fact rules.Fact) bool { return fact != rules.FactName && !written.Has(fact) })
	was, b := d.being, d.revealed()
	var news []string
	for _, fact := range d.Facts {
		if fact != rules.FactName && fact != rules.FactLooks && !was.Knows(fact) {
			news = append(news, fact.Noun())
		}
	}
	post := poster(c, b, d.Glimpse)
	switch {
	case !was.Known.Seen:
	case was.Known.Alias != "" && b.Known.Alias == "":
		post.Author = "Known until now as " + was.PublicName()
	case news != nil:
		post.Author = "The party learns: " + strings.Join(news, ", ")
	}
	game.Save(c, b)
	learnt := card.Maybe(" (%s)", strings.Join(news, ", "))
	c.LogFor(rules.WholeTable, rules.Revealed, b.ID, card.F("%s: shown to the table%s", b.PublicName(), learnt))
	return command.Public(post), nil
}

// Tell lets the table know of a being, by an alias if one is given, and records that if it is news.
func Tell(c *command.Ctx, b *rules.Being, alias string, facts ...rules.Fact) (nameIsNews bool) {
	was := b.Known.Alias
	noteMeeting(c, b)
	isNews := b.Reveal(alias, facts...)
	if !isNews {
		return false
	}
	text := card.F("%s: shown to the table", b.PublicName())
	if slices.Contains(facts, rules.FactName) {
		text = card.F("%s: name revealed%s", b.Name, card.Maybe(" (was %s)", was))
	}
	game.Save(c, b)
	c.LogFor(rules.WholeTable, rules.Revealed, b.ID, text)
	return true
}

// vets reports whether the post would show the table imported prose for the first time.
func (d *Draft) vets() bool {
	return d.being.Known.Unvetted && slices.Contains(d.Facts, rules.FactLooks)
}

var trimInput = form.Input[Draft]{
	Label: "Description", Hint: "Trim it to what the table may read", Long: true, When: (*Draft).vets,
	Get: func(d *Draft) string { return d.revealed().Description },
	Set: func(d *Draft, typed string) error { d.Description = new(strings.TrimSpace(typed)); return nil },
}

// Declare is Tell for a foe who comes into sight, and so is known for a monster if it is one.
func Declare(c *command.Ctx, b *rules.Being) {
	changed := b.Declare()
	if changed {
		game.Save(c, b)
	}
	Tell(c, b, "")
}

func noteMeeting(c *command.Ctx, b *rules.Being) {
	if b.Role == rules.RoleNPC && !b.Known.Seen {
		b.Known.Met = c.Now
	}
}
