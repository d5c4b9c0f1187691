package rules

import (
	"fmt"
	"slices"
	"time"

	"stonetop-bot/rules/names"
)

// Fight is the foes now in play. A campaign has at most one.
type Fight struct {
	ID      ID        `json:"id"`
	Started time.Time `json:"started"`
	Packs   []Pack    `json:"packs,omitempty" validate:"max=100,dive"`
	Battles []Battle  `json:"battles,omitempty" validate:"max=100,dive"`
}

// Pack is the foes of one kind: a being's id, with bodies of their own.
type Pack struct {
	Being  ID     `json:"being"`
	Bodies []Body `json:"foes" validate:"max=100,dive"`
	// Last is the highest number given, so that a removed foe's number is not given again.
	Last int `json:"last_number" validate:"count"`
}

// Foes returns the bodies of a being that are in the fight. A nil Fight has none.
func (f *Fight) Foes(being ID) []*Body {
	if pack := f.pack(being); pack != nil {
		return pointers(pack.Bodies)
	}
	return nil
}

func (f *Fight) pack(being ID) *Pack {
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.Packs, func(p Pack) bool { return p.Being == being }); i >= 0 {
		return &f.Packs[i]
	}
	return nil
}

// Size counts the foes, fallen or standing.
func (f *Fight) Size() (n int) {
	for _, pack := range f.Packs {
		n += len(pack.Bodies)
	}
	return n
}

// Add puts foes into the fight at full HP and hidden, and returns them.
func (f *Fight) Add(b *Being, count int) ([]*Body, error) {
	if total := f.Size() + count; total > MaxFoes {
		return nil, RemoveFoes.Refuse("A fight holds at most %d foes, and this would make %d.", MaxFoes, total)
	}
	if f.pack(b.ID) == nil {
		f.Packs = append(f.Packs, Pack{Being: b.ID})
	}
	pack := f.pack(b.ID)
	for range count {
		pack.Last++
		pack.Bodies = append(pack.Bodies, Body{Number: pack.Last, HP: b.MaxHP(), Hidden: true})
	}
	return pointers(pack.Bodies[len(pack.Bodies)-count:]), nil
}

// Reveal puts a hidden foe in sight. Of several alike it takes the lowest number, since a high one would tell of the others.
func (f *Fight) Reveal(being ID, foe *Body) {
	for _, other := range f.Foes(being) {
		if other.Hidden && other.HP == foe.HP && other.Status == foe.Status {
			other.Hidden = false
			return
		}
	}
}

// Remove takes one foe out of the fight.
func (f *Fight) Remove(foe Who) {
	if pack := f.pack(foe.Being); pack != nil {
		pack.Bodies = slices.DeleteFunc(pack.Bodies, func(b Body) bool { return b.Number == foe.Number })
	}
}

// RemoveBeing takes a being out of the fight altogether, and reports whether it was in it.
func (f *Fight) RemoveBeing(being ID) bool {
	before := len(f.Packs) + len(f.Battles)
	f.Packs = slices.DeleteFunc(f.Packs, func(p Pack) bool { return p.Being == being })
	f.Battles = slices.DeleteFunc(f.Battles, func(b Battle) bool { return b.Ours.Being == being || b.Theirs.Being == being })
	return len(f.Packs)+len(f.Battles) < before
}

func (f *Fight) consistent() error {
	if f.Size() > MaxFoes {
		return Refuse("packs can hold at most %d foes, and this is %d.", MaxFoes, f.Size())
	}
	for i, pack := range f.Packs {
		if err := checkNumbers(fmt.Sprintf("packs[%d].foes", i), pack.Bodies); err != nil {
			return err
		}
		if slices.ContainsFunc(pack.Bodies, func(b Body) bool { return b.Number > pack.Last }) {
			return Refuse("packs[%d].last_number is below a foe's number.", i)
		}
	}
	return nil
}

// Health puts a foe's state into words, which is all that the table sees of it.
func (b *Body) Health(maxHP int) string {
	switch b.Status {
	case Ready:
		return Health(b.HP, maxHP)
	case Fled:
		return names.Label(Fled)
	default:
		return "down"
	}
}

// Health is Body.Health for a number of HP.
func Health(hp, maxHP int) string {
	switch {
	case hp == 0:
		return "down"
	case hp >= maxHP:
		return "unhurt"
	case 2*hp > maxHP:
		return "hurt"
	}
	return "badly hurt"
}

// HasFoes reports whether any of a being's kind are in the fight. A nil Fight has none.
func (f *Fight) HasFoes(being ID) bool {
	pack := f.pack(being)
	return pack != nil && len(pack.Bodies) > 0
}

// Refit follows a change in a being's max HP with its foes, and reports whether there were any to follow it.
func (f *Fight) Refit(b *Being, oldMaxHP int) bool {
	if oldMaxHP == b.MaxHP() || !f.HasFoes(b.ID) {
		return false
	}
	FitHP(f.Foes(b.ID), oldMaxHP, b.MaxHP())
	return true
}

// Combatants lists the beings that the fight's packs and battles name.
func (f *Fight) Combatants() (ids []ID) {
	for _, pack := range f.Packs {
		ids = append(ids, pack.Being)
	}
	for _, battle := range f.Battles {
		ids = append(ids, battle.Ours.Being, battle.Theirs.Being)
	}
	return ids
}

// Fits reports whether a being, which may be nil, can be in the fight as its foes now stand.
func (f *Fight) Fits(b *Being) bool {
	if b == nil || b.Stats == nil {
		return false
	}
	return !slices.ContainsFunc(f.Foes(b.ID), func(foe *Body) bool { return b.Role.IsPublic() || foe.HP > b.MaxHP() })
}

// RevealFoe puts a hidden foe in sight. While damage waits on its kind, its number matters, and it keeps it.
func (g Game) RevealFoe(u Unit, foe *Body) {
	for range g.TasksAbout(u.ID) {
		foe.Hidden = false
		return
	}
	u.Fight.Reveal(u.ID, foe)
}

// Hide takes a foe out of the table's sight.
func (b *Body) Hide() { b.Hidden = true }
