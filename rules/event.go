package rules

import (
	"cmp"
	"slices"
	"strings"
)

// Event is one line of a campaign's history.
type Event struct {
	Kind     EventKind `json:"kind"`
	Being    ID        `json:"being,omitzero"`
	Audience Audience  `json:"audience"`
	// Routine marks the ups and downs of play, such as HP and supplies, whose sum a summary shows instead.
	Routine bool `json:"routine,omitzero"`
	// Text is the line, but read it with Words. Where it names a person it holds only a mark, and People says whom
	// each mark stands for, so that a person can be forgotten.
	Text   string   `json:"text"`
	People []Person `json:"people,omitempty"`
}

const (
	// personMark is a control character, which no escaped text holds.
	personMark = "\x1f"
	// Forgotten stands for a person who has asked to be forgotten.
	Forgotten = "Someone"
)

// ReferTo turns the name at Text[start:end] into a reference to a person.
func (e *Event) ReferTo(user UserID, start, end int) {
	earlier := min(strings.Count(e.Text[:start], personMark), len(e.People))
	e.People = slices.Insert(slices.Clone(e.People), earlier, Person{ID: user, Name: e.Text[start:end]})
	e.Text = e.Text[:start] + personMark + e.Text[end:]
}

// Words returns the text with its people named.
func (e Event) Words() string {
	words := e.Text
	for _, person := range e.People {
		words = strings.Replace(words, personMark, cmp.Or(person.Name, Forgotten), 1)
	}
	return words
}

// IsNews reports whether the event belongs in a session's summary: the whole table may see it, and it lasts.
func (e Event) IsNews() bool { return e.Audience == WholeTable && e.Kind != Rolled && !e.Routine }

// EventKind decides whether an event can be undone.
type EventKind string

// The kinds. Only a change made of Changed events can be undone.
const (
	Changed  EventKind = "change"
	Rolled   EventKind = "roll"
	Revealed EventKind = "reveal"
	Managed  EventKind = "campaign"
)

// Audience is who may read an event. There is no default: the zero Audience includes nobody.
type Audience string

// The audiences.
const (
	WholeTable Audience = "table"
	GMOnly     Audience = "gm"
	AuthorOnly Audience = "author"
)

// Includes reports whether a reader may see what an author did.
func (a Audience) Includes(reader Actor, author UserID) bool {
	return a == WholeTable || a == GMOnly && reader.GM || a == AuthorOnly && reader.ID == author
}
