package home

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/campaign"
	"stonetop-bot/bot/features/history"
	"stonetop-bot/bot/features/moves"
	"stonetop-bot/bot/features/party"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/track"
	"stonetop-bot/bot/features/village"
	"stonetop-bot/bot/features/widget"
)

const pingsButton command.Button[pingsArgs] = "pings"

// The most rows of each kind.
const (
	mostOwed      = 3
	mostFollowers = 4
)

var noGM = card.Small("No GM is named yet. To be the GM, ask someone with Manage Server to name you with /campaign gm.")

func welcome(c *command.Ctx) card.Card {
	return card.Card{Title: "Stonetop", Large: true, Color: card.Moss, Body: card.Lines(
		"I roll for your followers, keep their Loyalty, and build and post the GM's monsters.",
		card.Small("There is nothing to set up. Your own screen is always at /stonetop."),
	)}.With(widget.HomeButton.New(c, "Start", widget.HomeArgs{}).Primary())
}

func open(c *command.Ctx, _ struct{}) (command.Reply, error) { return showHome(c, widget.HomeArgs{}) }

func showHome(c *command.Ctx, a widget.HomeArgs) (command.Reply, error) {
	return c.Show(card.Seal(fitHome(c, a, ""))), nil
}

// fitHome shortens the lists until Home is one message. If all the buttons behind More leave no room for that, they stand alone.
func fitHome(c *command.Ctx, a widget.HomeArgs, footer string) (shown card.Card) {
	for room := mostFollowers + 1; room > 0; room-- {
		shown = drawHome(c, a, room)
		shown.Footer = footer
		if len(shown.Pages()) == 1 {
			return shown
		}
	}
	if a.More {
		shown.Blocks, shown.Menus = nil, nil
		shown = shown.With(widget.HomeButton.New(c, "Back", widget.HomeArgs{}))
	}
	return shown
}

// drawHome gives each list at most room rows.
func drawHome(c *command.Ctx, a widget.HomeArgs, room int) card.Card {
	shown := card.Card{Title: "Stonetop", Large: true, Color: card.Moss}
	if len(c.Tx.Server().InPlay()) > 1 {
		shown.Body = card.Small(card.Plain(c.Campaign.Name))
	}
	hasPending := drawOwed(c, &shown, min(room, mostOwed))
	likeliest, rest := drawPlayer(c, &shown, room)
	if c.Actor.GM {
		likeliest, rest = drawGM(c, &shown), append(gmButtons(c), rest...)
	}
	shown.Write(card.If(!c.Actor.GM && !c.Campaign.HasGM(), noGM))
	rest = slices.DeleteFunc(rest, func(b card.Button) bool { return slices.Contains(shown.AllButtons(), b) })
	more := widget.HomeButton.New(c, "More", widget.HomeArgs{More: true}).If(!a.More)
	shown = shown.WithRow(append(likeliest, village.Button(c)), append(rest, everyonesButtons(c, !hasPending)...), more)
	return shown.From(widget.Home(c))
}

// drawOwed gives a row to each of the first things that wait on the actor. It reports whether the last row leads to the rest.
func drawOwed(c *command.Ctx, shown *card.Card, room int) (hasMore bool) {
	first, _ := result.Some(result.AllOwed(c, 0, c.Actor), 0, room+1)
	own := slices.DeleteFunc(first, func(item result.Owed) bool { return !item.IsOwedBy(c.Actor) })
	hasMore = len(own) > room
	if hasMore {
		line := cmp.Or(card.If(room > 1, "And more"), "Several things wait on you")
		own = append(own[:room-1], result.Owed{Line: line, Button: result.PendingButton.New(c, "Pending", widget.PageArgs{})})
	}
	result.Rows(shown, own)
	if len(own) > 0 {
		shown.Divide()
	}
	return hasMore
}

func everyonesButtons(c *command.Ctx, withPending bool) []card.Button {
	leads := len(c.Game().LedBy(c.Actor, 0)) > 0
	quiet, label := c.Campaign.IsQuiet(c.Actor.ID), "Turn pings off"
	if quiet {
		label = "Turn pings on"
	}
	return []card.Button{
		widget.RestButton.New(c, "Rest", widget.RestArgs{}).If(leads), party.SetOut(c).If(leads), track.Panel(c, nil), moves.List(c),
		result.PendingButton.New(c, "Pending", widget.PageArgs{}).If(withPending), history.Button.New(c, "History", history.PageArgs{}),
		pingsButton.New(c, label, pingsArgs{Off: !quiet}), campaign.BecomeGM(c), widget.HelpButton.New(c, "Help", struct{}{}),
	}
}

type pingsArgs struct{ Off bool }

func setPings(c *command.Ctx, a pingsArgs) (command.Reply, error) {
	c.Campaign.SetQuiet(c.Actor.ID, a.Off)
	c.Tx.PutServer()
	footer := "I will ping you when something waits on you"
	if a.Off {
		footer = "I will not ping you here. What waits on you is still on this screen"
	}
	return c.Show(card.Seal(fitHome(c, widget.HomeArgs{More: true}, footer))), nil
}
