package statblock

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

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
