package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// Refit brings stats, tags and current HP into line with a being's answers, after an edit.
func (b *Being) Refit(oldMaxHP int) (working Working) {
	if b.Stats != nil || b.Role.NeedsStats() {
		working = b.Rebuild()
		b.SyncTags()
		FitHP(b.Bodies(), oldMaxHP, b.MaxHP())
	}
	return working
}

// PrintHP overrides max HP. Zero goes back to the tables.
func (b *Being) PrintHP(hp int) {
	b.Build.Printed.HP = hp != 0
	if hp != 0 {
		FitHP(b.Bodies(), b.MaxHP(), hp)
		b.Stats = cmp.Or(b.Stats, &Stats{})
		b.Stats.MaxHP = hp
	}
}

// RemoveStats leaves an NPC with no numbers.
func (b *Being) RemoveStats() { b.Stats, b.Build, b.Body = nil, Build{}, Body{} }

// Clone copies a record that survives JSON, so that the copy shares nothing with it.
func Clone[T any](record T) (copied T, err error) {
	data, err := json.Marshal(record)
	if err != nil {
		return copied, fmt.Errorf("copy a %T: %w", record, err)
	}
	err = json.Unmarshal(data, &copied)
	return copied, err
}

// TakeStatBlock gives a being a newly read stat block. What play has made of it stays, and so does prose that the block lacks.
func (b *Being) TakeStatBlock(read *Being) {
	oldMaxHP := b.MaxHP()
	b.Stats, b.Build = read.Stats, read.Build
	b.Tags, b.Qualities, b.Moves = read.Tags, read.Qualities, read.Moves
	if b.Withheld.Instinct == "" {
		b.Instinct = read.Instinct
	} else {
		b.Withheld.Instinct = cmp.Or(read.Instinct, b.Withheld.Instinct)
	}
	b.Withhold(b.Withheld.Instinct != "", b.Withheld.Tags)
	if b.Knows(FactLooks) && read.Known.Unvetted && read.Description != b.Description { // it would be public at once
		b.AddNote(read.Description)
	} else if read.Description != "" && read.Description != b.Description {
		b.Description, b.Known.Unvetted = read.Description, read.Known.Unvetted
	}
	b.Lore.Overlay(read.Lore)
	if strings.Contains(read.Private.Notes, b.Private.Notes) {
		b.Private.Notes = read.Private.Notes
	} else {
		b.AddNote(read.Private.Notes)
	}
	if f, newer := b.Bond(), read.Bond(); f != nil && newer != nil {
		f.Cost = cmp.Or(newer.Cost, f.Cost)
	}
	if b.IsGroup() {
		b.SyncTags()
	} else if read.IsGroup() {
		b.Body, b.Members = read.Body, read.Members
	}
	FitHP(b.Bodies(), oldMaxHP, b.MaxHP())
}

// Overlay takes each part that newer lore has.
func (l *Lore) Overlay(newer Lore) {
	l.Interesting = cmp.Or(newer.Interesting, l.Interesting)
	l.Useful = cmp.Or(newer.Useful, l.Useful)
	l.PlayerMoves = cmp.Or(newer.PlayerMoves, l.PlayerMoves)
	if newer.Tactics != nil {
		l.Tactics = newer.Tactics
	}
}
