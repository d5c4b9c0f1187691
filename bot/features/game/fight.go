package game

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// TrackerBoard is the kind of the table's live view of the fight.
const TrackerBoard store.BoardKind = "tracker"

// ErrNoFight refuses whatever needs a fight.
const ErrNoFight = rules.Refusal("There is no fight. The GM starts one with /fight add.")

// SaveFight stages the fight. The table gets its tracker with the first foe that it can see, so an ambush stays one.
func SaveFight(c *command.Ctx, fight *rules.Fight) {
	store.Fight.Put(c.Tx, 0, fight)
	if hasTracker(c, fight) || !view.AnyFoeInSight(c.Game()) {
		return
	}
	c.OpenBoard(TrackerBoard, fight.ID, true)
	if !fight.Joined {
		fight.Joined = true
		store.Fight.Put(c.Tx, 0, fight)
		Refill(c, rules.OnBattle)
	}
}

func hasTracker(c *command.Ctx, fight *rules.Fight) bool {
	board := c.LiveBoard(TrackerBoard)
	return board != nil && board.Subject == fight.ID
}

// IsAmbush reports whether the table does not yet know that there is a fight.
func IsAmbush(c *command.Ctx, fight *rules.Fight) bool {
	return !fight.Joined && !hasTracker(c, fight) && !view.AnyFoeInSight(c.Game())
}

// RefitFoes follows an edit to a being's max HP with those of its kind who are in the fight.
func RefitFoes(c *command.Ctx, b *rules.Being, oldMaxHP int) {
	fight := c.Game().Fight()
	changed := fight.Refit(b, oldMaxHP)
	if changed {
		store.Fight.Put(c.Tx, 0, fight)
	}
}
