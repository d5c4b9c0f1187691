package widget

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// OwnAllies lists the allies in a role that the actor may act for: their own first, and of each those who are there first.
func OwnAllies(c *command.Ctx, roles ...rules.Role) []rules.Listing {
	led := slices.DeleteFunc(c.Game().LedBy(c.Actor, 0), func(l rules.Listing) bool { return !slices.Contains(roles, l.Role) })
	rank := func(l rules.Listing) (rank int) {
		for _, later := range []bool{l.Leader.ID != c.Actor.ID, l.Marks.Has(rules.MarkAway)} {
			rank *= 2
			if later {
				rank++
			}
		}
		return rank
	}
	slices.SortStableFunc(led, func(a, b rules.Listing) int { return rank(a) - rank(b) })
	return led
}

// mostAsked is how many buttons a question about whom can have.
const mostAsked = 20

// AskWho asks a question whose answer is a being, with the button that goes on for each, after any that come first.
func AskWho(
	c *command.Ctx, question string, among []rules.Listing, button func(*rules.Being) card.Button, first ...card.Button,
) command.Reply {
	shown := card.Card{Title: question, Large: true, Color: card.Sky}.With(first...)
	for _, l := range among[:min(len(among), mostAsked)] {
		answer := button(c.Game().Being(l.ID))
		answer.Label = l.Name
		shown = shown.With(answer)
	}
	if len(among) > mostAsked {
		shown.Write(card.Small("For anyone else, open their card with /follower show."))
	}
	return c.Lead(c.Onward(shown))
}

// FormerFollowers lists the actor's own followers, and the party's, who have retired or died.
func FormerFollowers(c *command.Ctx) (former []rules.Listing) {
	for l := range c.Game().Listings(rules.RoleFollower) {
		if l.Marks.Has(rules.MarkGone) && (l.Leader.ID == c.Actor.ID || l.Leader.ID == "") {
			former = append(former, l)
		}
	}
	return former
}

// ErrNoFollower refuses someone who leads nobody.
func ErrNoFollower(c *command.Ctx) error {
	if len(FormerFollowers(c)) > 0 {
		return rules.GoHome.Refuse("No follower is with you now. Home has the cards of former ones.")
	}
	return command.WayOn{Refusal: rules.Refuse("You have no follower yet."), Button: NewFollower(c)}
}
