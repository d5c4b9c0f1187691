package form

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Menu is a list to pick from. It may be of any length, and its values may be any text: the engine pages it, and
// sends only a digest of each value. A menu with no options is not shown.
type Menu[D any] struct {
	Prompt  string
	Many    bool
	Options func(*command.Ctx, *D) []names.Choice
	Get     func(*D) []string
	Set     func(*D, []string)
	// Saves, if set, says whether a pick is the last thing needed, and so saves the form.
	Saves func(*D) bool

	// buttons is the most options that are shown as buttons, not as a list.
	buttons int
	// keepsOthers is set for a list that may hold entries which the menu does not offer.
	keepsOthers bool
}

// Input is a text box, unless InModal or Upload made it. A refusal from Set is shown on the form, and the text is kept.
type Input[D any] struct {
	Label, Hint, Example string
	Long, Required       bool
	// Joins is set for a list with commas that a menu in the same modal can change too. Both changes then count.
	Joins bool
	// When, if set, says whether a draft has the input.
	When func(*D) bool
	Get  func(*D) string
	Set  func(*D, string) error
	// Check, if set, refuses what Set has done, for a reason that lies outside the draft.
	Check func(*command.Ctx, *D) error

	// One of these makes it a list, or an upload.
	menu    *Menu[D]
	picture func(*D) *rules.PictureKey
}

// Fixed offers the same options to every draft.
func Fixed[D any](options []names.Choice) func(*command.Ctx, *D) []names.Choice {
	return func(*command.Ctx, *D) []names.Choice { return options }
}

// One picks one value for a field.
func One[D any, T ~string](prompt string, options []names.Choice, field func(*D) *T) Menu[D] {
	return Menu[D]{
		Prompt: prompt, Options: Fixed[D](options),
		Get: func(d *D) []string { return []string{string(*field(d))} },
		Set: func(d *D, picked []string) { *field(d) = T(picked[0]) },
	}
}

// Many picks any of the options into a list, and leaves the list's other entries alone.
func Many[D any, T ~string](prompt string, options []names.Choice, field func(*D) *[]T) Menu[D] {
	return ManyOf(prompt, Fixed[D](options), field)
}

// Numbers picks any of the options, whose values are numbers, into a list.
func Numbers[D any, N int | rules.ID](prompt string, options func(*command.Ctx, *D) []names.Choice, field func(*D) *[]N) Menu[D] {
	return Menu[D]{
		Prompt: prompt, Many: true, Options: options,
		Get: func(d *D) (held []string) {
			for _, n := range *field(d) {
				held = append(held, strconv.Itoa(int(n)))
			}
			return held
		},
		Set: func(d *D, picked []string) {
			*field(d) = nil
			for _, value := range picked {
				n, _ := strconv.Atoi(value) // the engine passes only values that were offered
				*field(d) = append(*field(d), N(n))
			}
		},
	}
}

// Number picks one of the options, whose values are numbers.
func Number[D any, N int | rules.ID](prompt string, options func(*command.Ctx, *D) []names.Choice, field func(*D) *N) Menu[D] {
	return Menu[D]{
		Prompt: prompt, Options: options,
		Get: func(d *D) []string { return []string{strconv.Itoa(int(*field(d)))} },
		Set: func(d *D, picked []string) {
			n, _ := strconv.Atoi(picked[0]) // the engine passes only values that were offered
			*field(d) = N(n)
		},
	}
}

// If shows the menu only for some drafts.
func (m Menu[D]) If(when func(*command.Ctx, *D) bool) Menu[D] {
	options := m.Options
	m.Options = func(c *command.Ctx, d *D) []names.Choice {
		if !when(c, d) {
			return nil
		}
		return options(c, d)
	}
	return m
}

// Single makes a menu take just one pick.
func Single[D any](menu Menu[D]) Menu[D] {
	menu.Many = false
	return menu
}

// SavesOnPick makes a pick from the menu save its form.
func SavesOnPick[D any](menu Menu[D]) Menu[D] {
	menu.Saves = func(*D) bool { return true }
	return menu
}

// IfSeveral shows a menu only when it has more than one option.
func IfSeveral[D any](menu Menu[D]) Menu[D] {
	options := menu.Options
	menu.Options = func(c *command.Ctx, d *D) []names.Choice {
		if all := options(c, d); len(all) > 1 {
			return all
		}
		return nil
	}
	return menu
}

// Line types one line of text.
func Line[D any](label, example string, field func(*D) *string) Input[D] {
	return Input[D]{
		Label: label, Example: example,
		Get: func(d *D) string { return *field(d) },
		Set: func(d *D, typed string) error { *field(d) = names.Line(typed); return nil },
	}
}

// Prose types paragraphs.
func Prose[D any](label, example string, field func(*D) *string) Input[D] {
	input := Line(label, example, field)
	input.Long = true
	input.Set = func(d *D, typed string) error {
		*field(d) = strings.TrimSpace(strings.ReplaceAll(typed, "\r\n", "\n"))
		return nil
	}
	return input
}

// Commas types a list on one line.
func Commas[D any](label, example string, field func(*D) *[]string) Input[D] {
	return Input[D]{
		Label: label, Hint: "With commas between", Example: example,
		Get: func(d *D) string { return strings.Join(*field(d), ", ") },
		Set: func(d *D, typed string) error { *field(d) = names.List(typed); return nil },
	}
}

