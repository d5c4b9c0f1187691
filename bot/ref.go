package bot

import (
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

// ref is an option that names a being. It is the one name resolver: names resolve, clash and are suggested only
// among what the caller can see. Its Being is nil when the option was left out.
type ref[K kind] struct {
	*rules.Being
	// Number is set when what was named is one member of a group, or one foe.
	Number int
}

// kind says what a ref may name.
type kind interface{ scope() scope }

type scope struct {
	noun  string
	roles []rules.Role // none means any
	// members and foes offer named members and numbered foes as well.
	members, foes bool
	// gone suggests the dead and the retired as well.
	gone bool
}

// The kinds.
type (
	follower       struct{}
	formerFollower struct{}
	monster        struct{}
	anyBeing       struct{}
	ally           struct{}
	formerAlly     struct{}
	foe            struct{}
	target         struct{}
)

func (follower) scope() scope {
	return scope{noun: "follower", roles: []rules.Role{rules.RoleFollower}, members: true}
}

func (formerFollower) scope() scope {
	s := follower{}.scope()
	s.gone = true
	return s
}

func (monster) scope() scope  { return scope{noun: "monster", roles: []rules.Role{rules.RoleMonster}} }
func (anyBeing) scope() scope { return scope{noun: "one", members: true, gone: true} }

func (target) scope() scope { return scope{noun: "one", members: true, foes: true} }

func (ally) scope() scope {
	return scope{noun: "follower or character", roles: []rules.Role{rules.RoleFollower, rules.RolePC}, members: true}
}

func (formerAlly) scope() scope {
	s := ally{}.scope()
	s.gone = true
	return s
}

func (foe) scope() scope {
	return scope{noun: "monster", roles: []rules.Role{rules.RoleMonster, rules.RoleNPC}, foes: true}
}

func (r ref[K]) who() rules.Who { return rules.Who{Being: r.ID, Number: r.Number} }

// Subject returns the being, for the Leader right.
func (r ref[K]) Subject() *rules.Being { return r.Being }

// Key returns what a button or an autocomplete carries.
func (r ref[K]) Key() string { return keyOf(r.who()) }

func keyOf(who rules.Who) string {
	return strings.TrimSuffix("~"+strconv.FormatUint(uint64(who.Being), 10)+"."+strconv.Itoa(who.Number), ".0")
}

func whoOf(key string) (who rules.Who, ok bool) {
	digits, keyed := strings.CutPrefix(key, "~")
	digits, number, _ := strings.Cut(digits, ".")
	id, err := strconv.ParseUint(digits, 10, 64)
	who.Being = rules.ID(id)
	who.Number, _ = strconv.Atoi(number)
	return who, keyed && err == nil
}

// Resolve takes a key, a name, a unique prefix, or the label that autocomplete showed.
func (r *ref[K]) Resolve(c *command.Ctx, typed string) (err error) {
	var k K
	who, keyed := whoOf(typed)
	if !keyed {
		if who, err = k.scope().match(c, typed); err != nil {
			return err
		}
	}
	b := store.Beings.Get(c.Tx, who.Being)
	if b == nil || !k.scope().admits(c, b) {
		return rules.Refuse("That %s is no longer here.", k.scope().noun)
	}
	if c.Actor.GM && !b.Role.Open() {
		c.Discreet()
	}
	r.Being, r.Number = b, who.Number
	return nil
}

// Complete suggests names, the caller's own first.
func (ref[K]) Complete(c *command.Ctx, typed string) []names.Choice {
	var k K
	var choices []names.Choice
	for _, n := range k.scope().suggestions(c, typed) {
		choices = append(choices, names.Choice{Value: keyOf(n.Who), Label: n.label()})
	}
	return choices
}

func (s scope) suggestions(c *command.Ctx, typed string) []candidate {
	all := slices.DeleteFunc(s.candidates(c), func(n candidate) bool { return n.unlisted || n.gone && !s.gone })
	slices.SortStableFunc(all, func(a, b candidate) int { return a.rank - b.rank })
	return names.Pick(all, names.Rank(typed, keysOf(all), card.MenuSize))
}

// candidate is one thing that a name could mean.
type candidate struct {
	rules.Who
	name, key string
	// about tells it from a namesake.
	about string
	rank  int
	gone  bool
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
	if s.foes {
		fight = store.Fight.Get(c.Tx, 0)
	}
	for listing := range store.Listings(c.Tx, s.roles...) {
		l, visible := view.Listed(listing, c.Actor)
		if !visible {
			continue
		}
		foes := visibleFoes(c, fight.Foes(l.ID))
		n := candidate{Who: rules.Who{Being: l.ID}, name: l.Name, key: l.Key, about: names.Label(l.Role), rank: rankOther, gone: l.Marks.Has(rules.MarkGone)}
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
	if len(rivals) == 0 {
		return rules.Who{}, rules.Refuse("There is no %s called “%s”. Pick from the list that appears as you type.", s.noun, card.Clip(typed, rules.MaxName))
	}
	var labels []string
	for _, n := range names.Pick(all, rivals) {
		labels = append(labels, n.name+" ("+n.about+")")
	}
	return rules.Who{}, rules.Refuse("I can't tell who “%s” is. Did you mean %s?", card.Clip(typed, rules.MaxName), names.Join(labels, "or"))
}

// named reports whether a member or foe has a name of their own, rather than their kind's and a number.
func (n candidate) named() bool { return !strings.HasPrefix(n.name, n.about) }

// sibling resolves another option of the command that is being typed, for an autocomplete that depends on it.
func sibling[K kind](c *command.Ctx, options ...string) (r ref[K], found bool) {
	for _, option := range options {
		if typed := c.Request.Options[option].Text; typed != "" {
			err := r.Resolve(c, typed)
			return r, err == nil
		}
	}
	return r, false
}

// suggest ranks choices for an autocomplete whose values are its labels.
func suggest(typed string, choices []names.Choice) []names.Choice {
	ranked := names.Pick(choices, names.Rank(typed, names.Keys(choices), card.MenuSize))
	for i := range ranked {
		ranked[i].Value = card.OptionLabel(ranked[i].Value)
	}
	return ranked
}

// choose is the other half of suggest: it finds the choice that typed text means.
func choose(noun, typed string, choices []names.Choice) (int, error) {
	found, rivals := names.Match(strings.TrimSuffix(typed, "…"), names.Keys(choices))
	if found >= 0 {
		return found, nil
	}
	if len(rivals) > 0 {
		choices = names.Pick(choices, rivals)
	}
	var labels []string
	for _, choice := range choices[:min(len(choices), 12)] {
		labels = append(labels, card.Clip(choice.Label, rules.MaxTag))
	}
	if labels == nil {
		return 0, rules.Refuse("There is no %s to choose.", noun)
	}
	return 0, rules.Refuse("I can't tell which %s “%s” is. Try %s.", noun, card.Clip(typed, rules.MaxTag), names.Join(labels, "or"))
}
