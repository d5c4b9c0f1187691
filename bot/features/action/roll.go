package action

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/tables"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
)

// /roll, for any dice.

type rollArgs struct {
	Dice   string      `help:"Such as 2d6+1, +1, +CHA or d10+2 w/advantage; 2d6 if left out"`
	Mode   dice.Mode   `help:"Advantage or disadvantage"`
	Label  string      `help:"What the roll is for" max:"200"`
	Secret bool        `help:"Show it only to you"`
	Table  tables.Name `help:"GM: one of your tables, in place of dice" max:"100"`
}

func roll(c *command.Ctx, a rollArgs) (command.Reply, error) {
	if a.Table.IsGiven() {
		if a.Dice != "" || a.Mode != "" {
			return command.Reply{}, rules.Refuse("A table has its own dice, so leave out dice and mode.")
		}
		return tables.Roll(c, a.Table)
	}
	pc := c.Game().CharacterOf(c.Actor.ID)
	typed, stat, err := withStat(a.Dice, pc)
	if err != nil {
		return command.Reply{}, err
	}
	request, err := readRoll(typed, a.Mode)
	if err != nil {
		return command.Reply{}, err
	}
	label := strings.TrimSpace(a.Label + " " + request.Label)
	if modifier, isPlain := request.Dice.PlainMove(); stat != "" && isPlain && !a.Secret {
		d := by(pc)
		d.setMove(c, rules.UnlistedMove(card.Clip(cmp.Or(label, "Roll +"+string(stat)), rules.MaxName)))
		_ = d.setBase(string(stat)) // withStat has found it
		d.Bonus = modifier - d.Base
		d.SetMode(request.Mode)
		return d.launch(c)
	}
	rolled := request.Dice.Roll(request.Mode, c.Dice)
	shown := card.Card{Title: fmt.Sprint(rolled.Total()), Large: true}
	tier := rules.TierOf(rolled.Total())
	if rolled.Dice.IsMove() {
		shown = result.Headline(rolled.Total(), tier)
	}
	shown.Body = card.Small(card.Dots(card.F("%s", rolled), card.Text(strings.TrimSpace(request.Mode.Suffix())), card.Plain(c.Actor.Name)))
	shown.Footer = label // on a small line of its own, where it cannot pass for a result
	audience := rules.WholeTable
	if a.Secret {
		audience = rules.AuthorOnly
	} else if rolled.Dice.IsMove() && tier == rules.Miss && pc != nil {
		shown = shown.With(markXPButton.New(c, "Mark XP", markXPArgs{option.Ref[option.Character]{Being: pc}, c.NewTicket()}))
	}
	c.LogFor(audience, rules.Rolled, 0, card.Dots(summary(rolled), card.Plain(label)))
	return command.Announce(audience, shown), nil
}

// summary leaves out the faces of a roll that has too many for a line of history.
func summary(rolled dice.Roll) card.Text {
	const longest = 300
	if whole := card.F("%s", rolled); len(whole) <= longest {
		return whole
	}
	return card.F("%s = **%d**", rolled.Dice, rolled.Total())
}

var addedStat = regexp.MustCompile(`(?i)(^|\+) *(str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b`)

// withStat puts a character's score in place of the first stat that typed dice add.
func withStat(typed string, pc *rules.Being) (string, rules.Stat, error) {
	at := addedStat.FindStringSubmatchIndex(typed)
	if at == nil {
		return typed, "", nil
	}
	stat := rules.Stat(strings.ToUpper(typed[at[4] : at[4]+3]))
	score, known := pc.Score(stat)
	if !known {
		return "", "", rules.MakeCharacter.Refuse("I don't know your %s yet. Roll its number, such as +1, or put it on your character.", stat)
	}
	return fmt.Sprintf("%s%+d%s", typed[:at[0]], score, typed[at[1]:]), stat, nil
}

func readRoll(typed string, mode dice.Mode) (dice.Request, error) {
	request, err := dice.Read(cmp.Or(typed, "2d6"))
	if request.Signed {
		request.Dice = dice.Of(2, 6, 0).And(request.Dice)
	}
	request.Mode = dice.Combine(request.Mode, mode)
	if err == nil {
		err = request.Dice.Allows(request.Mode)
	}
	switch {
	case err != nil:
		return request, rules.Refuse("I can't roll that: %v. Try 2d6+1, +CHA, 4d6kh3 or d10+2 w/advantage.", err)
	case !request.Dice.HasDice():
		return request, rules.Refuse("There are no dice in that. For a move, give the sign: +1 rolls 2d6+1.")
	}
	return request, nil
}

const markXPButton command.Button[markXPArgs] = "mark-xp"

type markXPArgs struct {
	Character option.Ref[option.Character]
	Once      command.Ticket
}

func markXP(c *command.Ctx, a markXPArgs) (command.Reply, error) {
	b := a.Character.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	news := card.F("%s: %s", b.Name, card.Shift("XP", b.ChangeXP(+1)))
	game.Save(c, b)
	c.LogRoutine(rules.Changed, b, news)
	return command.Public(widget.Undoable(c, card.Card{Body: news, Color: card.Moss})), nil
}
