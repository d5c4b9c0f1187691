package store

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Month is how long drafts, and the buttons under a roll, keep working.
const Month = 30 * 24 * time.Hour

// What a campaign keeps beside its game. The drafts' bytes leave room for two of the largest upload.
const (
	MaxExpiring   = 1000
	MaxDraftBytes = 16 << 20
	MaxRollBytes  = 4 << 20
)

// What one player may have pending: damage that they rolled, and errands that they gave.
const (
	MaxPlayerTasks     = 100
	MaxPlayerTaskBytes = 512 << 10
)

// MaxPlayerMoves is how many of a campaign's moves one player may write.
const MaxPlayerMoves = 100

// The game, in the order of an export. A table that holds a single record keeps it at id 0.
var (
	Settings = declare(policy{tag: 'c', noun: "setting", keeping: exported, section: "settings"}, hooks[rules.Settings]{})

	Beings = withListing(declare(policy{tag: 'b', noun: "being", keeping: exported, section: "beings"}, hooks[rules.Being]{
		id:   func(b *rules.Being) rules.ID { return b.ID },
		tidy: func(b *rules.Being) { b.Name = names.Line(b.Name) }, // as a typed name is
		link: (*links).addBeing,
	}), (*rules.Being).Listing)

	Fight = declare(policy{tag: 'f', noun: "fight", keeping: exported, section: "fight"}, hooks[rules.Fight]{link: (*links).addFight})

	Tasks = declare(policy{
		tag: 't', noun: "pending task", keeping: exported, section: "tasks", perPlayer: usage{MaxPlayerTasks, MaxPlayerTaskBytes},
	}, hooks[rules.Task]{
		id:   func(t *rules.Task) rules.ID { return t.ID },
		head: func(t *rules.Task) []byte { return idsHead(t.Beings()...) },
		link: (*links).addTask,
	})

	Moves = withListing(declare(policy{
		tag: 'm', noun: "move", keeping: exported, section: "moves", limit: usage{Records: rules.MaxOwnMoves},
		perPlayer: usage{Records: MaxPlayerMoves},
	}, hooks[rules.OwnMove]{id: func(m *rules.OwnMove) rules.ID { return m.ID }}), (*rules.OwnMove).Listing)
	RollTables = withListing(declare(policy{
		tag: 'x', noun: "table", keeping: exported, section: "tables", limit: usage{Records: rules.MaxTables},
	}, hooks[rules.RollTable]{id: func(t *rules.RollTable) rules.ID { return t.ID }}), (*rules.RollTable).Listing)
	Sessions = declare(policy{tag: 's', noun: "session", keeping: exported, section: "sessions"}, hooks[rules.Session]{
		id: func(s *rules.Session) rules.ID { return rules.ID(s.Number) },
	})

	Ledger = declare(policy{tag: 'l', noun: "ledger line", keeping: exported, section: "ledger"}, hooks[rules.LedgerLine]{
		id:   func(l *rules.LedgerLine) rules.ID { return l.ID },
		head: func(l *rules.LedgerLine) []byte { return idsHead(l.Being) },
	})
)

// What stands behind buttons and live messages.
var (
	// Blows keeps damage that has landed, so that it can be added to, and calls that have been answered, for their cards.
	Blows = declare(policy{
		tag: 'w', noun: "blow", keeping: journalled, life: Month, limit: usage{MaxExpiring, MaxRollBytes}, makeRoom: dropFairly,
	}, hooks[rules.Task]{})

	Rolls = declare(policy{
		tag: 'r', noun: "roll", keeping: scratch, life: Month, limit: usage{MaxExpiring, MaxRollBytes}, makeRoom: dropFairly,
	}, hooks[rules.MoveRoll]{})

	// Edges keeps aid and insight for the rolls that they may help.
	Edges = declare(policy{
		tag: 'e', noun: "edge", keeping: scratch, life: Month, limit: usage{MaxExpiring, MaxRollBytes}, makeRoom: dropFairly,
	}, hooks[rules.Edge]{})

	Drafts = declare(policy{
		tag: 'd', noun: "draft", keeping: scratch, trusted: true, life: Month, limit: usage{MaxExpiring, MaxDraftBytes},
		makeRoom: dropFairly,
	}, hooks[Draft]{
		forget: func(d *Draft, user rules.UserID) bool { return d.Owner != user },
	})

	Boards = declare(policy{tag: 'v', noun: "board", keeping: scratch, trusted: true}, hooks[Board]{})
)

var servers = declare(policy{tag: 'S', noun: "campaign list", keeping: serverOwn}, hooks[rules.Server]{
	forget: func(s *rules.Server, user rules.UserID) bool {
		for _, campaign := range s.Campaigns {
			campaign.SetQuiet(user, false)
			campaign.GMs = slices.DeleteFunc(campaign.GMs, func(gm rules.Person) bool { return gm.ID == user })
		}
		return true
	},
})

// Draft is a half-finished form, or the further pages of a long card.
type Draft struct {
	Form string `json:"form"`
	// Owner is the only one who may use it. It is empty for the pages of a public card.
	Owner rules.UserID `json:"owner,omitzero"`
	// Title is the name of what is being made, by which its owner can find it again.
	Title string         `json:"title,omitzero"`
	Data  jsontext.Value `json:"data"`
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
