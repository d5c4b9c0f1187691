package monster

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock"
)

type showMonsterArgs struct {
	Monster option.Ref[option.Monster] `help:"Which; leave it out to list them"`
	Filter  monsterFilter              `help:"List only those with this in their name or tags" max:"80"`
	Region  region                     `help:"GM: list only those of one region" max:"100"`
}

func showMonster(c *command.Ctx, a showMonsterArgs) (command.Reply, error) {
	if a.Monster.Being != nil {
		return command.Private(Card(c, a.Monster.Being)), nil
	}
	return listMonsters(c, bestiaryArgs{Filter: a.Filter, Region: a.Region})
}

// Card is a monster as the actor knows it. The GM's holds secrets, and has the buttons.
func Card(c *command.Ctx, b *rules.Being) card.Secret {
	shown, it := card.SheetFor(b, c.Actor), option.Ref[option.Monster]{Being: b}
	if !c.Actor.GM {
		return shown.Edit(func(known *card.Card) {
			known.Body = cmp.Or(known.Body, "The party has learnt little more of it. Know Things may change that.")
		})
	}
	dice := moveDiceMenu.Menu(c, "Roll dice from its text", moveDiceChoices(b), oneMonsterArgs{it})
	shown = shown.Edit(func(whole *card.Card) { whole.Menus = append(whole.Menus, dice) })
	return shown.With(reveal.PostButton.New(c, "Post", reveal.PostArgs{Monster: it}).Primary()).With(fight.Buttons(c, b)...).With(
		reveal.PostButton.New(c, "Reveal…", reveal.PostArgs{Monster: it, Detail: reveal.WithLore}),
		editMonsterButton.New(c, "Edit", editMonsterArgs{it}),
		monsterTextButton.New(c, "As text", oneMonsterArgs{it}),
	)
}

const monsterTextButton command.Button[oneMonsterArgs] = "monster-text"

type oneMonsterArgs struct{ Monster option.Ref[option.Monster] }

func monsterText(_ *command.Ctx, a oneMonsterArgs) (command.Reply, error) {
	if a.Monster.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	return command.Private(card.Card{
		Body: card.F("The stat block of %s, with your notes. `/import` takes it back.", a.Monster.Name),
		File: &card.File{Name: "stat-block.txt", Type: "text/plain; charset=utf-8", Data: []byte(statblock.Write(a.Monster.Being))},
	}), nil
}
