package monster

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock"
	"stonetop-bot/rules/view"
)

const moveDiceMenu command.Button[oneMonsterArgs] = "move-dice"

// moveDice is dice that are written inside a move, or other text of a monster.
type moveDice struct {
	rules.Attack
	text string
	// told is set if the table is to see the text with the roll.
	told bool
}

// key stands for the same dice and text after an edit, or else for nothing.
func (m moveDice) key() string {
	return fmt.Sprintf("%x.%t", crc32.ChecksumIEEE([]byte(m.String()+m.text)), m.told)
}

// diceInText lists a monster's dice, as many as fit a menu. Those in text that the table does not know come twice:
// to roll bare, and then to roll with the text.
func diceInText(b *rules.Being) []moveDice {
	var all, telling []moveDice
	for _, part := range []struct {
		rules.Fact
		texts []string
	}{
		{rules.FactMoves, b.Moves}, {rules.FactQualities, b.Qualities}, {rules.FactPlayerMoves, names.Lines(b.Lore.PlayerMoves)},
		{rules.FactTactics, b.Lore.Tactics}, {rules.FactLooks, names.Lines(b.Description)},
	} {
		for _, text := range part.texts {
			for _, roll := range statblock.Rolls(text) {
				found := moveDice{roll, text, b.Knows(part.Fact)}
				if len(all) == card.MenuSize || slices.ContainsFunc(all,
					func(m moveDice) bool { return m.text == text && m.String() == roll.String() }) {
					continue
				}
				all = append(all, found)
				if !found.told {
					telling = append(telling, moveDice{roll, text, true})
				}
			}
		}
	}
	return append(all, telling[:min(len(telling), card.MenuSize-len(all))]...)
}

func moveDiceChoices(b *rules.Being) (choices []names.Choice) {
	for _, m := range diceInText(b) {
		label := m.Dice.String() + m.Mode.Suffix()
		if m.told {
			label += ", showing the text"
		} else {
			label += ", dice only"
		}
		choices = append(choices, names.Choice{Value: m.key(), Label: label, Hint: m.text})
	}
	return choices
}

func rollMoveDice(c *command.Ctx, a oneMonsterArgs) (command.Reply, error) {
	b := a.Monster.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	all := diceInText(b)
	i := slices.IndexFunc(all, func(m moveDice) bool { return m.key() == c.Request.Pick() })
	if i < 0 {
		return command.Reply{}, rules.Refuse("That has changed since this card was drawn. /monster show draws it again.")
	}
	picked := all[i]
	rolled := picked.Dice.Roll(picked.Mode, c.Dice)
	result := card.Card{Title: strconv.Itoa(rolled.Total()), Large: true, Color: card.Blood, Body: card.Lines(
		card.Join(": ", card.F("**%s**", view.Name(b)), card.If(picked.told, card.Plain(view.Mask(b)(picked.text)))),
		card.Small(card.F("%s%s", rolled, card.Text(picked.Mode.Suffix()))),
	)}
	c.Log(rules.Rolled, nil, card.F("%s: %s", view.Name(b), rolled))
	// Drawing the card again clears its menu, so that the same dice can be picked twice.
	return command.Public(result).PostedAfter(c.Show(Card(c, b))), nil
}
