package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/document"
)

const (
	// maxWeight bounds the lines and marks in all of a ZIP's notes, which take far longer to read than their bytes.
	maxWeight = 2_000_000
	// MaxNoteWeight bounds those of one note. A lone file can have more, since nothing else is in memory beside it.
	MaxNoteWeight = 30_000
)

const (
	errBroken        = rules.Refusal("That ZIP is broken or cut short. Download or make it again.")
	errEncrypted     = rules.Refusal("That ZIP is encrypted. Make it again without a password.")
	errCompression   = rules.Refusal("That ZIP uses a kind of compression that I can't read. Make it again with the usual one, Deflate.")
	errTooManyFiles  = rules.Refusal("A ZIP can hold at most 5,000 files. Zip fewer folders.")
	errTooLarge      = rules.Refusal("A ZIP can hold at most 32 MiB of notes, data and pictures once unpacked. Zip fewer folders.")
	errTooMuchMarkup = rules.Refusal("The notes in a ZIP can hold at most 2,000,000 lines and marks. Zip fewer folders.")
	errNoteTooLarge  = rules.Refusal("A note in a ZIP can hold at most 30,000 lines and marks. Import this one alone.")
	errFileTooLarge  = rules.Refusal("A file in a ZIP can be at most 10 MiB.")
)

var (
	noteFile = regexp.MustCompile(`(?i)\.(?:md|markdown|txt|text|html?)$`)
	dataFile = regexp.MustCompile(`(?i)\.(?:json|jsonl|ya?ml|db)$`)
	// housekeeping is what an editor, an operating system or a tool keeps beside the notes.
	housekeeping = regexp.MustCompile(`(?:^|/)(?:\.|__MACOSX/|node_modules/)`)
	// template is the blank for a new note.
	template = regexp.MustCompile(`(?i)templates?(?:/|\.\w+$)`)
	// packFile is a compendium's source in a Foundry VTT package. Its group is the package's folder.
	packFile = regexp.MustCompile(`^(.*?/)??(?:src/)?packs/`)
)

// member is a file in a ZIP.
type member struct {
	*zip.File
	path string
}

func (c *collector) readZIP(data []byte) error {
	members, err := listMembers(data)
	if err != nil {
		return err
	}
	texts, pictures := c.sortMembers(members)
	if err := checkMembers(texts); err != nil {
		return err
	}
	weight := 0
	for _, m := range texts {
		if c.isFull(m.path) {
			continue
		}
		data, err := m.unpack()
		if errors.Is(err, errFileTooLarge) {
			c.problem(m.path, err.Error())
			continue
		} else if err != nil {
			return err
		}
		noteWeight := weightOf(m.path, data)
		weight += noteWeight
		if weight > maxWeight {
			return errTooMuchMarkup
		}
		if noteWeight > MaxNoteWeight {
			c.problem(m.path, errNoteTooLarge.Error())
			continue
		}
		if err := c.readFile(m.path, data); errors.Is(err, errTooManyEntries) {
			return err
		} else if err != nil {
			c.problem(m.path, err.Error())
		}
	}
	return checkMembers(slices.Concat(texts, c.listPictures(pictures)))
}

// weightOf counts a file's lines and marks, unless it is JSON, which has limits of its own.
func weightOf(file string, data []byte) int {
	if slices.Contains([]string{".json", ".jsonl", ".db"}, strings.ToLower(path.Ext(file))) {
		return 0
	}
	return document.Weight(data)
}

// listMembers returns the files in the order of their paths, without the folder that holds them all, whose name changes
// from one download to the next.
func listMembers(data []byte) (members []member, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errBroken
	}
	for _, file := range archive.File {
		name := strings.ReplaceAll(strings.ToValidUTF8(file.Name, "?"), `\`, "/")
		if !strings.HasSuffix(name, "/") && !strings.HasPrefix(name, "__MACOSX/") {
			members = append(members, member{file, norm.NFC.String(path.Clean("/" + name)[1:])})
		}
		if len(members) > MaxFiles {
			return nil, errTooManyFiles
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.path, b.path) })
	if len(members) == 0 {
		return nil, nil
	}
	top, _, inFolder := strings.Cut(members[0].path, "/")
	if inFolder && top != "packs" && strings.HasPrefix(members[len(members)-1].path, top+"/") {
		for i := range members {
			members[i].path = members[i].path[len(top)+1:]
		}
	}
	return members, nil
}

// sortMembers picks the files to read. Of a Foundry VTT package those are only its packs: its manual, tests and
// translations would add made-up or repeated entries.
func (c *collector) sortMembers(members []member) (texts, pictures []member) {
	for _, m := range members {
		if found := packFile.FindStringSubmatch(m.path); found != nil && dataFile.MatchString(m.path) && !c.inPackage(m.path) {
			c.packages = append(c.packages, found[1])
		}
	}
	for _, m := range members {
		isText := dataFile.MatchString(m.path) || noteFile.MatchString(m.path)
		if c.inPackage(m.path) {
			isText = dataFile.MatchString(m.path) && c.inPacks(m.path)
		}
		switch {
		case housekeeping.MatchString(m.path), isText && template.MatchString(m.path):
			c.Skipped++
		case isText:
			texts = append(texts, m)
		case isPicture(m.path):
			pictures = append(pictures, m)
		default:
			c.Skipped++
		}
	}
	return texts, pictures
}

func (c *collector) inPackage(file string) bool {
	return slices.ContainsFunc(c.packages, func(folder string) bool { return strings.HasPrefix(file, folder) })
}

func (c *collector) inPacks(file string) bool {
	found := packFile.FindStringSubmatch(file)
	return found != nil && slices.Contains(c.packages, found[1])
}

// checkMembers goes by the ZIP's own directory, so that a refusal unpacks nothing. A file that is longer than the
// directory says fails as it is read.
func checkMembers(members []member) error {
	const encrypted = 1
	var size uint64
	for _, m := range members {
		size += min(m.UncompressedSize64, MaxUnpackedBytes+1)
		switch {
		case m.Flags&encrypted != 0:
			return errEncrypted
		case m.Method != zip.Store && m.Method != zip.Deflate:
			return errCompression
		case size > MaxUnpackedBytes:
			return errTooLarge
		}
	}
	return nil
}

func (m member) unpack() ([]byte, error) {
	if m.UncompressedSize64 > rules.MaxUploadBytes {
		return nil, errFileTooLarge
	}
	file, err := m.Open()
	if err != nil {
		return nil, errBroken
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, m.UncompressedSize64+bytes.MinRead))
	if _, err := io.Copy(data, file); err != nil {
		return nil, errBroken
	}
	return data.Bytes(), nil
}
