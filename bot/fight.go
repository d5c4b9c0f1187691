package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// What the fight's commands share.

const errNoFight = rules.Refusal("There is no fight. The GM starts one with /fight add.")

// fightButtons are the GM's buttons for anything with stats.
func fightButtons(c *command.Ctx, b *rules.Being) []card.Button {
	if b.Stats == nil {
		return nil
	}
	it := ref[foe]{Being: b}
	return []card.Button{attackButton.New(c, "Attack", attackArgs{Monster: it}), addFoesButton.New(c, "Add to fight", addFoesArgs{Monster: it})}
}

// saveFight stages the fight. The table gets its tracker with the first foe that it can see, so an ambush stays one.
func saveFight(c *command.Ctx, fight *rules.Fight) {
	store.Fight.Put(c.Tx, 0, fight)
	if !hasTracker(c, fight) && anyInSight(c, fight) {
		c.OpenBoard(trackerBoard, fight.ID, true)
	}
}

func hasTracker(c *command.Ctx, fight *rules.Fight) bool {
	board := c.LiveBoard(trackerBoard)
	return board != nil && board.Subject == fight.ID
}

func anyInSight(c *command.Ctx, fight *rules.Fight) bool {
	return slices.ContainsFunc(foeSides(c, fight), func(s side) bool { return len(s.inSight()) > 0 })
}

// isAmbush reports whether the table does not yet know that there is a fight.
func isAmbush(c *command.Ctx, fight *rules.Fight) bool {
	return !hasTracker(c, fight) && !anyInSight(c, fight)
}

func foeSides(c *command.Ctx, fight *rules.Fight) (sides []side) {
	for _, pack := range fight.Packs {
		if b := store.Beings.Get(c.Tx, pack.Being); b != nil && !b.Role.IsPublic() && b.Stats != nil && len(pack.Bodies) > 0 {
			sides = append(sides, sideOf(c, b))
		}
	}
	return sides
}

// uncover puts a foe in sight. While damage waits on its kind, its number matters, and it keeps it.
func uncover(c *command.Ctx, s side, foe *rules.Body) {
	for range store.Tasks.About(c.Tx, s.ID, 0) {
		foe.Hidden = false
		return
	}
	s.fight.Reveal(s.ID, foe)
}

// sight lets the table know a being's name, or its alias, if it did not.
func sight(c *command.Ctx, b *rules.Being) {
	if !b.Known.Seen {
		b.Known.Reveal()
		save(c, b)
		c.Tx.Log(rules.WholeTable, rules.Event{Kind: rules.Revealed, Being: b.ID, Text: string(card.F("%s: shown to the table", b.PublicName()))})
	}
}

// refitFoes follows an edit to a being's max HP with those of its kind who are in the fight.
func refitFoes(c *command.Ctx, b *rules.Being, was int) {
	if fight := store.Fight.Get(c.Tx, 0); was != b.MaxHP() && len(fight.Foes(b.ID)) > 0 {
		rules.FitHP(fight.Foes(b.ID), was, b.MaxHP())
		store.Fight.Put(c.Tx, 0, fight)
	}
}
