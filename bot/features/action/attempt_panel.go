package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

var (
	orderForm = attemptForm("orders", moveButtons, membersMenu, edgeMenu, tagButtons)
	moveForm  = attemptForm("moves", edgeMenu, statButtons, moveButtons)
)

func attemptForm(name string, menus ...form.Menu[attempt]) *form.Form[attempt] {
	menus = append(menus, otherMovesMenu, valueButtons, foeButtons)
	return &form.Form[attempt]{
		Name: name, Right: command.Anyone, Preview: previewAttempt, Save: rollAttempt,
		Prepare: func(c *command.Ctx, d *attempt) error { return d.prepare(c) },
		Steps: []form.Step[attempt]{{
			Title: "Further modifier", TypeLabel: "Bonus…", TypeWhen: func(d *attempt) bool { return d.Amends != 0 }, Menus: menus,
			Inputs: []form.Input[attempt]{form.Integer("Further modifier", "-1", func(d *attempt) *int { return &d.Bonus })},
		}},
		Actions: []form.Action[attempt]{
			{Label: "Roll", Saves: true, When: func(_ *command.Ctx, d *attempt) bool { return d.Amends == 0 && d.isAnswered() }},
			{Label: "Amend", Saves: true, When: func(_ *command.Ctx, d *attempt) bool { return d.Amends != 0 }},
			{
				// A panel that took a screen's place has a Back of its own, to that screen.
				Label: "Back", When: func(c *command.Ctx, d *attempt) bool { return d.MoveAsked && !d.AskMove && !c.Origin.IsPrivateScreen() },
				Apply: func(_ *command.Ctx, d *attempt) error { d.unsetMove(); return nil },
			},
		},
	}
}

// answer is a question whose last answer rolls.
func answer(prompt string, options func(*command.Ctx, *attempt) []names.Choice, set func(*attempt, string)) form.Menu[attempt] {
	return form.Question(prompt, options, set).SavesIf((*attempt).isComplete)
}

func asksMove(d *attempt) bool           { return d.AskMove }
func pickMove(d *attempt, picked string) { d.Picked, d.MoveAsked = rules.Move(picked), true }

var (
	moveButtons    = answer("Which move?", likelyMoves, pickMove).When(asksMove)
	otherMovesMenu = answer("Another move…", otherMoves, pickMove).AsList().When(asksMove)
	tagButtons     = answer("Which tag or move applies?", tagOptions, pickTag).When((*attempt).asksBase).Holding(heldTag)
	statButtons    = answer("What do you add?", statOptions, pickStat).When((*attempt).asksBase)
	valueButtons   = answer("What is its Value?", valueOptions, pickValue).When((*attempt).asksValue)
	foeButtons     = option.AimMenu(func(c *command.Ctx, d *attempt) int { return d.volley(c) },
		func(d *attempt) *[]rules.Who { return &d.Targets }).
		SavesIf((*attempt).isComplete).When((*attempt).asksFoe)

	membersMenu = form.Numbers("Who? Everyone able, unless you pick", func(_ *command.Ctx, d *attempt) []names.Choice {
		return option.MemberOptions(d.being, rules.Able(d.being.Bodies()))
	}, func(d *attempt) *[]int { return &d.Members }).When(func(d *attempt) bool { return d.Amends == 0 && d.asksBase() })
)

func likelyMoves(c *command.Ctx, d *attempt) (options []names.Choice) {
	if d.Homefront {
		return option.MoveOptions(c, func(l rules.MoveListing) bool {
			return option.IsKnownRoll(l) && l.Adds.IsVillageNumber() && c.Game().Settings().Steading().CanMake(l)
		})
	}
	common := rules.CommonMoves
	if d.Ordered {
		common = rules.OrderedMoves
	}
	for _, move := range common {
		canMake := c.Game().CheckAttempt(&rules.Attempt{Move: move, Being: d.Being, Members: d.Members}) == nil
		if canMake {
			options = append(options, names.Choice{Value: string(move), Label: move.Rule().Name})
		}
	}
	for _, rule := range c.Game().OwnRolls(d.being) {
		options = append(options, names.Choice{Value: string(rule.Move), Label: rule.Name})
	}
	return options[:min(len(options), form.MostButtons)]
}

