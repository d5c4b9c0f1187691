package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// The buttons that amend a roll, or follow from one without dealing damage.

const (
	adjustButton    command.Button[onRoll] = "adjust"
	advantageButton command.Button[onRoll] = "advantage"
	burnButton      command.Button[onRoll] = "burn"
	loreButton      command.Button[onRoll] = "lore"
)

type onRoll struct{ Roll rollRef }

// rollRef is a button's reference to a move roll. Only its roller, the roller's fellow leaders and the GM may use it.
type rollRef struct{ *rules.MoveRoll }

func (r rollRef) Key() string { return keyOf(rules.Who{Being: r.ID}) }

func (r *rollRef) Resolve(c *command.Ctx, key string) error {
	who, _ := whoOf(key)
	if r.MoveRoll = store.Rolls.Get(c.Tx, who.Being); r.MoveRoll == nil {
		return errOldRoll
	}
	if r.Being != 0 {
		_, err := loadLed(c, r.Being, rules.RoleFollower, rules.RolePC)
		return err
	}
	if r.By.ID != c.Actor.ID && !c.Actor.GM {
		return rules.Refuse("Only %s or the GM can do that.", r.By.Name)
	}
	return nil
}

const errDealt = rules.Refusal("Damage has been rolled for that, so the move stands. /harm and /heal can put the numbers right.")

func adjust(c *command.Ctx, a onRoll) (command.Reply, error) {
	d := attempt{Attempt: a.Roll.Attempt, Amends: a.Roll.ID}
	if d.Ordered {
		return orderForm.Open(c, d)
	}
	return moveForm.Open(c, d)
}

func takeAdvantage(c *command.Ctx, a onRoll) (command.Reply, error) {
	switch {
	case len(a.Roll.Harms) > 0:
		return command.Reply{}, errDealt
	case a.Roll.Advantage:
		return command.Reply{}, rules.Refuse("That roll already has advantage.")
	}
	return c.Replace(amend(c, a.Roll.MoveRoll, func() { a.Roll.Advantage = true })), nil
}

// burner returns the PC who can Burn Brightly on a roll, or nil. XP from the roll itself does not count.
func burner(c *command.Ctx, r *rules.MoveRoll) *rules.Being {
	b, err := load(c, r.PC, rules.RolePC)
	if err != nil || r.Burned {
		return nil
	}
	before := *b.PC
	if r.Marked {
		before.XP--
	}
	if !before.CanBurn() {
		return nil
	}
	return b
}

func burnBrightly(c *command.Ctx, a onRoll) (command.Reply, error) {
	b := burner(c, a.Roll.MoveRoll)
	switch {
	case len(a.Roll.Harms) > 0:
		return command.Reply{}, errDealt
	case b == nil:
		return command.Reply{}, rules.Refuse("Burn Brightly works once for a roll, and needs 6 + twice your level in XP.")
	}
	if err := c.MustLead(b); err != nil {
		return command.Reply{}, err
	}
	was := b.PC.XP
	b.PC.XP -= rules.BurnCost
	save(c, b)
	result := amend(c, a.Roll.MoveRoll, func() { a.Roll.Burned = true })
	result.Footer = string(card.Change("Burn Brightly: XP", was, b.PC.XP))
	return c.Replace(result), nil
}

// offerLore gives the GM what is prepared for a hit on Know Things.
func offerLore(c *command.Ctx, a onRoll) (command.Reply, error) {
	foes := foesOf(c, a.Roll.MoveRoll)
	if len(foes) == 0 {
		return command.Reply{}, errGone
	}
	d := reveal{Being: foes[0].Being, Facts: []rules.Fact{rules.FactInteresting}}
	if a.Roll.Tier() == rules.StrongHit {
		d.Facts = append(d.Facts, rules.FactUseful)
	}
	return revealForm.Open(c, d)
}
