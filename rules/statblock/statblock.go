// Package statblock reads and writes stat blocks and notes on NPCs, and the notation of Armor and Damage lines.
//
// Package document finds a file's structure. A note's lines then pass through these stages:
//
//	tidy.go, rows.go    make plain lines, and lines of a table's rows
//	page.go             lifts out what belongs to the page
//	unlabeled.go        puts in the labels that Dungeon World's layout and sentences leave out
//	blocks.go           finds each block, and heading.go its name and tags
//	sections.go         sorts a block's lines under the labels that labels.go finds
//	reader.go           gives each to fields.go, and fit.go holds the result to a record's limits
//
// A record of JSON or YAML comes labeled by its keys (record.go, keys.go), and joins at sections.go (record_fields.go).
package statblock

import (
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/document"
)

// Limits of one file.
const (
	MaxBlocks = 1000
	MaxText   = document.MaxText
)

const (
	// ErrCampaign refuses the export of a whole campaign.
	ErrCampaign = rules.Refusal("That is a whole campaign, and not a stat block.")

	errTooMany = rules.Refusal("An import can hold at most 1,000 stat blocks. Split the file.")
	errNoBlock = rules.Refusal("I found no stat block in that. " +
		"One needs a name, then a line like: HP 6; Armor 1; Damage bite d8 (hand).")
	errNoneInRecord = rules.Refusal("That file holds no monster, follower, NPC, move or table: " +
		"nothing in it has such a type, HP, pronouns or an occupation.")
)

// Block is one stat block or NPC as it was read. It may lack a name or max HP, and As makes a being of it.
// Its Stats are never nil, so that what is missing can be put in.
type Block struct {
	rules.Being
	// Roster names a group's members. It counts only for a follower.
	Roster []string `json:"roster,omitempty"`
	Flags  []Flag   `json:"flags,omitempty"`
	// HPVaries is set when it has stats, and its HP is given as something other than one number.
	HPVaries bool `json:"hp_varies,omitzero"`

	// Source is the region or chapter that it says it is from.
	Source string `json:"source,omitzero"`
	// Pictures are the targets of the pictures that it embeds, as they were written.
	Pictures []string `json:"-"`
	// Record is what it was read from, if that was JSON or YAML.
	Record document.Value `json:"-"`
}

// Flag is something that was unclear, in words for whoever is importing.
type Flag struct {
	About Label  `json:"about,omitzero"`
	Text  string `json:"text"`
}

// Read is ReadFile for a paste.
func Read(data []byte) ([]Block, error) { return ReadFile("", data) }

// ReadFile finds the blocks in text, Markdown, HTML, JSON or YAML. It returns at least one, or a refusal.
// A Markdown note that does not name its subject takes the file's name.
func ReadFile(name string, data []byte) ([]Block, error) {
	doc, err := document.Read(name, data)
	if err != nil {
		return nil, err
	}
	blocks, err := Find(doc)
	if err == nil && blocks == nil {
		err = NoneIn(doc)
	}
	return blocks, err
}

// NoneIn refuses a document that has no block, and says what one needs.
func NoneIn(doc *document.Document) error {
	if doc.Records != nil {
		return errNoneInRecord
	}
	return errNoBlock
}

// Find returns the blocks in a document, which may have none.
func Find(doc *document.Document) ([]Block, error) {
	if doc.Records != nil {
		return readRecords(doc.Records)
	}
	return readNote(doc)
}
