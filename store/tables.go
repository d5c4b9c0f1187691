package store

import (
	"encoding/json"
	"time"

	"stonetop-bot/rules"
)

// Month is how long drafts, and the buttons under a roll, keep working.
const Month = 30 * 24 * time.Hour

// The tags are part of the format.
const (
	serverTag tag = 'S'
	seenTag   tag = 'I'
)

// The tables. One that holds a single record keeps it at id 0.
var (
	Beings   = Table[rules.Being]{tag: 'b', head: listingHead}
	Settings = Table[rules.Settings]{tag: 'c'}
	Fight    = Table[rules.Fight]{tag: 'f'}
	Ledger   = Table[rules.LedgerLine]{tag: 'l', head: func(l *rules.LedgerLine) []byte { return aboutHead(l.Being) }}
	// Sessions is keyed by session number.
	Sessions = Table[rules.Session]{tag: 's'}
	Tasks    = Table[rules.Task]{tag: 't', head: func(t *rules.Task) []byte { return aboutHead(t.Beings()...) }}

	// Blows keeps damage that was applied to foes, so that the GM can correct it.
	Blows = Table[rules.Task]{tag: 'w', life: Month}
	Rolls = Table[rules.MoveRoll]{tag: 'r', life: Month}
	// Edges keeps aid and insight for the rolls that they may help.
	Edges  = Table[rules.Edge]{tag: 'e', life: Month}
	Drafts = Table[Draft]{tag: 'd', life: Month, trusted: true}
	Boards = Table[Board]{tag: 'v', trusted: true}

	// Journal is the campaign's history. Only the store writes it.
	Journal = Table[Entry]{tag: 'j', head: entryHead, trusted: true}

	imageTable   = Table[[]image]{tag: 'i', trusted: true}
	counterTable = Table[counters]{tag: 'a', trusted: true}
	servers      = Table[rules.Server]{tag: serverTag}
)

var keepingOf = map[tag]keeping{
	Beings.tag: exported, Settings.tag: exported, Fight.tag: exported, Ledger.tag: exported, Sessions.tag: exported,
	Tasks.tag: exported, Blows.tag: journalled,
}

// Draft is a half-finished form, or the further pages of a long card.
type Draft struct {
	Form string `json:"form"`
	// Owner is the only one who may use it. It is empty for the pages of a public card.
	Owner rules.UserID    `json:"owner,omitzero"`
	Data  json.RawMessage `json:"data"`
}

// BoardKind says what a Board shows.
type BoardKind string

// Board is a message that the bot keeps current.
type Board struct {
	ID   rules.ID  `json:"id"`
	Kind BoardKind `json:"kind"`
	// Subject is the record shown, if the kind has one.
	Subject rules.ID        `json:"subject,omitzero"`
	Channel rules.ChannelID `json:"channel"`
	// Message is empty until the board has been posted.
	Message rules.MessageID `json:"message,omitzero"`
	Pin     bool            `json:"pin,omitzero"`
	// Closed boards are drawn once more, unpinned and forgotten.
	Closed bool `json:"closed,omitzero"`
}

// SettingsOf returns the campaign's settings, which are all zero until some are set.
func SettingsOf(tx *Tx) rules.Settings {
	if settings := Settings.Get(tx, 0); settings != nil {
		return *settings
	}
	return rules.Settings{}
}
