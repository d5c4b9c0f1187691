package command

import (
	"errors"
	"maps"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
)

// advice is how a remedy is offered: in words, and as a button if one can do it.
type advice struct {
	words string
	// label is that of a control that takes no arguments.
	label   string
	control Button[struct{}]
}

// Remedies makes the route the way on from some refusals of the rules, which then end with these words.
func (r Route) Remedies(remedy rules.Remedy, words string) Route {
	return r.advise(remedy, advice{words: words})
}

// RemediesByTap is Remedies for a control that needs no arguments. The refusal gains its button too.
func (r Route) RemediesByTap(remedy rules.Remedy, words, label string) Route {
	return r.advise(remedy, advice{words, label, Button[struct{}](r.Path)})
}

func (r Route) advise(remedy rules.Remedy, way advice) Route {
	all := map[rules.Remedy]advice{remedy: way}
	maps.Copy(all, r.advice)
	r.advice = all
	return r
}

// WayOn is a refusal with a button that does what is needed.
type WayOn struct {
	Refusal error
	Button  card.Button
}

func (w WayOn) Error() string { return w.Refusal.Error() }
func (w WayOn) Unwrap() error { return w.Refusal }

func (r *Router) withRemedyButton(c *Ctx, err error) error {
	remediable, _ := errors.AsType[rules.RemediableRefusal](err)
	_, hasButton := errors.AsType[WayOn](err)
	if way := r.advice[remediable.Remedy]; way.label != "" && !hasButton {
		return WayOn{err, way.control.New(c, way.label, struct{}{})}
	}
	return err
}
