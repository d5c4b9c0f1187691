// Package document finds the structure of a file: the lines of text, Markdown or HTML, or the records of JSON or YAML.
// It knows nothing of the game.
package document

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stonetop-bot/rules"
)

// Limits of one file.
const (
	MaxText = 2 << 20
	// MaxPieces bounds lines and list entries, each of which takes far more memory than its text.
	MaxPieces = 50_000
)

// The refusals that any file can meet.
const (
	ErrTooLong       = rules.Refusal("An import can hold at most 2 MiB of text. Split the file.")
	ErrTooManyPieces = rules.Refusal("An import can hold at most 50,000 lines or list entries. Split the file.")
	ErrNotText       = rules.Refusal("That file is not UTF-8 text. From a PDF, a document or a picture, copy the text and paste it. " +
		"Save a text file again as UTF-8.")
)

// Document is a note, which has lines and perhaps properties, or else a file of records.
type Document struct {
	// Title is the file's name without its folder or extension.
	Title string
	// IsMarkdown is set for a file that says so, whose title is its subject by Obsidian's custom.
	IsMarkdown bool
	Lines      []Line
	// Properties is a note's front matter.
	Properties Value
	Records    []Value
}

var (
	// jsonStart allows a code fence or comments first, as a chat or an editor leaves them. A brace that no key follows is text.
	jsonStart   = regexp.MustCompile(`^((?:\s*(?:\x60{3}|//).*\n)*)\s*(?:\[\s*)?\{\s*(?:["'“}]|/[/*]|\w+ ?: ?["']|$)`)
	frontMatter = regexp.MustCompile(`(?s)\A\s*--- *\n(.*?\n)(?:---|\.\.\.) *(?:\n|\z)`)
	codeFence   = regexp.MustCompile(`(?m)^\x60{3}\w*$`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// Read finds the structure of a file. A paste has no name.
func Read(name string, data []byte) (*Document, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.UTF8Validator), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return nil, ErrNotText
	}
	extension := path.Ext(name)
	doc := &Document{Title: strings.TrimSuffix(name[strings.LastIndexByte(name, '/')+1:], extension)}
	doc.IsMarkdown = strings.EqualFold(extension, ".md")
	if start := jsonStart.FindSubmatch(data); start != nil {
		doc.Records, err = ReadJSON(bytes.TrimRight(data[len(start[1]):], "` \r\n"))
		return doc, err
	}
	if len(data) > MaxText {
		return nil, ErrTooLong
	}
	text := lineEnds.Replace(string(data))
	if strings.EqualFold(extension, ".yml") || strings.EqualFold(extension, ".yaml") {
		doc.Records, err = readYAML(codeFence.ReplaceAllString(text, ""))
		return doc, err
	}
	return doc, doc.readNote(text)
}

// readNote reads text whose format nothing has declared. A typed "name: Newt" may or may not go on as YAML.
func (d *Document) readNote(text string) (err error) {
	if m := frontMatter.FindStringSubmatch(text); m != nil {
		if records, err := readYAML(m[1]); err == nil && len(records) == 1 && records[0].Kind == Object {
			d.Properties, text = records[0], text[len(m[0]):]
		}
	}
	if yamlStart.MatchString(text) {
		if records, err := readYAML(text); err == nil {
			d.Properties, d.Records = Value{}, append([]Value{d.Properties}, records...)
			return nil
		}
	}
	d.Lines, err = ReadLines(text)
	return err
}
