package statblock

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/statblock/document"
)

// labelsByKey holds every spelling of a label as a key, and the keys that only programs use.
var labelsByKey = func() map[string]Label {
	byKey := map[string]Label{}
	for _, alike := range spellings {
		for _, s := range alike {
			byKey[document.FoldKey(s.text)] = s.label
		}
	}
	for label, keys := range map[Label]string{
		Tags: "taglist tagsstring organization size", HP: "hpmax", ArmorLabel: "ac", Damage: "damagedie", weapon: "attackname",
		attackTags: "rangetags piercing", description: "biography bio desc", Members: "members", category: "kind equipmenttype",
	} {
		for key := range strings.FieldsSeq(keys) {
			byKey[key] = label
		}
	}
	return byKey
}()

var (
	// wrapperKeys hold other keys, in one version or another of a Foundry VTT system.
	wrapperKeys = setOf("system data attributes details stats statblock combat vitals stonetop choices list inventory")
	// bookkeepingKeys say nothing about a creature.
	bookkeepingKeys = setOf("id key uuid slug arcanaslug reference folder sort ownership permission prototypetoken token effects " +
		"generated schema version layout cssclass cssclasses obsidianuimode publish draft permalink date created modified updated title " +
		"min multi allowcustom inline pickcount")
	pictureKeys = setOf("img image portrait picture cover")
)

// The keys of an object that is one field, such as {label: "axe", die: "d8", tags: "close"}, by their place in its text.
var (
	nameKeys    = []string{"label", "name"}
	valueKeys   = strings.Fields("max selected value current base die dice damage formula rollformula text description")
	bracketKeys = []string{"note", "source", "tags", "range", "piercing"}
)

// encodedTwice matches text that is itself JSON, as some systems keep their tags.
var encodedTwice = regexp.MustCompile(`^(?:"|\[[{"\]])`)

// isBlank reports whether a value holds nothing but what a program writes by default.
func isBlank(v document.Value) bool {
	if bookkeepingKeys[document.FoldKey(v.Key)] || strings.HasPrefix(v.Key, "_") {
		return true
	}
	isFilled := func(part document.Value) bool { return !isBlank(part) }
	return slices.Contains([]string{"", "0", "false"}, strings.TrimSpace(v.Text)) && !slices.ContainsFunc(v.Parts, isFilled)
}

// textsIn lists all that a value says.
func textsIn(v document.Value) (texts []string) {
	switch {
	case isBlank(v):
	case v.Text == "true":
		texts = append(texts, v.Key)
	case v.Kind == document.Scalar:
		texts = append(texts, v.Text)
	}
	for _, part := range v.Parts {
		if !bookkeepingKeys[document.FoldKey(part.Key)] && part.Key != "type" {
			texts = append(texts, textsIn(part)...)
		}
	}
	return texts
}

// spell writes a field's value as the texts that a stat block would have, and sets aside any part that is left over.
func (rec *record) spell(label Label, v document.Value) (texts []string) {
	switch v.Kind {
	case document.Object:
		return rec.spellObject(label, v)
	case document.List:
		for _, entry := range v.Parts {
			texts = append(texts, rec.spell(label, entry)...)
		}
		return texts
	default:
	}
	text := strings.TrimSpace(v.Text)
	if encodedTwice.MatchString(text) {
		if inner, err := document.ReadJSON([]byte(text)); err == nil && len(inner) == 1 {
			inner[0].Key = v.Key
			return rec.spell(label, inner[0])
		}
	}
	if document.FoldKey(v.Key) == "piercing" && text != "" && strings.Trim(text, digits) == "" {
		text = strings.TrimPrefix(text+" piercing", "0 piercing")
	}
	if text == "" {
		return nil
	}
	return []string{text}
}

func (rec *record) spellObject(label Label, v document.Value) []string {
	take := func(keys []string) (found [][]string) {
		for _, key := range keys {
			if texts := rec.spell(label, v.Get(key)); texts != nil && (key != "max" || label == HP && texts[0] != "0") {
				found = append(found, texts)
			}
		}
		return found
	}
	values, brackets := take(valueKeys), slices.Concat(take(bracketKeys)...)
	name := strings.Join(slices.Concat(take(nameKeys)...), " ")
	if labelsByKey[document.FoldKey(name)] == label { // the caption of the field on a sheet
		name = ""
	}
	for _, part := range v.Parts {
		key := document.FoldKey(part.Key)
		isSpent := slices.Contains(nameKeys, key) || slices.Contains(valueKeys, key) || slices.Contains(bracketKeys, key) || key == "type"
		if key == "options" && values == nil && !isBlank(part) {
			rec.unpicked = append(rec.unpicked, field{label, textsIn(part)})
		} else if !isSpent && key != "options" {
			rec.setAside(cmp.Or(v.Key, string(label))+" "+part.Key, part)
		}
	}
	var value []string
	if values != nil {
		value = values[0]
	} else if label == HP && v.Get("max").Text == "0" {
		value = []string{"0"}
	}
	if name == "" && brackets == nil {
		return value
	}
	between := " "
	if label.isOneOf(moves, qualities, traits) && name != "" && value != nil {
		between = ": "
	}
	text := name + between + strings.Join(value, ", ")
	if brackets != nil {
		text += " (" + strings.Join(brackets, ", ") + ")"
	}
	return []string{strings.TrimSpace(text)}
}
