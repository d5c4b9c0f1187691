package statblock

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

var (
	remark       = regexp.MustCompile(` ?[(\[]([^()\[\]]*)[)\]]`)
	piercingTag  = regexp.MustCompile(`(?i)^(?:` + piercingWords + `)(?: |$)`)
	ignoringTag  = regexp.MustCompile(`(?i)^(?:` + ignoresArmorWords + `)$`)
	rangeTag     = regexp.MustCompile(`(?i)^(?:` + rangeWords + `)$`)
	attackTag    = regexp.MustCompile(`(?i)^(?:` + attackTagWords + `)$`)
	piercingSize = regexp.MustCompile(`\+?[\dxX]`)
	followerTag  = regexp.MustCompile(`(?i)^followers?$`)
	// namedTag has a name in it, as Fae-wise does.
	namedTag = regexp.MustCompile(`-\p{Ll}`)
	// vagueTag speaks of piercing without a number that the rules can use.
	vagueTag = regexp.MustCompile(`(?i)pierc`)
)

// spellAttackTag writes piercing and ignoring armor in the words that the rules look for.
func spellAttackTag(tag string) string {
	if typed := piercingTag.FindString(tag); typed != "" {
		return strings.TrimSpace(strings.ToLower(piercingSize.FindString(typed)) + " piercing " + tag[len(typed):])
	}
	if ignoringTag.MatchString(tag) {
		return "ignores armor"
	}
	return tag
}

func penetrates(tags ...string) bool { return rules.PenetrationOf(tags, 1) != rules.Penetration{} }

// readTags reads a line of tags, whose capitals are only the line's.
func (r *reader) readTags(text string) {
	if inside := remark.FindStringSubmatch(text); inside != nil && inside[0] == text {
		text = inside[1]
	}
	if tags := names.List(text); !slices.ContainsFunc(tags, startsLower) {
		for i, tag := range tags {
			if !namedTag.MatchString(tag) {
				tags[i] = strings.ToLower(tag)
			}
		}
		text = strings.Join(tags, ", ")
	}
	r.readField(Tags, withFirst(unicode.ToLower, text))
}

// addTags adds a list of tags. A remark in brackets would stop one from counting, so it goes to the notes.
func (r *reader) addTags(text string) {
	for _, tag := range names.List(r.choices(Tags, text)) {
		bare := strings.TrimSpace(remark.ReplaceAllString(tag, ""))
		if bare != tag && !groupOfSize.MatchString(tag) && piercingTag.FindString(tag) != tag {
			r.keep(tag)
			tag = bare
		}
		switch {
		case followerTag.MatchString(tag):
			r.readFollows(r.Name, r.count, strings.ToLower(tag))
		case knownTag.MatchString(tag):
			r.Tags = append(r.Tags, strings.ToLower(tag))
		case tag != "":
			r.Tags = append(r.Tags, tag)
		}
	}
}

// settleAttacks joins up the parts of an attack that were given apart.
func (r *reader) settleAttacks() {
	r.armWeapons()
	attacks := r.Stats.Attacks
	if len(attacks) == 0 {
		r.keep(strings.Join(r.attackTags, ", "))
		return
	}
	for _, list := range []*[]string{&r.Tags, &r.Qualities} {
		*list = slices.DeleteFunc(*list, func(tag string) bool {
			belongs := penetrates(spellAttackTag(tag)) || list == &r.Tags && attackTag.MatchString(tag)
			if belongs {
				r.attackTags = append(r.attackTags, tag)
			}
			return belongs
		})
	}
	if len(attacks) > 1 && r.attackTags != nil {
		apart := excerpt(strings.Join(r.attackTags, ", "))
		r.flag(Damage, "“%s” stood apart from the attacks, so it was given to all that it could fit.", apart)
	}
	for i := range attacks[:min(len(attacks), rules.MaxAttacks)] {
		attacks[i].Tags = r.tagsFor(attacks[i])
		if attacks[i].Dice.IsZero() {
			r.flag(Damage, "The attack “%s” has no die, so it can't be rolled.", excerpt(attacks[i].Name))
		}
	}
}

// tagsFor returns an attack's tags, with those given apart that do not contradict them. A remark becomes a tag of its own.
func (r *reader) tagsFor(a rules.Attack) (tags []string) {
	for _, tag := range a.Tags {
		if m := remark.FindStringSubmatch(tag); m != nil && attackTag.MatchString(strings.TrimSuffix(tag, m[0])) {
			tags = append(tags, spellAttackTag(strings.TrimSuffix(tag, m[0])), m[1])
		} else {
			tags = append(tags, tag)
		}
	}
	hasRange, pierces := slices.ContainsFunc(tags, rangeTag.MatchString), slices.ContainsFunc(tags, piercingTag.MatchString)
	for _, tag := range r.attackTags {
		contradicts := hasRange && rangeTag.MatchString(tag) || pierces && piercingTag.MatchString(tag)
		if !contradicts || len(r.Stats.Attacks) == 1 {
			tags = append(tags, spellAttackTag(strings.ToLower(tag)))
		}
	}
	if i := slices.IndexFunc(tags, vagueTag.MatchString); i >= 0 && !penetrates(tags...) {
		r.flag(Damage, "“%s” does not read like 2 piercing, so it pierces no armor.", excerpt(tags[i]))
	}
	return names.Unique(tags)
}

// armWeapons gives a die that has no name to the weapons that were listed apart from it.
func (r *reader) armWeapons() {
	attacks := r.Stats.Attacks
	unnamed := slices.IndexFunc(attacks, func(a rules.Attack) bool { return a.Name == "" })
	used := false
	for i := range r.weapons {
		if w := &r.weapons[i]; unnamed >= 0 && (w.Dice.IsZero() || w.Dice.Equal(attacks[unnamed].Dice)) {
			die := attacks[unnamed]
			w.Dice, w.Tags, used = die.Dice, slices.Concat(w.Tags, die.Tags[:min(len(die.Tags), rules.MaxTags)]), true
			if w.Mode == "" {
				w.Mode = die.Mode
			}
		}
	}
	if used {
		r.Stats.Attacks = slices.Replace(attacks, unnamed, unnamed+1, r.weapons...)
	} else {
		r.Stats.Attacks = slices.Concat(attacks, r.weapons)
	}
}
