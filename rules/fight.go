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
	Focus   *Focus    `json:"focus,omitzero"`
	// Joined is set once the table has seen a foe.
	Joined bool `json:"joined,omitzero"`
}

// Focus is a foe to whom each ally's next damage has advantage. Used is the allies who have dealt theirs.
// Until the first blow settles which it is, Foe may be a kind, or nobody.
type Focus struct {
	Foe  Who  `json:"foe"`
	Used []ID `json:"used,omitempty" validate:"max=400"`
}

// IsFocus reports whether the first of some attackers has yet to deal their damage to a foe who is the focus.
func (f *Fight) IsFocus(foe Who, attackers []Who) bool {
	if f == nil || f.Focus == nil {
		return false
	}
	return f.Focus.Foe.covers(foe) && !slices.Contains(f.Focus.Used, attackers[0].Being)
}

// Pack is the foes of one kind: a being's id, with bodies of their own.
type Pack struct {
	Being  ID     `json:"being" merge:"key"`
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

// Add puts hidden foes into the fight, and returns them. A group brings its members, whatever the count, and the first
// of any other brings its wounds.
func (f *Fight) Add(b *Being, count int) ([]*Body, error) {
	if f.pack(b.ID) == nil {
		f.Packs = append(f.Packs, Pack{Being: b.ID})
	}
	pack := f.pack(b.ID)
	arriving := pack.arrivals(b, count)
	if total := f.Size() + len(arriving); total > MaxFoes {
		return nil, RemoveFoes.Refuse("A fight holds at most %d foes, and this would make %d.", MaxFoes, total)
	}
	if len(arriving) == 0 {
		return nil, Refuse("%s: all of them are in the fight already.", b.Name)
	}
	for _, foe := range arriving {
		pack.Last = max(pack.Last, foe.Number)
	}
	pack.Bodies = append(pack.Bodies, arriving...)
	return pointers(pack.Bodies[len(pack.Bodies)-len(arriving):]), nil
}

// Reveal puts a hidden foe in sight. Of several alike it takes the lowest number, since a high one would tell of the others.
func (f *Fight) Reveal(being ID, foe *Body) {
	for _, other := range f.Foes(being) {
		if other.Hidden && other.HP == foe.HP && other.Status == foe.Status && other.Name == foe.Name {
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
	for task := range g.TasksAbout(u.ID) {
		if task.Harm != nil && slices.ContainsFunc(task.Harm.Hits, func(hit Hit) bool { return hit.Fight != 0 }) {
			foe.Hidden = false
			return
		}
	}
	u.Fight.Reveal(u.ID, foe)
}

// Hide takes a foe out of the table's sight.
func (b *Body) Hide() { b.Hidden = true }

func (p *Pack) arrivals(b *Being, count int) (foes []Body) {
	if b.IsGroup() {
		for _, member := range Present(b.Bodies()) {
			if numbered(p.Bodies, member.Number) == nil {
				foes = append(foes, Body{Number: member.Number, Name: member.Name, HP: member.HP, Status: member.Status, Hidden: true})
			}
		}
		return foes
	}
	for i := range count {
		foes = append(foes, Body{Number: p.Last + i + 1, HP: b.MaxHP(), Hidden: true})
	}
	if p.Last == 0 && count > 0 && !b.IsKind() && b.Body.HP > 0 {
		foes[0].HP = b.Body.HP
	}
	return foes
}

// TakeWounds gives a being's own bodies the wounds of its foes: each member's, or those of the foe with a number.
func (f *Fight) TakeWounds(b *Being, number int) {
	for _, foe := range f.Foes(b.ID) {
		if b.IsGroup() {
			b.Numbered(foe.Number).takeWounds(foe)
		} else if foe.Number == number {
			b.Body.takeWounds(foe)
		}
	}
}

func (b *Body) takeWounds(foe *Body) {
	if b == nil {
		return
	}
	b.HP, b.Status = foe.HP, foe.Status
	if foe.Status == Fled {
		b.Status = Ready
	}
}

// EndFight lets each individual keep their wounds, and makes each entry of the bestiary fresh for the next time.
// It returns the beings that may have changed.
func (g Game) EndFight() (changed []*Being) {
	for _, u := range g.FoeUnits() {
		switch {
		case u.IsGroup(), u.IsIndividual() && len(u.Bodies()) == 1:
			u.Fight.TakeWounds(u.Being, u.Bodies()[0].Number)
		case !u.IsIndividual():
			u.Body = Body{HP: u.MaxHP()}
		}
		changed = append(changed, u.Being)
	}
	return changed
}

// Rename gives one foe a name of its own or, with none, its number back.
func (f *Fight) Rename(foe Who, name string) error {
	foes := f.Foes(foe.Being)
	named := Numbered(foes, foe.Number)
	switch {
	case len(named) == 0:
		return ErrGone
	case name != "" && slices.ContainsFunc(foes, func(other *Body) bool { return other != named[0] && names.Same(other.Name, name) }):
		return Refuse("Another of them is called %s already.", name)
	}
	named[0].Name = name
	return nil
}

// AsksHP reports whether the GM must say how many HP a being has before it joins a fight, which may be nil.
func (f *Fight) AsksHP(b *Being) bool {
	return b.Stats != nil && b.Stats.HPVaries && len(f.Foes(b.ID)) == 0
}
