package bot

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// trackerBoard is the kind of the table's live view of the fight.
const trackerBoard store.BoardKind = "tracker"

// errNoFight refuses whatever needs a fight.
const errNoFight = rules.Refusal("There is no fight. The GM starts one with /fight add.")

// saveFight stages the fight. The table gets its tracker with the first foe that it can see, so an ambush stays one.
func saveFight(c *command.Ctx, fight *rules.Fight) {
	store.Fight.Put(c.Tx, 0, fight)
	if !hasTracker(c, fight) && view.AnyFoeInSight(c.Game()) {
		c.OpenBoard(trackerBoard, fight.ID, true)
	}
}

func hasTracker(c *command.Ctx, fight *rules.Fight) bool {
	board := c.LiveBoard(trackerBoard)
	return board != nil && board.Subject == fight.ID
}

// isAmbush reports whether the table does not yet know that there is a fight.
func isAmbush(c *command.Ctx, fight *rules.Fight) bool {
	return !hasTracker(c, fight) && !view.AnyFoeInSight(c.Game())
}

// refitFoes follows an edit to a being's max HP with those of its kind who are in the fight.
func refitFoes(c *command.Ctx, b *rules.Being, oldMaxHP int) {
	if fight := c.Game().Fight(); fight.Refit(b, oldMaxHP) {
		store.Fight.Put(c.Tx, 0, fight)
	}
}
