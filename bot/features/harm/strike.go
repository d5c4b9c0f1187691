package harm

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// strike is an attack whose damage is about to be rolled, whoever deals it.
type strike struct {
	rules.Strike
	// Led is the being that the actor must lead, if any. Those who aid it may be anyone's.
	Led rules.ID `json:"led,omitzero"`
	// Able is everyone who could join in.
	Able []rules.Who `json:"able,omitempty"`
	// Among is the beings that can be picked as targets. Without it, they are the other side of the fight.
	Among []rules.ID `json:"among,omitempty"`
	// Exposed is those among them whom a roll has left open to a reply.
	Exposed []rules.Who `json:"exposed,omitempty"`
	// Narrowed is set when the panel picked Among out of a crowd.
	Narrowed bool `json:"narrowed,omitzero"`
	// Roll is the exchange that this belongs to.
	Roll rules.ID `json:"roll,omitzero"`
	// Bystander is a player with no HP on record who is hit. Unaimed is set once it is known that nobody on record is.
	Bystander rules.Person `json:"bystander,omitzero"`
	Unaimed   bool         `json:"unaimed,omitzero"`
	// IsEasy is set for a blow that needs no move.
	IsEasy bool `json:"easy,omitzero"`
	// Quick asks one question at a time, and rolls at the last answer.
	Quick bool `json:"quick,omitzero"`

	// lead is the first attacker's being, if there is one.
	lead       *rules.Being
	armory     rules.Armory
	prosperity int
	// inPlay keeps what allies has read, since several of the panel's menus ask.
	inPlay []rules.Listing
}

const errUnfit = rules.Refusal("None of them is still fit to deal damage.")

func (d *strike) prepare(c *command.Ctx) error {
	if d.Roll != 0 {
		r := store.Rolls.Get(c.Tx, d.Roll)
		if r == nil {
			return game.ErrOldRoll
		}
		if err := c.Game().CheckStrike(r, d.Strike); err != nil {
			return err
		}
	}
	if err := d.muster(c); err != nil {
		return err
	}
	if err := d.arm(c); err != nil {
		return err
	}
	if !d.byFoes() && !d.Counters { // someone else's blow may have landed since this one was aimed
		d.Targets = c.Game().Retarget(d.Targets)
	}
	mayWait := !d.byFoes() && !d.Counters && len(d.Targets) == 1 // for one of a kind to join the fight
	d.Targets = slices.DeleteFunc(d.Targets, func(who rules.Who) bool {
		u, body := c.Game().Body(who)
		if body == nil || u.Stats == nil || body.Status.Gone() || c.Game().IsBestiaryEntry(who) && (!mayWait || !u.IsKind()) {
			return true
		}
		return !d.Counters && !view.CanTarget(u, body, c.Actor)
	})
	return nil
}

func (d *strike) arm(c *command.Ctx) error {
	d.lead, d.armory, d.prosperity = nil, c.Game().Armory(d.Strike), c.Game().Prosperity()
	for _, who := range d.Attackers {
		b, err := game.Load(c, who.Being)
		if err == nil && !b.Role.IsPublic() {
			err = c.Require(command.GM)
		}
		if err != nil {
			return err
		}
		d.lead = cmp.Or(d.lead, b)
	}
	return nil
}

// muster checks that the actor still speaks for the attackers, and drops any who have fallen since the panel opened.
// A foe's reply lands with the blow that felled it.
func (d *strike) muster(c *command.Ctx) error {
	if d.Led != 0 {
		if _, err := game.LoadLed(c, d.Led); err != nil {
			return err
		}
	}
	fallen := func(who rules.Who) bool {
		_, body := c.Game().Body(who)
		return !d.Answers && body != nil && body.Status != rules.Ready && !c.Game().IsBestiaryEntry(who)
	}
	some := len(d.Able)+len(d.Attackers) > 0
	d.Able, d.Attackers = slices.DeleteFunc(d.Able, fallen), slices.DeleteFunc(slices.Clone(d.Attackers), fallen)
	if len(d.Attackers) == 0 {
		d.Attackers = d.Able
	}
	if some && len(d.Attackers) == 0 {
		return errUnfit
	}
	return nil
}

func (d *strike) armed() bool { return d.armory.IsDecided(d.Strike, d.prosperity) }

func (d *strike) byFoes() bool { return d.lead != nil && !d.lead.Role.IsPublic() }

// launch rolls at once if nothing is in doubt, and otherwise asks. The only possible target needs no asking.
func (d strike) launch(c *command.Ctx, attackersKnown bool) (command.Reply, error) {
	if err := d.prepare(c); err != nil {
		return command.Reply{}, err
	}
	d.Quick = true
	if !d.isAimed() {
		switch options := d.quickTargets(c); {
		case d.Counters && d.Among == nil: // the attacker has no HP in this fight, and no other foe takes their place
			d.Unaimed = true
		case len(options) == 1 && (!d.byFoes() || d.Among != nil && len(d.targetOptions(c)) == 1):
			d.aimAt(options[0].Value)
		case len(options) == 0 && d.crowd(c) == nil:
			d.Unaimed = true
		}
	}
	return strikeForm.SaveOrOpen(c, d, d.isComplete() && (attackersKnown || len(d.Able) <= 1))
}

func (d *strike) isAimed() bool { return len(d.Targets) > 0 || d.Unaimed }

func (d *strike) isComplete() bool { return d.isAimed() && d.armed() }
