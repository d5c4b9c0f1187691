package monster

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

const (
	bestiaryButton  command.Button[bestiaryArgs] = "bestiary"
	openMonsterMenu command.Button[struct{}]     = "open-monster"
)

type bestiaryArgs struct {
	Filter monsterFilter
	Page   int
}

// A page of the bestiary fits a phone's screen, with a line for each monster.
const (
	monstersPerPage = 15
	tagsPerMonster  = 2
)

// monsterFilter finds monsters by the start of any word of their name or tags. It holds only the length and checksum
// of what was typed, so that a button can carry it. The zero filter finds all.
type monsterFilter struct {
	size int
	sum  uint32
}

// Resolve takes typed text, or a button's key.
func (f *monsterFilter) Resolve(c *command.Ctx, typed string) error {
	if c.Request.Kind == command.Typed {
		key := names.Fold(typed)
		f.size, f.sum = len(key), crc32.ChecksumIEEE([]byte(key))
	} else if _, err := fmt.Sscanf(typed, "%d.%d", &f.size, &f.sum); err != nil || f.size < 0 {
		return rules.Refuse("That list has expired. Run /monster show again.")
	}
	return nil
}

// Key returns what a button carries.
func (f monsterFilter) Key() string { return fmt.Sprintf("%d.%d", f.size, f.sum) }

// Complete suggests the tags in use, which only a GM's listings have.
func (monsterFilter) Complete(c *command.Ctx, typed string) []names.Choice {
	tags := map[string]bool{}
	for _, l := range knownMonsters(c, monsterFilter{}) {
		for tag := range strings.SplitSeq(l.Tags, ",") {
			tags[tag] = true
		}
	}
	delete(tags, "")
	return option.Suggest(typed, names.Choices(slices.Sorted(maps.Keys(tags))...))
}

// find returns the words that the filter stands for, if the listing has them.
func (f monsterFilter) find(l *rules.Listing) (words string, found bool) {
	if f.size == 0 {
		return "", true
	}
	text := []byte(l.Key + "," + l.PublicKey + l.Tags)
	for at := 0; at <= len(text)-f.size; at++ {
		if (at == 0 || strings.IndexByte(` ,-(/"`, text[at-1]) >= 0) && crc32.ChecksumIEEE(text[at:at+f.size]) == f.sum {
			return string(text[at : at+f.size]), true
		}
	}
	return "", false
}

func knownMonsters(c *command.Ctx, filter monsterFilter) (known []*rules.Listing) {
	for l := range view.Listings(c.Game(), c.Actor, rules.RoleMonster) {
		if _, found := filter.find(&l); found {
			known = append(known, &l)
		}
	}
	return known
}

func listMonsters(c *command.Ctx, a bestiaryArgs) (command.Reply, error) {
	known := knownMonsters(c, a.Filter)
	list := card.Card{Title: "Bestiary", Color: card.Blood}
	switch {
	case known != nil:
	case a.Filter.size > 0:
		return command.Reply{}, rules.Refuse("No monster has that in its name%s. /monster show lists them all.", card.If(c.Actor.GM, " or tags"))
	case c.Actor.GM:
		list.Body = "None yet. Paste one with `/import`, or make one with `/monster build`."
	default:
		list.Body = "The GM has shown you none yet."
	}
	if known == nil {
		return c.Show(list), nil
	}
	slices.SortFunc(known, func(a, b *rules.Listing) int { return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.ID, b.ID)) })
	if list.Author = string(card.Count(len(known), "monster")); a.Filter.size > 0 {
		words, _ := a.Filter.find(known[0])
		list.Author += " with “" + words + "”"
	}
	shown := widget.PageOf(known, a.Page, monstersPerPage)
	var choices []names.Choice
	for _, l := range shown.Items {
		tags := strings.FieldsFunc(l.Tags, func(r rune) bool { return r == ',' })
		list.Body = card.Lines(list.Body, card.Dots(
			card.F("**%s**", l.Name), card.Commas(tags[:min(len(tags), tagsPerMonster)]),
			card.If(c.Actor.GM && l.PublicName != "", "*seen"+card.If(l.PublicName != l.Name, card.F(" as %s", l.PublicName))+"*"),
		))
		choices = append(choices, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name, Hint: strings.Join(tags, ", ")})
	}
	list.Menus = []card.Menu{openMonsterMenu.Menu(c, "Open one", choices, struct{}{})}
	return c.Show(shown.Frame(list, func(label string, to int) card.Button {
		return bestiaryButton.New(c, label, bestiaryArgs{a.Filter, to})
	})), nil
}

func openMonster(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showMonsterArgs
	if err := a.Monster.Resolve(c, strings.Join(c.Request.Picked, "")); err != nil {
		return command.Reply{}, err
	}
	return showMonster(c, a)
}
