package action

import (
	"cmp"
	"errors"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
)

type rollArgs struct {
	Dice   string    `help:"Such as 2d6+1, +1 or d10+2 w/advantage; 2d6 if left out"`
	Mode   dice.Mode `help:"Advantage or disadvantage"`
	Label  string    `help:"What the roll is for" max:"200"`
	Secret bool      `help:"Show it only to you"`
}

// longRoll is the length past which the total would scroll off a phone, and so is given first as well.
const longRoll = 300

var tierColors = [...]card.Color{rules.Miss: card.Blood, rules.WeakHit: card.Amber, rules.StrongHit: card.Moss}

func roll(c *command.Ctx, a rollArgs) (command.Reply, error) {
	request, err := readRoll(a.Dice, a.Mode)
	if err != nil {
		return command.Reply{}, err
	}
	rolled := request.Dice.Roll(request.Mode, c.Dice)
	label := strings.TrimSpace(a.Label + " " + request.Label)
	result := card.Card{Author: c.Actor.Name + " rolls" + request.Mode.Suffix(), Body: card.F("%s", rolled)}
	summary := result.Body
	if len(result.Body) > longRoll {
		summary = card.F("%s = **%d**", rolled.Dice, rolled.Total())
		result.Body = card.Paragraphs(summary, result.Body)
	}
	if rolled.Dice.IsMove() {
		tier := rules.TierOf(rolled.Total())
		result.Title, result.Color = tier.String(), tierColors[tier]
	}
	result.Footer = label // a footer shows no Markdown, and is too small to pass for a result

	audience := rules.WholeTable
	if a.Secret {
		audience = rules.AuthorOnly
	}
	c.LogFor(audience, rules.Rolled, 0, card.Dots(summary, card.Plain(label)))
	return command.Announce(audience, result), nil
}

func readRoll(typed string, mode dice.Mode) (dice.Request, error) {
	request, err := dice.Read(cmp.Or(typed, "2d6"))
	if request.Signed {
		request.Dice = dice.Of(2, 6, 0).And(request.Dice)
	}
	if request.Mode = dice.Combine(request.Mode, mode); err == nil {
		err = request.Dice.Allows(request.Mode)
	}
	_, namesStat := errors.AsType[dice.StatError](err)
	switch {
	case namesStat:
		return request, rules.Refuse("I can't roll that: %v, so use /move, which adds it for you. Try 2d6+1, 4d6kh3 or d10+2 w/advantage.", err)
	case err != nil:
		return request, rules.Refuse("I can't roll that: %v. Try 2d6+1, 4d6kh3 or d10+2 w/advantage.", err)
	case !request.Dice.HasDice():
		return request, rules.Refuse("There are no dice in that. For a move, give the sign: +1 rolls 2d6+1.")
	}
	return request, nil
}
