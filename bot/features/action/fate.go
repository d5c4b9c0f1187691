package action

import (
	"fmt"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// What happens at 0 HP. An open fate is only a body's status, so healing closes it by itself.

const (
	fateButton     command.Button[fateArgs] = "fate"
	rollFateButton command.Button[fateArgs] = "roll-fate"
	openFateButton command.Button[fateArgs] = "open-fate"
)

type fateArgs struct {
	Who option.Ref[option.Ally]
	// From is the status that the button was drawn for, so that it works once.
	From, To rules.Status
	// All gives the same fate to each member who stands where this one does.
	All bool
}

var fateLabels = map[rules.Status]string{rules.Dead: "Dead", rules.DeathsDoor: "Death's Door", rules.Dying: "Dying", rules.Out: "Out of action"}

func fateQuestion(b *rules.Being, body *rules.Body) card.Text {
	switch {
	case b.PC != nil && body.Status == rules.Down:
		return "If the harm could kill, roll Death's Door. If not, the GM puts them out of action."
	case b.FateMove(body) != "":
		return card.F("Roll %s.", b.FateMove(body).Rule().Name)
	case body.Status == rules.Down:
		return "The GM says what becomes of them."
	case body.Status == rules.Doomed:
		return "Their time has come, and no healing changes that. The GM records how it ends."
	case body.Status == rules.Dying:
		return "Unless someone helps, they will die or face Death's Door. The GM says when."
	case body.Status == rules.Out:
		return "They sit this out until they are healed, or the GM says otherwise."
	}
	return ""
}

func fateButtons(c *command.Ctx, b *rules.Being, body *rules.Body) (buttons []card.Button) {
	args := fateArgs{Who: option.Ref[option.Ally]{Being: b, Number: body.Number}, From: body.Status}
	if move := b.FateMove(body); move != "" {
		buttons = append(buttons, rollFateButton.New(c, "Roll "+move.Rule().Name, args).Primary())
	}
	for _, args.To = range b.Fates(body) {
		buttons = append(buttons, fateButton.New(c, fateLabels[args.To], args))
	}
	if alike := len(b.Alike(body)); alike > 1 {
		args.All = true
		for _, args.To = range b.Fates(body) {
			buttons = append(buttons, fateButton.New(c, fmt.Sprintf("All %d: %s", alike, fateLabels[args.To]), args))
		}
	}
	return buttons
}

// FateCard says where a body stands, and calls the leader if there is a roll to make.
func FateCard(c *command.Ctx, b *rules.Being, body *rules.Body) card.Card {
	shown := card.Card{Title: body.FullName(b.Name) + " is " + StatusWord(body.Status), Body: fateQuestion(b, body), Color: card.Blood}
	if leader := b.Leader().ID; b.FateMove(body) != "" && leader != "" && leader != c.Actor.ID {
		shown.Ping = []rules.UserID{leader}
	}
	return shown.With(fateButtons(c, b, body)...).With(widget.NameButtonFor(c, b, body))
}

// StatusWord puts a status into words.
func StatusWord(status rules.Status) string {
	if status == rules.Ready {
		return "in action"
	}
	return names.Label(status)
}

func (a fateArgs) body() (*rules.Body, error) {
	found := rules.Numbered(a.Who.Bodies(), a.Who.Number)
	if len(found) == 0 || a.From != "" && found[0].Status != a.From {
		return nil, rules.ErrSettled
	}
	return found[0], nil
}

func openFate(c *command.Ctx, a fateArgs) (command.Reply, error) {
	body, err := a.body()
	if err != nil {
		return command.Reply{}, err
	}
	return command.Private(FateCard(c, a.Who.Being, body)), nil
}

func pickFate(c *command.Ctx, a fateArgs) (command.Reply, error) {
	b := a.Who.Being
	body, err := a.body()
	if err != nil {
		return command.Reply{}, err
	}
	fated := []*rules.Body{body}
	if a.All {
		fated = b.Alike(body)
	}
	for _, one := range fated {
		if err := b.PickFate(one, a.To); err != nil {
			return command.Reply{}, err
		}
	}
	game.SaveStatus(c, b)
	c.Log(rules.Changed, b, card.F("%s: %s", b.MembersName(rules.Numbers(fated)), names.Label(a.To)))
	return WithNextFate(c, command.Public(widget.Undoable(c, FateCard(c, b, body)))), nil
}

// WithNextFate also asks about the next body that is down, so that a bad round needs no further command.
func WithNextFate(c *command.Ctx, reply command.Reply) command.Reply {
	for b, body := range c.Game().OpenFates(0) {
		if body.Status == rules.Down {
			return reply.AndPost(FateCard(c, b, body))
		}
	}
	return reply
}

func rollFate(c *command.Ctx, a fateArgs) (command.Reply, error) {
	b := a.Who.Being
	body, err := a.body()
	if err != nil {
		return command.Reply{}, err
	}
	attempt, err := c.Game().FateAttempt(b, body)
	if err != nil {
		return command.Reply{}, err
	}
	reply := command.Public(rollMove(c, attempt))
	if a.From == rules.Down {
		reply = WithNextFate(c, reply)
	}
	return reply, nil
}
