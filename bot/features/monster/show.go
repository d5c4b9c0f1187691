package monster

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/features/voice"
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

const (
	cardButton command.Button[oneMonsterArgs] = "monster-card"
	moreButton command.Button[oneMonsterArgs] = "monster-more"
)

// Bestiary is the button that lists the monsters that the actor knows.
func Bestiary(c *command.Ctx) card.Button { return bestiaryButton.New(c, "Bestiary", bestiaryArgs{}) }

// Card is a monster as the actor knows it. The GM's holds secrets, and has the buttons.
func Card(c *command.Ctx, b *rules.Being) card.Secret { return monsterCard(c, b, false) }

func redrawCard(unfolded bool) command.Handler[oneMonsterArgs] {
	return func(c *command.Ctx, a oneMonsterArgs) (command.Reply, error) {
		if a.Monster.Being == nil {
			return command.Reply{}, rules.ErrGone
		}
		return c.Show(monsterCard(c, a.Monster.Being, unfolded)), nil
	}
}

func monsterCard(c *command.Ctx, b *rules.Being, unfolded bool) card.Secret {
	it := option.Ref[option.Monster]{Being: b}
	return card.SheetFor(b, c.Actor).Edit(func(shown *card.Card) {
		if !c.Actor.GM {
			shown.Body = cmp.Or(shown.Body, "The party has learnt little more of it. Know Things may change that.")
			return
		}
		shown.Menus = append(shown.Menus, moveDiceMenu.Menu(c, "Roll dice from its text", moveDiceChoices(b), oneMonsterArgs{it}))
		*shown = builder.WithGMRow(c, *shown, cardButton.New(c, "", oneMonsterArgs{it}),
			[]card.Button{
				reveal.PostButton.New(c, "Post", reveal.PostArgs{Monster: it}).Primary(), fight.AddFoes(c, "Add to fight", b),
				editMonsterButton.New(c, "Edit", editMonsterArgs{it}),
			},
			append([]card.Button{
				harm.Attack(c, b), reveal.PostButton.New(c, "Reveal…", reveal.PostArgs{Monster: it, Detail: reveal.WithLore}),
				voice.Button(c, b), builder.Convert(c, b), monsterTextButton.New(c, "As text", oneMonsterArgs{it}),
			}, action.AskOwnMoves(c, b)...),
			moreButton.New(c, "More", oneMonsterArgs{it}).If(!unfolded),
		)
	})
}
