package loyalty

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// SpendArgs are the options of /loyalty spend.
type SpendArgs struct {
	Follower option.Ref[option.Follower] `help:"Whose Loyalty" required:""`
	Reason   rules.Reason                `help:"What it overcomes"`
	Members  option.Members              `help:"Who in a group it is for: names, a count or all"`
	Note     string                      `help:"What it looks like" max:"500"`
}

// SpendOrAsk spends 1 Loyalty, and first asks why if no reason is given.
func SpendOrAsk(c *command.Ctx, a SpendArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return askWhose(c)
	}
	chosen, _, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Present)
	if err != nil {
		return command.Reply{}, err
	}
	d := bond{Being: b.ID, Reason: a.Reason, Members: ForMembers(b, rules.Numbers(chosen)), Note: a.Note}
	return spendForm.SaveOrOpen(c, d, a.Reason != "" && b.CheckSpend() == nil)
}

// ForMembers names the members that Loyalty is spent for. It is empty when that is all of them.
func ForMembers(b *rules.Being, numbers []int) string {
	if who := b.MembersName(numbers); who != b.Name {
		return who
	}
	return ""
}

var spendForm = &form.Form[bond]{
	Name: "spend-why", Right: command.Anyone, Preview: previewSpend, Actions: reasonActions(),
	Prepare: func(c *command.Ctx, d *bond) error {
		if err := d.load(c); err != nil {
			return err
		}
		if len(otherPayments(c, d.being)) > 0 {
			return nil
		}
		return d.being.CheckSpend()
	},
	Save: func(c *command.Ctx, draft form.Draft[bond]) (command.Reply, error) {
		spent, err := Spend(c, draft.Now.being, draft.Now.Reason, draft.Now.Members, draft.Now.Note)
		return command.Public(spent), err
	},
}

func reasonActions() (actions []form.Action[bond]) {
	for _, reason := range rules.Reason("").Choices() {
		actions = append(actions, form.Action[bond]{
			Label: names.Capital(reason.Label), Saves: true,
			When:  func(_ *command.Ctx, d *bond) bool { return d.being.CheckSpend() == nil },
			Apply: func(_ *command.Ctx, d *bond) error { d.Reason = rules.Reason(reason.Value); return nil },
		})
	}
	return actions
}

func previewSpend(c *command.Ctx, d *bond) card.Private {
	var hints []card.Text
	for _, reason := range d.Reason.Choices() {
		hints = append(hints, card.If(reason.Value != string(rules.OtherReason), card.F("%s: %s", names.Capital(reason.Label), reason.Hint)))
	}
	question := card.Lines("What does 1 Loyalty buy?", card.Small(card.Lines(hints...)))
	if d.being.CheckSpend() != nil {
		question = "They have none to spend, but there is another way to pay."
	}
	shown := card.Card{Title: d.being.Name, Large: true, Body: card.Lines(card.Loyalty(d.being.Follower.Loyalty), question), Color: card.Sky}
	return c.Onward(shown.With(otherPayments(c, d.being)...))
}

// otherPayments offers whatever can be spent in place of a follower's Loyalty, whatever the reason.
func otherPayments(c *command.Ctx, b *rules.Being) []card.Button {
	return result.Offers(c, rules.Scene{At: rules.AtBalk, Being: b, Balk: &rules.Balk{}}, 0)
}

// Spend spends 1 Loyalty, for some members or else for all, and returns the card that says so.
func Spend(c *command.Ctx, b *rules.Being, reason rules.Reason, members, note string) (card.Card, error) {
	line, err := b.Spend(reason)
	if err != nil {
		return card.Card{}, err
	}
	line.Members, line.Note = members, note
	return bondCard(c, b, line, "", card.F("Spent%s %s", card.Maybe(" for %s", members), reason.Buys())), nil
}

// askWhose offers each follower of the actor's who holds any Loyalty, or can be paid for otherwise.
func askWhose(c *command.Ctx) (command.Reply, error) {
	own := widget.OwnAllies(c, rules.RoleFollower)
	if len(own) == 0 {
		return command.Reply{}, widget.ErrNoFollower(c)
	}
	loyal := slices.DeleteFunc(slices.Clone(own), func(l rules.Listing) bool {
		return !l.Marks.Has(rules.MarkLoyal) && len(otherPayments(c, c.Game().Being(l.ID))) == 0
	})
	switch len(loyal) {
	case 0:
		return command.Reply{}, c.Game().Being(own[0].ID).CheckSpend()
	case 1:
		return SpendOrAsk(c, SpendArgs{Follower: option.Ref[option.Follower]{Being: c.Game().Being(loyal[0].ID)}})
	}
	return widget.AskWho(c, "Whose Loyalty?", loyal, func(b *rules.Being) card.Button {
		return SpendButton.New(c, "", SpendArgs{Follower: option.Ref[option.Follower]{Being: b}})
	}), nil
}
