// Package statblock reads and writes stat blocks, and the notation of their Armor and Damage lines.
//
// Text passes through five stages: tidy.go makes plain lines of it, page.go lifts out what belongs to the page, blocks.go
// finds each block and its heading, sections.go sorts a block's lines under their labels, and fields.go reads each section.
package statblock

import (
	"bytes"
	"regexp"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stonetop-bot/rules"
)

// Limits of one import.
const (
	MaxBlocks = 1000
	MaxText   = 2 << 20
	// maxPieces bounds lines and list entries, each of which takes far more memory than its text.
	maxPieces = 100_000
)

const (
	errTooMany = rules.Refusal("An import can hold at most 1,000 stat blocks. Split the file.")
	errTooLong = rules.Refusal("An import can hold at most 2 MiB of text. Split the file.")
	errTooFine = rules.Refusal("An import can hold at most 100,000 lines or list entries. Split the file.")
)

// Block is one stat block as it was read. It may lack a name or max HP, and As makes a being of it.
type Block struct {
	rules.Being
	// Roster names a group's members. It counts only for a follower.
	Roster []string `json:"roster,omitempty"`
	Flags  []Flag   `json:"flags,omitempty"`
}

// Flag is something that was unclear, in words for whoever is importing.
type Flag struct {
	About Label  `json:"about,omitzero"`
	Text  string `json:"text"`
}

// jsonStart allows a code fence or comments first, as a chat or an editor leaves them.
var jsonStart = regexp.MustCompile(`^((?:\s*(?:\x60{3}|//).*\n)*)\s*(?:\[\s*)?\{`)

// Read finds the stat blocks in text or in Foundry VTT's JSON. It returns at least one, or a refusal.
func Read(data []byte) (blocks []Block, err error) {
	data, _, err = transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	switch {
	case err != nil || bytes.IndexByte(data, 0) >= 0:
		return nil, rules.Refuse("That file is not UTF-8 text. From a PDF, a document or a picture, copy the stat block and paste it " +
			"into /import. Save a text file again as UTF-8.")
	case jsonStart.Match(data):
		return readFoundry(bytes.TrimRight(data[len(jsonStart.FindSubmatch(data)[1]):], "` \r\n"))
	case len(data) > MaxText:
		return nil, errTooLong
	}
	if blocks, err = readText(string(data)); err == nil && blocks == nil {
		err = rules.Refuse("I found no stat block in that. One needs a name, then a line like: HP 6; Armor 1; Damage bite d8 (hand).")
	}
	return blocks, err
}
