package npc

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

type showNPCArgs struct {
	NPC option.Ref[option.NPC] `help:"Whom; leave it out to list them"`
}

func showNPC(c *command.Ctx, a showNPCArgs) (command.Reply, error) {
	if a.NPC.Being == nil {
		return listNPCs(c, castPageArgs{})
	}
	return command.Private(Card(c, a.NPC.Being)), nil
}

// Card is an NPC as the actor knows them. The GM's holds secrets, and has the buttons.
func Card(c *command.Ctx, b *rules.Being) card.Secret {
	shown := card.SheetFor(b, c.Actor)
	if !c.Actor.GM {
		return shown
	}
	who := option.Ref[option.NPC]{Being: b}
	return shown.With(
		widget.IntroduceButton(c, b),
		postNPCButton.New(c, "Post", postNPCArgs{NPC: who}).Primary(),
		postNPCButton.New(c, "Reveal name", postNPCArgs{NPC: who, TrueName: true}).If(b.Known.Alias != ""),
		sayButton.New(c, "Say…", sayArgs{Who: option.Ref[option.Speaker]{Being: b}}),
	).With(fight.Buttons(c, b)...).With(
		editNPCButton.New(c, "Edit", editNPCArgs{who}),
		editThreatButton.New(c, "Threat…", ThreatArgs{option.Ref[option.Anyone]{Being: b}}).If(b.Threat != nil),
		widget.ConvertButton.New(c, "Convert…", widget.ConvertArgs{Who: option.Ref[option.Convertible]{Being: b}}),
	)
}

const (
	npcListButton command.Button[castPageArgs] = "npcs"
	npcMenu       command.Button[struct{}]     = "pick-npc"
)

const castPageSize = 15

type castPageArgs struct{ Page int }

func listNPCs(c *command.Ctx, a castPageArgs) (command.Reply, error) {
	known := slices.Collect(view.Listings(c.Game(), c.Actor, rules.RoleNPC))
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
	current := widget.PageOf(order, number, castPageSize)
	for _, l := range current.Items {
		shown.Body = card.Lines(shown.Body, card.Dots(card.F("**%s**", l.Name), about(*l, store.Beings.Get(c.Tx, l.ID))))
		options = append(options, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name})
	}
	shown.Color = card.Dusk
	return current.Frame(shown, func(label string, to int) card.Button { return turn.New(c, label, castPageArgs{to}) }), options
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
	NPC      option.Ref[option.NPC] `help:"Whom to show the table" required:""`
	Alias    string                 `help:"What the table calls them, in place of their name" max:"80"`
	TrueName bool                   `help:"Drop their alias, and tell the table their name"`
}

func postNPC(c *command.Ctx, a postNPCArgs) (command.Reply, error) {
	b := a.NPC.Being
	if a.TrueName && a.Alias != "" {
		return command.Reply{}, rules.Refuse("Give an alias or true_name, not both.")
	}
	if err := b.CheckAlias(a.Alias); err != nil {
		return command.Reply{}, err
	}
	alias := b.Known.Alias
	if a.TrueName {
		reveal.Tell(c, b, "", rules.FactName)
	} else {
		reveal.Tell(c, b, a.Alias)
	}
	shown := card.Sheet(view.FirstSight(b))
	if a.TrueName && alias != "" {
		shown.Author = "Known until now as " + alias
	}
	return command.Public(shown), nil
}
