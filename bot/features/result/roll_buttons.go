package result

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// controls is a card's buttons by how much they matter.
type controls struct {
	// owed is what someone has to decide, handy what is often wanted, and rest what goes behind More.
	owed, handy, rest []card.Button
	// waiting is set while damage has yet to land.
	waiting bool
}

func (b *controls) add(more controls) {
	b.owed, b.handy, b.rest = append(b.owed, more.owed...), append(more.handy, b.handy...), append(b.rest, more.rest...)
}

// handyBeside is the most buttons that a row has once any are only handy, so that it does not wrap on a phone.
const handyBeside = 3

func (b *controls) onto(shown card.Card, more card.Button) card.Card {
	isUnused := func(button card.Button) bool { return button.ID == "" }
	owed, handy := slices.DeleteFunc(b.owed, isUnused), slices.DeleteFunc(b.handy, isUnused)
	room := min(max(handyBeside-len(owed), 0), len(handy))
	return shown.WithRow(slices.Concat(owed, handy[:room]), slices.Concat(handy[room:], b.rest), more)
}

// choiceWords has the button for each choice on a hit, and what to say once it is made.
var choiceWords = []names.Choice{
	{Value: "deal", Label: "Deal damage"},
	{Value: "trade", Label: "Deal damage", Hint: "The foe strikes back."},
	{Value: "avoid", Label: "Deal damage, and avoid", Hint: "Avoided the foe's attack."},
	{Value: "hit-hard", Label: "Add 1d6, and take it", Hint: "Struck hard, for 1d6 more. The foe strikes back."},
	{Value: "ammo", Label: "Mark ammo", Hint: "Marked ammo."},
	{Value: "wait", Label: "Wait", Hint: "Waited for an opening."},
	{Value: "danger", Label: "Move into danger", Hint: "Moved into danger for the shot."},
	{Value: "rush", Label: "Rush it", Hint: "Rushed the shot. The GM names the complication."},
}

func nextSteps(c *command.Ctx, r *rules.MoveRoll, harmWaits bool) (b controls) {
	g, this := c.Game(), OnRoll{RollRef{r}}
	roller := g.Ally(r.Being)
	for _, choice := range g.ChoicesOpen(r) {
		b.owed = append(b.owed, DealButton.New(c, names.Find(choiceWords, choice).Label, DealArgs{this.Roll, choice}).Primary())
	}
	mayDeal := len(b.owed) > 0
	if r.Move.Attacks() && !mayDeal {
		b.owed = append(b.owed, GroundAnswers(c, roller, r.ID)...)
	}
	b.owed = append(b.owed, foeReplyButton(c, r))
	for _, u := range g.Upshots(r) {
		b.owed = append(b.owed, UpshotButton.New(c, u.Label, UpshotArgs{r.ID, u.Key}))
	}
	b.handy = append(amendments(c, r), LoreButton.New(c, "Reveal (GM)", this).If(r.LoreEarned() != nil && len(FoesOf(c, r)) > 0))
	repeats := !r.Move.IsFateRoll() && r.Season == nil && r.Errand == "" && r.Call == 0
	b.handy = append(b.handy, AgainButton.New(c, "Again", this).If(repeats && !harmWaits))
	b.rest = []card.Button{
		AdjustButton.New(c, "Adjust", this).If(r.CheckAmend() == nil),
		DamageModeButton.New(c, "Advantage on damage", this).If(mayDeal && !r.DamageMode.Leans()),
		SingleOutButton.New(c, "Who suffers? (GM)", this).If(len(g.MaySingleOut(r)) > 0),
	}
	if r.Season != nil {
		b.handy = append(b.handy, widget.ReviewButton.New(c, "Review (GM)", widget.ReviewArgs{Roll: r.ID}))
		for _, move := range g.Settings().Steading().MovesInSeason() {
			b.handy = append(b.handy, Move(c, move.Rule().Name, nil, move))
		}
	}
	if roller == nil {
		return b
	}
	if one := roller.BodiesNumbered(r.Members); len(one) == 1 {
		b.rest = append(b.rest, widget.NameButtonFor(c, roller, one[0]))
		if r.Move.IsFateRoll() {
			b.add(fateControls(c, roller, one[0]))
		}
	}
	return b
}

// amendments are the ways to make a roll better after seeing it.
func amendments(c *command.Ctx, r *rules.MoveRoll) (buttons []card.Button) {
	if r.CheckAmend() != nil {
		return nil
	}
	g, this, mayImprove := c.Game(), OnRoll{RollRef{r}}, r.Tier() != rules.StrongHit
	advantage, _ := r.ModeSources()
	for _, o := range g.Offers(RollScene(c, r)) {
		if mayImprove || o.Factor.Mode == "" && o.Factor.Bonus == 0 {
			buttons = append(buttons, Offer(c, o, r.ID, 0))
		}
	}
	for _, edge := range Edges(c, &r.Attempt, r.ID) {
		helps := edge.Move == rules.Aid || edge.ID < r.ID // an insight helps only what comes after it
		buttons = append(buttons, EdgeButton.New(c, EdgeName(c, edge), EdgeArgs{this.Roll, edge.ID}).If(helps && !advantage))
	}
	return append(buttons,
		BurnButton.New(c, "Burn Brightly", this).If(g.CanBurn(r) && mayImprove),
		AdvantageButton.New(c, "Ganging up: add advantage", this).If(g.GangsUp(&r.Attempt) && mayImprove),
	)
}

// RollScene is the scene for the offers on a roll.
func RollScene(c *command.Ctx, r *rules.MoveRoll) rules.Scene {
	return rules.Scene{At: rules.AtRoll, Being: c.Game().Ally(r.Being), Attempt: &r.Attempt, Roll: r}
}

// GroundAnswers asks whether an ally, who may be nil, kept their Readiness through an attack.
func GroundAnswers(c *command.Ctx, b *rules.Being, roll rules.ID) []card.Button {
	if b == nil || !b.Attacked {
		return nil
	}
	who := option.Ref[option.Ally]{Being: b}
	return []card.Button{
		GroundButton.New(c, "Held ground", GroundArgs{who, new(true), roll}),
		GroundButton.New(c, "Lose Readiness", GroundArgs{who, new(false), roll}),
	}
}

// FoesOf lists the monsters and NPCs that a roll was aimed at, or that its damage hit.
func FoesOf(c *command.Ctx, r *rules.MoveRoll) []rules.Who {
	foes := slices.Clone(r.Targets)
	if len(r.Harms) > 0 {
		if first, _ := FindTask(c, r.Harms[0]); first != nil {
			foes = first.Harm.Targets()
		}
	}
	return slices.DeleteFunc(foes, func(who rules.Who) bool {
		_, err := game.Load(c, who.Being, rules.RoleMonster, rules.RoleNPC)
		return err != nil
	})
}

// FoeMayReply reports whether a roll has left its roller open to an attack that has not come yet.
func FoeMayReply(c *command.Ctx, r *rules.MoveRoll) bool {
	return r.InvitesReply() && len(FoesOf(c, r)) > 0
}

func foeReplyButton(c *command.Ctx, r *rules.MoveRoll) card.Button {
	return FoeReplyButton.New(c, "Foe strikes back (GM)", OnRoll{RollRef{r}}).Danger().If(FoeMayReply(c, r))
}
