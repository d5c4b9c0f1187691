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
	// button, if set, is given the being that the refusal is about, or nil.
	button func(*Ctx, *rules.Being) card.Button
}

// Remedies makes the route the way on from some refusals of the rules, which then end with these words.
func (r Route) Remedies(remedy rules.Remedy, words string) Route {
	return r.advise(remedy, advice{words: words})
}

// RemediesByTap is Remedies for a control that needs no arguments. The refusal gains its button too.
func (r Route) RemediesByTap(remedy rules.Remedy, words, label string) Route {
	control := Button[struct{}](r.Path)
	return r.advise(remedy, advice{words, func(c *Ctx, _ *rules.Being) card.Button { return control.New(c, label, struct{}{}) }})
}

// RemediesFor is Remedies with a button for the being that the refusal is about.
func (r Route) RemediesFor(remedy rules.Remedy, words string, button func(*Ctx, *rules.Being) card.Button) Route {
	return r.advise(remedy, advice{words, func(c *Ctx, b *rules.Being) card.Button {
		if b == nil {
			return card.Button{}
		}
		return button(c, b)
	}})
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
	if way := r.advice[remediable.Remedy]; way.button != nil && !hasButton {
		return WayOn{err, way.button(c, c.Game().Being(remediable.About))}
	}
	return err
}
