package rules

import "slices"

// What a being carries, and what it weighs.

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

// SupplySlots counts the slots of supplies across everyone.
func (b *Being) SupplySlots() (slots int) {
	for _, item := range b.Gear.Items {
		if item.Is(SuppliesItem) {
			slots += item.Slots * len(Where(Present(b.Bodies()), item.CarriedBy))
		}
	}
	return slots
}

// FitSupplies follows a change in the slots of supplies: new ones come with each uses, and no more is kept than the rest can hold.
func (b *Being) FitSupplies(slotsBefore, each int) {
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
			return Refuse("%s: undefined slots are %d, and %s takes %d.", body.FullName(b.Name), body.Undefined, item.Name, item.Slots)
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

// LeaveUndefined sets each body's undefined slots.
func LeaveUndefined(bodies []*Body, slots int) {
	for _, body := range bodies {
		body.Undefined = slots
	}
}

// WithRoomFor returns those who have the undefined slots for an item or, if that is nobody, all of them.
func WithRoomFor(item Item, bodies []*Body) []*Body {
	if able := Where(bodies, func(b *Body) bool { return b.Undefined >= item.Slots }); len(able) > 0 {
		return able
	}
	return bodies
}

// DropDoubledSupplies follows the merge of an edit that added some slots of supplies into a being that had hadSlots.
// If someone added the same slot meanwhile, the being has it once, and its uses must not count twice.
func (b *Being) DropDoubledSupplies(slotsAdded, hadSlots, each int) {
	doubled := max(slotsAdded-max(b.SupplySlots()-hadSlots, 0), 0)
	b.Gear.Supplies = max(b.Gear.Supplies-doubled*each, 0)
}
