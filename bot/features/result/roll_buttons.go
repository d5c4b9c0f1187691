package result

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// controls is a card's buttons by how much they matter.
type controls struct {
	// owed is what someone has to decide, and offered what they could take up, the likeliest first. handy is what is often
	// wanted, and rest goes behind More.
	owed, offered, handy, rest []card.Button
	// waiting is set while damage has yet to land.
	waiting bool
}

func (b *controls) add(more controls) {
	b.owed, b.offered = append(b.owed, more.owed...), append(b.offered, more.offered...)
	b.handy, b.rest = append(more.handy, b.handy...), append(b.rest, more.rest...)
}

const (
	// shortRow is the most buttons that a card has before More, unless they are all owed, so that it stays short on a phone.
	shortRow = 3
	// mostOwed fills two rows, since a choice that is behind More would be missed.
	mostOwed = 9
)

// onto gives a card all that is owed and, where there is room, one offer and what is handy. An offer's label takes two places.
func (b *controls) onto(shown card.Card, more card.Button) card.Card {
	var row, rest []card.Button
	place := func(buttons []card.Button, room int) (placed int) {
		buttons = card.Usable(buttons)
		placed = min(max(room, 0), len(buttons))
		row, rest = append(row, buttons[:placed]...), append(rest, buttons[placed:]...)
		return placed
	}
	room := shortRow - place(b.owed, mostOwed)
	room -= 2 * place(b.offered, min(room, 1))
	place(b.handy, room)
	return shown.WithRows(row, append(rest, b.rest...), more)
}

// choiceWords has the button for each choice on a hit, and what to say once it is made.
var choiceWords = []names.Choice{
	{Value: "deal", Label: "Deal damage"},
	{Value: "trade", Label: "Deal damage"},
	{Value: "avoid", Label: "Deal damage, and avoid", Hint: "Avoided the foe's attack."},
	{Value: "hit-hard", Label: "Add 1d6, and take it", Hint: "Struck hard, for 1d6 more."},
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
	b.add(amendments(c, r))
	again := AgainButton.New(c, "Again", this).If(r.CanRepeat())
	isUnfinished := mayDeal || harmWaits
	b.handy = []card.Button{LoreButton.New(c, "Reveal (GM)", this).If(r.LoreEarned() != nil && len(FoesOf(c, r)) > 0), again.If(!isUnfinished)}
	b.rest = append(b.rest,
		damageModeButton(c, r).If(mayDeal), AdjustButton.New(c, "Adjust", this).If(r.CheckAmend() == nil),
		SingleOutButton.New(c, "Who suffers? (GM)", this).If(len(g.MaySingleOut(r)) > 0), again.If(isUnfinished),
	)
	if r.Season != nil {
		b.owed = append(b.owed, widget.ReviewButton.New(c, "Review (GM)", widget.ReviewArgs{Roll: r.ID}))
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

func damageModeButton(c *command.Ctx, r *rules.MoveRoll) card.Button {
	if r.DamageMode.Leans() {
		return DamageModeButton.New(c, "No advantage on damage", DamageModeArgs{RollRef{r}, false})
	}
	return DamageModeButton.New(c, "Advantage on damage", DamageModeArgs{RollRef{r}, true})
}

// amendments are the ways to make a roll better after seeing it. Those that could not change its tier go behind More.
func amendments(c *command.Ctx, r *rules.MoveRoll) (b controls) {
	if r.CheckAmend() != nil {
		return b
	}
	g, this := c.Game(), OnRoll{RollRef{r}}
	var sure, chancy []card.Button
	rank := func(button card.Button, factor rules.Factor) {
		switch r.Prospect(factor) {
		case rules.WillHelp:
			sure = append(sure, button)
		case rules.MayHelp:
			chancy = append(chancy, button)
		case rules.FallsShort:
			b.rest = append(b.rest, button)
		case rules.NoUse:
		}
	}
	advantage := rules.Factor{Mode: dice.Advantage}
	for _, edge := range Edges(c, &r.Attempt, r.ID) {
		rank(EdgeButton.New(c, EdgeName(c, edge), EdgeArgs{this.Roll, edge.ID}), advantage)
	}
	for _, o := range g.Offers(RollScene(c, r)) {
		rank(Offer(c, o, r.ID, 0), o.Factor)
	}
	rank(BurnButton.New(c, "Burn Brightly", this).If(g.CanBurn(r)), rules.Factor{Bonus: 1})
	// Any group could gang up, so it would crowd the row of all their attacks.
	mayGangUp := g.GangsUp(&r.Attempt) && r.Prospect(advantage) != rules.NoUse
	b.rest = append(b.rest, AdvantageButton.New(c, "Ganging up: add advantage", this).If(mayGangUp))
	b.offered = slices.Concat(sure, chancy)
	return b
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
