package form

import (
	"slices"
	"strconv"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// control is what each of a form's buttons, menus and modals carries.
type control struct {
	Draft rules.ID
	Do    verb
	Step  int
	Index int
	// Value is the option that a menu's button stands for.
	Value valueKey
}

// valueKey is a value's digest.
type valueKey string

func (k valueKey) Key() string { return string(k) }

type verb int

// The verbs are stored in buttons, so new ones go at the end.
const (
	doAction verb = iota + 1
	doPick
	doType
	doSubmit
	doJump
	doNext
	doOverwrite
)

const errStale = rules.Refusal("That choice is no longer on offer. Use the panel as it is now, or run the command again.")

func (f *Form[D]) button() command.Button[control] { return command.Button[control](f.Name) }

// Route returns the one route behind all of the form's controls.
func (f *Form[D]) Route() command.Route { return f.button().On(f.Right, f.handle) }

func (f *Form[D]) handle(c *command.Ctx, used control) (command.Reply, error) {
	s, err := f.load(c, used.Draft)
	if err != nil {
		return command.Reply{}, err
	}
	if used.Value != "" {
		c.Request.Picked = []string{string(used.Value)}
	}
	if used.Do == doJump && len(c.Request.Picked) == 1 {
		used.Step, _ = strconv.Atoi(c.Request.Picked[0])
	}
	isOpen := slices.Contains(f.openSteps(c, &s.Now), used.Step) || used.Step < 0 && f.Overview != nil
	if len(f.Steps) > 0 && !isOpen && used.Do != doAction {
		return command.Reply{}, errStale
	}
	step := f.step(used.Step)
	s.Step = used.Step
	switch used.Do {
	case doAction:
		return f.act(c, s, used.Index)
	case doOverwrite:
		return f.save(c, s, s.Clashing...)
	case doType:
		return f.modalReply(c, s, s.Step)
	case doPick:
		err = f.pick(c, s, step, used.Index)
		s.done = err == nil && !slices.Contains(c.Request.Picked, morePicks) && step.Menus[used.Index].saves(c, &s.Now)
	case doSubmit:
		err = f.submit(c, s, step)
		s.done = (s.Prompted || step.SavesOnSubmit != nil && step.SavesOnSubmit(&s.Now)) && s.problems == nil
	case doJump, doNext:
	}
	if err != nil {
		return command.Reply{}, err
	}
	if s.done {
		return f.save(c, s)
	}
	return f.redraw(c, s)
}

func (m Menu[D]) saves(c *command.Ctx, d *D) bool {
	return m.Saves != nil && m.Saves(d) && len(c.Request.Picked) > 0
}

func (f *Form[D]) redraw(c *command.Ctx, s *state[D]) (command.Reply, error) {
	shown, err := f.keep(c, s)
	return c.Show(shown), err
}

func (f *Form[D]) act(c *command.Ctx, s *state[D], index int) (command.Reply, error) {
	actions := f.actions()
	if index < 0 || index >= len(actions) || !actions[index].offered(c, &s.Now, f.step(s.Step)) {
		return command.Reply{}, errStale
	}
	if apply := actions[index].Apply; apply != nil {
		if err := apply(c, &s.Now); err != nil {
			return command.Reply{}, err
		}
		if err := f.prepare(c, &s.Now); err != nil {
			return command.Reply{}, err
		}
	}
	if actions[index].Saves {
		return f.save(c, s)
	}
	return f.redraw(c, s)
}

func (f *Form[D]) pick(c *command.Ctx, s *state[D], step Step[D], index int) error {
	if index < 0 || index >= len(step.Menus) {
		return errStale
	}
	menu := step.Menus[index]
	options := menu.offered(c, &s.Now)
	page, _ := pageOf(options, s.Pages[menu.Prompt])
	held := menu.Get(&s.Now)
	var picked []string
	for _, option := range options {
		elsewhere := menu.Many && menu.buttons == 0 && !slices.Contains(page, option) && menu.holds(held, option.Value)
		if elsewhere || slices.Contains(c.Request.Picked, digest(option.Value)) {
			picked = append(picked, option.Value)
		}
	}
	turned := slices.Contains(c.Request.Picked, morePicks)
	if turned {
		s.Pages[menu.Prompt]++
	}
	if menu.keepsOthers {
		picked = menu.withOthers(held, options, picked)
	}
	switch {
	case len(options) > 0 && (menu.Many || len(picked) == 1):
		menu.Set(&s.Now, picked)
	case !turned:
		return errStale
	}
	return f.prepare(c, &s.Now)
}
