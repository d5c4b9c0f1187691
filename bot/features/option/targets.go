package option

import (
	"reflect"
	"slices"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// Party is the word for everyone who is with the party.
const Party = "party"

// IsParty reports whether typed text means the whole party.
func IsParty(typed string) bool {
	return slices.Contains([]string{Party, "the party", "everyone", rules.Everyone}, names.Fold(typed))
}

// Targets is the option that names one target as a Ref does, or else several with commas between, or the party.
type Targets struct {
	Ref[Target]
	// Several is set in place of Ref. Naming a group or a kind among them names all of it that is there.
	Several []rules.Who
}

// Resolve tries the whole text as one name first, since a name may hold a comma.
func (t *Targets) Resolve(c *command.Ctx, typed string) error {
	var named []rules.Who
	switch err := t.Ref.Resolve(c, typed); {
	case IsParty(typed) && (err != nil || !names.Same(t.Name, typed)):
		for _, l := range c.Game().Here(rules.MarkStats) {
			named = append(named, rules.Who{Being: l.ID})
		}
	case err == nil || !strings.Contains(typed, ","):
		return err
	default:
		for _, entry := range names.List(typed) {
			if err := t.Ref.Resolve(c, entry); err != nil {
				return err
			}
			named = append(named, t.Who())
		}
	}
	t.Ref = Ref[Target]{}
	for _, id := range rules.BeingsIn(named) {
		b := c.Game().Being(id)
		bodies := rules.Among(named, id, Bodies(c, b))
		if b.Role.IsPublic() {
			bodies = c.Game().BodiesThere(named, b)
		}
		t.Several = append(t.Several, rules.Each(id, rules.Present(bodies))...)
	}
	if t.Several == nil {
		return rules.Refuse("There is nobody there with HP.")
	}
	return nil
}

// Complete finishes the last name in the list.
func (t Targets) Complete(c *command.Ctx, typed string) []names.Choice {
	if !strings.Contains(typed, ",") {
		return t.Ref.Complete(c, typed)
	}
	return completeList(c, Target{}.scope(), typed)
}

func completeList(c *command.Ctx, s scope, typed string) []names.Choice {
	var words []string
	for _, n := range s.suggestions(c, typed[strings.LastIndex(typed, ",")+1:]) {
		words = append(words, n.name)
	}
	return suggestList(typed, words)
}

// TargetsOrPlayer is the option that names Targets, or else mentions a player who has no character.
type TargetsOrPlayer struct {
	Targets
	Player rules.Person
}

// Resolve falls back on the player only where no being is meant.
func (t *TargetsOrPlayer) Resolve(c *command.Ctx, typed string) (err error) {
	t.Player, err = playerInstead(c, typed, t.Targets.Resolve(c, typed))
	return err
}

// Bystander returns the player who is named, or whose character is, if they have no HP on record.
func (t TargetsOrPlayer) Bystander() (player rules.Person, is bool) {
	if t.Being != nil && t.PC != nil && t.Stats == nil {
		return rules.Person{ID: t.Leader().ID, Name: t.Name}, true
	}
	return t.Player, t.Player.ID != ""
}

// playerInstead returns the player whom some text mentions, if looking for a being by it was refused.
func playerInstead(c *command.Ctx, typed string, refusal error) (rules.Person, error) {
	user := playerMeant(c, typed)
	if refusal == nil || user == "" {
		return rules.Person{}, refusal
	}
	known, player := append(c.Game().Players(), c.Actor.Person), rules.Person{ID: user, Name: "a player"}
	if i := slices.IndexFunc(known, func(p rules.Person) bool { return p.ID == user }); i >= 0 {
		player = known[i]
	}
	return player, rules.Check(&player)
}

// Asked reads the list as those who are asked to roll.
func (a Allies) Asked(c *command.Ctx) (asked []rules.Asked, err error) {
	if a == "" || IsParty(string(a)) {
		return c.Game().Everyone(), nil
	}
	for _, entry := range names.List(strings.ReplaceAll(string(a), "> <@", ">, <@")) {
		var r Ref[Ally]
		player, err := playerInstead(c, entry, r.Resolve(c, entry))
		if err != nil {
			return nil, err
		}
		one := rules.Asked{Player: player}
		if r.Being != nil {
			one = rules.Asked{Being: r.ID, Members: r.Who().Members(), Player: r.Leader()}
		}
		if !slices.ContainsFunc(asked, func(other rules.Asked) bool { return reflect.DeepEqual(other, one) }) {
			asked = append(asked, one)
		}
	}
	return asked, nil
}

// AimMenu asks which of the foes in sight some attackers go for.
func AimMenu[D any](attackers func(*command.Ctx, *D) int, field func(*D) *[]rules.Who) form.Menu[D] {
	options := func(c *command.Ctx, d *D) []names.Choice { return AimOptions(c, attackers(c, d)) }
	return form.Question("Which foe?", options, func(d *D, keys string) { *field(d) = ParseKeys(keys) })
}

// AimOptions offers the foes in sight, or those of some kinds, to some attackers.
func AimOptions(c *command.Ctx, attackers int, kinds ...rules.ID) []names.Choice {
	return AimChoices(slices.DeleteFunc(view.Aims(c.Game(), attackers), func(aim view.Aim) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, aim.Targets[0].Being)
	}))
}

// AimChoices makes an option of each aim. ParseKeys reads an option's value.
func AimChoices(aims []view.Aim) (options []names.Choice) {
	for _, aim := range aims {
		var keys []string
		for _, who := range aim.Targets {
			keys = append(keys, Key(who))
		}
		options = append(options, names.Choice{Value: strings.Join(keys, " "), Label: aim.Label})
	}
	return options
}

// ParseKeys is ParseKey for several, with spaces between.
func ParseKeys(keys string) (all []rules.Who) {
	for key := range strings.FieldsSeq(keys) {
		who, _ := ParseKey(key)
		all = append(all, who)
	}
	return all
}