func otherMoves(c *command.Ctx, d *attempt) []names.Choice {
	if d.Homefront {
		return nil
	}
	likely := likelyMoves(c, d)
	return option.MoveOptions(c, func(l rules.MoveListing) bool {
		return option.IsKnownRoll(l) && l.Group != rules.ArcanumMove && !l.Move.ComesByOffer() && !names.Has(likely, string(l.Move))
	})
}

func tagOptions(_ *command.Ctx, d *attempt) []names.Choice {
	const longest = 40
	options := option.TagOptions(d.being, d.acting)
	for i, tag := range options {
		options[i].Label = fmt.Sprintf("%s %+d", card.Clip(tag.Label, longest), d.being.OrderBonus(d.acting, true))
	}
	options[len(options)-1].Label = "No tag"
	return options
}

func pickTag(d *attempt, tag string) {
	d.Tag, d.AskBase = tag, false
	if tag == option.NoTag {
		d.Tag = ""
	}
}

// heldTag marks the tag of a roll that is being adjusted.
func heldTag(d *attempt) []string {
	if d.Amends == 0 {
		return nil
	}
	return []string{cmp.Or(d.Tag, option.NoTag)}
}

func statOptions(_ *command.Ctx, d *attempt) []names.Choice {
	_, known := d.being.Score(d.Stat)
	switch adds := d.MoveRule().Adds; {
	case adds == rules.AddsSpent:
		return names.Choices("+1", "+2", "+3")
	case adds == rules.AddsNumber, d.Stat != "" && !known && d.Amends == 0:
		return option.StatOptions(nil)
	}
	return option.StatOptions(d.being)
}

func pickStat(d *attempt, stat string) { _ = d.setBase(stat) } // each option can be read

func valueOptions(*command.Ctx, *attempt) (options []names.Choice) {
	const dearest = 4
	for value := range dearest + 1 {
		options = append(options, form.Option(value, fmt.Sprint("Value ", value), ""))
	}
	return options
}

func pickValue(d *attempt, value string) {
	d.Value, _ = rules.ReadNumber(value) // each option can be read
	d.AskValue = false
}

func previewAttempt(c *command.Ctx, d *attempt) card.Private {
	who, rule := cmp.Or(view.Doer(c.Game(), d.Being, d.Members), d.For.Name, c.Actor.Name), d.MoveRule()
	preview := card.Card{Title: who + ": " + rule.Name, Large: true, Color: card.Sky}
	_, bent := d.weigh(c)
	formula := card.F("**%s**", dice.Of(2, 6, bent.Modifier()).String()+bent.Mode().Suffix())
	switch {
	case d.AskMove:
		preview.Title, preview.Body = who, "Which move?"
	case d.Amends != 0:
		preview.Body = card.Lines(card.F("Rolled: %s", store.Rolls.Get(c.Tx, d.Amends).Roll()), "Amend it to "+formula+", with the same dice.")
		preview.Write(card.Small(result.Reasons(c, &bent)))
	case d.AskBase && d.Ordered:
		withTag := bent.ModifierWithTag(d.being, d.acting)
		preview.Body = card.Lines(card.Maybe("Errand: %s", d.Errand), "Which tag applies?", card.Small("With a tag: "+odds(withTag, bent.Mode())))
	case d.AskBase && d.Stat != "":
		advice := card.If(d.being == nil, "A character keeps it for next time. Make one from Home.")
		preview.Body = card.Lines(card.F("What is your %s?", d.Stat), card.Small(advice))
	case d.AskBase:
		preview.Body = "What do you add?"
	case d.asksValue():
		preview.Body = "What is the item's Value? It comes off the roll."
	case d.asksFoe():
		preview.Body = card.Lines("Which foe?", card.Small(odds(bent.Modifier(), bent.Mode())))
	default:
		preview.Body = card.Lines(seasonWords(c, d), card.Prose(rule.Text), formula, card.Small(odds(bent.Modifier(), bent.Mode())))
	}
	preview.Body = card.Lines(d.callNote(c), preview.Body)
	// In a fight, a question that this has taken the place of asked who acts.
	askedWho := d.AskMove && c.Origin.Screen == command.NoScreen.ID && c.LiveBoard(game.TrackerBoard) != nil
	return c.Onward(preview.With(
		widget.AddStatsButton.New(c, "Add stats", struct{}{}).If(d.lacksStat(c.Actor)), widget.ActButton.New(c, "Back", struct{}{}).If(askedWho),
	))
}

