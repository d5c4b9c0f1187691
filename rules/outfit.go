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
	var item Item
	for _, standard := range StandardGear {
		if (Item{Name: name}).Is(standard.Name) {
			item = standard
		}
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
	for _, entry := range names.List(typed) {
		item, err := ReadItem(entry)
		if err != nil {
			return nil, Refuse("“%s”: %v", entry, err)
		}
		items = append(items, item)
	}
	return items, nil
}

// Is reports whether the item is a kind of standard gear: a bronze hatchet is a hatchet.
func (i Item) Is(standard string) bool {
	return strings.HasSuffix(" "+names.Fold(i.Name), " "+standard)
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

// Carries reports whether a body has a kind of standard gear.
func (b *Being) Carries(body *Body, standard string) bool {
	return slices.ContainsFunc(b.Gear.Items, func(i Item) bool { return i.Is(standard) && i.CarriedBy(body) })
}

// Load returns the slots that a body carries, defined or not.
func (b *Being) Load(body *Body) int {
	slots := body.Undefined
	for _, item := range b.Gear.Items {
		if item.CarriedBy(body) {
			slots += item.Slots
		}
	}
	return slots
}

// LoadName says how heavy a load is. It changes no roll.
func LoadName(slots int) string {
	return [...]string{"light", "normal", "heavy", "risky"}[min(max(slots-1, 0)/3, 3)]
}

// UsesPerSlot returns what one slot of supplies holds, which is also what Recover heals.
func UsesPerSlot(prosperity int) int { return max(4+prosperity, 1) }

// SupplySlots counts the slots of supplies across everyone.
func (b *Being) SupplySlots() (slots int) {
	for _, item := range b.Gear.Items {
		if item.Is(SuppliesItem) {
			slots += item.Slots * len(Where(Present(b.Bodies()), item.CarriedBy))
		}
	}
	return slots
}

// Restock follows a change in the slots of supplies: new ones come full, and no more is kept than the rest can hold.
func (b *Being) Restock(slotsBefore, prosperity int) {
	each := UsesPerSlot(prosperity)
	if slots := b.SupplySlots(); slots > slotsBefore {
		b.Gear.Supplies += (slots - slotsBefore) * each
	} else if slots < slotsBefore {
		b.Gear.Supplies = min(b.Gear.Supplies, slots*each)
	}
}

// Give hands an item to each of these bodies. With have set it is Have What You Need, and uses up undefined slots.
func (b *Being) Give(item Item, to []*Body, have bool) error {
	for _, body := range to {
		if have && body.Undefined < item.Slots {
			return Refuse("%s: undefined slots are %d, and %s takes %d.", body.Called(b.Name), body.Undefined, item.Name, item.Slots)
		}
	}
	for _, body := range to {
		if have {
			body.Undefined -= item.Slots
		}
	}
	if len(to) < len(Present(b.Bodies())) {
		item.Carriers = Numbers(to)
	}
	b.Gear.Items = append(b.Gear.Items, item)
	return nil
}
