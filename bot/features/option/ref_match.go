package option

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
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
	return (len(s.roles) == 0 || slices.Contains(s.roles, view.RoleFor(b, c.Actor)) || s.prepared && c.Actor.GM && b.IsPrepared()) &&
		view.KnownTo(b, c.Actor)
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

// candidates lists the names in scope. Numbered foes are only suggested, since match reads a number apart from its name.
func (s scope) candidates(c *command.Ctx, suggesting bool) (all []candidate) {
	var fight *rules.Fight
	if !slices.Contains(s.roles, rules.RoleFollower) {
		fight = store.Fight.Get(c.Tx, 0)
	}
	roles := s.roles
	if s.prepared && c.Actor.GM {
		roles = append(slices.Clip(roles), rules.RoleNPC)
	}
	for l := range view.Listings(c.Game(), c.Actor, roles...) {
		if s.prepared && l.Role == rules.RoleNPC && !l.Marks.Has(rules.MarkPrepared) {
			continue
		}
		foes := view.Foes(fight.Foes(l.ID), c.Actor)
		n := candidate{Who: rules.Who{Being: l.ID}, name: l.Name, key: l.Key, about: names.Label(l.Role), rank: rankOther,
			gone: l.Marks.Has(rules.MarkGone)}
		n.group, n.fighting = l.IsGroup() && l.Role.IsPublic(), len(foes) > 0
		if l.Role.IsPublic() {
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
			all = append(all, candidate{Who: n.Who, name: l.PublicName, key: l.PublicKey, about: l.Name, rank: rankGone, gone: n.gone,
				fighting: n.fighting})
		}
		part := func(number int, name, key string) {
			all = append(all, candidate{Who: rules.Who{Being: l.ID, Number: number}, name: name, key: key, about: l.Name,
				rank: max(n.rank, rankPart), gone: n.gone})
		}
		if s.members {
			l.NamedMembers(part)
		}
		for _, one := range foes {
			if s.foes && (suggesting && len(foes) > 1 || one.Name != "") {
				part(one.Number, one.FullName(l.Name), names.Fold(one.FullName(l.Name)))
			}
		}
	}
	return all
}

func (s scope) match(c *command.Ctx, typed string) (rules.Who, error) {
	if strings.Contains(typed, " · ") {
		shown := s.candidates(c, true)
		if i := slices.IndexFunc(shown, func(n candidate) bool { return n.label() == typed }); i >= 0 {
			return shown[i].Who, nil
		}
	}
	all, folded := s.candidates(c, false), names.Fold(typed)
	isExact := slices.ContainsFunc(all, func(n candidate) bool { return n.key == folded })
	if !isExact { // before the slow search for near misses
		if who, ok := s.byNumber(all, folded, true); ok {
			return who, nil
		}
	}
	found, rivals := bestOf(all, typed)
	if found < 0 || !isExact {
		if who, ok := s.byNumber(all, folded, found >= 0); ok {
			return who, nil
		}
		if who, ok := s.byPlayer(c, typed); ok {
			return who, nil
		}
	}
	if mention.MatchString(typed) {
		return rules.Who{}, s.refuseMention()
	}
	if found >= 0 {
		return all[found].Who, nil
	}
	if s.foes && strings.Contains(typed, ",") {
		return rules.Who{}, rules.Refuse("Name one target. For several of a group or a kind, name that, and a panel asks which.")
	}
	if draft := form.Unsaved(c, typed); draft.ID != "" {
		unsaved := rules.Refuse("“%s” is still a draft. Open it, and tap Save.", card.Clip(typed, rules.MaxName))
		return rules.Who{}, command.WayOn{Refusal: unsaved, Button: draft}
	}
	if len(rivals) == 0 {
		return rules.Who{}, rules.Refuse("There is no %s called “%s”. Pick from the list that appears as you type.", s.noun,
			card.Clip(typed, rules.MaxName))
	}
	var labels []string
	for _, n := range names.Pick(all, rivals) {
		labels = append(labels, n.name+" ("+n.about+")")
	}
	return rules.Who{}, rules.Refuse("I can't tell who “%s” is. Did you mean %s?", card.Clip(typed, rules.MaxName), names.Join(labels, "or"))
}

// bestOf is names.Match, except that the living come before the gone, and a true name before an alias.
func bestOf(all []candidate, typed string) (found int, rivals []int) {
	keys := keysOf(all)
	found, rivals = names.Match(typed, keys)
	if found >= 0 || len(rivals) == 0 {
		return found, rivals
	}
	for i, n := range all {
		if n.rank == rankGone {
			keys[i] = ""
		}
	}
	found, _ = names.Match(typed, keys)
	return found, rivals
}

var numberedName = regexp.MustCompile(`^(.+?) ?(?:#|no\. ?)?([1-9]\d{0,3})$`)

// byNumber reads a name as the cards print it: "Crew 2" is that member, and "Bandit 3" that foe, or its kind where
// foes are not told apart. Where the text also starts another name, only a name given in full counts.
func (s scope) byNumber(all []candidate, folded string, inFull bool) (who rules.Who, found bool) {
	parts := numberedName.FindStringSubmatch(folded)
	if parts == nil {
		return who, false
	}
	many := slices.DeleteFunc(slices.Clone(all), func(n candidate) bool { return !n.fighting && (!n.group || !s.members) })
	i, _ := bestOf(many, parts[1])
	if i < 0 || inFull && many[i].key != parts[1] {
		return who, false
	}
	who = many[i].Who
	if many[i].group || s.foes {
		who.Number, _ = strconv.Atoi(parts[2]) // the pattern has checked it
	}
	return who, true
}
