package archive

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// digest makes a key short, and keeps a secret's name out of it.
func digest(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:10])
}

var (
	slugSpaces = strings.NewReplacer("-", " ", "_", " ")
	smallWords = strings.NewReplacer(" Of ", " of ", " The ", " the ", " And ", " and ", "Npc", "NPC", "Would Be", "Would-be")
)

// titleOf makes "The Flats" of the-flats. A name that has capitals is as someone wrote it.
func titleOf(slug string) string {
	if slug == strings.ToLower(slug) {
		slug = smallWords.Replace(smallWords.Replace(cases.Title(language.English).String(slugSpaces.Replace(slug))))
	}
	return names.Line(slug)
}

// folderOf returns the name of the folder that a file is in.
func folderOf(file string) string {
	folder, _ := path.Split(file)
	if folder == "" {
		return ""
	}
	return titleOf(path.Base(folder))
}

// named is an entry, as far as telling it from others goes.
type named struct {
	kind   string
	name   *string
	origin *Origin
}

func (n named) identity() string { return n.kind + ":" + names.Fold(*n.name) }

// tellApart adds its source to each name that is repeated within a kind, and numbers those that still are.
func tellApart(all []named) {
	sources := map[string]map[string]bool{}
	for _, n := range all {
		*n.name, n.origin.Source = shorten(*n.name, rules.MaxName), shorten(n.origin.Source, rules.MaxName)
		if sources[n.identity()] == nil {
			sources[n.identity()] = map[string]bool{}
		}
		sources[n.identity()][n.origin.Source] = true
	}
	for _, n := range all {
		if *n.name != "" && n.origin.Source != "" && len(sources[n.identity()]) > 1 {
			*n.name = withSuffix(*n.name, n.origin.Source)
		}
	}
	uses := map[string]int{}
	for _, n := range all {
		first, name := n.identity(), *n.name
		for name != "" && uses[n.identity()] > 0 {
			uses[first]++
			*n.name = withSuffix(name, fmt.Sprint(uses[first]))
		}
		uses[n.identity()] = 1
	}
}

// withSuffix returns "Bandit (The Flats)", within the length of a name.
func withSuffix(name, suffix string) string {
	suffix = " (" + shorten(suffix, rules.MaxName/2) + ")"
	return shorten(name, rules.MaxName-utf8.RuneCountInString(suffix)) + suffix
}

func shorten(text string, size int) string {
	if utf8.RuneCountInString(text) <= size {
		return text
	}
	return fmt.Sprintf("%.*s…", size-1, text)
}
