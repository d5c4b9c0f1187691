package statblock

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/rules/statblock/document"
)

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
