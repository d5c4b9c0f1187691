package npc

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

type inspireArgs struct {
	Culture rules.Culture     `help:"Whose names to draw from; Stonetop if left out"`
	Known   rules.Familiarity `help:"How well the PCs know them, for what to ask"`
}

func inspire(c *command.Ctx, a inspireArgs) (command.Reply, error) {
	d := idea{Culture: cmp.Or(a.Culture, rules.Stonetop), Known: cmp.Or(a.Known, rules.Outsider), Persona: rules.RandomPersona(c.Dice)}
	if d.Culture == rules.Stonetop {
		d.Known = cmp.Or(a.Known, rules.Local)
	}
	return inspireForm.Open(c, d)
}

// idea is an NPC on offer. An empty name or list of questions is drawn afresh.
type idea struct {
	Culture   rules.Culture     `json:"culture"`
	Known     rules.Familiarity `json:"known"`
	Name      string            `json:"name" validate:"name"`
	Persona   rules.Persona     `json:"persona"`
	Questions []string          `json:"questions"`
	Post      bool              `json:"post,omitzero"`
}

const questionsOffered = 3

func (d *idea) being() *rules.Being {
	return &rules.Being{Name: d.Name, Role: rules.RoleNPC, Persona: d.Persona, Private: rules.Private{Home: d.Culture.Home()}}
}

func (d *idea) prepare(c *command.Ctx) {
	if d.Name == "" {
		d.Name = strings.Join(rules.PickRandom(unusedNames(c, d.Culture), 1, c.Dice), "")
	}
	if d.Questions == nil {
		d.Questions = rules.PickRandom(d.Known.Questions(), questionsOffered, c.Dice)
	}
}

func ideaHasName(_ *command.Ctx, d *idea) bool { return d.Name != "" }

var ideaPersona = builder.PersonaInputsOf(func(d *idea) *rules.Persona { return &d.Persona })

var inspireForm = &form.Form[idea]{
	Name: "inspire", Right: command.GM,
	Prepare: func(c *command.Ctx, d *idea) error { d.prepare(c); return nil },
	Steps: []form.Step[idea]{{
		Title: "Make them your own",
		Inputs: []form.Input[idea]{
			form.Line("Name", "", func(d *idea) *string { return &d.Name }),
			ideaPersona.Pronouns, ideaPersona.Occupation, ideaPersona.Traits, ideaPersona.Impressions,
		},
		Menus: []form.Menu[idea]{
			nameMenu(func(d *idea) rules.Culture { return d.Culture }, func(d *idea) *string { return &d.Name }),
			form.One("Who are their people?", rules.Culture("").Choices(), func(d *idea) *rules.Culture { return &d.Culture }).
				Then(func(d *idea) { d.Name = "" }),
			form.One("How well do the PCs know them?", rules.Familiarity("").Choices(), func(d *idea) *rules.Familiarity { return &d.Known }).
				Then(func(d *idea) { d.Questions = nil }),
		},
	}},
	Preview: func(_ *command.Ctx, d *idea) card.Private {
		return card.WholeSheet(d.being()).Edit(d.frame)
	},
	Actions: []form.Action[idea]{
		{Label: "Save", Saves: true, When: ideaHasName},
		{Label: "Save and post", Saves: true, When: ideaHasName, Apply: func(_ *command.Ctx, d *idea) error { d.Post = true; return nil }},
		{Label: "Another", Apply: func(c *command.Ctx, d *idea) error {
			*d = idea{Culture: d.Culture, Known: d.Known, Persona: rules.RandomPersona(c.Dice)}
			return nil
		}},
	},
	Save: saveIdea,
}

func saveIdea(c *command.Ctx, draft form.Draft[idea]) (command.Reply, error) {
	b := draft.Now.being()
	if err := game.Create(c, b); err != nil {
		return command.Reply{}, err
	}
	if draft.Now.Post {
		reveal.Tell(c, b, "")
	}
	shown := Card(c, b).Edit(func(shown *card.Card) { shown.Add("Ask the players", card.Bullets(draft.Now.Questions)) })
	reply := command.Private(builder.WithUndo(c, shown, "Saved"))
	if draft.Now.Post {
		reply = reply.AndPost(card.Sheet(view.FirstSight(b)))
	}
	return reply, nil
}

// nameMenu offers a culture's unused names.
func nameMenu[D any](culture func(*D) rules.Culture, name func(*D) *string) form.Menu[D] {
	menu := form.One("Pick a name", nil, name)
	menu.Options = func(c *command.Ctx, d *D) []names.Choice { return names.Choices(unusedNames(c, culture(d))...) }
	return menu
}

// unusedNames leaves out each name that any being or member goes by, alone or as in "Old Huw" and "Huw the Red".
func unusedNames(c *command.Ctx, culture rules.Culture) []string {
	given, free := culture.Names(), map[string]bool{}
	for _, name := range given {
		free[names.Fold(name)] = true
	}
	take := func(_ int, _, key string) {
		for word := range strings.SplitSeq(key, " ") {
			delete(free, strings.TrimSuffix(word, ","))
		}
	}
	for l := range store.Listings(c.Tx) {
		take(0, l.Name, l.Key)
		if l.PublicKey != l.Key {
			take(0, l.PublicName, l.PublicKey)
		}
		l.NamedMembers(take)
	}
	return slices.DeleteFunc(given, func(name string) bool { return !free[names.Fold(name)] })
}

func (d *idea) frame(preview *card.Card) {
	if d.Name == "" {
		preview.Body = card.Paragraphs("Every name on this list is in use. **Type…** one, or pick another people.", preview.Body)
	}
	preview.Add("Ask the players", card.Bullets(d.Questions))
	preview.Author, preview.Footer = "From "+d.Culture.Home(), "Not saved yet"
}
