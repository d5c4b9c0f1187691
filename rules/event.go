package rules

import "encoding/json"

// Event is one line of a campaign's history.
type Event struct {
	Kind     EventKind `json:"kind"`
	Being    ID        `json:"being,omitzero"`
	Audience Audience  `json:"audience"`
	// Routine marks the ups and downs of play, such as HP and supplies, whose sum a summary shows instead.
	Routine bool `json:"routine,omitzero"`
	// Text is the line as it is shown. It never names a person, so that a person can be forgotten.
	Text string `json:"text"`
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

// UnmarshalJSON reads format 1, which left the audience out of an event for the whole table.
func (e *Event) UnmarshalJSON(data []byte) error {
	type stored Event
	e.Audience = WholeTable
	return json.Unmarshal(data, (*stored)(e))
}
