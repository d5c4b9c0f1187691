package rules

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/names"
)

// Everyone is the word for all of a group.
const Everyone = "all"

// ReadRoster reads a group's members: a count, names, or both ("Eira, Lowri, 4"). The unnamed come back empty.
func ReadRoster(typed string) (roster []string, err error) {
	for _, entry := range names.List(strings.ReplaceAll(typed, " and ", ",")) {
		count, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSuffix(entry, " others"), " more"))
		switch {
		case err != nil && strings.Trim(entry, "-+0123456789") != "":
			roster = append(roster, entry)
		case err != nil || count < 1 || count > MaxMembers:
			return nil, Refuse("A group can have 1 to %d members, not %s.", MaxMembers, entry)
		default:
			roster = append(roster, make([]string, count)...)
		}
	}
	return roster, nil
}

// ChooseBodies reads which of a being's bodies are meant: names or numbers, a count, or all. A count does not say who,
// so named is false and the last few stand in.
func ChooseBodies(being string, bodies []*Body, typed string) (chosen []*Body, named bool, err error) {
	folded := names.Fold(typed)
	if folded == Everyone || folded == "everyone" {
		return bodies, true, nil
	}
	if count, err := strconv.Atoi(folded); err == nil {
		if count < 1 || count > len(bodies) {
			return nil, false, Refuse("%s: there are %d to choose from, not %d. For one by number, write #%d.",
				being, len(bodies), count, count)
		}
		return bodies[len(bodies)-count:], count == len(bodies), nil
	}
	keys, labels := make([]string, len(bodies)), make([]string, len(bodies))
	for i, body := range bodies {
		keys[i], labels[i] = names.Fold(body.FullName(being)), body.ShortName()
	}
	entries := []string{typed}
	if !slices.Contains(keys, folded) {
		entries = names.List(strings.NewReplacer(" and ", ",", " & ", ",").Replace(typed))
	}
	var numbers []int
	for _, entry := range entries {
		found, candidates := names.Match(entry, keys)
		if number, err := strconv.Atoi(strings.TrimLeft(names.Fold(entry), "#no. ")); err == nil {
			found, candidates = slices.IndexFunc(bodies, func(b *Body) bool { return b.Number == number }), nil
		}
		if found < 0 {
			if len(candidates) > 0 {
				labels = names.Pick(labels, candidates)
			}
			likeliest := slices.Concat(labels[:min(len(labels), 8)], []string{Everyone})
			return nil, false, Refuse("%s: I can't tell who “%s” is. Try %s.", being, entry, names.Join(likeliest, "or"))
		}
		numbers = append(numbers, bodies[found].Number)
	}
	if len(numbers) == 0 {
		return nil, false, Refuse("%s: say who, with names, a count or all.", being)
	}
	return Numbered(bodies, numbers...), true, nil
}

// CheckCanAct says why a body cannot take an order, if it cannot.
func (b *Being) CheckCanAct(body *Body) error {
	switch {
	case b.HasRetired():
		return BringBack.RefuseFor(b, "%s: retired, and so takes no orders.", b.Name)
	case body.Status == Ready:
		return nil
	case body.Status.Gone():
		return Refuse("%s is %s.", body.FullName(b.Name), names.Label(body.Status))
	}
	until := "until healed, or until"
	if body.Condition != "" { // healing would not be enough
		until = "until"
	}
	return RuleFit.RefuseFor(b, "%s is %s%s, and cannot act %s the GM says so.",
		body.FullName(b.Name), names.Label(body.Status), bracketed(body.Condition), until)
}

// Acting returns the bodies that an order reaches: those numbered, or with none numbered, all who are able.
func (b *Being) Acting(numbers []int) ([]*Body, error) {
	acting := Numbered(b.Bodies(), numbers...)
	if len(numbers) == 0 {
		acting = Able(b.Bodies())
		if len(acting) == 0 && !b.IsGroup() {
			acting = b.Bodies()
		}
	}
	if len(acting) == 0 {
		return nil, HealOrRuleFit.RefuseFor(b, "%s: nobody is fit to act.", b.Name)
	}
	for _, body := range acting {
		if err := b.CheckCanAct(body); err != nil {
			return nil, err
		}
	}
	return acting, nil
}

// GroupName names some of a being's bodies: "Eira and Lowri", "3 of the Crew", or the being when it is all of them.
func GroupName(being string, some []*Body, all int) string {
	named := Where(some, func(b *Body) bool { return b.Name != "" })
	switch {
	case len(some) == 1:
		return some[0].FullName(being)
	case len(some) == 0 || len(some) >= all:
		return being
	case len(named) == len(some) && len(some) <= 4:
		called := make([]string, len(some))
		for i, body := range some {
			called[i] = body.Name
		}
		return names.Join(called, "and")
	}
	return being + " (" + strconv.Itoa(len(some)) + " of them)"
}

// MembersName names the members with these numbers, or the whole being if there are none.
func (b *Being) MembersName(numbers []int) string {
	return GroupName(b.Name, Numbered(b.Bodies(), numbers...), len(Present(b.Bodies())))
}

// RosterText writes a roster as ReadRoster reads it.
func RosterText(roster []string) string {
	named := slices.DeleteFunc(slices.Clone(roster), func(name string) bool { return name == "" })
	if unnamed := len(roster) - len(named); unnamed > 0 {
		named = append(named, strconv.Itoa(unnamed))
	}
	return strings.Join(named, ", ")
}

// MemberNames returns each member's name, which is empty for the unnamed.
func (b *Being) MemberNames() (roster []string) {
	for _, member := range b.Members {
		roster = append(roster, member.Name)
	}
	return roster
}

// SetRoster gives a being that is not yet in play a typed roster. Nothing makes it one creature.
func (b *Being) SetRoster(typed string) error {
	roster, err := ReadRoster(typed)
	if err != nil {
		return err
	}
	b.Members = nil
	if len(roster) == 0 {
		b.Body = Body{HP: b.MaxHP()}
		b.Tags = slices.DeleteFunc(b.Tags, func(tag string) bool { return names.Same(tag, groupTag) })
		return nil
	}
	return b.AddMembers(roster...)
}
