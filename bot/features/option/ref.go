// Package option has the options and menus that name a being, its members or its leader.
package option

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

// Ref is an option that names a being. It is the one name resolver: names resolve, clash and are suggested only
// among what the caller can see. Its Being is nil when the option was left out.
type Ref[K Kind] struct {
	*rules.Being
	// Number is set when what was named is one member of a group, or one foe.
	Number int
}

// Kind says what a ref may name.
type Kind interface{ scope() scope }

type scope struct {
	noun  string
	roles []rules.Role // none means any
	// members and foes offer named members and numbered foes as well.
	members, foes bool
	// gone suggests the dead and the retired as well.
	gone bool
	// prepared offers the GM the followers whom they have yet to introduce as well.
	prepared bool
}

// The kinds.
type (
	// Follower is a follower in play, or a member of one.
	Follower struct{}
	// FormerFollower may also have died or retired.
	FormerFollower struct{}
	// AnyFollower may also, for the GM, be one whom they have yet to introduce.
	AnyFollower struct{}
	// Character is a player's character.
	Character struct{}
	// Ally is a follower, a member or a character.
	Ally struct{}
	// FormerAlly may also have died or retired.
	FormerAlly struct{}
	// Monster is an entry of the bestiary.
	Monster struct{}
	// NPC is an NPC, living or not.
	NPC struct{}
	// Foe is a monster or an NPC, or one of them in the fight.
	Foe struct{}
	// Attacker is a Foe, or a hazard.
	Attacker struct{}
	// Speaker is anyone with a voice.
	Speaker struct{}
	// Target is any one body.
	Target struct{}
	// Convertible is any being, member or foe.
	Convertible struct{}
	// Anyone is any being or member.
	Anyone struct{}
)

func (Follower) scope() scope {
	return scope{noun: "follower", roles: []rules.Role{rules.RoleFollower}, members: true}
}

func (FormerFollower) scope() scope {
	s := Follower{}.scope()
	s.gone = true
	return s
}

func (Monster) scope() scope { return scope{noun: "monster", roles: []rules.Role{rules.RoleMonster}} }
func (Anyone) scope() scope  { return scope{noun: "one", members: true, gone: true} }

func (Target) scope() scope { return scope{noun: "one", members: true, foes: true} }

func (Ally) scope() scope {
	return scope{noun: "follower or character", roles: []rules.Role{rules.RoleFollower, rules.RolePC}, members: true}
}

func (FormerAlly) scope() scope {
	s := Ally{}.scope()
	s.gone = true
	return s
}

func (Foe) scope() scope {
	return scope{noun: "monster", roles: []rules.Role{rules.RoleMonster, rules.RoleNPC}, foes: true}
}

// Who points at what was named.
func (r Ref[K]) Who() rules.Who { return rules.Who{Being: r.ID, Number: r.Number} }

// Subject returns the being, for the Leader right.
func (r Ref[K]) Subject() *rules.Being { return r.Being }

// Key returns what a button or an autocomplete carries.
func (r Ref[K]) Key() string { return Key(r.Who()) }

// Key writes a reference as a button or an autocomplete carries it.
func Key(who rules.Who) string {
	return strings.TrimSuffix("~"+strconv.FormatUint(uint64(who.Being), 10)+"."+strconv.Itoa(who.Number), ".0")
}

// ParseKey reads what Key wrote.
func ParseKey(key string) (who rules.Who, ok bool) {
	digits, keyed := strings.CutPrefix(key, "~")
	digits, number, _ := strings.Cut(digits, ".")
	id, err := strconv.ParseUint(digits, 10, 64)
	who.Being = rules.ID(id)
	who.Number, _ = strconv.Atoi(number)
	return who, keyed && err == nil
}

// Resolve takes a key, a name, a unique prefix, or the label that autocomplete showed.
func (r *Ref[K]) Resolve(c *command.Ctx, typed string) (err error) {
	var k K
	who, keyed := ParseKey(typed)
	if !keyed {
		if who, err = k.scope().match(c, typed); err != nil {
			return err
		}
	}
	b := store.Beings.Get(c.Tx, who.Being)
	if b == nil || !k.scope().admits(c, b) {
		return rules.Refuse("That %s is no longer here.", k.scope().noun)
	}
	if who.Number != 0 && len(rules.Numbered(k.scope().bodies(c, b), who.Number)) == 0 {
		return rules.Refuse("There is no number %d among them. Their card, or /fight show, says who there is.", who.Number)
	}
	if view.NamingTells(b, c.Actor) {
		c.HideOptions()
	}
	r.Being, r.Number = b, who.Number
	return nil
}

// bodies returns those that a number can mean. Where foes are not told apart it is a member's, fight or no fight.
func (s scope) bodies(c *command.Ctx, b *rules.Being) []*rules.Body {
	if s.foes {
		return Bodies(c, b)
	}
	return view.Bodies(rules.Unit{Being: b}, c.Actor)
}

// Complete suggests names, the caller's own first.
func (Ref[K]) Complete(c *command.Ctx, typed string) []names.Choice {
	var k K
	var choices []names.Choice
	for _, n := range k.scope().suggestions(c, typed) {
		choices = append(choices, names.Choice{Value: Key(n.Who), Label: n.label()})
	}
	return choices
}

func (s scope) suggestions(c *command.Ctx, typed string) []candidate {
	var byRank [rankGone + 1][]int
	all := s.candidates(c, true)
	if who, found := s.byPlayer(c, typed); found && strings.Contains(typed, "@") { // "me" may be the start of a name
		return slices.DeleteFunc(all, func(n candidate) bool { return n.Who != who })
	}
	for i := range all {
		if n := &all[i]; !n.gone || s.gone {
			byRank[n.rank] = append(byRank[n.rank], i)
		}
	}
	order := slices.Concat(byRank[:]...)
	return names.Pick(all, names.Pick(order, names.Rank(typed, names.Pick(keysOf(all), order), card.MenuSize)))
}

// Sibling resolves another option of the command that is being typed, for an autocomplete that depends on it.
func Sibling[K Kind](c *command.Ctx, options ...string) (r Ref[K], found bool) {
	for _, option := range options {
		if typed := c.Request.Options[option].Text; typed != "" {
			err := r.Resolve(c, typed)
			return r, err == nil
		}
	}
	return r, false
}

// Suggest ranks choices for an autocomplete whose values are its labels.
func Suggest(typed string, choices []names.Choice) []names.Choice {
	ranked := names.Pick(choices, names.Rank(typed, names.Keys(choices), card.MenuSize))
	for i := range ranked {
		ranked[i].Value = card.OptionLabel(ranked[i].Value)
	}
	return ranked
}

// Choose is the other half of suggest: it finds the choice that typed text means.
func Choose(noun, typed string, choices []names.Choice) (int, error) {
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

func (Character) scope() scope {
	return scope{noun: "character", roles: []rules.Role{rules.RolePC}, gone: true}
}

func (NPC) scope() scope { return scope{noun: "NPC", roles: []rules.Role{rules.RoleNPC}, gone: true} }

func (Speaker) scope() scope {
	return scope{noun: "one", roles: []rules.Role{rules.RoleNPC, rules.RoleFollower, rules.RoleMonster, rules.RolePC}, members: true}
}

func (AnyFollower) scope() scope {
	s := FormerFollower{}.scope()
	s.prepared = true
	return s
}

func (Convertible) scope() scope { return scope{noun: "one", members: true, foes: true, gone: true} }

func (Attacker) scope() scope {
	s := Foe{}.scope()
	s.roles = append(s.roles, rules.RoleThreat)
	return s
}
