package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/names"
)

var (
	itemDetail = regexp.MustCompile(`(?i),? ?(?:(\d+) ?(slots?\b|armou?r\b|[◇◊♢⬦]))`)
	itemTags   = regexp.MustCompile(`\(([^()]*)\)?`)
)

// The words in brackets that are no tags.
const (
	smallItem = "small"
	markedLow = "marked low ammo"
	markedOut = "marked all out"
)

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
	var ammo Ammo
	for _, parts := range itemTags.FindAllStringSubmatch(typed, -1) {
		for _, tag := range names.List(parts[1]) {
			switch names.Fold(tag) {
			case smallItem:
				slots = 0
			case markedLow:
				ammo = LowAmmo
			case markedOut:
				ammo = AllOut
			case "+": // what is left of a shield's "+1 armor"
			default:
				tags = append(tags, tag)
			}
		}
	}
	name := names.Line(itemTags.ReplaceAllString(typed, " "))
	item, known := standardItem(name)
	if meant := misspelt(name); !known && slots < 0 && meant != "" {
		return item, Refuse("did you mean %s? If not, give its weight, such as (small) or (1 slot).", meant)
	}
	item.Name, item.Ammo = name, ammo
	if slots >= 0 {
		item.Slots = slots
	}
	if !hasRange(tags, anyRange) {
		if slices.ContainsFunc(tags, isDamageTag) {
			item.Tags = slices.DeleteFunc(item.Tags, isDamageTag)
		}
		tags = names.Unique(slices.Concat(item.Tags, tags))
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
	for _, entry := range names.Entries(typed) {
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
	counted  = regexp.MustCompile(`^(\d) ?[x×]? (.+)$`)
	twoItems = regexp.MustCompile(`(?i)^([^()]+) (?:and|&) (?:an? )?([^()]+)$`)
)

// split makes two items of "2 spears" or "a spear and shield", but not of "a bow and arrows".
func split(entry string) []string {
	if _, whole := spelledAs(names.Fold(entry)); whole {
		return []string{entry}
	}
	if pair := twoItems.FindStringSubmatch(entry); pair != nil {
		if _, known := standardItem(pair[2]); known && !(Item{Name: pair[2]}).Is("extra arrows") {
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
	details = append(details, i.Tags...)
	if i.Ammo != Plenty {
		details = append(details, "marked "+names.Label(i.Ammo))
	}
	return i.Name + bracketed(strings.Join(details, ", "))
}
