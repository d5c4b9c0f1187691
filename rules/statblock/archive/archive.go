// Package archive reads everything in one upload, which may be a ZIP or a single file, as plain data: creatures, moves,
// tables and pictures. It writes nothing to disk.
package archive

import (
	"cmp"
	"regexp"

	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock"
)

// Limits of one upload.
const (
	MaxFiles = 5000
	// MaxUnpackedBytes counts only the files that are read, and the pictures that are listed.
	MaxUnpackedBytes = 32 << 20
	// MaxEntries counts creatures, moves and tables together.
	MaxEntries = 5000
)

const (
	errTooManyEntries = rules.Refusal("An upload can hold at most 5,000 creatures, moves and tables. Split it.")
	errNothingFound   = rules.Refusal("I found no stat block, NPC, move, table or picture in that ZIP. " +
		"I read text, Markdown, HTML, JSON and YAML.")
)

// Contents is all that an upload holds, in the order of its files' paths.
//
// Each entry's Origin is unique in the upload, and the same whenever the entry is uploaded again. Foundry VTT's id
// makes it, or else the path and the name.
type Contents struct {
	Creatures []Creature
	// Moves have no ids yet, and a key only where they take a published move's place.
	Moves    []rules.OwnMove
	Tables   []rules.RollTable
	Pictures []Picture
	// Problems lists what needs a look: each odd move or table, and each file that could not be read.
	// A creature has its own flags.
	Problems []Problem
	// Skipped counts the files that hold none of these, and EmptyNotes names those of them that are notes.
	Skipped    int
	EmptyNotes []string
}

// Creature is a monster, a follower or an NPC. Its Source is its region, playbook, arcanum or folder, if any.
type Creature struct {
	statblock.Block
	// File is its path in a ZIP, below any folder that holds everything.
	File string
	// Picture is the File of its portrait: the first that it embeds, or else the one that has its name.
	Picture string

	// embeds is the block's Pictures.
	embeds []string
}

// Problem is something that needs a look.
type Problem struct {
	// Origin is the entry's. File takes its place for a file that could not be read, or an entry that was left out.
	Origin rules.Origin
	File   string
	Text   string
}

// zipStart is how a ZIP starts that has files, has none, or is a part of a split one.
var zipStart = regexp.MustCompile(`\APK(?:\x03\x04|\x05\x06|\x07\x08)`)

// IsZIP reports whether an upload starts as a ZIP does.
func IsZIP(data []byte) bool { return zipStart.Match(data) }

// Read returns what an upload holds, or a refusal if that is nothing. A paste has no name.
// The pictures go on using the data, which must not change.
func Read(name string, data []byte) (*Contents, error) {
	c := newCollector()
	var err error
	switch {
	case IsZIP(data):
		err = c.readZIP(data)
	case isPicture(name):
		c.Pictures = []Picture{{File: name, Size: len(data), fetch: func() ([]byte, error) { return data, nil }}}
	default:
		err = c.readLoneFile(name, data)
	}
	if err != nil {
		return nil, err
	}
	c.finish()
	if c.entries()+len(c.Pictures) > 0 {
		return &c.Contents, nil
	}
	if len(c.Problems) > 0 {
		first := c.Problems[0]
		return nil, rules.Refuse("Nothing in that could be read. %s: %s", cmp.Or(first.File, "The paste"), first.Text)
	}
	return nil, errNothingFound
}
