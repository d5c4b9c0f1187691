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
	if len(s.problems) > 0 {
		shown.Body = card.Paragraphs(card.Lines(s.problems...), shown.Body)
	}
	open := f.openSteps(c, &s.Now)
	if f.Overview != nil && !slices.Contains(open, s.Step) {
		s.Step = overviewStep
		return f.drawOverview(c, shown, s, open).With(own...).With(c.BackButton())
	}
	if len(open) > 0 && !slices.Contains(open, s.Step) {
		s.Step = open[0]
	}
	step := f.step(s.Step)
	for i, menu := range step.Menus {
		f.drawMenu(c, &shown, s, menu, control{Draft: s.id, Do: doPick, Step: s.Step, Index: i})
	}
	canType := len(step.Inputs) > 0 && (step.TypeWhen == nil || step.TypeWhen(&s.Now))
	typeButton := f.button().New(c, cmp.Or(step.TypeLabel, "Type…"), control{Draft: s.id, Do: doType, Step: s.Step}).If(canType)
	if step.Aside != nil {
		shown = shown.With(step.Aside(c))
	}
	if len(open) <= 1 {
		return shown.With(f.actionButtons(c, s, step)...).With(typeButton).With(own...).With(c.BackButton())
	}
	return f.drawWalk(c, shown.With(typeButton), s, open)
}

func (f *Form[D]) drawMenu(c *command.Ctx, shown *card.Card, s *state[D], menu Menu[D], id control) {
	options, held := menu.offered(c, &s.Now), menu.Get(&s.Now)
	if len(options) <= menu.buttons {
		for _, option := range options {
			id.Value = valueKey(digest(option.Value))
			button := f.button().New(c, option.Label, id)
			if menu.holds(held, option.Value) {
				button = button.Primary()
			}
			*shown = shown.With(button)
		}
		return
	}
	options, pages := pageOf(options, s.Pages[menu.Prompt])
	drawn := f.button().Menu(c, menu.Prompt, nil, id)
	drawn.Many = menu.Many
	drawn.Options, drawn.Picked = menu.digests(&s.Now, options)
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

func (f *Form[D]) step(i int) Step[D] {
	switch {
	case i < 0:
		return f.Overview.step(i)
	case i >= len(f.Steps):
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

// drawWalk frames one step of several: its number and question, and the ways to the others.
func (f *Form[D]) drawWalk(c *command.Ctx, shown card.Card, s *state[D], open []int) card.Card {
	step, at := f.step(s.Step), slices.Index(open, s.Step)
	shown.Divide()
	shown.Write(card.F("**Step %d of %d: %s**", at+1, len(open), step.Title))
	if step.Hint != nil {
		shown.Write(step.Hint(&s.Now))
	}
	shown.Menus = append(shown.Menus, f.jumpMenu(c, s, open, "Go to a step…"))
	way := open
	if f.Overview != nil { // which is both before the first step and after the last
		way, at = slices.Concat([]int{overviewStep}, open, []int{overviewStep}), at+1
	}
	goTo := func(label string, to int) card.Button {
		if to < 0 || to >= len(way) {
			return card.Button{}
		}
		return f.button().New(c, label, control{Draft: s.id, Do: doNext, Step: way[to]})
	}
	return shown.With(goTo("Back", at-1), goTo("Next", at+1)).With(f.actionButtons(c, s, step)...)
}

func (f *Form[D]) jumpMenu(c *command.Ctx, s *state[D], open []int, prompt string) card.Menu {
	var steps []names.Choice
	for n, i := range open {
		steps = append(steps, names.Choice{Value: strconv.Itoa(i), Label: fmt.Sprintf("%d. %s", n+1, f.Steps[i].Title)})
	}
	return f.button().Menu(c, prompt, steps, control{Draft: s.id, Do: doJump})
}

func (f *Form[D]) actionButtons(c *command.Ctx, s *state[D], step Step[D]) (buttons []card.Button) {
	for i, action := range f.actions() {
		if !action.offered(c, &s.Now, step) {
			continue
		}
		button := f.button().New(c, action.Label, control{Draft: s.id, Do: doAction, Step: s.Step, Index: i})
		if action.Saves && !action.Unlikely && len(buttons) == 0 {
			button = button.Primary()
		}
		buttons = append(buttons, button)
	}
	return buttons
}

// digests returns some options as Discord is sent them, and which of those the draft holds.
func (m Menu[D]) digests(d *D, options []names.Choice) (sent []names.Choice, picked []string) {
	held := m.Get(d)
	for _, option := range options {
		if m.holds(held, option.Value) {
			picked = append(picked, digest(option.Value))
		}
		option.Value = digest(option.Value)
		sent = append(sent, option)
	}
	return sent, picked
}
