package form

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// A step's inputs, on their way to Discord and back.

// InModal puts a menu among a step's inputs. It shows at most a page of its options.
func InModal[D any](label string, menu Menu[D]) Input[D] { return Input[D]{Label: label, menu: &menu} }

// Upload takes a picture.
func Upload[D any](label string, field func(*D) *rules.PictureKey) Input[D] {
	return Input[D]{Label: label, Hint: "PNG, JPEG, WebP or GIF", picture: field}
}

func (f *Form[D]) modalReply(c *command.Ctx, s *state[D], step int) (command.Reply, error) {
	modal := card.Modal{ID: f.button().ID(c, control{Draft: s.id, Do: doSubmit, Step: step}), Title: f.step(step).Title}
	for i, input := range f.step(step).Inputs {
		if input.When != nil && !input.When(&s.Now) {
			continue
		}
		drawn := input.draw(c, s)
		drawn.ID = strconv.Itoa(i)
		// Text too long for a box is left out rather than clipped, and so stays as it is.
		if len([]rune(drawn.Value)) <= card.InputSize {
			modal.Inputs = append(modal.Inputs, drawn)
		}
	}
	if len(modal.Inputs) == 0 {
		return command.Reply{}, rules.Refuse("That text is longer than the %d characters that a form can hold.", card.InputSize)
	}
	return command.Open(modal), nil
}

// mostRadios is the most options that read better all at once than in a list.
const mostRadios = 5

func (i Input[D]) draw(c *command.Ctx, s *state[D]) card.Input {
	drawn := card.Input{Label: i.Label, Hint: i.Hint, Example: i.Example, Long: i.Long, Required: i.Required}
	switch {
	case i.picture != nil:
		drawn.Kind = card.PictureInput
	case i.menu != nil:
		options := i.menu.offered(c, &s.Now)
		drawn.Options, drawn.Picked = i.menu.digests(&s.Now, options[:min(len(options), card.MenuSize)])
		drawn.Kind, drawn.Many, drawn.Example = card.SelectInput, i.menu.Many, i.menu.Prompt
		if !i.menu.Many && len(options) <= mostRadios {
			drawn.Kind = card.RadioInput
		}
	default:
		drawn.Value = cmp.Or(s.Rejected[i.Label], i.Get(&s.Now))
	}
	return drawn
}

// submit takes each input that was changed and can be read: lists first, since what is typed counts over them.
// The others keep their text, and the form says what is wrong.
func (f *Form[D]) submit(c *command.Ctx, s *state[D], step Step[D]) error {
	type answer struct {
		input Input[D]
		typed string
		apply func(*D) error
	}
	var lists, others []answer
	for n, input := range step.Inputs {
		delete(s.Rejected, input.Label)
		id := strconv.Itoa(n)
		given := answer{input, c.Request.Inputs[id], input.read(c, &s.Now, id)}
		switch {
		case given.apply == nil:
		case input.menu != nil:
			lists = append(lists, given)
		default:
			others = append(others, given)
		}
	}
	for _, given := range append(lists, others...) {
		trial, err := rules.Clone(s.Now)
		if err == nil {
			err = f.change(c, &trial, given.apply)
		}
		refusal, refused := errors.AsType[rules.Refusal](err)
		switch {
		case refused:
			s.Rejected[given.input.Label] = given.typed
			s.problems = append(s.problems, card.F("⚠️ **%s** was not changed: %s", given.input.Label, c.Explain(refusal)))
		case err != nil:
			return err
		default:
			s.Now = trial
		}
	}
	return nil
}

// read returns the change that a submitted input makes to a draft, or nil if it is as it was shown.
func (i Input[D]) read(c *command.Ctx, shown *D, id string) func(*D) error {
	switch {
	case i.picture != nil:
		return i.readPicture(c, id)
	case i.menu != nil:
		return i.menu.read(c, shown, id)
	}
	typed, sent := c.Request.Inputs[id]
	was := i.Get(shown)
	if !sent || typed == was {
		return nil
	}
	return func(d *D) error {
		if now := i.Get(d); i.Joins && now != was {
			typed = joinLists(names.List(was), names.List(now), names.List(typed))
		}
		if err := i.Set(d, typed); err != nil || i.Check == nil {
			return err
		}
		return i.Check(c, d)
	}
}

// joinLists makes to a list as it now is the changes that were typed into it as it was shown.
func joinLists(shown, now, typed []string) string {
	isStruck := func(entry string) bool { return slices.Contains(shown, entry) && !slices.Contains(typed, entry) }
	added := slices.DeleteFunc(slices.Clone(typed), func(entry string) bool { return slices.Contains(shown, entry) })
	return strings.Join(names.Unique(append(slices.DeleteFunc(now, isStruck), added...)), ", ")
}

func (i Input[D]) readPicture(c *command.Ctx, id string) func(*D) error {
	picture, refusal := c.Picture(id)
	if picture == nil && refusal == nil {
		return nil
	}
	return func(d *D) error {
		if refusal == nil {
			*i.picture(d) = store.PutPicture(c.Tx, picture.Data)
		}
		return refusal
	}
}

func (m Menu[D]) read(c *command.Ctx, shown *D, id string) func(*D) error {
	options := m.offered(c, shown)
	options = options[:min(len(options), card.MenuSize)]
	chosen, sent := c.Request.Chosen[id]
	_, held := m.digests(shown, options)
	var picked []string
	for _, option := range options {
		if slices.Contains(chosen, digest(option.Value)) {
			picked = append(picked, option.Value)
		}
	}
	unchanged := slices.Equal(slices.Sorted(slices.Values(chosen)), slices.Sorted(slices.Values(held)))
	if !sent || unchanged || !m.Many && len(picked) != 1 {
		return nil
	}
	return func(d *D) error {
		if m.keepsOthers {
			picked = m.withOthers(m.Get(d), options, picked)
		}
		m.Set(d, picked)
		return nil
	}
}
