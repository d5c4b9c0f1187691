package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/names"
)

// The items that other rules ask after.
const (
	SuppliesItem = "supplies"
	BedrollItem  = "bedroll"
	MessKitItem  = "mess kit"
)

// StandardGear is the gear whose weight the bot knows.
var StandardGear = []Item{
	{Name: "hatchet", Slots: 1, Tags: []string{"hand"}}, {Name: "spear", Slots: 1, Tags: []string{"close", "thrown"}},
	{Name: "bow", Slots: 1, Tags: []string{"near"}}, {Name: "shield", Slots: 2, Shield: true},
	{Name: "thick hides", Slots: 2, Armor: 1}, {Name: "cloak", Slots: 1}, {Name: SuppliesItem, Slots: 1},
	{Name: BedrollItem, Slots: 1}, {Name: MessKitItem, Slots: 1},
}

var (
	itemDetail = regexp.MustCompile(`(?i),? ?(?:(\d+) ?(slots?\b|armou?r\b|[◇◊♢⬦]))`)
	itemTags   = regexp.MustCompile(`\(([^()]*)\)?`)
)

const smallItem = "small"

// ReadItem reads one item: "spear", "◇◇ litter", "mail shirt (2 slots, 2 armor)", "sword (1 slot, close, +1 damage)".
// Standard gear needs no weight, and anything else without one is a small item.
func ReadItem(typed string) (Item, error) {
	slots, armor := -1, -1
	for _, parts := range itemDetail.FindAllStringSubmatch(typed, -1) {
		n, _ := strconv.Atoi(parts[1])
		if strings.HasPrefix(strings.ToLower(parts[2]), "a") {
			armor = n
		} else {
			slots = n
		}
	}
	typed = strings.Map(func(r rune) rune {
		if strings.ContainsRune("◇◊♢⬦", r) {
			slots = max(slots, 0) + 1
			return -1
		}
		return r
	}, itemDetail.ReplaceAllString(typed, " "))
	var tags []string
	for _, parts := range itemTags.FindAllStringSubmatch(typed, -1) {
		for _, tag := range names.List(parts[1]) {
			if names.Same(tag, smallItem) {
				slots = 0
			} else if tag != "+" { // what is left of a shield's "+1 armor"
				tags = append(tags, tag)
			}
		}
	}
	name := names.Line(itemTags.ReplaceAllString(typed, " "))
	item, known := standardItem(name)
	if meant := misspelt(name); !known && slots < 0 && meant != "" {
		return item, Refuse("did you mean %s? If not, give its weight, such as (small) or (1 slot).", meant)
	}
	item.Name = name
	if slots >= 0 {
		item.Slots = slots
	}
	if !hasRange(tags, anyRange) {
		tags = slices.Concat(item.Tags, tags)
	}
	item.Tags = tags
	if armor >= 0 && !item.Shield { // a shield's +1 is not worn armor
		item.Armor = armor
	}
	return item, Check(&item)
}

// ReadItems reads a list of items.
func ReadItems(typed string) (items []Item, err error) {
	var entries []string
	for _, entry := range names.List(typed) {
		entries = append(entries, split(entry)...)
	}
	for _, entry := range entries {
		item, err := ReadItem(entry)
		if err != nil {
			return nil, Refuse("“%s”: %v", entry, err)
		}
		items = append(items, item)
	}
	return items, nil
}

var (
	afterNoun = regexp.MustCompile(` (?:with|for|and|&) .*`)
	counted   = regexp.MustCompile(`^(\d) ?[x×]? (.+)$`)
	twoItems  = regexp.MustCompile(`(?i)^([^()]+) (?:and|&) (?:an? )?([^()]+)$`)
)

// split makes two items of "2 spears" or "a spear and shield", but not of "a bow and arrows".
func split(entry string) []string {
	if pair := twoItems.FindStringSubmatch(entry); pair != nil {
		if _, known := standardItem(pair[2]); known {
			return append(split(pair[1]), split(pair[2])...)
		}
	}
	if parts := counted.FindStringSubmatch(entry); parts != nil && !itemDetail.MatchString(entry) {
		if _, known := standardItem(parts[2]); known {
			return slices.Repeat(parts[2:], int(parts[1][0]-'0'))
		}
	}
	return []string{entry}
}

// Is reports whether the item is a kind of standard gear: bronze hatchets are a hatchet, and a bow with arrows is a bow.
func (i Item) Is(standard string) bool {
	name := afterNoun.ReplaceAllString(" "+names.Fold(i.Name), "")
	made, _, _ := strings.Cut(name, " of ") // a cloak of feathers, but also a bag of supplies
	return slices.ContainsFunc([]string{name, made}, func(name string) bool {
		return strings.HasSuffix(strings.TrimSuffix(name, "s"), " "+strings.TrimSuffix(standard, "s"))
	})
}

func standardItem(name string) (Item, bool) {
	if i := slices.IndexFunc(StandardGear, func(standard Item) bool { return Item{Name: name}.Is(standard.Name) }); i >= 0 {
		return StandardGear[i], true
	}
	return Item{}, false
}

// misspelt returns the standard gear that a name is a slip of the thumb from. Short words are too often other things: a bowl.
func misspelt(name string) string {
	for _, standard := range StandardGear {
		if len(standard.Name) > 5 && names.OneSlipApart(names.Fold(name), standard.Name) {
			return standard.Name
		}
	}
	return ""
}

// String returns text that ReadItem reads back.
func (i Item) String() string {
	details := []string{fmt.Sprint(i.Slots, " slots")}
	switch {
	case i.Slots == 1:
		details[0] = "1 slot"
	case i.Slots+i.Armor == 0:
		details[0] = smallItem
	}
	if i.Armor > 0 {
		details = append(details, fmt.Sprint(i.Armor, " armor"))
	}
	return i.Name + bracketed(strings.Join(append(details, i.Tags...), ", "))
}
