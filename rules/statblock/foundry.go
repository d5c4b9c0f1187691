package statblock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// document is an Actor or Item of Foundry VTT's stonetop system. A monster is an "npc", and a follower is an Item.
type document struct {
	Name, Type string
	// Format is a key of our own campaign file.
	Format json.RawMessage
	Items  []document
	System json.RawMessage
}

type system struct {
	TagList, Tags, HP, Armor, Damage, SpecialQuality, Instinct, Cost, Moves, Description, Notes field

	Loyalty   struct{ Value field }
	Members   []struct{ Name, Tags, Traits field }
	Companion struct{ Enabled bool }
	Inventory struct{ Checked map[string]bool }
}

// field is a value in any of the shapes that the system's versions give it: text, a number, a list, or an object
// with what was selected or with a maximum.
type field struct {
	texts, options []string
}

func (f *field) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '{':
		var parts struct{ Selected, Options, Max json.RawMessage }
		if err := json.Unmarshal(data, &parts); err != nil {
			return err
		}
		f.texts, f.options = append(textsOf(parts.Selected), textsOf(parts.Max)...), textsOf(parts.Options)
	default:
		f.texts = textsOf(data)
	}
	return nil
}

func textsOf(data json.RawMessage) (texts []string) {
	var text string
	switch {
	case json.Unmarshal(data, &texts) == nil:
		return texts
	case json.Unmarshal(data, &text) == nil:
		_ = json.Unmarshal([]byte(text), &text) // some text was encoded twice at source, and the rest stays as it is
		return []string{text}
	case len(data) == 0:
		return nil
	}
	return []string{strings.TrimSuffix(string(data), ".0")}
}

func (f field) lines() []line { return tidy(strings.Join(f.texts, "\n")) }

// String returns the field on one line, without markup.
func (f field) String() string {
	lines := tidy("= " + strings.Join(f.texts, ", ")) // so that a leading sign is not taken for a bullet
	return strings.TrimSpace(strings.TrimPrefix(joinLines(lines), "="))
}

// readFoundry reads one document, a list of them, or one on each line.
func readFoundry(data []byte) (blocks []Block, err error) {
	documents, err := decodeDocuments(data)
	if err != nil {
		return nil, err
	}
	size := 0
	for i := 0; i < len(documents); i++ {
		d := documents[i]
		if d.Format != nil {
			return nil, rules.Refuse("That is a whole campaign. The GM can bring it in with /campaign import.")
		}
		documents, d.Type = append(documents, d.Items...), strings.TrimSuffix(names.Fold(d.Type), ".")
		if d.System == nil || d.Type != "npc" && d.Type != "follower" {
			continue
		}
		if size += len(d.System); size > MaxText {
			return nil, errTooLong
		} else if len(blocks) == MaxBlocks {
			return nil, errTooMany
		}
		var s system
		if err := json.Unmarshal(d.System, &s); err != nil {
			return nil, jsonFault(d.System, err)
		}
		blocks = append(blocks, s.read(d))
	}
	if blocks == nil {
		return nil, rules.Refuse("That JSON holds no monster or follower from Foundry VTT's Stonetop system: " +
			"nothing in it has a system and a type of npc or follower.")
	}
	return blocks, nil
}

func decodeDocuments(data []byte) (documents []document, err error) {
	if countEntries(data) > maxPieces {
		return nil, errTooFine
	}
	if bytes.TrimSpace(data)[0] == '[' {
		err = json.Unmarshal(data, &documents)
		return documents, jsonFault(data, err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var d document
		if err := decoder.Decode(&d); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, jsonFault(data, err)
		}
		documents = append(documents, d)
	}
}

// countEntries counts the values in lists and at the top, as far as the JSON is sound.
func countEntries(data []byte) (count int) {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		if within, _ := tokens.StackIndex(tokens.StackDepth()); within != '{' {
			count++
		}
		if _, err := tokens.ReadToken(); err != nil {
			return count
		}
	}
}

func jsonFault(data []byte, err error) error {
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:min(int(fault.Offset), len(data))], []byte("\n"))
		return rules.Refuse("That JSON is broken on line %d: %v. Export it from Foundry again.", line, fault)
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return rules.Refuse("That JSON has a %s for “%s”, which Foundry's Stonetop system does not.", excerpt(fault.Value), strings.ToLower(fault.Field))
	}
	if err != nil {
		return rules.Refuse("That JSON is cut short or broken. Export it from Foundry again, and upload the whole file.")
	}
	return nil
}

func (s *system) read(d document) Block {
	r := newReader()
	r.Name = field{texts: []string{d.Name}}.String()
	r.readTags(cmp.Or(s.TagList.String(), s.Tags.String()))
	if hp := s.HP.String(); hp != "0" { // which stands for HP that varies
		r.readField(HP, hp)
	}
	for _, part := range []struct {
		Label
		field
	}{{ArmorLabel, s.Armor}, {Damage, s.Damage}, {qualities, s.SpecialQuality}, {instinct, s.Instinct}, {cost, s.Cost}} {
		if r.readField(part.Label, part.String()); len(part.texts) == 0 && len(part.options) > 0 {
			r.doubt(part.Label, strings.Join(part.options, "; "), "is a list with nothing picked, so it is in the notes")
		}
	}
	r.readSections(sectionsOf(s.Moves.lines(), HP, ArmorLabel, Damage, qualities, instinct, cost, loyalty))
	about := s.Description.lines()
	if len(about) > 0 && strings.HasPrefix(about[0].text, "Source:") {
		r.notes, about = append(r.notes, "\n"+about[0].text), about[1:]
	}
	for _, l := range about {
		r.description = append(r.description, "\n\n"+mendWords(l.text))
	}
	for _, l := range s.Notes.lines() {
		r.notes = append(r.notes, "\n"+l.text)
	}
	if d.Type == "follower" {
		s.readFollower(r)
	}
	return r.finish()
}

func (s *system) readFollower(r *reader) {
	r.follower().Companion = s.Companion.Enabled
	if held := s.Loyalty.Value.String(); held != "" {
		r.readLoyalty(held)
	}
	for _, member := range s.Members {
		r.Roster = append(r.Roster, member.Name.String())
		if about := strings.Trim(member.Tags.String()+", "+member.Traits.String(), ", "); about != "" {
			r.keep(cmp.Or(member.Name.String(), "A member") + ": " + about)
		}
	}
	maps.DeleteFunc(s.Inventory.Checked, func(_ string, carried bool) bool { return !carried })
	if len(s.Inventory.Checked) > 0 {
		r.keep("Gear: " + strings.Join(slices.Sorted(maps.Keys(s.Inventory.Checked)), ", "))
	}
}
