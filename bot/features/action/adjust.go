package action

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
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

func (r rollRef) Key() string { return option.Key(rules.Who{Being: r.ID}) }

func (r *rollRef) Resolve(c *command.Ctx, key string) error {
	who, _ := option.ParseKey(key)
	if r.MoveRoll = store.Rolls.Get(c.Tx, who.Being); r.MoveRoll == nil {
		return game.ErrOldRoll
	}
	if r.Being != 0 {
		_, err := game.LoadLed(c, r.Being, rules.RoleFollower, rules.RolePC)
		return err
	}
	if r.By.ID != c.Actor.ID && !c.Actor.GM {
		return rules.Refuse("Only %s or the GM can do that.", r.By.Name)
	}
	return nil
}

func adjust(c *command.Ctx, a onRoll) (command.Reply, error) {
	d := attempt{Attempt: a.Roll.Attempt, Amends: a.Roll.ID}
	if d.Ordered {
		return orderForm.Open(c, d)
	}
	return moveForm.Open(c, d)
}

func takeAdvantage(c *command.Ctx, a onRoll) (command.Reply, error) {
	result, err := amend(c, a.Roll.MoveRoll, a.Roll.AddAdvantage)
	return c.Replace(result), err
}

func burnBrightly(c *command.Ctx, a onRoll) (command.Reply, error) {
	r, burner := a.Roll.MoveRoll, c.Game().Earner(a.Roll.MoveRoll)
	var was int
	result, err := amend(c, r, func() error {
		if burner != nil {
			was = burner.PC.XP
		}
		if err := c.Game().BurnBrightly(r); err != nil {
			return err
		}
		return c.MustLead(burner)
	})
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, burner)
	result.Footer = string(card.Change("Burn Brightly: XP", was, burner.PC.XP))
	return c.Replace(result), nil
}

// offerLore gives the GM what is prepared for a hit on Know Things.
func offerLore(c *command.Ctx, a onRoll) (command.Reply, error) {
	foes := foesOf(c, a.Roll.MoveRoll)
	if len(foes) == 0 {
		return command.Reply{}, rules.ErrGone
	}
	return reveal.Form.Open(c, reveal.Draft{Being: foes[0].Being, Facts: a.Roll.LoreEarned()})
}
