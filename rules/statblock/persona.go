package statblock

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// roleWords are what people file a note under.
var roleWords = map[rules.Role]*regexp.Regexp{
	rules.RoleNPC:      regexp.MustCompile(`(?i)\b(?:npcs?|person|people|residents?|villagers?)\b`),
	rules.RoleFollower: regexp.MustCompile(`(?i)\b(?:followers?|hirelings?)\b`),
	rules.RoleMonster:  regexp.MustCompile(`(?i)\b(?:monsters?|creatures?|bestiary)\b`),
}

// roleNamedBy returns the role that a type or a filing tag names, if any.
func roleNamedBy(text string) rules.Role {
	for _, role := range []rules.Role{rules.RoleFollower, rules.RoleMonster, rules.RoleNPC} {
		if roleWords[role].MatchString(text) {
			return role
		}
	}
	return ""
}

// NamesRole reports whether text is just a word for a role, such as "Monsters".
func NamesRole(text string) bool {
	return roleNamedBy(text) != "" && len(strings.FieldsFunc(text, isWordBreak)) == 1
}

func isWordBreak(r rune) bool { return !unicode.IsLetter(r) }

func (r *reader) readCategory(text string) {
	role := roleNamedBy(text)
	switch {
	case role == rules.RoleFollower:
		r.follower()
	case role != "":
		r.filedAs = role
	}
	if role == "" || wordCount(text) > 1 {
		r.keep(string(category) + ": " + text)
	}
}

func (r *reader) readPersonal(label Label, text string) {
	switch label {
	case pronouns:
		r.Persona.Pronouns = text
	case occupation:
		r.Persona.Occupation = text
	case home:
		r.Private.Home = text
	default:
		r.Persona.Traits = append(r.Persona.Traits, names.List(text)...)
	}
}

// settleRole makes an NPC of whoever has no stats, or is described as a person and not tagged as a monster.
func (r *reader) settleRole() {
	hasStats := r.Stats.MaxHP > 0 || r.Stats.Armor > 0 || len(r.Stats.Attacks) > 0 || r.Qualities != nil || r.saysHPVaries
	isPerson := r.Persona.Pronouns != "" || r.Persona.Occupation != "" || r.filedAs == rules.RoleNPC
	isMonster := r.filedAs == rules.RoleMonster || slices.ContainsFunc(r.Tags, organized.MatchString)
	switch {
	case r.Follower != nil:
	case !isMonster && (isPerson || !hasStats):
		r.Role, r.notes, r.description = rules.RoleNPC, slices.Concat(r.description, []string{"\n"}, r.notes), nil
		r.Settle(notes) // a note on a person is mostly such text
	default:
		// Anyone who meets a being can tell its persona, and a monster's traits are not for that.
		r.Qualities, r.Persona.Traits = append(r.Qualities, r.Persona.Traits...), nil
		if r.Persona.Occupation != "" {
			r.keep(string(occupation) + ": " + r.Persona.Occupation)
		}
		r.Persona.Occupation = ""
	}
	if r.Role != rules.RoleNPC && r.Stats.MaxHP == 0 && r.blankHP {
		r.flag(HP, "Its HP is given as 0, which stands for HP that varies.")
	}
	r.HPVaries = r.Stats.MaxHP == 0 && (r.saysHPVaries || r.blankHP && r.Role != rules.RoleNPC)
}

func (r *reader) fitPersona() {
	p := &r.Persona
	p.Pronouns, p.Occupation = r.fit(pronouns, p.Pronouns, rules.MaxTag), r.fit(occupation, p.Occupation, rules.MaxName)
	p.Traits = r.fitList(traits, p.Traits, rules.MaxMoves, rules.MaxNote)
	r.Private.Home = r.fit(home, r.Private.Home, rules.MaxName)
}

// dropStats is for an NPC with no HP, who can have no other stat either.
func (b *Block) dropStats() {
	var kept []string
	if b.Stats.Armor > 0 {
		kept = append(kept, "Armor "+b.Stats.ArmorText())
	}
	if len(b.Stats.Attacks) > 0 {
		kept = append(kept, "Damage "+strings.Join(rules.Strings(b.Stats.Attacks), "; "))
	}
	if kept != nil {
		b.flag(HP, "With no HP, an NPC has no stats, so they are in the notes.")
		b.Private.Notes = b.lastResort(strings.TrimSpace(b.Private.Notes + "\n" + strings.Join(kept, "\n")))
	}
	b.Stats, b.Build = nil, rules.Build{}
}
