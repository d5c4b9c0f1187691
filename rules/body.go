package rules

import (
	"slices"
	"strconv"

	"stonetop-bot/rules/names"
)

// Body is one creature's flesh and blood: a lone being, a member of a group, or one foe in a fight.
type Body struct {
	// Number tells members apart for good. It is 0 for a lone being.
	Number int    `json:"number,omitzero" validate:"count" merge:"key"`
	Name   string `json:"name,omitzero" validate:"name"`
	HP     int    `json:"hp" validate:"count" label:"HP"`
	Status Status `json:"status,omitzero" validate:"enum"`
	// Condition lists what outlasts healing, with commas between.
	Condition string   `json:"condition,omitzero" validate:"max=520"`
	Tags      []string `json:"tags,omitempty" validate:"tags"`
	Moves     []string `json:"moves,omitempty" validate:"lines"`
	// Recovered is set from a Recover until the next damage.
	Recovered bool `json:"recovered,omitzero"`
	// Undefined counts the slots of load that are not yet any item.
	Undefined int `json:"undefined_slots,omitzero" validate:"count"`
	// Mourned is set once a leader has marked XP for letting them go.
	Mourned bool `json:"mourned,omitzero"`
	// Hidden keeps a foe off the table's tracker.
	Hidden  bool    `json:"hidden,omitzero"`
	Persona Persona `json:"persona,omitzero" validate:"omitzero"`
	Private Private `json:"private,omitzero" validate:"omitzero"`
	// Was is the being that this member was before joining, whose history is theirs.
	Was ID `json:"was,omitzero"`
}

// Status is where a body stands between health and death. The zero Status is ready to act.
type Status string

// The statuses.
const (
	Ready      Status = ""
	Down       Status = "down" // at 0 HP, and the GM has yet to say what that means
	Out        Status = "out"
	Dying      Status = "dying"
	DeathsDoor Status = "deaths-door"
	Doomed     Status = "doomed" // missed Death's Door, and no healing changes that
	Dead       Status = "dead"
	Retired    Status = "retired"
	Fled       Status = "fled" // a foe who has run, or yielded
)

var statuses = []names.Choice{
	{Value: "down", Label: "down"}, {Value: "out", Label: "out of action"}, {Value: "dying", Label: "dying"},
	{Value: "deaths-door", Label: "at Death's Door"}, {Value: "doomed", Label: "past saving"},
	{Value: "dead", Label: "dead"}, {Value: "retired", Label: "retired"},
	{Value: "fled", Label: "fled or yielded"},
}

// Choices lists the statuses other than Ready.
func (Status) Choices() []names.Choice { return statuses }

// Gone reports whether the body has left play.
func (s Status) Gone() bool { return s == Dead || s == Retired || s == Fled }

// Undecided reports whether someone still owes the body a decision or a roll.
func (s Status) Undecided() bool { return s == Down || s == Dying || s == DeathsDoor || s == Doomed }

// Undecided reports whether the fate of any of the being's bodies is open.
func (b *Being) Undecided() bool {
	return slices.ContainsFunc(b.Bodies(), func(body *Body) bool { return body.Status.Undecided() })
}

// IsGroup reports whether the being has a roster.
func (b *Being) IsGroup() bool { return len(b.Members) > 0 }

// Bodies returns the members of a group, or a lone being's one body.
func (b *Being) Bodies() []*Body {
	if !b.IsGroup() {
		return []*Body{&b.Body}
	}
	return pointers(b.Members)
}

func pointers(bodies []Body) []*Body {
	all := make([]*Body, len(bodies))
	for i := range bodies {
		all[i] = &bodies[i]
	}
	return all
}

// Where returns the bodies that pass a test.
func Where(bodies []*Body, keep func(*Body) bool) []*Body {
	return slices.DeleteFunc(slices.Clone(bodies), func(b *Body) bool { return !keep(b) })
}

// Present leaves out the dead and the retired.
func Present(bodies []*Body) []*Body {
	return Where(bodies, func(b *Body) bool { return !b.Status.Gone() })
}

