package village

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// The village's moves that need no roll.

const deedButton command.Button[deedArgs] = "village-deed"

type deedArgs struct {
	Deed rules.UpshotKey
	// Calamity is set for one of the GM's picks.
	Calamity bool
}

func deedButtons(c *command.Ctx, deeds []rules.Upshot) (buttons []card.Button) {
	for _, deed := range deeds {
		buttons = append(buttons, deedButton.New(c, deed.Label, deedArgs{Deed: deed.Key}))
	}
	return buttons
}

func askCalamity(c *command.Ctx, _ struct{}) (command.Reply, error) {
	_, picks := c.Game().Settings().Steading().Upshots()
	if picks == nil {
		return command.Reply{}, rules.ErrSettled
	}
	question := card.Card{Title: "Fortunes can fall no further", Large: true, Body: "What happens instead?", Color: card.Amber}
	for _, pick := range picks {
		question = question.With(deedButton.New(c, pick.Label, deedArgs{pick.Key, true}))
	}
	return c.Lead(c.Onward(question)), nil
}

func askFamine(c *command.Ctx, _ struct{}) (command.Reply, error) {
	tolls := c.Game().Settings().Steading().FamineTolls()
	if tolls == nil {
		return command.Reply{}, rules.ErrSettled
	}
	question := card.Card{Title: "Famine", Large: true, Body: result.FamineToll, Color: card.Amber}
	return c.Lead(c.Onward(question.With(deedButtons(c, tolls)...))), nil
}

func takeDeed(c *command.Ctx, a deedArgs) (command.Reply, error) {
	s := c.Game().Settings()
	open, picks := s.Steading().Upshots()
	open = append(open, s.Steading().FamineTolls()...)
	if a.Calamity {
		if err := c.Require(command.GM); err != nil {
			return command.Reply{}, err
		}
		open = picks
	}
	deed, sums, err := s.Take(a.Deed, open, c.Dice)
	if err != nil {
		return command.Reply{}, err
	}
	changes := result.SaveUpshot(c, deed, sums)
	return result.WithCalamity(c, command.Public(news(c, card.F("**%s**", deed.Label), changes)), sums), nil
}

// news tells the table of a change to the village.
func news(c *command.Ctx, lines ...card.Text) card.Card {
	body := card.Lines(card.Lines(lines...), card.Small(card.Plain(c.Actor.Name)))
	return widget.Undoable(c, card.Card{Title: rules.HomeVillage, Large: true, Body: body,
		Color: card.Moss}.With(Button(c).From(command.NoScreen)))
}
