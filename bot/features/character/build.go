package character

import (
	"cmp"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
)

const (
	// NewButton opens the form that makes the actor's character.
	NewButton   command.Button[struct{}] = "new-character"
	editButton  command.Button[showArgs] = "edit-character"
	movesButton command.Button[showArgs] = "tick-moves"
)

type setArgs struct {
	Name       string           `help:"Their name; yours if left out" max:"80"`
	Playbook   rules.Playbook   `help:"Fills in HP, damage and the moves to tick"`
	Level      int              `help:"Their level" min:"1"`
	STR        *int             `help:"Strength"`
	DEX        *int             `help:"Dexterity"`
	INT        *int             `help:"Intelligence"`
	WIS        *int             `help:"Wisdom"`
	CON        *int             `help:"Constitution"`
	CHA        *int             `help:"Charisma"`
	HP         int              `help:"Max HP" min:"1"`
	Armor      string           `help:"Such as 2 (mail), or 2 (hides, shield)" max:"500"`
	Damage     string           `help:"Their damage die, such as d8" max:"4000"`
	Debilities string           `help:"Any of weakened, dazed, miserable; or none" max:"100"`
	XP         *int             `help:"XP marked" min:"0"`
	Portrait   *command.Picture `help:"A picture of them"`
	Player     rules.Person     `help:"GM: whose character"`
}

// draftFor returns a player's character to edit, or else a new one.
func draftFor(c *command.Ctx, player rules.Person, name string) draft {
	if b := c.Game().CharacterOf(player.ID); b != nil {
		return builder.Edit(b)
	}
	return draft{Being: rules.Being{
		Name: name, Role: rules.RolePC, PC: &rules.PC{Player: player, Level: 1}, Build: rules.Build{Printed: rules.AllPrinted},
	}}
}

func newCharacter(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return characterBuilder.OpenModal(c, draftFor(c, c.Actor.Person, ""))
}

func addStats(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return characterBuilder.OpenGap(c, draftFor(c, c.Actor.Person, c.Actor.Name), statsLabel)
}

func set(c *command.Ctx, a setArgs) (command.Reply, error) {
	player := cmp.Or(a.Player, c.Actor.Person)
	if player.ID != c.Actor.ID && !c.Actor.GM {
		return command.Reply{}, c.Require(command.GM)
	}
	d := draftFor(c, player, player.Name)
	if a == (setArgs{Player: a.Player}) {
		return characterBuilder.Open(c, d)
	}
	reply, err := characterBuilder.SaveEdit(c, d, func(d *draft) error {
		d.SetPortrait(c, a.Portrait)
		return a.apply(d)
	})
	if err != nil || a.Playbook == "" {
		return reply, err
	}
	moves, err := tickMoves(c, showArgs{option.Ref[option.Character]{Being: c.Game().CharacterOf(player.ID)}})
	return reply.AndTell(moves.Card), err
}

func (a setArgs) apply(d *draft) error {
	d.Name, d.PC.Level = cmp.Or(a.Name, d.Name), cmp.Or(a.Level, d.PC.Level)
	if a.Playbook != "" {
		d.SetPlaybook(a.Playbook)
	}
	for i, score := range []*int{a.STR, a.DEX, a.INT, a.WIS, a.CON, a.CHA} {
		if score != nil {
			setScore(d.PC, rules.AllStats[i], *score)
		}
	}
	d.PC.XP = *cmp.Or(a.XP, &d.PC.XP)
	if a.HP != 0 {
		d.PrintHP(a.HP)
	}
	for _, typed := range []struct {
		text string
		set  func(*draft, string) error
	}{{a.Armor, withHP((*draft).PrintArmor)}, {a.Damage, withHP((*draft).PrintDamage)}, {a.Debilities, readDebilities}} {
		if typed.text == "" {
			continue
		}
		if err := typed.set(d, typed.text); err != nil {
			return err
		}
	}
	return nil
}

func edit(c *command.Ctx, a showArgs) (command.Reply, error) { return editAt(c, a, "") }

func tickMoves(c *command.Ctx, a showArgs) (command.Reply, error) { return editAt(c, a, movesTitle) }

func editAt(c *command.Ctx, a showArgs, step string) (command.Reply, error) {
	if a.Character.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	return characterBuilder.OpenAt(c, builder.Edit(a.Character.Being), step)
}
