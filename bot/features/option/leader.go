package option

import (
	"cmp"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// LeaderArgs are the options that say whom a follower follows.
type LeaderArgs struct {
	Leader rules.Person `help:"The player they follow"`
	Party  bool         `help:"They follow the whole party"`
}

// LeaderOr returns the leader named, or else the fallback.
func (a LeaderArgs) LeaderOr(fallback rules.Person) (rules.Person, error) {
	switch {
	case a.Party && a.Leader.ID != "":
		return fallback, rules.Refuse("Give a leader or party, not both.")
	case a.Party:
		return rules.Person{}, nil
	}
	return cmp.Or(a.Leader, fallback), nil
}

// LeaderMenu picks whom a follower follows: the party, the one held, or anyone who plays a character or leads a follower.
// The leader option takes anyone else.
func LeaderMenu[D any](prompt, labelPrefix string, also func(*command.Ctx, *D) rules.Person, field func(*D) *rules.Person) form.Menu[D] {
	value := func(p rules.Person) string { return string(p.ID) + " " + p.Name }
	return form.Menu[D]{
		Prompt: prompt,
		Options: func(c *command.Ctx, d *D) (options []names.Choice) {
			seen := map[rules.UserID]bool{}
			for _, person := range append([]rules.Person{{}, also(c, d)}, c.Game().Players()...) {
				if !seen[person.ID] {
					seen[person.ID] = true
					options = append(options, names.Choice{Value: value(person), Label: labelPrefix + card.LeaderName(person)})
				}
			}
			return options
		},
		Get: func(d *D) []string { return []string{value(*field(d))} },
		Set: func(d *D, picked []string) {
			id, name, _ := strings.Cut(picked[0], " ")
			*field(d) = rules.Person{ID: rules.UserID(id), Name: name}
		},
	}
}
