package form

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules/names"
)

// morePicks is the value of the option that turns a long menu's page.
const morePicks = "more"

func (f *Form[D]) draw(c *command.Ctx, s *state[D]) card.Card {
	shown := f.Preview(c, &s.Now).Unseal()
	own := shown.Buttons
	shown.Buttons = nil
	open := f.openSteps(c, &s.Now)
	if len(open) > 0 && !slices.Contains(open, s.Step) {
		s.Step = open[0]
	}
	step := f.step(s.Step)
	for i, menu := range step.Menus {
		f.drawMenu(c, &shown, s, menu, control{Draft: s.id, Do: doPick, Step: s.Step, Index: i})
	}
	for i, action := range f.actions() {
		if action.offered(c, &s.Now, step) {
			button := f.button().New(c, action.Label, control{Draft: s.id, Do: doAction, Step: s.Step, Index: i})
			if action.Saves {
				button = button.Primary()
			}
			shown = shown.With(button)
		}
	}
	shown = shown.With(f.button().New(c, cmp.Or(step.TypeLabel, "Type…"), control{Draft: s.id, Do: doType, Step: s.Step}).If(len(step.Inputs) > 0))
	if len(open) > 1 {
		at := slices.Index(open, s.Step)
		var steps []names.Choice
		for n, i := range open {
			steps = append(steps, names.Choice{Value: strconv.Itoa(i), Label: fmt.Sprintf("%d. %s", n+1, f.Steps[i].Title)})
		}
		shown.Menus = append(shown.Menus, f.button().Menu(c, fmt.Sprintf("Step %d of %d: %s", at+1, len(open), step.Title), steps, control{Draft: s.id, Do: doJump}))
		if at+1 < len(open) {
			shown = shown.With(f.button().New(c, "Next", control{Draft: s.id, Do: doNext, Step: open[at+1]}))
		}
		if step.Hint != nil {
			shown.Add(step.Title, step.Hint(&s.Now))
		}
	}
	if len(s.problems) > 0 {
		shown.Body = card.Paragraphs(card.Lines(s.problems...), shown.Body)
	}
	return shown.With(own...)
}

func (f *Form[D]) drawMenu(c *command.Ctx, shown *card.Card, s *state[D], menu Menu[D], id control) {
	options, held := menu.offered(c, &s.Now), menu.Get(&s.Now)
	if len(options) <= menu.buttons {
		for _, option := range options {
			id.Value = valueKey(digest(option.Value))
			button := f.button().New(c, option.Label, id)
			if menu.Likely != nil && menu.Likely(option.Value) || menu.holds(held, option.Value) {
				button = button.Primary()
			}
			*shown = shown.With(button)
		}
		return
	}
	options, pages := pageOf(options, s.Pages[menu.Prompt])
	drawn := f.button().Menu(c, menu.Prompt, nil, id)
	drawn.Many = menu.Many
	for _, option := range options {
		if menu.holds(held, option.Value) {
			drawn.Picked = append(drawn.Picked, digest(option.Value))
		}
		option.Value = digest(option.Value)
		drawn.Options = append(drawn.Options, option)
	}
	if pages > 1 {
		label := fmt.Sprintf("More… (page %d of %d)", s.Pages[menu.Prompt]%pages+1, pages)
		drawn.Options = append(drawn.Options, names.Choice{Value: morePicks, Label: label})
	}
	shown.Menus = append(shown.Menus, drawn)
}

// offered returns the menu's options, each value once, since Discord refuses a whole message for a repeat.
func (m Menu[D]) offered(c *command.Ctx, d *D) (options []names.Choice) {
	seen := map[string]bool{}
	for _, option := range m.Options(c, d) {
		if !seen[option.Value] {
			seen[option.Value], options = true, append(options, option)
		}
	}
	return options
}

// pageOf returns the options on one page of a menu. Pages go round.
func pageOf(options []names.Choice, page int) (shown []names.Choice, pages int) {
	if len(options) <= card.MenuSize {
		return options, 1
	}
	all := slices.Collect(slices.Chunk(options, card.MenuSize-1))
	return all[page%len(all)], len(all)
}

// digest stands for a value in a menu. Unlike a position, it still means the same thing after the options have changed.
func digest(value string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(value)) // a hash never fails to write
	return strconv.FormatUint(hash.Sum64(), 36)
}

func (f *Form[D]) modal(c *command.Ctx, s *state[D], step int) card.Modal {
	modal := card.Modal{ID: f.button().ID(c, control{Draft: s.id, Do: doSubmit, Step: step}), Title: f.step(step).Title}
	for i, input := range f.step(step).Inputs {
		if input.When != nil && !input.When(&s.Now) {
			continue
		}
		// Text too long for a box is left out rather than clipped, and so stays as it is.
		if value := cmp.Or(s.Rejected[input.Label], input.Get(&s.Now)); len([]rune(value)) <= card.InputSize {
			modal.Inputs = append(modal.Inputs, card.Input{
				ID: strconv.Itoa(i), Label: input.Label, Hint: input.Hint, Example: input.Example, Value: value,
				Long: input.Long, Required: input.Required,
			})
		}
	}
	return modal
}

func (f *Form[D]) step(i int) Step[D] {
	if i < 0 || i >= len(f.Steps) {
		return Step[D]{}
	}
	return f.Steps[i]
}

func (f *Form[D]) openSteps(c *command.Ctx, d *D) (open []int) {
	for i, step := range f.Steps {
		if step.When == nil || step.When(c, d) {
			open = append(open, i)
		}
	}
	return open
}

func (f *Form[D]) actions() []Action[D] {
	if f.Actions == nil {
		return []Action[D]{{Label: "Save", Saves: true}}
	}
	return f.Actions
}

func (a Action[D]) offered(c *command.Ctx, d *D, step Step[D]) bool {
	return (a.Step == "" || a.Step == step.Title) && (a.When == nil || a.When(c, d))
}
