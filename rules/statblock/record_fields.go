package statblock

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// readProperties adds a note's front matter. Where the note itself gives a field, that stands.
func (r *reader) readProperties(rec *record) error {
	var fields []field
	for _, f := range rec.fields {
		if f.label == Tags {
			f.texts = slices.DeleteFunc(f.texts, func(tag string) bool {
				if isFilingTag(tag) {
					fields = append(fields, field{category, []string{tag}})
				}
				return isFilingTag(tag)
			})
		}
		said, isGiven := r.given[f.label]
		switch {
		case len(f.texts) == 0, isGiven && strings.HasPrefix(names.Fold(said)+" ", names.Fold(strings.Join(f.texts, ", "))+" "):
		case isGiven && !f.label.isProse(), f.label == Tags && !rec.has(HP):
			rec.unplaced = append(rec.unplaced, f)
		default:
			fields = append(fields, f)
		}
	}
	rec.fields, r.Pictures = fields, slices.Concat(rec.pictures, r.Pictures)
	rec.pictures = nil
	return r.readRecord(rec)
}

var sourceLine = regexp.MustCompile(`^Source: ([^()]*)`)

func (r *reader) readRecord(rec *record) error {
	r.Name, r.Pictures = cmp.Or(r.Name, oneLine(rec.name)), append(r.Pictures, rec.pictures...)
	given := []Label{Name}
	for _, f := range rec.fields {
		if f.label != loyalty { // whose empty boxes may also end the cost
			given = append(given, f.label)
		}
	}
	for _, f := range rec.fields {
		if err := r.readRecordField(f, given); err != nil {
			return err
		}
	}
	for _, f := range rec.unpicked {
		r.doubt(f.label, oneLine(strings.Join(f.texts, "; ")), "is a list with nothing picked, so it is in the notes")
	}
	for _, member := range rec.members {
		name := oneLine(cmp.Or(member.Get("name").Text, member.Text))
		r.Roster = append(r.Roster, name)
		if about := slices.Concat(rec.spell(Tags, member.Get("tags")), rec.spell(traits, member.Get("traits"))); len(about) > 0 {
			r.keep(cmp.Or(name, "A member") + ": " + oneLine(strings.Join(about, ", ")))
		}
	}
	if r.Follower != nil {
		r.Follower.Companion = rec.isCompanion
	}
	var keys []string
	for _, f := range rec.unplaced {
		keys, r.notes = append(keys, string(f.label)), append(r.notes, "\n"+string(f.label)+": "+oneLine(strings.Join(f.texts, ", ")))
	}
	if keys != nil {
		listed := clip(strings.Join(names.Unique(keys), ", "), rules.MaxNote)
		r.flag("", "These have no place in a stat block, so they are in the notes: %s.", listed)
	}
	return nil
}

// readRecordField reads a field's text as a note's would be, since it may run on into moves or other labels.
func (r *reader) readRecordField(f field, given []Label) error {
	switch text := strings.Join(f.texts, ", "); {
	case f.label == Tags:
		r.readTags(oneLine(text))
		return nil
	case f.label == HP && text == "0":
		r.blankHP = true
		return nil
	case f.label == loyalty && text == "0": // which every creature has in some versions
		return nil
	case f.label.isOneOf(HP, ArmorLabel, loyalty, category, attackTags):
		r.readField(f.label, oneLine(text))
		return nil
	case len(f.texts) > 1 && !f.label.isProse(), f.label == moves && !strings.ContainsAny(text, "\n<") && !typedBullet.MatchString(text):
		for _, entry := range f.texts {
			r.readField(f.label, strings.TrimPrefix(oneLine(entry), "- "))
		}
		return nil
	}
	source, err := document.ReadLines(strings.Join(f.texts, "\n\n"))
	if err != nil {
		return err
	}
	lines := markBrackets(tidy(source))
	if len(lines) > 0 && sourceLine.MatchString(lines[0].text) {
		r.Source = names.Clip(names.Line(plain(sourceLine.FindStringSubmatch(lines[0].text)[1])), rules.MaxName)
		r.notes, lines = append(r.notes, "\n"+lines[0].text), lines[1:]
	}
	if len(lines) > 0 && f.label != moves {
		if lines[0].bullet || lines[0].heading || f.label == description && otherStart.MatchString(lines[0].text) {
			lines = slices.Insert(lines, 0, line{})
		}
		lines[0].field = f.label
	}
	r.readSections(sectionsOf(lines, sorting{given: given, fights: slices.Contains(given, HP)}))
	return nil
}

// oneLine returns a field on one line, without markup. One too large to parse is left as it is, for fit to cut.
func oneLine(text string) string {
	source, err := document.ReadLines("= " + text) // so that a leading sign is not taken for a bullet
	if err != nil {
		return names.Line(text)
	}
	return strings.TrimSpace(strings.TrimPrefix(joinLines(tidy(source)), "="))
}
