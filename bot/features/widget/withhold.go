package widget

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// WithholdMenu ticks which of a being's instinct and tags the GM keeps to themself.
func WithholdMenu[D any](prompt string, offered func(*D) rules.Withheld, hidden func(*D) (instinct *bool, tags *[]string)) form.Menu[D] {
	const instinctValue = ",instinct" // no tag has a comma
	return form.Menu[D]{
		Prompt: prompt, Many: true,
		Options: func(_ *command.Ctx, d *D) (options []names.Choice) {
			if instinct := offered(d).Instinct; instinct != "" {
				options = []names.Choice{{Value: instinctValue, Label: "Instinct", Hint: instinct}}
			}
			return append(options, names.Choices(offered(d).Tags...)...)
		},
		Get: func(d *D) []string {
			instinct, tags := hidden(d)
			if *instinct {
				return append(slices.Clip(*tags), instinctValue)
			}
			return *tags
		},
		Set: func(d *D, picked []string) {
			instinct, tags := hidden(d)
			*instinct = slices.Contains(picked, instinctValue)
			*tags = slices.DeleteFunc(picked, func(value string) bool { return value == instinctValue })
		},
	}
}

// IntroduceButton gives a prepared follower a leader, and shows them to the table.
func IntroduceButton(c *command.Ctx, b *rules.Being) card.Button {
	args := ConvertArgs{Who: option.Ref[option.Convertible]{Being: b}, Into: IntoFollower}
	return ConvertButton.New(c, "Introduce", args).Primary().If(b.IsPrepared())
}
