package builder

import (
	"slices"
	"strings"

	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The fields for what everyone in a being carries. What single members carry is left alone.

// EquipmentStep outfits everyone in a being.
var EquipmentStep = form.Step[Draft]{
	Title: "Equipment", Hint: Hint("What does each of them carry? Armor and weapons here count in play."),
	Menus:  []form.Menu[Draft]{OutfitMenu(func(d *Draft) *rules.Gear { return &d.Gear })},
	Inputs: []form.Input[Draft]{outfitInput(func(d *Draft) *rules.Gear { return &d.Gear })},
}

func shared(item rules.Item) bool { return len(item.Carriers) == 0 }

// OutfitMenu ticks the standard gear that everyone carries.
func OutfitMenu[D any](gear func(*D) *rules.Gear) form.Menu[D] {
	var options []names.Choice
	for _, item := range rules.OutfitGear {
		options = append(options, names.Choice{Value: item.Name, Label: item.String()})
	}
	is := func(standard string) func(rules.Item) bool {
		return func(item rules.Item) bool { return shared(item) && item.Is(standard) }
	}
	return form.Menu[D]{
		Prompt: "Outfit with…", Many: true, Options: form.Fixed[D](options),
		Get: func(d *D) (held []string) {
			for _, standard := range rules.OutfitGear {
				if slices.ContainsFunc(gear(d).Items, is(standard.Name)) {
					held = append(held, standard.Name)
				}
			}
			return held
		},
		Set: func(d *D, picked []string) {
			g := gear(d)
			for _, standard := range rules.OutfitGear {
				if !slices.Contains(picked, standard.Name) {
					g.Items = slices.DeleteFunc(g.Items, is(standard.Name))
				} else if !slices.ContainsFunc(g.Items, is(standard.Name)) {
					g.Items = append(g.Items, standard)
				}
			}
		},
	}
}

func outfitInput[D any](gear func(*D) *rules.Gear) form.Input[D] {
	return form.Input[D]{
		Label: "Gear", Hint: "One item on each line", Example: "iron knife\nmail shirt (2 slots, 2 armor)", Long: true,
		Get: func(d *D) string {
			return strings.Join(rules.Strings(slices.DeleteFunc(slices.Clone(gear(d).Items), func(item rules.Item) bool { return !shared(item) })),
				"\n")
		},
		Set: func(d *D, typed string) error {
			var items []rules.Item
			for _, line := range names.Lines(typed) {
				more, err := rules.ReadItems(line)
				items = append(items, more...)
				if err != nil {
					return err
				}
			}
			gear(d).Items = slices.Concat(items, slices.DeleteFunc(gear(d).Items, shared))
			return nil
		},
	}
}
