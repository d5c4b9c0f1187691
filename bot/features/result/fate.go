package result

import (
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// What happens at 0 HP. An open fate is only a body's status, so healing closes it by itself.

const (
	openFateButton command.Button[FateArgs] = "open-fate"
	fateCardButton command.Button[FateArgs] = "show-fate"
)

var fateLabels = map[rules.Status]string{rules.Dead: "Dead", rules.DeathsDoor: "Death's Door", rules.Dying: "Dying",
	rules.Out: "Out of action"}

func fateQuestion(b *rules.Being, body *rules.Body) card.Text {
	switch {
	case b.PC != nil && body.Status == rules.Down:
		return "If the harm could kill, roll Death's Door. If not, the GM puts them out of action."
	case b.FateMove(body) != "":
		return card.F("Roll %s.", b.FateMove(body).Rule().Name)
	case body.Status == rules.Down:
		return "The GM picks their fate."
	case body.Status == rules.Doomed:
		return "Their time has come, and no healing changes that. The GM records how it ends."
	case body.Status == rules.Dying:
		return "Unless someone helps, they will die or face Death's Door. The GM says when."
	case body.Status == rules.Out:
		return "They sit this out until they are healed, or the GM says otherwise."
	}
	return ""
}

// fateControls has the leader's choices before the GM's.
func fateControls(c *command.Ctx, b *rules.Being, body *rules.Body) (buttons controls) {
	args := FateArgs{Who: option.Ref[option.Ally]{Being: b, Number: body.Number}, From: body.Status}
	if move := b.FateMove(body); move != "" {
		buttons.owed = []card.Button{RollFateButton.New(c, "Roll "+move.Rule().Name, args).Primary()}
	}
	buttons.owed = append(buttons.owed, Offers(c, rules.Scene{At: rules.AtFate, Being: b, Body: body}, 0)...)
	alike := len(b.Alike(body))
	for _, fate := range b.Fates(body) {
		one, all := args, args
		one.To, all.To, all.All = fate, fate, true
		buttons.owed = append(buttons.owed, FateButton.New(c, fateLabels[fate]+" (GM)", one))
		buttons.rest = append(buttons.rest, FateButton.New(c, fmt.Sprintf("All %d: %s (GM)", alike, fateLabels[fate]), all).If(alike > 1))
	}
	return buttons
}

// FateCard says where a body stands.
func FateCard(c *command.Ctx, b *rules.Being, body *rules.Body) card.Card {
	shown := card.Card{
		Title: body.FullName(b.Name) + " is " + widget.StatusWord(body.Status), Large: true, Body: fateQuestion(b, body), Color: card.Blood,
	}
	buttons := fateControls(c, b, body)
	redraw := fateCardButton.New(c, "", FateArgs{Who: option.Ref[option.Ally]{Being: b, Number: body.Number}, From: body.Status})
	return buttons.onto(shown, card.Button{}).From(redraw).With(widget.NameButtonFor(c, b, body))
}

// redrawFate takes the choices off a card whose fate has moved on. A newer card says where to.
func redrawFate(c *command.Ctx, a FateArgs) (command.Reply, error) {
	if a.Who.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	body := a.Who.Numbered(a.Who.Number)
	switch {
	case body == nil:
		return command.Reply{}, rules.ErrGone
	case body.Status == a.From:
		return c.Redraw(FateCard(c, a.Who.Being, body)), nil
	}
	return c.Redraw(card.Note(card.Small(card.F("%s was %s.", body.FullName(a.Who.Name), widget.StatusWord(a.From))))), nil
}

// AskingFate is FateCard, with a ping for whoever owes the next step.
func AskingFate(c *command.Ctx, b *rules.Being, body *rules.Body) card.Card {
	shown := FateCard(c, b, body)
	shown.Ping = game.Absent(c, FateOwers(c, b, body)...)
	return shown
}

// FateOwers returns who has a fate to roll or to pick.
func FateOwers(c *command.Ctx, b *rules.Being, body *rules.Body) (users []rules.UserID) {
	hasOffer := len(c.Game().Offers(rules.Scene{At: rules.AtFate, Being: b, Body: body})) > 0
	if b.FateMove(body) != "" || hasOffer {
		users = []rules.UserID{b.Leader().ID}
	}
	if b.FateMove(body) == "" && body.Status.Undecided() {
		users = append(users, game.GMs(c)...)
	}
	return users
}

// WithNextFate follows the fate of one who was down with that of the next whom the same blow or battle felled, so that a
// bad round needs no further command. Anyone who fell otherwise has been asked already.
func WithNextFate(c *command.Ctx, reply command.Reply, b *rules.Being, settled *rules.Body) command.Reply {
	hits, place := fellingBlow(c, rules.Who{Being: b.ID, Number: settled.Number})
	if hits == nil {
		if down := rules.Where(b.Bodies(), func(body *rules.Body) bool { return body.Status == rules.Down }); len(down) > 0 {
			return reply.AndPost(FateCard(c, b, down[0]))
		}
		return reply
	}
	_, alreadyAsked := firstDown(c, hits[:place])
	if next, body := firstDown(c, hits[place:]); body != nil && alreadyAsked == nil {
		return reply.AndPost(AskingFate(c, next, body))
	}
	return reply
}

// latestBlows is how far back the blow that felled someone is looked for.
const latestBlows = 50

// fellingBlow returns the hits of the blow that last took a body to 0 HP, and the place of the one that did.
func fellingBlow(c *command.Ctx, who rules.Who) (hits []rules.Hit, place int) {
	read := 0
	for task := range store.Blows.Newest(c.Tx, 0) {
		read++
		if read > latestBlows {
			break
		}
		if task.Harm == nil {
			continue
		}
		place = slices.IndexFunc(task.Harm.Hits, func(hit rules.Hit) bool { return hit.Who == who && hit.Lost > 0 && hit.Left == 0 })
		if place >= 0 {
			return task.Harm.Hits, place
		}
	}
	return nil, 0
}

// LeadToFate shows the caller the choices for a body's fate.
func LeadToFate(c *command.Ctx, b *rules.Being, body *rules.Body) command.Reply {
	return c.Lead(c.Onward(FateCard(c, b, body).Unmarked()))
}

func openFate(c *command.Ctx, a FateArgs) (command.Reply, error) {
	body, err := a.Body()
	if err != nil {
		return command.Reply{}, err
	}
	return LeadToFate(c, a.Who.Being, body), nil
}
