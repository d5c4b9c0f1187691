package option

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// Members is the option that picks from a group: names, a count, or all.
type Members string

// Complete finishes the last name in the list.
func (Members) Complete(c *command.Ctx, typed string) []names.Choice {
	group, found := Sibling[Target](c, "follower", "monster", "target")
	if !found {
		return nil
	}
	words := []string{rules.Everyone}
	for _, member := range rules.Present(Bodies(c, group.Being)) {
		if member.Number != 0 {
			words = append(words, member.ShortName())
		}
	}
	return suggestList(typed, words)
}

// suggestList completes the last entry of a list with commas.
func suggestList(typed string, words []string) (choices []names.Choice) {
	done := typed[:strings.LastIndex(typed, ",")+1]
	words = slices.DeleteFunc(words, func(word string) bool {
		return done != "" && (word == rules.Everyone || strings.Contains(done, word+","))
	})
	for _, choice := range Suggest(typed[len(done):], names.Choices(words...)) {
		if list := strings.TrimSpace(done + " " + choice.Value); card.OptionLabel(list) == list {
			choices = append(choices, names.Choice{Value: list, Label: list})
		}
	}
	return choices
}

// Of returns the bodies meant, by this option or by the member that named the group. It is empty if neither says.
// A count or "all" is taken from among those who fit, and a name from anyone. named is false for a bare count.
func (m Members) Of(being string, bodies []*rules.Body, number int, fit func([]*rules.Body) []*rules.Body) (chosen []*rules.Body, named bool, err error) {
	if m == "" {
		if number == 0 && len(bodies) == 1 {
			return bodies, true, nil
		}
		chosen = rules.Numbered(bodies, number)
		if len(chosen) == 0 && number != 0 {
			return nil, false, rules.ErrGone
		}
		return chosen, len(chosen) > 0, nil
	}
	if _, err := strconv.Atoi(string(m)); err == nil || names.Same(string(m), rules.Everyone) {
		bodies = fit(bodies)
	}
	return rules.ChooseBodies(being, bodies, string(m))
}

// MemberOptions offers bodies in a menu, each with its HP.
func MemberOptions(b *rules.Being, bodies []*rules.Body) (options []names.Choice) {
	for _, body := range bodies {
		if body.Number != 0 {
			options = append(options, form.Option(body.Number, body.ShortName(), view.BodyState(b, body)))
		}
	}
	return options
}

// Allies is the option that lists followers, members and characters, with commas between.
type Allies string

// Complete finishes the last name in the list.
func (Allies) Complete(c *command.Ctx, typed string) []names.Choice {
	return completeList(c, Ally{}.scope(), typed)
}

// Of finds each ally in the list.
func (a Allies) Of(c *command.Ctx) (all []rules.Who, err error) {
	entries := names.List(string(a))
	if len(entries) > 1 { // a name may hold a comma
		if _, err := (Ally{}).scope().match(c, string(a)); err == nil {
			entries = []string{string(a)}
		}
	}
	for _, entry := range entries {
		var r Ref[Ally]
		if err := r.Resolve(c, entry); err != nil {
			return nil, err
		}
		if !slices.Contains(all, r.Who()) {
			all = append(all, r.Who())
		}
	}
	return all, nil
}

// WhoMenu picks any number of bodies, which may belong to several beings.
func WhoMenu[D any](prompt string, options func(*command.Ctx, *D) []names.Choice, field func(*D) *[]rules.Who) form.Menu[D] {
	return form.Menu[D]{
		Prompt: prompt, Many: true, Options: options,
		Get: func(d *D) (held []string) {
			for _, who := range *field(d) {
				held = append(held, Key(who))
			}
			return held
		},
		Set: func(d *D, picked []string) {
			*field(d) = nil
			for _, key := range picked {
				who, _ := ParseKey(key)
				*field(d) = append(*field(d), who)
			}
		},
	}
}

// BodyOptions offers bodies in a menu, if there is a choice to make.
func BodyOptions(c *command.Ctx, all []rules.Who) (options []names.Choice) {
	for _, who := range all {
		if u, body := c.Game().Body(who); body != nil && len(all) > 1 {
			options = append(options, TargetOptions(c, u, []*rules.Body{body})...)
		}
	}
	return options
}

// TargetsOf returns the one body that an option names. Naming a kind of which there are several names only the kind,
// and leaves the rest to be asked.
func TargetsOf(c *command.Ctx, named Ref[Target]) ([]rules.Who, error) {
	bodies := Bodies(c, named.Being)
	if able := rules.Able(bodies); named.Number == 0 && len(able) == 1 {
		return rules.Each(named.ID, able), nil
	}
	if named.Number != 0 && len(rules.Numbered(bodies, named.Number)) == 0 {
		return nil, rules.ErrGone
	}
	return []rules.Who{named.Who()}, nil
}

// TargetOptions offers bodies in a private menu, with as much of their health as the actor may know.
func TargetOptions(c *command.Ctx, u rules.Unit, bodies []*rules.Body) (options []names.Choice) {
	for _, target := range view.Targets(u, bodies, c.Actor) {
		options = append(options, names.Choice{Value: Key(target.Who), Label: target.Name, Hint: target.State})
	}
	return options
}

// Bodies returns those of a being's bodies, or foes, that the actor may name.
func Bodies(c *command.Ctx, b *rules.Being) []*rules.Body {
	return view.Bodies(view.Unit(c.Game(), b, c.Actor), c.Actor)
}
