package harm

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// What spending Readiness does.

const balkedButton command.Button[balkedArgs] = "balked"

type balkedArgs struct {
	Follower option.Ref[option.Follower]
	Once     command.Ticket
}

func spendForBalk(c *command.Ctx, a balkedArgs) (command.Reply, error) {
	return loyalty.SpendOrAsk(c, loyalty.SpendArgs{Follower: a.Follower, Reason: rules.Unwilling})
}

func spendReadiness(c *command.Ctx, draft form.Draft[guard]) (reply command.Reply, err error) {
	d := draft.Now
	b := d.defender
	var attack *rules.Harm
	if d.task != nil {
		attack = d.task.Harm
	}
	held, err := b.SpendReadiness(d.Guard, attack)
	if err != nil {
		return reply, err
	}
	game.Save(c, b)
	shift := card.Shift("Readiness", held)
	c.LogRoutine(rules.Changed, b, card.F("%s: %s, to %s", b.Name, shift, names.Of(d.Use).Hint))

	doer := b
	if len(d.Doer) == 1 {
		doer = store.Beings.Get(c.Tx, d.Doer[0].Being)
	}
	spent := card.Card{Title: b.Name, Large: true, Color: card.Sky}
	spent.Body = card.Lines("**"+shift+"**", card.F("Spent%s to %s.",
		card.If(doer != b, card.F(" through %s", view.Names(c.Game(), d.Doer))), names.Of(d.Use).Hint))
	if d.Balks {
		loyalty, err := d.overcomeBalk(c, doer)
		if err != nil {
			return reply, err
		}
		spent.Body = card.Lines(spent.Body, loyalty)
	} else if doer.Follower != nil && doer.Follower.Loyalty > 0 {
		spent = spent.With(balkedButton.New(c, "They'd balk: spend 1 Loyalty",
			balkedArgs{option.Ref[option.Follower]{Being: doer}, c.NewTicket()}))
	}
	if d.task != nil {
		store.Tasks.Put(c.Tx, d.task.ID, d.task)
	}
	spent = widget.Undoable(c, spent)
	switch {
	case d.Use == rules.StrikeBack:
		c.Tx.Checkpoint()
		reply, err = d.counter(c).launch(c, true)
	case d.task != nil && d.Use != rules.DrawEyes:
		reply = result.ShowHarm(c, d.task)

	default:
		return command.Public(spent), nil
	}
	return reply.AndPost(spent), err
}

func (d *guard) overcomeBalk(c *command.Ctx, doer *rules.Being) (card.Text, error) {
	if doer.Follower == nil {
		return "", rules.Refuse("Only a follower can balk. Name one with through.")
	}
	if err := c.MustLead(doer); err != nil {
		return "", err
	}
	spent, err := loyalty.Spend(c, doer, rules.Unwilling, "", "")
	return spent.Body, err
}

// counter is one defender's damage, with disadvantage, against the attacker.
func (d *guard) counter(c *command.Ctx) strike {
	var attack *rules.Harm
	if d.task != nil {
		attack = d.task.Harm
	}
	blow := strike{Strike: d.defender.CounterStrike(attack), Roll: exchange(c, attack), Led: d.Defender, Able: d.Doer}
	if len(d.Doer) == 0 { // one of a group, and the bot does not say which
		blow.Able = []rules.Who{{Being: d.Defender}}
	}
	blow.aimBack(c, attack)
	return blow
}

// aimBack keeps a blow to those who dealt some harm. Of several, it is for one whom the table can see, if there is one.
func (d *strike) aimBack(c *command.Ctx, against *rules.Harm) {
	if !d.Counters {
		return
	}
	switch seen := view.Seen(c.Game(), against.From); {
	case len(seen) == 0:
		d.Targets = slices.Clone(against.From[:1])
	case len(d.Targets) == 1:
		d.Targets = nil
		d.aim(c, seen[:1])
	default:
		d.Among = rules.BeingsIn(slices.DeleteFunc(seen, func(who rules.Who) bool { return !c.Game().Fight().HasFoes(who.Being) }))
	}
}

// exchange returns the roll on whose card a harm is, if it is on one. The harm may be nil.
func exchange(c *command.Ctx, h *rules.Harm) rules.ID {
	if h == nil || store.Rolls.Get(c.Tx, h.Roll) == nil {
		return 0
	}
	return h.Roll
}

// StrikeBack rolls a blow that an offer has bought against some harm.
func StrikeBack(c *command.Ctx, blow rules.Strike, against *rules.Harm) (command.Reply, error) {
	d := strike{Strike: blow, Able: blow.Attackers, Roll: exchange(c, against)}
	d.aimBack(c, against)
	return d.launch(c, true)
}
