package bot

import (
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// members is the option that picks from a group: names, a count, or all.
type members string

// Complete finishes the last name in the list.
func (members) Complete(c *command.Ctx, typed string) []names.Choice {
	group, found := sibling[follower](c, "follower", "target", "who")
	if !found || !group.IsGroup() {
		return nil
	}
	done := typed[:strings.LastIndex(typed, ",")+1]
	var words []string
	if done == "" {
		words = append(words, rules.Everyone)
	}
	for _, member := range rules.Present(group.Bodies()) {
		if !strings.Contains(done, member.Short()+",") {
			words = append(words, member.Short())
		}
	}
	var choices []names.Choice
	for _, choice := range suggest(typed[len(done):], names.Choices(words...)) {
		if list := strings.TrimSpace(done + " " + choice.Value); card.OptionLabel(list) == list {
			choices = append(choices, names.Choice{Value: list, Label: list})
		}
	}
	return choices
}

// of returns the bodies meant, by this option or by the member that named the group. It is empty if neither says.
// A count or "all" is taken from among those who fit, and a name from anyone. named is false for a bare count.
func (m members) of(being string, bodies []*rules.Body, number int, fit func([]*rules.Body) []*rules.Body) (chosen []*rules.Body, named bool, err error) {
	if m == "" {
		if chosen = rules.Numbered(bodies, number); len(chosen) == 0 && number != 0 {
			return nil, false, errGone
		}
		return chosen, len(chosen) > 0, nil
	}
	if _, err := strconv.Atoi(string(m)); err == nil || names.Same(string(m), rules.Everyone) {
		bodies = fit(bodies)
	}
	return rules.Choose(being, bodies, string(m))
}

// memberOptions offers bodies in a menu, each with its HP.
func memberOptions(b *rules.Being, bodies []*rules.Body) (options []names.Choice) {
	for _, body := range bodies {
		if body.Number != 0 {
			options = append(options, names.Choice{Value: strconv.Itoa(body.Number), Label: body.Short(), Hint: bodyHint(b, body)})
		}
	}
	return options
}

func bodyHint(b *rules.Being, body *rules.Body) string {
	hint := []string{"HP " + strconv.Itoa(body.HP) + "/" + strconv.Itoa(b.MaxHP())}
	if body.Status != rules.Ready {
		hint = append(hint, names.Label(body.Status))
	}
	return strings.Join(append(hint, body.Tags...), ", ")
}

// party names the members with these numbers, or the whole being if there are none.
func party(b *rules.Being, numbers []int) string {
	return rules.Party(b.Name, rules.Numbered(b.Bodies(), numbers...), len(rules.Present(b.Bodies())))
}
