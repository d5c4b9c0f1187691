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

// record is an object of JSON or YAML, with its keys sorted into fields.
type record struct {
	name string
	// kind is its own "type", which Foundry VTT gives as npc for a monster too.
	kind   string
	fields []field
	// unpicked are lists with nothing picked, and unplaced the values that are no field, each under its key.
	unpicked, unplaced []field
	members            []document.Value
	pictures           []string
	isCompanion        bool
}

type field struct {
	label Label
	texts []string
}

func recordOf(object document.Value) *record {
	rec := &record{name: object.Get("name").Text, kind: object.Get("type").Word()}
	rec.gather(object, true)
	return rec
}

func (rec *record) add(label Label, v document.Value) {
	if texts := rec.spell(label, v); texts != nil {
		rec.fields = append(rec.fields, field{label, texts})
	}
}

func (rec *record) setAside(key string, v document.Value) {
	if texts := textsIn(v); texts != nil {
		rec.unplaced = append(rec.unplaced, field{Label(key), texts})
	}
}

func (rec *record) gather(object document.Value, isTop bool) {
	for _, v := range object.Parts {
		key := document.FoldKey(v.Key)
		if object.Kind == document.List {
			key = document.FoldKey(object.Key)
			v.Key = object.Key
		}
		label := labelsByKey[key]
		switch {
		case strings.HasPrefix(v.Key, "_"), bookkeepingKeys[key], isTop && key == "name" && v.Kind == document.Scalar:
		case isTop && key == "type" && (object.Get("system").Kind == document.Object || object.Get("data").Kind == document.Object):
		case pictureKeys[key]:
			for _, target := range textsIn(v) {
				target, _, _ = strings.Cut(strings.Trim(target, "![]"), "|") // Obsidian writes a link here too
				rec.pictures = append(rec.pictures, target)
			}
		case key == "flags":
			rec.gather(v.Get("stonetop"), false)
		case key == "items":
			rec.gatherItems(v)
		case key == "companion":
			rec.isCompanion = v.Get("enabled").Text == "true"
			rec.setAside("Kinds of companion", v.Get("catalog"))
		case key == "checked":
			rec.setAside("Gear", v)
		case key == "note" && object.Key == "stonetop":
			rec.add(Tags, v)
		case key == "list" && v.Kind == document.Object:
			rec.gatherChoice(v)
		case wrapperKeys[key] && v.Kind != document.Scalar:
			rec.gather(v, false)
		case label == Members:
			rec.members = v.Parts
		case label.isOneOf("", aside, statsTitle, Name):
			rec.setAside(v.Key, v)
		default:
			rec.add(label, v)
		}
	}
}

// gatherChoice takes an entry of a follower's sheet, where older files keep the instinct, cost and weapon.
func (rec *record) gatherChoice(entry document.Value) {
	label, filled := labelsByKey[entry.Get("slug").Word()], entry
	if input := entry.Get("input"); input.Kind == document.Object {
		filled = input
	}
	if value := filled.Get("default"); label != "" && label != aside && value.Text != "" {
		rec.add(label, value)
	} else {
		rec.setAside("Choices", entry)
	}
}

// gatherItems takes the moves that some systems keep as items.
func (rec *record) gatherItems(items document.Value) {
	for _, item := range items.Parts {
		if !strings.HasSuffix(item.Get("type").Word(), "move") {
			rec.setAside("Items", document.Value{Text: cmp.Or(item.Get("name").Text, item.Text)})
			continue
		}
		rec.add(moves, item.Get("name"))
		rec.setAside(item.Get("name").Text, systemOf(item).Get("description"))
	}
}

// systemOf returns the game's own part of a Foundry VTT document, which old versions call data.
func systemOf(v document.Value) document.Value {
	if system := v.Get("system"); system.Kind == document.Object {
		return system
	}
	return v.Get("data")
}

func (rec *record) has(label Label) bool {
	return slices.ContainsFunc(rec.fields, func(f field) bool { return f.label == label })
}

// isCreature reports whether a record's type or its fields are those of a monster, a follower or an NPC.
func (rec *record) isCreature() bool {
	if rec.kind == "character" && rec.has(HP) || rec.kind == "pc" {
		return false
	}
	return roleNamedBy(rec.kind) != "" || slices.ContainsFunc(rec.fields, func(f field) bool {
		return f.label.isOneOf(HP, pronouns, instinct) || f.label == occupation && (rec.has(home) || rec.has(traits) || rec.name != "") ||
			f.label.isOneOf(category, Tags) && slices.ContainsFunc(f.texts, isFilingTag)
	})
}

var filingTag = regexp.MustCompile(`^#?(?:[\pL-]+/)*\pL+(?:/[\pL-]+)*$`)

// isFilingTag reports whether a tag only says what kind of note it is on: npc, #monster, Category/People.
func isFilingTag(tag string) bool { return filingTag.MatchString(tag) && roleNamedBy(tag) != "" }

// recordSearch finds the creatures among a file's records, however deep they are listed.
type recordSearch struct {
	blocks []Block
	// size is the bytes of text that have been read.
	size int
}

func readRecords(records []document.Value) ([]Block, error) {
	var search recordSearch
	for _, v := range records {
		if v.Get("format").Text != "" && (v.Get("beings").Kind == document.List || v.Get("campaign").Text != "") {
			return nil, ErrCampaign
		}
		if err := search.visit(v, false); err != nil {
			return nil, err
		}
	}
	return search.blocks, nil
}

func (s *recordSearch) visit(v document.Value, isItem bool) error {
	// What else a Foundry VTT document holds, such as a playbook's HP, is no creature. Only its items may be.
	isDocument := v.Get("type").Text != "" && systemOf(v).Kind == document.Object || v.Get("key").Key == "_key"
	kind := cmp.Or(systemOf(v).Get("equipmenttype").Word(), v.Get("type").Word())
	if v.Kind == document.Object && (!isDocument || roleNamedBy(kind) != "" && systemOf(v).Kind == document.Object) {
		if rec := recordOf(v); rec.isCreature() {
			return s.read(rec, v, isItem || strings.HasPrefix(v.Get("key").Text, "!items!"))
		}
	}
	if isDocument {
		v = v.Get("items")
	}
	for _, part := range v.Parts {
		if err := s.visit(part, isDocument); err != nil {
			return err
		}
	}
	return nil
}

func (s *recordSearch) read(rec *record, v document.Value, isItem bool) error {
	for _, f := range slices.Concat(rec.fields, rec.unplaced) {
		for _, text := range f.texts {
			s.size += len(text)
		}
	}
	if s.size > MaxText {
		return document.ErrTooLong
	} else if len(s.blocks) == MaxBlocks {
		return errTooMany
	}
	r := newReader()
	r.Record, rec.name = v, cmp.Or(rec.name, v.Get("title").Text, nameOfFile(v.Key))
	if rec.kind == "follower" || rec.kind == "npc" && isItem {
		r.follower()
	}
	if err := r.readRecord(rec); err != nil {
		return err
	}
	s.blocks = append(s.blocks, r.finish())
	return nil
}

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
		r.flag("", "These have no place in a stat block, so they are in the notes: %s.", clip(strings.Join(names.Unique(keys), ", "), rules.MaxNote))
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
		r.Source = plain(sourceLine.FindStringSubmatch(lines[0].text)[1])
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
