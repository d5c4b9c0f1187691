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
	regionMenu      command.Button[bestiaryArgs] = "bestiary-region"
	openMonsterMenu command.Button[struct{}]     = "open-monster"
)

type bestiaryArgs struct {
	Filter monsterFilter
	Page   int
	Region region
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
	for _, l := range knownMonsters(c) {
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

// region narrows the bestiary to the monsters of one. Only a GM's listings have any.
type region struct{ widget.Category }

// Resolve takes a typed name, or a button's key.
func (r *region) Resolve(c *command.Ctx, typed string) error {
	if c.Request.Kind != command.Typed {
		return r.Category.Resolve(c, typed)
	}
	if !c.Actor.GM {
		return rules.Refuse("Only the GM can list monsters by region. Leave region out.")
	}
	regions := regionsOf(knownMonsters(c))
	i, err := option.Choose("region", typed, regions)
	if err == nil {
		r.Category = widget.CategoryOf(regions[i].Label)
	}
	return err
}

// Complete suggests the regions in use.
func (region) Complete(c *command.Ctx, typed string) []names.Choice {
	return option.Suggest(typed, regionsOf(knownMonsters(c)))
}

func regionsOf(monsters []*rules.Listing) []names.Choice {
	homes := make([]string, len(monsters))
	for i, l := range monsters {
		homes[i] = l.Home
	}
	return widget.Categories(homes)
}

func knownMonsters(c *command.Ctx) (known []*rules.Listing) {
	for l := range view.Listings(c.Game(), c.Actor, rules.RoleMonster) {
		known = append(known, &l)
	}
	return known
}

func listMonsters(c *command.Ctx, a bestiaryArgs) (command.Reply, error) {
	known := knownMonsters(c)
	if known == nil {
		return c.Show(emptyBestiary(c).With(widget.Home(c))), nil
	}
	known = slices.DeleteFunc(known, func(l *rules.Listing) bool {
		_, found := a.Filter.find(l)
		return !found
	})
	regions := a.Region.Offer(regionMenu.Menu(c, "Region", nil, bestiaryArgs{Filter: a.Filter}), "Every region", regionsOf(known))
	known = slices.DeleteFunc(known, func(l *rules.Listing) bool { return !a.Region.Holds(l.Home) })
	if len(known) == 0 {
		return command.Reply{}, a.refuseNone(c)
	}
	slices.SortFunc(known, func(a, b *rules.Listing) int { return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.ID, b.ID)) })
	list := card.Card{Title: "Bestiary", Large: true, Author: a.describe(known), Color: card.Blood}
	shown := widget.PageOf(known, a.Page, monstersPerPage)
	var choices []names.Choice
	for _, l := range shown.Items {
		tags := strings.FieldsFunc(l.Tags, func(r rune) bool { return r == ',' })
		list.Body = card.Lines(list.Body, card.Dots(
			card.F("**%s**", l.Name), card.Commas(tags[:min(len(tags), tagsPerMonster)]),
			card.If(c.Actor.GM && l.PublicName != "", "*seen"+card.If(l.PublicName != l.Name, card.F(" as %s", l.PublicName))+"*"),
		))
		hint := strings.TrimPrefix(l.Home+" · "+strings.Join(tags, ", "), " · ")
		choices = append(choices, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name, Hint: strings.TrimSuffix(hint, " · ")})
	}
	list.Menus = []card.Menu{openMonsterMenu.Menu(c, "Open one", choices, struct{}{}), regions}
	return c.Show(shown.Frame(list, func(label string, to int) card.Button {
		return bestiaryButton.New(c, label, bestiaryArgs{a.Filter, to, a.Region})
	}).With(widget.NewMonster(c).If(c.Actor.GM), widget.Home(c))), nil
}

// describe counts the monsters that were found, and says what they were found by.
func (a bestiaryArgs) describe(found []*rules.Listing) string {
	text := names.Count(len(found), "monster")
	if words, _ := a.Filter.find(found[0]); words != "" {
		text += " with “" + words + "”"
	}
	if !a.Region.IsAll() {
		text += " in " + found[0].Home
	}
	return text
}

func (a bestiaryArgs) refuseNone(c *command.Ctx) error {
	if !a.Region.IsAll() {
		return rules.Refuse("That region has no such monster. /monster show lists them all.")
	}
	return rules.Refuse("No monster has that in its name%s. /monster show lists them all.", card.If(c.Actor.GM, " or tags"))
}

// emptyBestiary offers the GM the buttons that fill it.
func emptyBestiary(c *command.Ctx) card.Card {
	empty := card.Card{Title: "Bestiary", Large: true, Color: card.Blood, Body: "The GM has shown you none yet."}
	if !c.Actor.GM {
		return empty
	}
	empty.Body = "None yet. Make one, or import stat blocks, your notes or a ZIP of the whole game."
	return empty.With(widget.NewMonster(c).Primary(), widget.ImportButton.New(c, "Import", struct{}{}))
}

func pickRegion(c *command.Ctx, a bestiaryArgs) (command.Reply, error) {
	if err := a.Region.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return listMonsters(c, a)
}

func openMonster(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showMonsterArgs
	if err := a.Monster.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return showMonster(c, a)
}