func seasonWords(c *command.Ctx, d *attempt) card.Text {
	now := c.Game().Settings().Steading().Season
	return card.If(d.Move == rules.SeasonsChange, card.F("**%s → %s.** This cannot be undone.", names.Capital(string(now)), d.Key().Season()))
}

func odds(modifier int, mode dice.Mode) card.Text {
	ways := rules.Odds(modifier, mode)
	percent := func(tier rules.Tier) float64 { return float64(ways[tier]) * 100 / 216 }
	return card.F("%.0f%% strong, %.0f%% weak, %.0f%% miss", percent(rules.StrongHit), percent(rules.WeakHit), percent(rules.Miss))
}

const (
	hindered      = "hindered by "
	greaterEffect = "aid gives a greater effect instead"
)

// edgeMenu puts all that helps or hinders in one menu, to keep the panel short.
var edgeMenu = form.Menu[attempt]{
	Prompt: "Anything helping or hindering?", Many: true, Options: edgeOptions, Get: heldEdges, Set: pickEdges,
}.When(func(d *attempt) bool { return !d.Ordered || !d.AskMove && !d.asksFoe() })

func offerValue(ref rules.OfferRef) string {
	return fmt.Sprintf("offer %s %d %d", ref.Key, ref.Giver, ref.For)
}
func edgeValue(id rules.ID) string { return fmt.Sprint("edge ", id) }

func edgeOptions(c *command.Ctx, d *attempt) (options []names.Choice) {
	open, _ := d.weigh(c)
	for _, o := range open {
		options = append(options, names.Choice{Value: offerValue(o.Ref()), Label: o.Label})
	}
	for _, edge := range result.Edges(c, &d.Attempt, d.Amends) {
		options = append(options, names.Choice{Value: edgeValue(edge.ID), Label: result.EdgeName(c, edge), Hint: "Gives advantage, once"})
	}
	words := []string{string(dice.Advantage), string(dice.Disadvantage)}
	if len(d.Aid) > 0 {
		words = append(words, greaterEffect)
	}
	if d.Ordered {
		for _, tag := range d.being.OrderTags(d.acting) {
			words = append(words, hindered+tag)
		}
	}
	return append(options, names.Choices(words...)...)
}

func (d *attempt) switches() map[string]*bool {
	return map[string]*bool{string(dice.Advantage): &d.Advantage, string(dice.Disadvantage): &d.Disadvantage, greaterEffect: &d.GreaterEffect}
}

func heldEdges(d *attempt) []string {
	held := []string{hindered + d.Hindrance}
	for _, id := range d.Edges {
		held = append(held, edgeValue(id))
	}
	for _, ref := range d.Offers {
		held = append(held, offerValue(ref))
	}
	for word, set := range d.switches() {
		if *set {
			held = append(held, word)
		}
	}
	return held
}

func pickEdges(d *attempt, picked []string) {
	for word, set := range d.switches() {
		*set = slices.Contains(picked, word)
	}
	d.Hindrance, d.Edges, d.Offers = "", nil, nil
	for _, value := range picked {
		var edge rules.ID
		var offer rules.OfferRef
		if tag, isTag := strings.CutPrefix(value, hindered); isTag {
			d.Hindrance = tag
		} else if _, err := fmt.Sscanf(value, "edge %d", &edge); err == nil {
			d.Edges = append(d.Edges, edge)
		} else if _, err := fmt.Sscanf(value, "offer %s %d %d", &offer.Key, &offer.Giver, &offer.For); err == nil {
			d.Offers = append(d.Offers, offer)
		}
	}
}
