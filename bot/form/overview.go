package form

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// Overview is a builder's front page: the card as it will be, and a button for whatever it still lacks.
type Overview[D any] struct {
	// First is the one form of what matters most. Fill in opens it while IsBare holds.
	First  Step[D]
	IsBare func(*D) bool
	// Gaps each have a button, called TypeLabel, for as long as their When holds, unless Fill in asks the same.
	Gaps []Step[D]
	// Hint, if set, goes under the preview.
	Hint func(*D) card.Text
	// Unsaved returns the name of a draft that is new, and nothing for an edit.
	Unsaved func(*D) string
	IsNew   func(*D) bool
}

// The places of an overview's parts among the steps. They are stored in buttons.
const (
	overviewStep = -1
	firstForm    = -2
	firstGap     = -3
)

func (o *Overview[D]) step(place int) Step[D] {
	switch gap := firstGap - place; {
	case o == nil, place == overviewStep, gap >= len(o.Gaps):
		return Step[D]{}
	case place == firstForm:
		return o.First
	default:
		return o.Gaps[gap]
	}
}

func (f *Form[D]) drawOverview(c *command.Ctx, shown card.Card, s *state[D], open []int) card.Card {
	o := f.Overview
	opens := func(label string, place int) card.Button {
		return f.button().New(c, label, control{Draft: s.id, Do: doType, Step: place})
	}
	if o.Hint != nil {
		shown.Write(o.Hint(&s.Now))
	}
	wasRefused := slices.ContainsFunc(o.First.Inputs, func(input Input[D]) bool { return s.Rejected[input.Label] != "" })
	needsFirst := o.IsNew(&s.Now) && (o.IsBare(&s.Now) || wasRefused)
	shown = shown.With(opens("Fill in", firstForm).Primary().If(needsFirst)).With(f.actionButtons(c, s, Step[D]{})...)
	for i, gap := range o.Gaps {
		isFilledIn := needsFirst && o.First.asksAllOf(gap)
		shown = shown.With(opens(gap.TypeLabel, firstGap-i).If(gap.When(c, &s.Now) && !isFilledIn))
	}
	if !o.IsNew(&s.Now) {
		shown.Menus = append(shown.Menus, f.jumpMenu(c, s, open, "Change…"))
	}
	return shown.With(f.button().New(c, "Step by step", control{Draft: s.id, Do: doNext, Step: open[0]}))
}

func (s Step[D]) asksAllOf(other Step[D]) bool {
	return !slices.ContainsFunc(other.Inputs, func(input Input[D]) bool {
		return !slices.ContainsFunc(s.Inputs, func(own Input[D]) bool { return own.Label == input.Label })
	})
}

// draftsSearched bounds the search for an unsaved draft.
const draftsSearched = 100

// Unsaved returns the button that opens the actor's latest unsaved draft with a name, if they have one.
func Unsaved(c *command.Ctx, name string) card.Button {
	_, open := latestUnsaved(c, func(draft *store.Draft) bool {
		found, _ := names.Match(name, []string{names.Fold(draft.Title)})
		return found == 0
	})
	return open
}

// Unsaved returns the name of the actor's latest unsaved draft in this form, if they have one, and the button that opens it.
func (f *Form[D]) Unsaved(c *command.Ctx) (name string, open card.Button) {
	return latestUnsaved(c, func(draft *store.Draft) bool { return draft.Form == f.Name })
}

func latestUnsaved(c *command.Ctx, wanted func(*store.Draft) bool) (name string, open card.Button) {
	searched := 0
	for id := range store.Drafts.NewestIDs(c.Tx) {
		searched++
		draft := store.Drafts.Get(c.Tx, id)
		if searched > draftsSearched {
			break
		}
		if draft != nil && draft.Owner == c.Actor.ID && draft.Title != "" && wanted(draft) {
			overview := control{Draft: id, Do: doNext, Step: overviewStep}
			return draft.Title, command.Button[control](draft.Form).New(c, "Open "+draft.Title, overview)
		}
	}
	return "", card.Button{}
}

// Gap returns one of an Overview's Gaps.
func Gap[D any](label string, isOpen func(*D) bool, inputs ...Input[D]) Step[D] {
	return Step[D]{Title: label, TypeLabel: label, Inputs: inputs, When: func(_ *command.Ctx, d *D) bool { return isOpen(d) }}
}
