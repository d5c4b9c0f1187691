package rules

import (
	"fmt"
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Playbook is a character's class.
type Playbook string

// The playbooks.
const (
	Blessed     Playbook = "Blessed"
	Fox         Playbook = "Fox"
	Heavy       Playbook = "Heavy"
	Judge       Playbook = "Judge"
	Lightbearer Playbook = "Lightbearer"
	Marshal     Playbook = "Marshal"
	Ranger      Playbook = "Ranger"
	Seeker      Playbook = "Seeker"
	WouldBeHero Playbook = "Would-be Hero"
)

type playbook struct {
	name    Playbook
	hp, die int
	// starts is what every such character has, and followers the presets that the playbook prints.
	starts    []Move
	followers []Preset
}

var playbooks = []playbook{
	{Blessed, 18, 6, []Move{"sacred-pouch"}, []Preset{"enfys", "afon", "gwendyl", "olwin", "seren", "mastiffs"}},
	{name: Fox, hp: 16, die: 8},
	{name: Heavy, hp: 20, die: 10},
	{name: Judge, hp: 20, die: 6},
	{name: Lightbearer, hp: 18, die: 4},
	{name: Marshal, hp: 20, die: 8, followers: []Preset{Crew}},
	{name: Ranger, hp: 18, die: 8, followers: []Preset{"bird", "critter", "brute", "predator", "steed", "hounds"}},
	{name: Seeker, hp: 16, die: 6},
	{name: WouldBeHero, hp: 16, die: 6, followers: []Preset{"dog"}},
}

var playbookMenu = func() (choices []names.Choice) {
	for _, p := range playbooks {
		choices = append(choices, names.Choice{Value: string(p.name), Label: string(p.name), Hint: fmt.Sprintf("HP %d, d%d", p.hp, p.die)})
	}
	return choices
}()

// Choices lists the playbooks.
func (Playbook) Choices() []names.Choice { return playbookMenu }

func (p Playbook) row() playbook {
	if i := slices.IndexFunc(playbooks, func(row playbook) bool { return row.name == p }); i >= 0 {
		return playbooks[i]
	}
	return playbook{}
}

// Followers lists the presets that the playbook prints.
func (p Playbook) Followers() []Preset { return p.row().followers }

// Has reports whether a move is one of the playbook's. An imported one may name it as "The Fox".
func (p Playbook) Has(move MoveListing) bool {
	return move.Group == PlaybookMove && (names.Same(move.Source, string(p)) || names.Same(move.Source, "The "+string(p)))
}

// SetPlaybook gives a character a playbook's HP and damage die, with whatever the moves that they have add to those.
func (b *Being) SetPlaybook(p Playbook) {
	if b.PC.Playbook == p || p == "" { // with none, they keep what they have
		b.PC.Playbook = p
		return
	}
	taken := slices.DeleteFunc(slices.Clone(b.Taken), func(key Move) bool { return slices.Contains(b.PC.Playbook.row().starts, key) })
	row := p.row()
	b.Take(slices.Concat(row.starts, taken))
	printed, plain := Stats{MaxHP: row.hp}, []Attack{{Dice: dice.Of(1, row.die, 0)}}
	printed.shiftHP(nil, b.Features())
	b.PrintHP(printed.MaxHP)
	b.PC.Playbook, b.Build.Printed, b.Stats.Attacks = p, AllPrinted, attacksWith(plain, b.Features())
	b.Build.keepPlain(plain, b.Features())
}

// LevelCost returns the XP that the next level takes.
func (p *PC) LevelCost() int { return 6 + 2*p.Level }

// CanLevelUp reports whether the character has the XP for the next level. Burn Brightly needs as much.
func (p *PC) CanLevelUp() bool { return p.XP >= p.LevelCost() }

// LevelUp pays for the next level, and returns the change in XP.
func (b *Being) LevelUp() (Shift, error) {
	pc := b.PC
	if !pc.CanLevelUp() {
		return Shift{}, Refuse("%s has %d XP, and level %d takes %d.", b.Name, pc.XP, pc.Level+1, pc.LevelCost())
	}
	paid := b.ChangeXP(-pc.LevelCost())
	pc.Level++
	b.FitTracks()
	return paid, nil
}

// ChangeXP marks XP, or takes it back.
func (b *Being) ChangeXP(by int) Shift {
	shift := Shift{b.PC.XP, min(max(b.PC.XP+by, 0), MaxNumber)}
	b.PC.XP = shift.To
	return shift
}

// LevelGains words what the level just reached lets a character take.
func (b *Being) LevelGains() []string {
	gains := []string{"a new move"}
	if b.PC.Level%2 == 0 && b.HasTaken("invoke-the-sun-god") {
		gains = append(gains, "an Invocation")
	}
	return gains
}

// LacksMoves reports whether a character has a playbook, and has ticked none of its moves.
func (b *Being) LacksMoves() bool {
	return b.PC.Playbook != "" && len(b.Taken) <= len(b.PC.Playbook.row().starts)
}
