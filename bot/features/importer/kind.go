package importer

import (
	"fmt"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// kind is a sort of thing that an import counts, and that can be left out as a whole. Its value is its noun.
type kind string

const (
	monsters  kind = "monster"
	npcs      kind = "NPC"
	followers kind = "follower"
	moves     kind = "move"
	tables    kind = "table"
	pictures  kind = "picture"
	// replacements are the pictures of those who already have another.
	replacements kind = "replacement picture"
	// notes are counted only when they are left out.
	notes kind = "note"
)

var kinds = []kind{monsters, npcs, followers, moves, tables, pictures, replacements}

func kindOf(b *rules.Being) kind {
	if b.IsPrepared() {
		return followers
	}
	return kind(names.Label(b.Role))
}

func (k kind) count(n int) string { return names.Count(n, string(k)) }

// tally holds the names of some things, by their kind.
type tally map[kind][]string

func (t tally) add(k kind, name string) { t[k] = append(t[k], name) }

// String returns "2 monsters and 1 table".
func (t tally) String() string {
	var counts []string
	for _, k := range kinds {
		if len(t[k]) > 0 {
			counts = append(counts, k.count(len(t[k])))
		}
	}
	return names.Join(counts, "and")
}

// whereToFind says how to get at each kind once it is saved.
var whereToFind = map[kind]card.Text{
	monsters: "`/monster show` lists them.", npcs: "`/npc show` lists them.", followers: "`/follower show` finds each by name.",
	moves: "`/move` finds each by name.", tables: "`/tables` lists them.",
}

// savedCard sums up what an import has saved.
func savedCard(saved tally) card.Card {
	summary := card.Card{Title: "Imported " + saved.String(), Color: card.Moss}
	for _, k := range kinds {
		lead := card.If(len(saved) > 1, card.F("**%ss** ", names.Capital(string(k))))
		if len(saved[k]) > 0 {
			summary.Write(lead+fewOf(saved[k]), card.Small(whereToFind[k]))
		}
	}
	return summary
}

// fewOf names the first of many, and counts the rest.
func fewOf(all []string) card.Text { return card.Plain(firstFew(all)) }

func firstFew(all []string) string {
	const few = 5
	listed := strings.Join(all[:min(len(all), few)], "; ")
	if len(all) > few {
		listed += fmt.Sprintf("; and %d more", len(all)-few)
	}
	return listed
}