// Able returns the bodies that can act.
func Able(bodies []*Body) []*Body {
	return Where(bodies, func(b *Body) bool { return b.Status == Ready })
}

// Numbered returns the bodies with these numbers.
func Numbered(bodies []*Body, numbers ...int) []*Body {
	return Where(bodies, func(b *Body) bool { return slices.Contains(numbers, b.Number) })
}

// BodiesNumbered returns the members with these numbers, or a lone being's one body.
func (b *Being) BodiesNumbered(members []int) []*Body {
	if !b.IsGroup() {
		return b.Bodies()
	}
	return Numbered(b.Bodies(), members...)
}

// Numbers returns each member's or foe's number. A lone being has none.
func Numbers(bodies []*Body) (numbers []int) {
	for _, body := range bodies {
		if body.Number != 0 {
			numbers = append(numbers, body.Number)
		}
	}
	return numbers
}

// FullName returns a body's own name, or else its being's name and its number.
func (b *Body) FullName(being string) string {
	switch {
	case b.Name != "":
		return b.Name
	case b.Number == 0:
		return being
	}
	return being + " " + strconv.Itoa(b.Number)
}

// ShortName returns what a member is called on their group's own card.
func (b *Body) ShortName() string { return b.FullName("No.") }

// AddMembers adds members at full HP. An empty name leaves that member numbered.
func (b *Being) AddMembers(newcomers ...string) error {
	if total := len(b.Members) + len(newcomers); total > MaxMembers {
		return Refuse("A group can have at most %d members, and this would make %d.", MaxMembers, total)
	}
	b.Body = Body{}
	for _, name := range newcomers {
		b.Members = append(b.Members, Body{Number: b.nextNumber(), Name: name, HP: b.MaxHP()})
	}
	return nil
}

// nextNumber gives no number twice, so that an old button never acts on a newcomer.
func (b *Being) nextNumber() int {
	return slices.Max(append(Numbers(b.Bodies()), b.Departed)) + 1
}

func checkNumbers(place string, bodies []Body) error {
	seen := map[int]bool{0: true}
	for i, body := range bodies {
		if seen[body.Number] {
			return Refuse("%s[%d].number must be above 0 and unlike the others.", place, i)
		}
		seen[body.Number] = true
	}
	return nil
}

// RemoveMember takes a member off the roster, with whatever only they carried.
func (b *Being) RemoveMember(number int) {
	b.Departed = max(b.Departed, number)
	b.Members = slices.DeleteFunc(b.Members, func(m Body) bool { return m.Number == number })
	b.Gear.Items = slices.DeleteFunc(b.Gear.Items, func(item Item) bool { return slices.Equal(item.Carriers, []int{number}) })
	for i := range b.Gear.Items {
		b.Gear.Items[i].Carriers = slices.DeleteFunc(b.Gear.Items[i].Carriers, func(carrier int) bool { return carrier == number })
	}
}

// Numbered returns the member with a number, or for 0 a lone being's body. It is nil if there is none.
func (b *Being) Numbered(number int) *Body {
	if !b.IsGroup() && number == 0 {
		return &b.Body
	}
	return numbered(b.Members, number)
}

func numbered(bodies []Body, number int) *Body {
	for i := range bodies {
		if bodies[i].Number == number {
			return &bodies[i]
		}
	}
	return nil
}

// MakeGroup turns a lone being's body into the first member of a roster.
func (b *Being) MakeGroup() {
	if !b.IsGroup() {
		b.Body.Number = 1
		b.Members = []Body{b.Body}
	}
}

// CheckMemberName refuses a name that a member other than the numbered one has.
func (b *Being) CheckMemberName(number int, name string) error {
	isNamesake := func(m Body) bool { return m.Number != number && names.Same(m.Name, name) }
	if name != "" && slices.ContainsFunc(b.Members, isNamesake) {
		return Refuse("%s already has a member called %s.", b.Name, name)
	}
	return nil
}
