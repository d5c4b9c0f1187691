package npc

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

const homeMenuButton command.Button[struct{}] = "npcs-of"

type listArgs struct {
	Page int
	// Home narrows the GM's list to those who live in one place.
	Home widget.Category
	// Prepared narrows it to the followers whom they have yet to introduce.
	Prepared bool
}

// List is the button that lists the NPCs that the actor knows.
func List(c *command.Ctx, label string) card.Button { return npcListButton.New(c, label, listArgs{}) }

// Prepared is the GM's button that lists the followers in their prep.
func Prepared(c *command.Ctx, label string) card.Button {
	return npcListButton.New(c, label, listArgs{Prepared: true})
}

func listNPCs(c *command.Ctx, a listArgs) (command.Reply, error) {
	var known []rules.Listing
	var homes []string
	for l := range view.Listings(c.Game(), c.Actor, rules.RoleNPC) {
		homes = append(homes, l.Home)
		if a.Home.Holds(l.Home) && (!a.Prepared || l.Marks.Has(rules.MarkPrepared)) {
			known = append(known, l)
		}
	}
	turn := func(label string, to int) card.Button {
		return npcListButton.New(c, label, listArgs{to, a.Home, a.Prepared})
	}
	shown, options := widget.Cast(c, known, a.Page, turn, func(l rules.Listing, b *rules.Being) card.Text {
		if !c.Actor.GM {
			return card.Plain(view.Public(b).Persona.Occupation)
		}
		return card.Dots(
			card.Plain(b.Persona.Occupation), card.Plain(l.Home), card.If(b.IsPrepared(), "follower in prep"),
			card.If(l.Marks.Has(rules.MarkThreat), "threat"), card.If(l.PublicName == "", "*hidden*"),
		)
	})
	shown.Title = "NPCs"
	shown.Body = cmp.Or(shown.Body, card.If(c.Actor.GM, "None yet. A name is enough, and /npc inspire draws even that."),
		"You have met nobody yet.")
	shown.Menus = []card.Menu{
		npcMenu.Menu(c, "Open a card", options, struct{}{}),
		a.Home.Offer(homeMenuButton.Menu(c, "By home", nil, struct{}{}), "Every home", widget.Categories(homes)),
	}
	return c.Show(shown.With(New(c).If(c.Actor.GM), widget.Home(c))), nil
}

func pickHome(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a listArgs
	if err := a.Home.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return listNPCs(c, a)
}
