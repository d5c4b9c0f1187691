package widget

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Category narrows a list to what is filed under one name, such as a region. It holds only the name's checksum, so that
// a button can carry it. The zero Category takes in everything.
type Category struct {
	sum uint32
	// menuPage is the page that its menu shows.
	menuPage int
}

// CategoryOf returns the category of a name.
func CategoryOf(name string) Category {
	return Category{sum: crc32.ChecksumIEEE([]byte(names.Fold(name)))}
}

// IsAll reports whether the category leaves nothing out.
func (f Category) IsAll() bool { return f.sum == 0 }

// Holds reports whether something that is filed under a name belongs in the list.
func (f Category) Holds(name string) bool { return f.IsAll() || CategoryOf(name).sum == f.sum }

// Key returns what a button or a menu's option carries.
func (f Category) Key() string { return fmt.Sprintf("%d.%d", f.sum, f.menuPage) }

// Resolve takes a key.
func (f *Category) Resolve(_ *command.Ctx, key string) error {
	_, err := fmt.Sscanf(key, "%d.%d", &f.sum, &f.menuPage)
	if err != nil || f.menuPage < 0 {
		return rules.Refuse("That list has expired. Run the command again.")
	}
	return nil
}

// Categories lists the names that some entries are filed under, each once and in order, with how many it has.
func Categories(filed []string) (choices []names.Choice) {
	counts, spellings := map[string]int{}, map[string]string{}
	for _, name := range filed {
		key := names.Fold(name)
		counts[key]++
		spellings[key] = name
	}
	delete(counts, "")
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		choices = append(choices, names.Choice{Value: spellings[key], Label: spellings[key], Hint: fmt.Sprint(counts[key])})
	}
	return choices
}

// Offer fills a menu with the categories, under an option for all of them. Each option's value is a key.
func (f Category) Offer(menu card.Menu, all string, categories []names.Choice) card.Menu {
	if len(categories) == 0 {
		return menu
	}
	const size = card.MenuSize - 2          // which leaves room for the first option and the last
	if f.menuPage*size >= len(categories) { // the pages go round
		f.menuPage = 0
	}
	page := PageOf(categories, f.menuPage, size)
	menu.Options = []names.Choice{{Value: Category{}.Key(), Label: all}}
	for _, choice := range page.Items {
		choice.Value = Category{CategoryOf(choice.Label).sum, page.number}.Key()
		menu.Options = append(menu.Options, choice)
	}
	if !f.IsAll() {
		menu.Picked = []string{Category{f.sum, page.number}.Key()}
	}
	if page.count > 1 {
		label := fmt.Sprintf("More… (page %d of %d)", page.number+1, page.count)
		menu.Options = append(menu.Options, names.Choice{Value: Category{f.sum, page.number + 1}.Key(), Label: label})
	}
	return menu
}
