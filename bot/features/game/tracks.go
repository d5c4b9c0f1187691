package game

import (
	"fmt"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// SaveSettings stages the party's tracks and the village.
func SaveSettings(c *command.Ctx) { store.Settings.Put(c.Tx, 0, c.Game().Settings()) }

// ShiftLine says whose track changed, and how.
func ShiftLine(c *command.Ctx, shift rules.TrackShift) card.Text {
	if b := c.Game().Ally(shift.Holder); b != nil {
		return card.F("%s: %s", b.Name, card.TrackShift(shift))
	}
	return card.TrackShift(shift)
}

// SaveShifts stages and records changes to tracks, and returns a line for each.
func SaveShifts(c *command.Ctx, shifts ...rules.TrackShift) (lines []card.Text) {
	for _, shift := range shifts {
		holder := c.Game().Ally(shift.Holder)
		if holder != nil {
			Save(c, holder)
		} else {
			SaveSettings(c)
		}
		line := ShiftLine(c, shift)
		c.LogRoutine(rules.Changed, holder, line)
		lines = append(lines, line)
	}
	return lines
}

// Refill fills the characters' tracks that an occasion fills, and says which.
func Refill(c *command.Ctx, occasion rules.Occasion) card.Text {
	return card.Lines(SaveShifts(c, c.Game().Refill(occasion)...)...)
}

// SeasonName gives the season and the year.
func SeasonName(v *rules.Village) string {
	return fmt.Sprintf("%s, year %d", names.Capital(string(v.Season)), v.Year)
}
