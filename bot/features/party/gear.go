package party

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const gearButton command.Button[gearArgs] = "gear"

type gearArgs struct {
	Follower  option.Ref[option.Ally] `help:"A follower, a member or a character" required:""`
	Add       string                  `help:"Items, such as spear, rope (1 slot), mail (2 slots, 2 armor)" max:"4000"`
	Have      string                  `help:"Have What You Need: items made from undefined slots" max:"4000"`
	Undefined *int                    `help:"Undefined slots, each" min:"0"`
	Members   option.Members          `help:"Who in a group: names, a count or all"`
}

// outfit is the draft of what a being carries.
type outfit struct {
	rules.Being
	// For is the members being outfitted, or none for everyone.
	For []int `json:"for,omitempty"`
	// Stocked is the slots of supplies whose uses have been counted.
	Stocked int `json:"stocked,omitzero"`
}

func gear(c *command.Ctx, a gearArgs) (command.Reply, error) {
	b := a.Follower.Being
	before := outfit{Being: *b, Stocked: b.SupplySlots()}
	chosen, _, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Present)
	if err != nil {
		return command.Reply{}, err
	}
	before.For = rules.Numbers(chosen)
	if a.Add+a.Have == "" && a.Undefined == nil {
		return gearForm.Open(c, before)
	}
	return gearForm.SaveEdit(c, before, func(d *outfit) error {
		if a.Undefined != nil {
			rules.LeaveUndefined(d.bodies(), *a.Undefined)
		}
		return cmp.Or(d.give(a.Add, false), d.give(a.Have, true))
	})
}

func (d *outfit) bodies() []*rules.Body {
	if len(d.For) == 0 {
		return rules.Present(d.Bodies())
	}
	return rules.Numbered(d.Bodies(), d.For...)
}

// give hands out typed items. When a whole group has what it needs, it is those with the slots to spare who do.
func (d *outfit) give(typed string, have bool) error {
	items, err := rules.ReadItems(typed)
	if err != nil {
		return err
	}
	for _, item := range items {
		to := d.bodies()
		if have && len(d.For) == 0 {
			to = rules.WithRoomFor(item, to)
		}
		if err := d.Give(item, to, have); err != nil {
			return err
		}
	}
	return nil
}

func itemInput(label, hint string, have bool) form.Input[outfit] {
	return form.Input[outfit]{
		Label: label, Hint: hint, Example: "rope (1 slot), iron knife",
		Get: func(*outfit) string { return "" },
		Set: func(d *outfit, typed string) error { return d.give(typed, have) },
	}
}

var gearForm = &form.Form[outfit]{
	Name: "outfit", Right: command.Anyone, Save: saveGear,
	Prepare: func(c *command.Ctx, d *outfit) error {
		d.FitSupplies(d.Stocked, c.Game().SuppliesPerSlot())
		d.Stocked = d.SupplySlots()
		_, err := game.LoadLed(c, d.ID, rules.RoleFollower, rules.RolePC)
		return err
	},
	Preview: func(_ *command.Ctx, d *outfit) card.Private {
		preview := gearCard(&d.Being)
		preview.Footer = "Not saved yet. Items typed in go to " + d.MembersName(d.For)
		return preview
	},
	Steps: []form.Step[outfit]{{
		Title: "Gear", TypeLabel: "Items, slots, supplies…",
		Menus: []form.Menu[outfit]{
			builder.OutfitMenu(func(d *outfit) *rules.Gear { return &d.Gear }),
			form.Numbers("Type in items for only some?", func(_ *command.Ctx, d *outfit) []names.Choice {
				return option.MemberOptions(&d.Being, rules.Present(d.Bodies()))
			}, func(d *outfit) *[]int { return &d.For }),
			{
				Prompt: "Drop an item",
				Options: func(_ *command.Ctx, d *outfit) (options []names.Choice) {
					for i, item := range d.Gear.Items {
						options = append(options, names.Choice{Value: fmt.Sprint(i, " ", item), Label: item.String(), Hint: d.MembersName(item.Carriers)})
					}
					return options
				},
				Get: func(*outfit) []string { return nil },
				Set: func(d *outfit, picked []string) {
					for i, item := range d.Gear.Items {
						if fmt.Sprint(i, " ", item) == picked[0] {
							d.Gear.Items = slices.Delete(d.Gear.Items, i, i+1)
							return
						}
					}
				},
			},
			ammoMenu,
		},
		Inputs: []form.Input[outfit]{
			{
				Label: "Undefined slots, each",
				Get:   func(d *outfit) string { return strconv.Itoa(append(d.bodies(), &rules.Body{})[0].Undefined) },
				Set: func(d *outfit, typed string) error {
					slots, err := rules.ReadNumber(typed)
					rules.LeaveUndefined(d.bodies(), slots)
					return err
				},
			},
			itemInput("Add items", "With commas between. One with no weight is a small item", false),
			itemInput("Have What You Need", "Items made from undefined slots", true),
			form.Integer("Uses of supplies left, in all", "", func(d *outfit) *int { return &d.Gear.Supplies }),
		},
	}},
}

