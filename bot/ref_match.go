package bot

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// The names that a ref could mean, and matching typed text to them.

// candidate is one thing that a name could mean.
type candidate struct {
	rules.Who
	name, key string
	// about tells it from a namesake.
	about string
	rank  int
	gone  bool
	// group is set for a follower with a roster, and fighting for a kind with foes in sight.
	group, fighting bool
	// unlisted can be typed, but is not suggested: the number of a lone foe.
	unlisted bool
}

func (n candidate) label() string {
	return card.OptionLabel(n.name + " · " + n.about + string(card.If(n.gone, ", gone")))
}

func keysOf(all []candidate) []string {
	keys := make([]string, len(all))
	for i, n := range all {
		keys[i] = n.key
	}
	return keys
}

func (s scope) admits(c *command.Ctx, b *rules.Being) bool {
	return (len(s.roles) == 0 || slices.Contains(s.roles, b.Role)) && (c.Actor.GM || b.PublicName() != "")
}

// The order of suggestions.
const (
	rankOwn = iota
	rankFoe
	rankOpen
	rankPart
	rankOther
	rankGone
)

func (s scope) candidates(c *command.Ctx) (all []candidate) {
	var fight *rules.Fight
	if !slices.Contains(s.roles, rules.RoleFollower) {
		fight = store.Fight.Get(c.Tx, 0)
	}
	for listing := range store.Listings(c.Tx, s.roles...) {
		l, visible := view.Listed(listing, c.Actor)
		if !visible {
			continue
		}
		foes := visibleFoes(c, fight.Foes(l.ID))
		n := candidate{Who: rules.Who{Being: l.ID}, name: l.Name, key: l.Key, about: names.Label(l.Role), rank: rankOther, gone: l.Marks.Has(rules.MarkGone)}
		n.group, n.fighting = l.IsGroup() && l.Role.Open(), len(foes) > 0
		if l.Role.Open() {
			n.about, n.rank = card.LeaderName(l.Leader), rankOpen
		}
		switch {
		case n.gone:
			n.rank = rankGone
		case l.Leader.ID == c.Actor.ID:
			n.rank = rankOwn
		case len(foes) > 0:
			n.rank = rankFoe
		}
		all = append(all, n)
		if l.PublicKey != "" && l.PublicKey != l.Key { // the GM may use the table's name too
			all = append(all, candidate{Who: n.Who, name: l.PublicName, key: l.PublicKey, about: l.Name, rank: rankGone, gone: n.gone})
		}
		part := func(number int, name, key string) {
			all = append(all, candidate{Who: rules.Who{Being: l.ID, Number: number}, name: name, key: key, about: l.Name, rank: max(n.rank, rankPart), gone: n.gone})
		}
		if s.members {
			l.NamedMembers(part)
		}
		if !s.foes {
			continue
		}
		for _, one := range foes {
			part(one.Number, one.Called(l.Name), one.Called(l.Key))
			all[len(all)-1].unlisted = len(foes) == 1
			if l.PublicKey != "" && l.PublicKey != l.Key {
				all = append(all, candidate{
					Who: rules.Who{Being: l.ID, Number: one.Number}, name: one.Called(l.PublicName), key: one.Called(l.PublicKey), about: l.Name, rank: rankGone,
					unlisted: len(foes) == 1,
				})
			}
		}
	}
	return all
}

func visibleFoes(c *command.Ctx, foes []*rules.Body) []*rules.Body {
	return rules.Where(foes, func(one *rules.Body) bool { return c.Actor.GM || !one.Hidden })
}

func (s scope) match(c *command.Ctx, typed string) (rules.Who, error) {
	all := s.candidates(c)
	if strings.Contains(typed, " · ") {
		if i := slices.IndexFunc(all, func(n candidate) bool { return n.label() == typed }); i >= 0 {
			return all[i].Who, nil
		}
	}
	if folded := names.Fold(typed); folded == "me" && !slices.Contains(keysOf(all), folded) {
		if pc := characterOf(c, c.Actor.ID); pc != nil && s.admits(c, pc) {
			return rules.Who{Being: pc.ID}, nil
		}
	}
	found, rivals := names.Match(typed, keysOf(all))
	if found < 0 && len(rivals) > 0 { // "Crin" means the crinwin, not each of them; and the living come before the gone
		wholes := slices.DeleteFunc(slices.Clone(all), func(n candidate) bool { return n.rank == rankGone || n.Number != 0 && !n.named() })
		if i, _ := names.Match(typed, keysOf(wholes)); i >= 0 {
			return wholes[i].Who, nil
		}
	}
	if found >= 0 {
		return all[found].Who, nil
	}
	if who, found := s.numbered(all, typed); found {
		return who, nil
	}
	if s.foes && strings.Contains(typed, ",") {
		return rules.Who{}, rules.Refuse("Name one target. For several of a group or a kind, name that, and a panel asks which.")
	}
	if len(rivals) == 0 {
		return rules.Who{}, rules.Refuse("There is no %s called “%s”. Pick from the list that appears as you type.", s.noun, card.Clip(typed, rules.MaxName))
	}
	var labels []string
	for _, n := range names.Pick(all, rivals) {
		labels = append(labels, n.name+" ("+n.about+")")
	}
	return rules.Who{}, rules.Refuse("I can't tell who “%s” is. Did you mean %s?", card.Clip(typed, rules.MaxName), names.Join(labels, "or"))
}

var numberedName = regexp.MustCompile(`^(.*?) ?(?:#|no\. ?)?(\d{1,4})$`)

// numbered reads a name as the cards print it: "Crew 2" is that member, and where foes are not told apart, "Bandit 3" is their kind.
func (s scope) numbered(all []candidate, typed string) (who rules.Who, found bool) {
	parts := numberedName.FindStringSubmatch(names.Fold(typed))
	i := slices.IndexFunc(all, func(n candidate) bool { return parts != nil && n.Number == 0 && n.key == parts[1] })
	if i < 0 {
		return who, false
	}
	if who = all[i].Who; all[i].group && s.members {
		who.Number, _ = strconv.Atoi(parts[2]) // the pattern has checked it
		return who, true
	}
	return who, all[i].fighting && !s.foes
}

// named reports whether a member or foe has a name of their own, rather than their kind's and a number.
func (n candidate) named() bool { return !strings.HasPrefix(n.name, n.about) }