// Lines types a list, one entry a line.
func Lines[D any](label, example string, field func(*D) *[]string) Input[D] {
	return Input[D]{
		Label: label, Hint: "One on each line", Example: example, Long: true,
		Get: func(d *D) string { return strings.Join(*field(d), "\n") },
		Set: func(d *D, typed string) error { *field(d) = names.Lines(typed); return nil },
	}
}

// Integer types a whole number. Nothing means 0.
func Integer[D any](label, example string, field func(*D) *int) Input[D] {
	return Input[D]{
		Label: label, Example: example,
		Get: func(d *D) string { return strconv.Itoa(*field(d)) },
		Set: func(d *D, typed string) (err error) {
			*field(d), err = rules.ReadNumber(typed)
			return err
		},
	}
}

// WithHint returns the input with a line of help under its label.
func (i Input[D]) WithHint(hint string) Input[D] {
	i.Hint = hint
	return i
}

// Mandatory returns an input that cannot be left empty.
func (i Input[D]) Mandatory() Input[D] {
	i.Required = true
	return i
}

// Option offers a number or an id, for Number and Numbers.
func Option[N int | rules.ID](n N, label, hint string) names.Choice {
	return names.Choice{Value: strconv.Itoa(int(n)), Label: label, Hint: hint}
}

// HeldOrFirst returns n if it is among some such options, and otherwise the first of them.
func HeldOrFirst[N int | rules.ID](n N, options []names.Choice) N {
	if names.Has(options, Option(n, "", "").Value) {
		return n
	}
	first, _ := strconv.Atoi(options[0].Value) // Option wrote it
	return N(first)
}

// Then returns the menu with something more to do after each pick.
func (m Menu[D]) Then(after func(*D)) Menu[D] {
	set := m.Set
	m.Set = func(d *D, picked []string) {
		set(d, picked)
		after(d)
	}
	return m
}

// ManyOf is Many for options that depend on the draft.
func ManyOf[D any, T ~string](prompt string, options func(*command.Ctx, *D) []names.Choice, field func(*D) *[]T) Menu[D] {
	return Menu[D]{
		Prompt: prompt, Many: true, Options: options, keepsOthers: true,
		Get: func(d *D) (held []string) {
			for _, entry := range *field(d) {
				held = append(held, string(entry))
			}
			return held
		},
		Set: func(d *D, picked []string) {
			*field(d) = nil
			for _, value := range picked {
				*field(d) = append(*field(d), T(value))
			}
		},
	}
}

// holds reports whether a value is among those that a draft holds. A list that can also be typed holds it however it is spelt.
func (m Menu[D]) holds(held []string, value string) bool {
	return slices.ContainsFunc(held, func(entry string) bool { return entry == value || m.keepsOthers && names.Same(entry, value) })
}

// withOthers returns what a list holds after a pick: what it held that was not on offer or is still ticked, and then the new ticks.
func (m Menu[D]) withOthers(held []string, options []names.Choice, picked []string) []string {
	offered := make([]string, len(options))
	for i, option := range options {
		offered[i] = option.Value
	}
	list := slices.DeleteFunc(held, func(entry string) bool { return m.holds(offered, entry) && !m.holds(picked, entry) })
	for _, value := range picked {
		if !m.holds(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// AsButtons shows a menu as buttons, each a single pick, unless it has too many options to take in at a glance.
func AsButtons[D any](menu Menu[D]) Menu[D] {
	menu.buttons = MostButtons
	return menu
}

// YesOrNo asks a question with two buttons.
func YesOrNo[D any](yes, no string, field func(*D) **bool) Menu[D] {
	return Question(yes, Fixed[D](names.Choices(yes, no)), func(d *D, answer string) { *field(d) = new(answer == yes) })
}

// When is If for a test of the draft alone.
func (m Menu[D]) When(test func(*D) bool) Menu[D] {
	return m.If(func(_ *command.Ctx, d *D) bool { return test(d) })
}

// MostButtons is how many options AsButtons shows as buttons.
const MostButtons = 15

// Question is a menu whose options are buttons, and that keeps no pick: each is an answer, which is handed on.
func Question[D any](prompt string, options func(*command.Ctx, *D) []names.Choice, answer func(*D, string)) Menu[D] {
	return AsButtons(Menu[D]{
		Prompt: prompt, Options: options,
		Get: func(*D) []string { return nil },
		Set: func(d *D, picked []string) { answer(d, picked[0]) },
	})
}

// AsList undoes AsButtons.
func (m Menu[D]) AsList() Menu[D] {
	m.buttons = 0
	return m
}

// SavesIf makes a pick from the menu save its form, once a test holds.
func (m Menu[D]) SavesIf(test func(*D) bool) Menu[D] {
	m.Saves = test
	return m
}

// Only returns an input that just some drafts have.
func (i Input[D]) Only(when func(*D) bool) Input[D] {
	i.When = when
	return i
}

// Holding has a Question's buttons stand out for the answers that a draft already holds.
func (m Menu[D]) Holding(held func(*D) []string) Menu[D] {
	m.Get = held
	return m
}

// Says gives a step the same hint for every draft.
func Says[D any](text card.Text) func(*D) card.Text { return func(*D) card.Text { return text } }
