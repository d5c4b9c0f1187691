package rules

import (
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

// The items that other rules ask after.
const (
	SuppliesItem = "supplies"
	BedrollItem  = "bedroll"
	MessKitItem  = "mess kit"
)

// standard is one row of the game's lists of gear.
type standard struct {
	// names are the item's name and then its other spellings, with semicolons between.
	names string
	slots int
	// tags has commas between. A light's range is left out, since a range makes a weapon.
	tags  string
	armor int
	// ammo is how many marks of ammo it has.
	ammo int
}

// outfitGear is the gear that anyone can Outfit with, and that takes a slot or is a weapon.
var outfitGear = []standard{
	{names: "knife; dagger", tags: "hand"},
	{names: "sling", tags: "near, reload, awkward", ammo: 2},
	{names: "hatchet", slots: 1, tags: "hand, thrown, x piercing"},
	{names: "spear", slots: 1, tags: "close, thrown, x piercing"},
	{names: "long spear; longspear", slots: 2, tags: "reach, x piercing"},
	{names: "bow; bow and arrows; bow & arrows; bow & iron arrows", slots: 1, tags: "near, x piercing", ammo: 2},
	{names: "javelins", slots: 1, tags: "thrown, x piercing, +1 damage", ammo: 1},
	{names: "staff", slots: 1, tags: "close"},
	{names: "mallet", slots: 1, tags: "hand"},
	{names: "mattock", slots: 1, tags: "close, messy, awkward, x piercing"},
	{names: "maul", slots: 2, tags: "close, forceful, awkward"},
	{names: "shield", slots: 2},
	{names: "thick hides; hides", slots: 2, tags: "warm", armor: 1},
	{names: "cloak", slots: 1, tags: "warm"},
	{names: SuppliesItem, slots: 1},
	{names: MessKitItem, slots: 1},
	{names: BedrollItem, slots: 1},
	{names: "blanket", slots: 1, tags: "warm"},
	{names: "rope", slots: 1},
	{names: "shovel", slots: 1},
	{names: "sledge; litter; travois; sled", slots: 2},
	{names: "snowshoes; snow-shoes", slots: 1},
	{names: "torch; torches", slots: 1, tags: "dangerous"},
	{names: "oil lamp; lamp", slots: 1, tags: "crude"},
	{names: "firewood", slots: 2},
}

// otherGear is the rest of the published gear that has a weight or a tag. Anything else is a small item.
var otherGear = []standard{
	{names: "extra arrows; arrows", slots: 1},
	{names: "extra oil; oil", slots: 1},
	{names: "change of clothes", slots: 1},
	{names: "provisions", slots: 1},
	{names: "tinderbox", tags: "slow"},
	{names: "mace", slots: 1, tags: "close, forceful"},
	{names: "flail", slots: 1, tags: "close, forceful"},
	{names: "battleaxe; battle axe", slots: 1, tags: "close, messy"},
	{names: "short sword; shortsword", slots: 1, tags: "hand, close"},
	{names: "sword", slots: 1, tags: "close, +1 damage"},
	{names: "warhammer; war hammer", slots: 1, tags: "close, 2 piercing"},
	{names: "crossbow", slots: 1, tags: "far, reload, x piercing, +1 damage", ammo: 2},
	{names: "composite bow", slots: 1, tags: "far, x piercing, +1 damage", ammo: 2},
	{names: "silver-alloy dagger; silver dagger", slots: 1, tags: "hand"},
	{names: "naphtha; naptha", slots: 1, tags: "thrown, area, dangerous, ignores armor, d8 damage"},
	{names: "boiled leather cuirass; leather cuirass", slots: 1, armor: 1},
	{names: "hauberk; bronze cuirass; cuirass; scale; scale coat", slots: 2, tags: "warm, cumbersome", armor: 2},
	{names: "brigandine vest; brigandine", slots: 1, tags: "warm", armor: 2},
	{names: "lantern", slots: 1},
	{names: "firkin of fine whisky; firkin", slots: 2},
	{names: "metal tools; drill; prybar; saw", slots: 1},
	{names: "small metal tool"},
	{names: "block & tackle; block and tackle", slots: 1},
	{names: "glass vial; vial", tags: "fragile"},
	{names: "instrument; harp; lute; fiddle", slots: 1},
	{names: "mirror", slots: 1},
	{names: "slate and chalk; slate", slots: 1},
	{names: "wax tablet and stylus; wax tablet", slots: 1},
	{names: "parchment; vellum", tags: "fragile"},
	{names: "empty book", slots: 1, tags: "fragile"},
	{names: "purse of coppers; purse of silvers", slots: 1},
	{names: "grappling hook", slots: 1},
	{names: "fine steel long spear", slots: 2, tags: "reach, 2 piercing"},
	{names: "black iron maul", slots: 2, tags: "close, forceful, awkward, +1 damage"},
	{names: "makerglass shield", slots: 2, tags: "indestructible"},
	{names: "throwing blades", tags: "near", ammo: 2},
	{names: "sacred pouch", tags: "magical"},
}

func (s standard) name() string {
	name, _, _ := strings.Cut(s.names, ";")
	return name
}

func (s standard) item() Item {
	shield := strings.HasSuffix(s.name(), string(Shield))
	return Item{Name: s.name(), Slots: s.slots, Armor: s.armor, Shield: shield, Tags: names.List(s.tags)}
}

func itemsOf(rows []standard) (items []Item) {
	for _, row := range rows {
		items = append(items, row.item())
	}
	return items
}

// OutfitGear is the gear that a menu offers, and StandardGear is all whose weight and tags are known.
var (
	OutfitGear   = itemsOf(outfitGear)
	StandardGear = itemsOf(slices.Concat(outfitGear, otherGear))
)

// standardBySpelling has each spelling in the singular.
var standardBySpelling = func() map[string]standard {
	all := map[string]standard{}
	for _, row := range slices.Concat(outfitGear, otherGear) {
		for spelling := range strings.SplitSeq(row.names, "; ") {
			all[strings.TrimSuffix(spelling, "s")] = row
		}
	}
	return all
}()

var afterNoun = regexp.MustCompile(` (?:with|for|and|&) .*`)

// standardOf finds the gear that a name is a kind of: iron hatchets are a hatchet, a cloak of feathers is a cloak, and a
// bag of supplies is supplies. The longest spelling that fits wins.
func standardOf(name string) (standard, bool) {
	whole := names.Fold(name)
	if row, found := spelledAs(whole); found {
		return row, true
	}
	noun := afterNoun.ReplaceAllString(whole, "")
	made, _, _ := strings.Cut(noun, " of ")
	for _, words := range []string{noun, made} {
		for more, described := true, false; more; described = true {
			row, found := spelledAs(words)
			// A wolf's hide, or a dragon's scale, is not armor.
			if found && (!described || row.armor == 0 || words != "hide" && words != "scale") {
				return row, true
			}
			_, words, more = strings.Cut(words, " ")
		}
	}
	return standard{}, false
}

func spelledAs(folded string) (standard, bool) {
	row, found := standardBySpelling[strings.TrimSuffix(folded, "s")]
	return row, found
}

// Is reports whether the item is a kind of standard gear.
func (i Item) Is(standardName string) bool {
	row, found := standardOf(i.Name)
	return found && row.name() == standardName
}

// standardItem returns the gear that a name is a kind of. Only iron gains from the village's Prosperity.
func standardItem(name string) (Item, bool) {
	row, found := standardOf(name)
	item := row.item()
	if strings.Contains(names.Fold(name), "bronze") {
		item.Tags = slices.DeleteFunc(item.Tags, func(tag string) bool { return tag == "x piercing" })
	}
	return item, found
}

// misspelt returns the common gear that a name is a slip of the thumb from. Short words are too often other things: a bowl.
func misspelt(name string) string {
	for _, item := range OutfitGear {
		if len(item.Name) > 5 && names.OneSlipApart(names.Fold(name), item.Name) {
			return item.Name
		}
	}
	return ""
}
