package bot

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

type showNPCArgs struct {
	NPC ref[npc] `help:"Whom; leave it out to list them"`
}

func showNPC(c *command.Ctx, a showNPCArgs) (command.Reply, error) {
	if a.NPC.Being == nil {
		return listNPCs(c, castPageArgs{})
	}
	return command.Private(npcCard(c, a.NPC.Being)), nil
}

// npcCard is an NPC as the actor knows them. The GM's holds secrets, and has the buttons.
func npcCard(c *command.Ctx, b *rules.Being) card.Card {
	if !c.Actor.GM {
		return card.Sheet(view.Public(b))
	}
	who := ref[npc]{Being: b}
	return sheetFor(c, b).With(
		postNPCButton.New(c, "Post", postNPCArgs{NPC: who}).Primary(),
		postNPCButton.New(c, "Reveal name", postNPCArgs{NPC: who, TrueName: true}).If(b.Known.Alias != ""),
		sayButton.New(c, "Say…", sayArgs{Who: ref[speaker]{Being: b}}),
	).With(fightButtons(c, b)...).With(
		editNPCButton.New(c, "Edit", editNPCArgs{who}),
		editThreatButton.New(c, "Threat…", threatArgs{ref[anyBeing]{Being: b}}).If(b.Threat != nil),
		convertButton.New(c, "Convert…", convertArgs{Who: ref[anyBeing]{Being: b}}),
	)
}

const (
	npcListButton command.Button[castPageArgs] = "npcs"
	npcMenu       command.Button[struct{}]     = "pick-npc"
)

const castPageSize = 15

type castPageArgs struct{ Page int }

func listNPCs(c *command.Ctx, a castPageArgs) (command.Reply, error) {
	var known []rules.Listing
	for listing := range store.Listings(c.Tx, rules.RoleNPC) {
		if l, visible := view.Listed(listing, c.Actor); visible {
			known = append(known, l)
		}
	}
	shown, options := castPage(c, known, a.Page, npcListButton, func(l rules.Listing, b *rules.Being) card.Text {
		if !c.Actor.GM {
			return card.Plain(view.Public(b).Persona.Occupation)
		}
		return card.Dots(card.Plain(b.Persona.Occupation), card.If(l.Marks.Has(rules.MarkThreat), "threat"), card.If(l.PublicName == "", "*hidden*"))
	})
	shown.Title, shown.Menus = "NPCs", []card.Menu{npcMenu.Menu(c, "Open a card", options, struct{}{})}
	advice := card.If(c.Actor.GM, "None yet. `/npc create` needs only a name, and `/npc inspire` not even that.")
	shown.Body = cmp.Or(shown.Body, advice, "You have met nobody yet.")
	return c.Show(shown), nil
}

// castPage draws one page of beings in the order of their names, and returns them as a menu's options too.
func castPage(c *command.Ctx, all []rules.Listing, number int, turn command.Button[castPageArgs],
	about func(rules.Listing, *rules.Being) card.Text,
) (shown card.Card, options []names.Choice) {
	order := make([]*rules.Listing, len(all)) // a Listing is too large to swap
	for i := range all {
		order[i] = &all[i]
	}
	slices.SortFunc(order, func(a, b *rules.Listing) int { return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.ID, b.ID)) })
	current := pageOf(order, number, castPageSize)
	for _, l := range current.items {
		shown.Body = card.Lines(shown.Body, card.Dots(card.F("**%s**", l.Name), about(*l, store.Beings.Get(c.Tx, l.ID))))
		options = append(options, names.Choice{Value: keyOf(rules.Who{Being: l.ID}), Label: l.Name})
	}
	shown.Color = card.Dusk
	return current.frame(shown, func(label string, to int) card.Button { return turn.New(c, label, castPageArgs{to}) }), options
}

func pickNPC(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showNPCArgs
	if err := a.NPC.Resolve(c, strings.Join(c.Request.Picked, "")); err != nil {
		return command.Reply{}, err
	}
	return showNPC(c, a)
}

const postNPCButton command.Button[postNPCArgs] = "post-npc"

type postNPCArgs struct {
	NPC      ref[npc] `help:"Whom to show the table" required:""`
	Alias    string   `help:"What the table calls them, in place of their name" max:"80"`
	TrueName bool     `help:"Drop their alias, and tell the table their name"`
}

func postNPC(c *command.Ctx, a postNPCArgs) (command.Reply, error) {
	b := a.NPC.Being
	if a.TrueName && a.Alias != "" {
		return command.Reply{}, rules.Refuse("Give an alias or true_name, not both.")
	}
	alias := b.Known.Alias
	if a.TrueName && b.PublicName() != b.Name {
		b.Known.Reveal(rules.FactName)
		save(c, b)
		c.Tx.Log(rules.WholeTable, rules.Event{Kind: rules.Revealed, Being: b.ID, Text: string(card.F("%s: name revealed%s", b.Name, card.Maybe(" (was %s)", alias)))})
	} else if _, err := introduce(c, b, a.Alias); err != nil {
		return command.Reply{}, err
	}
	shown := firstSight(b)
	if a.TrueName && alias != "" {
		shown.Author = "Known until now as " + alias
	}
	return command.Public(shown), nil
}

// firstSight is what anyone who meets an NPC can tell, whatever else the table has learnt of them.
func firstSight(b *rules.Being) card.Card {
	known := view.Public(b)
	return card.Sheet(view.Sheet{Role: known.Role, Name: known.Name, Persona: known.Persona})
}

// introduce makes sure that the table has a name for a being: the alias if one is given, else the name that it has
// already, else the true one. It reports whether that name is news.
func introduce(c *command.Ctx, b *rules.Being, alias string) (news bool, err error) {
	was := b.PublicName()
	switch {
	case was != "" && (alias == "" || alias == was):
		return false, nil
	case was == b.Name:
		return false, rules.Refuse("The table already knows %s by name, so an alias would hide nothing.", b.Name)
	}
	b.Known.Alias = cmp.Or(alias, b.Known.Alias)
	b.Known.Reveal()
	save(c, b)
	c.Tx.Log(rules.WholeTable, rules.Event{Kind: rules.Revealed, Being: b.ID, Text: string(card.F("%s: shown to the table", b.PublicName()))})
	return true, nil
}
