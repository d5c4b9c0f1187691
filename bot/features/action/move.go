package action

import (
	"cmp"
	"fmt"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const moveButton command.Button[moveArgs] = "move"

type moveArgs struct {
	Move rules.Move `help:"The move you make" required:""`
	Stat statName   `help:"A stat such as WIS, or a number such as +1" max:"20"`
	circumstances
}

// statName is the option that gives a stat by name, or a number in its place.
type statName string

func (statName) Complete(c *command.Ctx, typed string) []names.Choice {
	return option.Suggest(typed, statOptions(c.Game().CharacterOf(c.Actor.ID)))
}

// statOptions offers a character's stats or, where some are not on record, the numbers that a stat can be.
func statOptions(pc *rules.Being) (options []names.Choice) {
	for _, stat := range rules.AllStats {
		if score, known := scoreOf(pc, stat); known {
			options = append(options, names.Choice{Value: string(stat), Label: fmt.Sprintf("%s %+d", stat, score)})
		}
	}
	if len(options) == len(rules.AllStats) {
		return options
	}
	return append(options, names.Choices("-1", "+0", "+1", "+2", "+3")...)
}

func scoreOf(b *rules.Being, stat rules.Stat) (score int, known bool) {
	if b != nil && b.PC != nil {
		score, known = b.PC.Scores[stat]
	}
	return score, known
}

func move(c *command.Ctx, a moveArgs) (command.Reply, error) {
	d := attempt{Attempt: rules.Attempt{Move: a.Move}, Quick: true}
	if err := a.apply(c, &d); err != nil {
		return command.Reply{}, err
	}
	pc := c.Game().CharacterOf(c.Actor.ID)
	if pc == nil && a.Stat == "" && a.Bonus != 0 { // with no sheet, the one number given is the stat
		a.Stat, d.Bonus = statName(fmt.Sprint(a.Bonus)), 0
	}
	return d.makeMove(c, pc, a.Stat)
}

// makeMove rolls a PC's move if it is clear what to add, and otherwise asks. The PC may be nil.
func (d attempt) makeMove(c *command.Ctx, pc *rules.Being, typed statName) (command.Reply, error) {
	if d.being = pc; pc != nil {
		d.Being = pc.ID
	}
	known, err := d.useStat(cmp.Or(string(typed), string(d.Move.Rule().Adds.Stat())))
	if err != nil {
		return command.Reply{}, err
	}
	return moveForm.SaveOrOpen(c, d, known || d.Move == rules.Aid)
}

// useStat takes a stat's name or a number, and reports whether that settles what to add.
func (d *attempt) useStat(typed string) (known bool, err error) {
	if typed == "" {
		return false, nil
	}
	for _, stat := range rules.AllStats {
		if number, found := strings.CutPrefix(strings.TrimPrefix(names.Fold(typed), "+"), names.Fold(string(stat))); found {
			d.Stat = stat
			if d.Base, known = scoreOf(d.being, stat); !strings.ContainsAny(number, "0123456789") {
				return known, nil
			}
			typed = strings.TrimLeft(number, "abcdefghijklmnopqrstuvwxyz") // "WIS +2" gives both
		}
	}
	if d.Base, err = rules.ReadNumber(typed); err != nil {
		return false, rules.Refuse("“%s” is not a stat. Give STR, DEX, INT, WIS, CON or CHA, or a number such as +1.", typed)
	}
	d.Stat = cmp.Or(d.Stat, d.Move.Rule().Adds.Stat())
	return true, nil
}

// lacksStat reports whether the move needs a stat that is not on record.
func (d *attempt) lacksStat() bool {
	_, known := scoreOf(d.being, d.Stat)
	return d.Stat != "" && !known && d.Amends == 0
}

var moveForm = &form.Form[attempt]{
	Name: "moves", Right: command.Anyone, Preview: previewAttempt, Actions: attemptActions, Save: rollAttempt,
	Prepare: func(c *command.Ctx, d *attempt) (err error) {
		if err := d.check(c); err != nil || d.Being == 0 {
			return err
		}
		if d.being, err = game.LoadLed(c, d.Being, rules.RolePC, rules.RoleFollower); err != nil || d.being.PC == nil {
			return err
		}
		d.Hindrance = string(d.being.PC.DebilityFor(d.Stat))
		if d.Amends == 0 {
			_, err = d.being.Acting(nil)
		} else if was := store.Rolls.Get(c.Tx, d.Amends); was.Stat == d.Stat { // a debility marked since has no bearing on it
			d.Hindrance = was.Hindrance
		}
		return err
	},
	Steps: []form.Step[attempt]{{Title: "Move", TypeLabel: "Bonus…", Inputs: []form.Input[attempt]{bonusInput}, Menus: []form.Menu[attempt]{
		edgeMenu,
		form.Menu[attempt]{
			Prompt: "What do you add?", Saves: isQuick,
			Options: func(_ *command.Ctx, d *attempt) []names.Choice {
				if d.lacksStat() {
					return statOptions(nil)
				}
				return statOptions(d.being)
			},
			Get: func(*attempt) []string { return nil },
			Set: func(d *attempt, picked []string) { _, _ = d.useStat(picked[0]) }, // each option can be read
		}.If(func(_ *command.Ctx, d *attempt) bool { return !d.Move.IsFateRoll() }),
	}}},
}
