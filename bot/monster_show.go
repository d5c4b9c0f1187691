package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

type showMonsterArgs struct {
	Monster ref[monster] `help:"Which; leave it out to list them"`
}

func showMonster(c *command.Ctx, a showMonsterArgs) (command.Reply, error) {
	if a.Monster.Being != nil {
		return command.Private(monsterCard(c, a.Monster.Being)), nil
	}
	var known []string
	for listing := range store.Listings(c.Tx, rules.RoleMonster) {
		if l, visible := view.Listed(listing, c.Actor); visible {
			known = append(known, l.Name)
		}
	}
	slices.Sort(known)
	list := card.Card{Title: "Monsters", Body: card.Bullets(known), Color: card.Blood}
	if known == nil {
		list.Body = "None yet."
	}
	return command.Private(list), nil
}

// monsterCard is a monster as the actor knows it. The GM's holds secrets, and has the buttons.
func monsterCard(c *command.Ctx, b *rules.Being) card.Card {
	shown, it := sheetFor(c, b), ref[monster]{Being: b}
	if !c.Actor.GM {
		return shown
	}
	return shown.With(postMonsterButton.New(c, "Post", postMonsterArgs{Monster: it}).Primary()).With(fightButtons(c, b)...).With(
		postMonsterButton.New(c, "Reveal…", postMonsterArgs{Monster: it, Detail: lore}),
		editMonsterButton.New(c, "Edit", editMonsterArgs{it}),
	)
}
