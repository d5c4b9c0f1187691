package result

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

// OfferArgs takes up an offer.
type OfferArgs struct {
	Offer      rules.OfferKey
	Giver, For rules.ID
	// About is the roll, the balk or the damage, and Number the body whose fate it is.
	About      rules.ID
	Number     int
	Doer       rules.ID
	DoerNumber int
}

// Ref points at the offer.
func (a OfferArgs) Ref() rules.OfferRef {
	return rules.OfferRef{Key: a.Offer, Giver: a.Giver, For: a.For, Doer: rules.Who{Being: a.Doer, Number: a.DoerNumber}}
}

// Offer is the button that takes up an offer.
func Offer(c *command.Ctx, o rules.Offered, about rules.ID, number int) card.Button {
	ref := o.Ref()
	return OfferButton.New(c, OfferLabel(c, o), OfferArgs{ref.Key, ref.Giver, ref.For, about, number, ref.Doer.Being, ref.Doer.Number})
}

// OfferLabel words an offer.
func OfferLabel(c *command.Ctx, o rules.Offered) string {
	if o.Doer.Being == 0 {
		return o.Label
	}
	return o.Label + " " + view.Names(c.Game(), []rules.Who{o.Doer})
}

// Offers is Offer for each that a scene has.
func Offers(c *command.Ctx, scene rules.Scene, about rules.ID) (buttons []card.Button) {
	for _, o := range c.Game().Offers(scene) {
		number := 0
		if scene.Body != nil {
			number = scene.Body.Number
		}
		buttons = append(buttons, Offer(c, o, about, number))
	}
	return buttons
}

// Accept takes up an offer for the actor, stages and records what it changes, and returns that in words.
func Accept(c *command.Ctx, ref rules.OfferRef, scene rules.Scene) (*rules.Accepted, card.Text, error) {
	o, err := c.Game().FindOffer(ref, scene)
	if err == nil && o.Giver != nil {
		err = c.MustLead(o.Giver)
	}
	if err != nil {
		return nil, "", err
	}
	thrown := false
	done, err := c.Game().Accept(o, scene, func(sides int) int { thrown = true; return c.Dice(sides) })
	if err != nil {
		return nil, "", err
	}
	var lines []card.Text
	for _, shift := range done.Tracks {
		lines = append(lines, game.ShiftLine(c, shift))
	}
	for _, line := range done.Ledger {
		game.RecordLoyalty(c, line)
		lines = append(lines, card.F("%s: %s", line.Who, card.Change("Loyalty", line.From, line.To)))
	}
	for _, healed := range done.Healed {
		lines = append(lines, widget.HealingLine(healed.Body.FullName(scene.Being.Name), healed))
	}
	if giver := o.Giver; giver != nil {
		lines = append(lines,
			card.If(done.Hurt.From != done.Hurt.To, card.F("%s: %s", giver.Name, card.Shift("HP", done.Hurt))),
			card.If(done.XP.From != done.XP.To, card.F("%s: %s", giver.Name, card.Shift("XP", done.XP))),
		)
		game.Save(c, giver, scene.Being)
	}
	if done.Fight != nil {
		game.SaveFight(c, done.Fight)
	}
	kind := rules.Changed
	if thrown {
		kind = rules.Rolled
	}
	c.LogRoutine(kind, scene.Being, card.Dots(append([]card.Text{card.Plain(OfferLabel(c, o))}, lines...)...))
	return done, card.Dots(lines...), nil
}
