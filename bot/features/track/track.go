package track

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

const nudgeButton command.Button[nudgeArgs] = "nudge-track"

type trackArgs struct {
	Name   name   `help:"Such as Stock, or days on the road" required:"" max:"50"`
	Who    holder `help:"A character, a follower or party; your character if left out"`
	Change int    `help:"How much to add, or with a minus to spend"`
	Set    *int   `help:"What it now holds"`
	Max    *int   `help:"The most that it holds; 0 for no limit" min:"0"`
}

func changeByCommand(c *command.Ctx, a trackArgs) (command.Reply, error) {
	b, err := a.Who.meant(c, string(a.Name))
	if err != nil {
		return command.Reply{}, err
	}
	change := rules.TrackChange{By: a.Change, To: a.Set, Max: a.Max}
	if t, found := keyOf(string(a.Name)).find(c, b); found && change == (rules.TrackChange{}) {
		return command.Public(trackCard(c, b, t, card.Track(t))), nil
	}
	shown, err := apply(c, idOf(b), string(a.Name), change)
	return command.Public(shown), err
}

// apply changes a track, and returns the card that says so.
func apply(c *command.Ctx, holder rules.ID, name string, change rules.TrackChange) (card.Card, error) {
	b, err := load(c, holder)
	if err != nil {
		return card.Card{}, err
	}
	was, found := keyOf(name).find(c, b)
	if !found && change.By < 0 && change.To == nil {
		return card.Card{}, rules.Refuse("%s has no track called “%s”. Pick from the list that appears as you type.", holderName(b), name)
	}
	shift, err := c.Game().ChangeTrack(b, name, change)
	if err != nil {
		return card.Card{}, err
	}
	news := card.TrackShift(shift)
	switch {
	case !found:
		news = card.F("%s, a new track", shift.Track)
	case shift.Max != was.Max:
		news = card.F("%s → %s", was, shift.Track)
	}
	save(c, b, news)
	body := card.Lines(card.F("**%s**", news), card.Small(card.Dots(card.Gauge(shift.Track), card.Plain(c.Actor.Name))))
	return widget.Undoable(c, trackCard(c, b, shift.Track, body)), nil
}

// save keeps a change to an ally's tracks or, for nil, the party's.
func save(c *command.Ctx, b *rules.Being, news card.Text) {
	if b == nil {
		game.SaveSettings(c)
	} else {
		game.Save(c, b)
		news = card.F("%s: %s", b.Name, news)
	}
	c.LogRoutine(rules.Changed, b, news)
}

func trackCard(c *command.Ctx, b *rules.Being, t rules.Track, body card.Text) card.Card {
	less, more := nudges(c, b, t, "", true)
	title := holderName(b)
	if b == nil && c.Game().Settings().IsVillageNumber(t.Name) {
		title = "The village"
	}
	return card.Card{Title: title, Large: true, Body: body, Color: card.Moss}.With(less, more)
}

type nudgeArgs struct {
	Holder rules.ID
	Track  key
	By     int
	// InPlace is set on the card that is about this track alone.
	InPlace bool
}

// nudges returns the buttons that take 1 from a track and add 1 to it. One that would pass a bound is greyed out.
func nudges(c *command.Ctx, b *rules.Being, t rules.Track, lead string, inPlace bool) (less, more card.Button) {
	button := func(label string, by int) card.Button {
		nudge := nudgeButton.New(c, lead+label, nudgeArgs{idOf(b), keyOf(t.Name), by, inPlace})
		nudge.Disabled = t.Bounded(t.Value+by) == t.Value
		return nudge
	}
	isGone := t.Kept == rules.UntilSpent && t.Value == 0
	return button("−1", -1), button("+1", +1).If(!isGone)
}

func nudge(c *command.Ctx, a nudgeArgs) (command.Reply, error) {
	b, err := load(c, a.Holder)
	if err != nil {
		return command.Reply{}, err
	}
	t, found := a.Track.find(c, b)
	if !found {
		return command.Reply{}, errNoTrack
	}
	shown, err := apply(c, a.Holder, t.Name, rules.TrackChange{By: a.By})
	if a.InPlace {
		return c.Replace(shown), err
	}
	return command.Public(shown), err
}
