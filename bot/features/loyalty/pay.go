package loyalty

import (
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const (
	payButton command.Button[PayArgs] = "pay"
	// SpendButton spends 1 Loyalty.
	SpendButton    command.Button[SpendArgs]    = "spend"
	overruleButton command.Button[overruleArgs] = "overrule"
)

// PayArgs are the options of /loyalty pay.
type PayArgs struct {
	Follower    option.Ref[option.Follower] `help:"Whose cost was paid" required:""`
	Note        string                      `help:"How" max:"500"`
	ScenePassed bool                        `help:"A significant scene has passed since the last payment"`
}

// bond is a payment or a spend that waits on a question.
type bond struct {
	Being   rules.ID     `json:"being"`
	Reason  rules.Reason `json:"reason,omitzero"`
	Members string       `json:"members,omitzero"`
	Note    string       `json:"note,omitzero"`

	being *rules.Being
}

func (d *bond) load(c *command.Ctx) (err error) {
	if d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower); err == nil && d.being.Gone() {
		return rules.BringBack.RefuseFor(d.being, "%s is no longer with you, so their Loyalty stays as it was.", d.being.Name)
	}
	return err
}

// Pay is the button that pays a follower's cost.
func Pay(c *command.Ctx, b *rules.Being) card.Button {
	return payButton.New(c, "Pay", PayArgs{Follower: option.Ref[option.Follower]{Being: b}})
}

// PayOrAsk pays a follower's cost, and first asks whether a scene has passed if that is in doubt.
func PayOrAsk(c *command.Ctx, a PayArgs) (command.Reply, error) {
	if a.Follower.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	f := a.Follower.Follower
	needsScene := !a.ScenePassed && f.NeedsScene(c.Now, game.LastSessionEnd(c), rolledSince(c, f.Paid))
	return payForm.SaveOrOpen(c, bond{Being: a.Follower.ID, Note: a.Note}, !needsScene)
}

var payForm = &form.Form[bond]{
	Name: "pay-again", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *bond) error {
		if err := d.load(c); err != nil {
			return err
		}
		return d.being.CheckPay()
	},
	Preview: func(c *command.Ctx, d *bond) card.Private {
		var note string
		for line := range store.Ledger.About(c.Tx, d.Being, 0) {
			if line.Deed == rules.Paid && !line.Overruled {
				note = line.Note
				break
			}
		}
		return card.Card{Title: "Has a scene passed?", Color: card.Sky, Body: card.Paragraphs(
			card.F("%s's cost was last paid %s%s.", d.being.Name, card.Ago(d.being.Follower.Paid), card.Maybe(": %s", note)),
			"Paying again counts only after a significant scene. A day going by is not one.",
		)}
	},
	Actions: []form.Action[bond]{{Label: "Yes, pay again", Saves: true}},
	Save: func(c *command.Ctx, draft form.Draft[bond]) (command.Reply, error) {
		b := draft.Now.being
		line, err := b.Pay(c.Now)
		if err != nil {
			return command.Reply{}, err
		}
		line.Note = draft.Now.Note
		last := card.Text("the first payment")
		if !line.PaidBefore.IsZero() {
			last = card.F("last paid %s", card.Ago(line.PaidBefore))
		}
		return command.Public(bondCard(c, b, line, "Strengthen Your Bond", card.Dots(card.Maybe("Cost: %s", b.Follower.Cost), last))), nil
	},
}

type setLoyaltyArgs struct {
	Follower option.Ref[option.FormerFollower] `help:"Whose Loyalty" required:""`
	Value    int                               `help:"0 to 3" required:"" min:"0" max:"3"`
	Note     string                            `help:"The move or ruling behind it" max:"500"`
}

func setLoyalty(c *command.Ctx, a setLoyaltyArgs) (command.Reply, error) {
	line := a.Follower.SetLoyalty(rules.Set, a.Value)
	line.Note = a.Note
	return command.Public(bondCard(c, a.Follower.Being, line, "Loyalty set", "")), nil
}

type overruleArgs struct{ Line rules.ID }

func overrule(c *command.Ctx, a overruleArgs) (command.Reply, error) {
	earlier := store.Ledger.Get(c.Tx, a.Line)
	if earlier == nil {
		return command.Reply{}, rules.Refuse("That has already been undone.")
	}
	b, err := game.Load(c, earlier.Being, rules.RoleFollower)
	if err != nil {
		return command.Reply{}, err
	}
	line, err := b.Overrule(earlier)
	if err != nil {
		return command.Reply{}, err
	}
	store.Ledger.Put(c.Tx, earlier.ID, earlier)
	ruling := map[rules.Deed]string{rules.Voided: "That doesn't count", rules.Refunded: "No need to spend"}[line.Deed]
	return command.Public(bondCard(c, b, line, ruling, "")), nil
}

// bondCard saves a change of Loyalty, enters it in the ledger, and returns its card.
func bondCard(c *command.Ctx, b *rules.Being, line rules.LedgerLine, heading string, detail card.Text) card.Card {
	game.SaveStatus(c, b)
	id := game.RecordLoyalty(c, line)
	shift := card.Change("Loyalty", line.From, line.To)
	c.Log(rules.Changed, b, card.F("%s: %s (%s)", b.Name, shift, names.Label(line.Deed)))
	shown := card.Card{Title: b.Name, Large: true, Color: card.Moss, Picture: card.PictureOf(b.Persona), Body: card.Lines(
		card.F("**%s** %s", shift, card.Pips(line.To)), card.Maybe("*%s*", line.Note), card.If(b.HasRetired(), "With that, they leave."),
		card.Small(card.Dots(card.Plain(heading), detail, card.Plain(c.Actor.Name))),
	)}
	return widget.Undoable(c, shown).With(
		overruleButton.New(c, "Doesn't count (GM)", overruleArgs{id}).If(line.Deed == rules.Paid),
		overruleButton.New(c, "No need: refund (GM)", overruleArgs{id}).If(line.Deed == rules.Spent),
	)
}

// rolledSince reports whether the table has seen dice since a time.
func rolledSince(c *command.Ctx, since time.Time) bool {
	isOpenRoll := func(e rules.Event) bool { return e.Kind == rules.Rolled && e.Audience == rules.WholeTable }
	for entry := range store.Journal.Newest(c.Tx, 0) {
		if since.IsZero() || !entry.At.After(since) {
			break
		}
		if slices.ContainsFunc(entry.Events, isOpenRoll) {
			return true
		}
	}
	return false
}