func gearCard(b *rules.Being) card.Card {
	// Members with the same load and armor share a line.
	var order []card.Text
	sharing := map[card.Text][]*rules.Body{}
	present := rules.Present(b.Bodies())
	for _, body := range present {
		slots := b.Load(body)
		line := card.Dots(card.F("Load %d (%s)", slots, rules.LoadName(slots)),
			card.If(body.Undefined > 0, card.F("%d undefined", body.Undefined)),
			card.If(b.Stats != nil, card.F("Armor %d", b.ArmorOf(body))))
		sharing[line] = append(sharing[line], body)
		if len(sharing[line]) == 1 {
			order = append(order, line)
		}
	}
	for i, line := range order {
		order[i] = card.If(len(order) > 1, card.F("%s: ", rules.GroupName(b.Name, sharing[line], len(present)))) + line
	}
	return card.Card{
		Title: b.Name + ": gear", Large: true, Color: card.Moss,
		Body: card.Paragraphs(cmp.Or(card.Gear(view.Public(b)), "No gear yet."), card.Lines(order...)),
	}
}

func saveGear(c *command.Ctx, draft form.Draft[outfit]) (command.Reply, error) {
	b := store.Beings.Get(c.Tx, draft.Now.ID)
	uses, slots := b.Gear.Supplies, b.SupplySlots()
	if err := form.ApplyEdit(&b.Gear, draft.Before.Gear, draft.Now.Gear, draft.Overwrite); err != nil {
		return command.Reply{}, err
	}
	b.DropDoubledSupplies(draft.Now.SupplySlots()-draft.Before.SupplySlots(), slots, c.Game().SuppliesPerSlot())
	for i, now := range draft.Now.Bodies() {
		for _, body := range rules.Numbered(b.Bodies(), now.Number) {
			before, edited := rules.Body{Undefined: draft.Before.Bodies()[i].Undefined}, rules.Body{Undefined: now.Undefined}
			if err := form.ApplyEdit(body, before, edited, draft.Overwrite); err != nil {
				return command.Reply{}, err
			}
		}
	}
	game.Save(c, b)
	supplies := card.If(uses != b.Gear.Supplies, ". "+card.Change("Supplies", uses, b.Gear.Supplies))
	c.LogRoutine(rules.Changed, b, card.F("%s: gear changed%s", b.Name, supplies))
	return command.Public(widget.Undoable(c, gearCard(b).With(gearButton.New(c, "Change",
		gearArgs{Follower: option.Ref[option.Ally]{Being: b}})))), nil
}

// ammoMenu has each mark of each weapon that takes ammo.
var ammoMenu = form.Menu[outfit]{
	Prompt: "Ammo",
	Options: func(_ *command.Ctx, d *outfit) (options []names.Choice) {
		weapons, unnamed := d.AmmoWeapons(), "Ammo"
		if len(weapons) > 1 {
			unnamed = "Other weapons"
		}
		for i, weapon := range slices.Backward(weapons) { // gear comes after the stat block's attacks, and is likelier to be shot
			for _, mark := range rules.Plenty.Choices() {
				label := cmp.Or(weapon.Name, unnamed) + ": " + mark.Label
				options = append(options, names.Choice{Value: fmt.Sprint(i, " ", mark.Value), Label: label})
			}
		}
		return options
	},
	Get: func(*outfit) []string { return nil },
	Set: func(d *outfit, picked []string) {
		place, mark, _ := strings.Cut(picked[0], " ")
		i, _ := strconv.Atoi(place) // the engine passes only values that were offered
		*d.AmmoWeapons()[i].Ammo = rules.Ammo(mark)
	},
}
