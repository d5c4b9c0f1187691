package archive

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Picture is a picture's file, which has not been unpacked or looked at.
type Picture struct {
	File string
	// Size is in bytes.
	Size int
	// EmbeddedIn lists the notes that embed it.
	EmbeddedIn []string

	fetch func() ([]byte, error)
}

// Bytes unpacks the picture.
func (p Picture) Bytes() ([]byte, error) { return p.fetch() }

var (
	// pictureFile includes the kinds that cannot be shrunk, so that their refusal can say what to do.
	pictureFile = regexp.MustCompile(`(?i)\.(?:png|jpe?g|webp|gif|hei[cf]|avif)$`)
	// icon is a picture that Foundry VTT shows for all of a kind, and so is no portrait.
	icon = regexp.MustCompile(`(?:^|/)(?:icons|markers|playbooks)/`)
	// installedAt is where Foundry VTT keeps a package's files.
	installedAt = regexp.MustCompile(`^(?:systems|modules)/[^/]+/`)
)

func isPicture(file string) bool { return pictureFile.MatchString(file) }

// pictureTargets copies those of some targets that could be a picture's file.
func pictureTargets(all []string) (targets []string) {
	for _, target := range all {
		if len(target) <= rules.MaxNote && isPicture(target) {
			targets = append(targets, strings.Clone(target))
		}
	}
	return targets
}

// embed is a picture's target, as a note wrote it.
type embed struct{ note, target string }

// album finds pictures as Markdown and Obsidian do: from the note's folder, from the top, or by the file's name alone.
type album struct{ byPath, byName map[string]int }

func newAlbum(files []string) album {
	a := album{map[string]int{}, map[string]int{}}
	for i, file := range slices.Backward(files) {
		a.byPath[names.Fold(file)], a.byName[names.Fold(path.Base(file))] = i, i
	}
	return a
}

func (a album) find(note, target string) (place int, found bool) {
	if strings.Contains(target, "://") {
		return 0, false
	}
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	target = installedAt.ReplaceAllString(target, "")
	for _, file := range []string{path.Join(path.Dir(note), target), strings.TrimPrefix(target, "/")} {
		if place, found := a.byPath[names.Fold(file)]; found {
			return place, true
		}
	}
	place, found = a.byName[names.Fold(path.Base(target))]
	return place, found
}

// portraitOf returns the first picture that a creature embeds.
func (a album) portraitOf(creature *Creature) (place int, found bool) {
	for _, target := range creature.embeds {
		if place, found := a.find(creature.File, target); found && !icon.MatchString(target) {
			return place, true
		}
	}
	return 0, false
}

// listPictures lists a ZIP's pictures, and returns their files. Of a package's artwork it lists only the portraits.
func (c *collector) listPictures(members []member) (listed []member) {
	files := make([]string, len(members))
	for i, m := range members {
		files[i] = m.path
	}
	a, isPortrait := newAlbum(files), map[int]bool{}
	for i := range c.Creatures {
		if place, found := a.portraitOf(&c.Creatures[i]); found {
			isPortrait[place] = true
		}
	}
	for i, m := range members {
		if c.inPackage(m.path) && !isPortrait[i] {
			c.Skipped++
			continue
		}
		listed, c.Pictures = append(listed, m), append(c.Pictures, Picture{File: m.path, Size: int(m.UncompressedSize64), fetch: m.unpack})
	}
	return listed
}

func (c *collector) linkPictures() {
	files, byStem := make([]string, len(c.Pictures)), map[string]string{}
	for i, p := range slices.Backward(c.Pictures) {
		files[i] = p.File
		byStem[StemKey(p.File)] = p.File
	}
	a := newAlbum(files)
	for _, e := range c.embeds {
		place, found := a.find(e.note, e.target)
		if !found {
			continue
		}
		if notes := &c.Pictures[place].EmbeddedIn; len(*notes) == 0 || (*notes)[len(*notes)-1] != e.note {
			*notes = append(*notes, e.note)
		}
	}
	for i := range c.Creatures {
		creature := &c.Creatures[i]
		if place, found := a.portraitOf(creature); found {
			creature.Picture = files[place]
			delete(byStem, StemKey(files[place]))
		}
	}
	for i := range c.Creatures {
		if creature := &c.Creatures[i]; creature.Picture == "" && creature.Name != "" {
			creature.Picture = byStem[NameKey(creature.Name)]
		}
	}
}

// NameKey returns the form in which a name is compared with a file's. Discord, disks and people each write the spaces
// and signs of a name in their own way, so only its letters and digits count.
func NameKey(name string) string {
	folded := names.Fold(name)
	words := strings.FieldsFunc(folded, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, ""), folded)
}

// StemKey is NameKey for a file, without its folder or extension.
func StemKey(file string) string { return NameKey(strings.TrimSuffix(path.Base(file), path.Ext(file))) }
