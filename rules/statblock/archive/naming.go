package archive

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock"
)

// digest makes a key short, and keeps a secret's name out of it.
func digest(key string) rules.Origin {
	sum := sha256.Sum256([]byte(key))
	return rules.Origin(hex.EncodeToString(sum[:10]))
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
	return names.Clip(names.Line(slug), rules.MaxName)
}

// folderOf returns the nearest folder of a file that says more than what kind of thing is in it.
func folderOf(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for _, folder := range slices.Backward(folders) {
		if !statblock.NamesRole(folder) && !slices.Contains([]string{".", "packs", "src", "tables"}, names.Fold(folder)) {
			return titleOf(folder)
		}
	}
	return ""
}

// Names is the names in use among things of one kind. Each holds the last number that was given to a namesake.
type Names map[string]int

// Add marks a name as in use.
func (n Names) Add(name string) {
	key := names.Fold(name)
	n[key] = max(n[key], 1)
}

func (n Names) has(name string) bool { return n[names.Fold(name)] > 0 }

// Claim adds and returns a name that is free: this one, or else this one with its source, or else with a number.
func (n Names) Claim(name, source string) string {
	if n.has(name) && source != "" && !strings.Contains(name, names.Clip(source, suffixSize)) {
		name = withSuffix(name, source)
	}
	free, key := name, names.Fold(name)
	for n.has(free) {
		n[key]++
		free = withSuffix(name, strconv.Itoa(n[key]))
	}
	n.Add(free)
	return free
}

// named is an entry, as far as telling it from others goes.
type named struct {
	kind   string
	name   *string
	source string
	// isPublished is set for a move that must keep its name.
	isPublished bool
}

func (n named) identity() string { return n.kind + ":" + names.Fold(*n.name) }

// tellApart adds its source to each name that is repeated within a kind, and numbers those that still are.
func tellApart(all []named) {
	sources, inUse := map[string]map[string]bool{}, map[string]Names{}
	for _, n := range all {
		if sources[n.identity()] == nil {
			sources[n.identity()] = map[string]bool{}
		}
		if inUse[n.kind] == nil {
			inUse[n.kind] = Names{}
		}
		sources[n.identity()][n.source] = true
		if n.isPublished {
			inUse[n.kind].Add(*n.name)
		}
	}
	for _, n := range all {
		if *n.name == "" || n.isPublished {
			continue
		}
		if n.source != "" && len(sources[n.identity()]) > 1 {
			*n.name = withSuffix(*n.name, n.source)
		}
		*n.name = inUse[n.kind].Claim(*n.name, "")
	}
}

const suffixSize = rules.MaxName / 2

// withSuffix returns "Bandit (The Flats)", within the length of a name.
func withSuffix(name, suffix string) string {
	suffix = " (" + names.Clip(suffix, suffixSize) + ")"
	return names.Clip(name, rules.MaxName-utf8.RuneCountInString(suffix)) + suffix
}
