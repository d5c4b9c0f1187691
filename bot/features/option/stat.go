package option

import (
	"fmt"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Stat is the option that gives a stat by name, or a number in its place.
type Stat string

// Complete offers the actor's stats.
func (Stat) Complete(c *command.Ctx, typed string) []names.Choice {
	return Suggest(typed, StatOptions(c.Game().CharacterOf(c.Actor.ID)))
}

// StatOptions offers a character's stats or, where some are not on record, the numbers that a stat can be. The character may be nil.
func StatOptions(pc *rules.Being) (options []names.Choice) {
	for _, stat := range rules.AllStats {
		if score, known := pc.Score(stat); known {
			options = append(options, names.Choice{Value: string(stat), Label: fmt.Sprintf("%s %+d", stat, score)})
		}
	}
	if len(options) == len(rules.AllStats) {
		return options
	}
	return append(options, names.Choices("-1", "+0", "+1", "+2", "+3")...)
}
