package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const rollButton command.Button[redrawArgs] = "show-roll"

// redrawArgs names a roll or a task, and says whether to unfold all of its buttons.
type redrawArgs struct {
	ID   rules.ID
	More bool
}

func redrawRoll(c *command.Ctx, a redrawArgs) (command.Reply, error) {
	r := store.Rolls.Get(c.Tx, a.ID)
	if r == nil {
		return command.Reply{}, game.ErrOldRoll
	}
	return c.Redraw(rollCard(c, r, a.More)), nil
}

// Headline starts the card of a move's total: "9 · Weak hit".
func Headline(total int, tier rules.Tier) card.Card {
	colors := [...]card.Color{rules.Miss: card.Blood, rules.WeakHit: card.Amber, rules.StrongHit: card.Moss}
	return card.Card{Title: fmt.Sprintf("%d · %s", total, tier.Name()), Large: true, Color: colors[tier]}
}

// RollCard draws a roll and all that has followed from it, with the buttons for what comes next.
func RollCard(c *command.Ctx, r *rules.MoveRoll) card.Card { return rollCard(c, r, false) }

// ShowRoll shows the table a roll that has changed: on its own card if the request began there, and otherwise on a new one.
func ShowRoll(c *command.Ctx, r *rules.MoveRoll, news ...card.Text) command.Reply {
	shown := RollCard(c, r)
	shown.Write(news...)
	return c.Update(shown, rollButton.New(c, "", redrawArgs{ID: r.ID}))
}

func rollCard(c *command.Ctx, r *rules.MoveRoll, unfolded bool) card.Card {
	shown := Headline(r.Roll().Total(), r.Tier())
	shown.Body = card.Lines(
		deed(c, r), card.Maybe("Errand: %s", r.Errand), outcome(c, r), holdings(c, r), singledLine(c, r), xpLine(c, r), card.Small(working(c, r)),
	)
	drawReckonings(c, &shown, r)
	buttons := drawHarms(c, &shown, r.Harms)
	buttons.add(nextSteps(c, r, buttons.waiting))
	return buttons.onto(shown, rollButton.New(c, "More", redrawArgs{r.ID, true}).If(!unfolded)).From(rollButton.New(c, "",
		redrawArgs{ID: r.ID}))
}

var aimWords = map[rules.Move]card.Text{rules.Persuade: "on", rules.KnowThings: "about", rules.SeekInsight: "into"}

func deed(c *command.Ctx, r *rules.MoveRoll) card.Text {
	aim := card.Maybe(" "+string(cmp.Or(aimWords[r.Move], "against"))+" %s", view.Names(c.Game(), r.Targets))
	return card.F("**%s**: %s%s", RollerName(c, r), r.MoveRule().Name, aim)
}

// RollerName names whoever made a roll.
func RollerName(c *command.Ctx, r *rules.MoveRoll) string {
	return cmp.Or(view.Doer(c.Game(), r.Being, r.Members), r.By.Name, rules.Forgotten)
}

func outcome(c *command.Ctx, r *rules.MoveRoll) card.Text {
	rule, tier := r.MoveRule(), r.Tier()
	switch {
	case r.TellLater:
		return "The GM tells how it went when you would learn of it."
	case r.AmmoLeft != rules.Plenty:
		return card.F("Marked ammo: **%s**.", names.Label(r.AmmoLeft))
	case r.Choice != "":
		// A foe that is on record has a button for its attack, and then a line of its own.
		reminder := card.If(r.Choice.Exposes() && len(FoesOf(c, r)) == 0, "The foe strikes back.")
		return card.Join(" ", card.Text(names.Find(choiceWords, r.Choice).Hint), reminder)
	case r.Move == rules.Defend && r.Being != 0 && (tier != rules.Miss || r.Banked > 0):
		held := card.F("**%s**", card.Shift("Readiness", r.Readiness())) + card.If(r.Banked == 0, ". The higher amount stands.")
		return card.Lines(card.If(tier == rules.Miss, Outcome(rules.Defend.Rule(), tier)), held)
	case r.Move == rules.SeekInsight && tier != rules.Miss:
		return card.Lines(Outcome(rule, tier), card.Small(card.F("Ask about: %s", strings.Join(rules.InsightQuestions, "; "))))
	}
	return cmp.Or(Outcome(rule, tier), card.Prose(rule.Text))
}

// Outcome words a tier of a move. In the move's own text each line of it ends a sentence, and here it starts one.
func Outcome(rule rules.MoveRule, tier rules.Tier) card.Text {
	var sentences strings.Builder
	for line := range strings.Lines(rule.Outcome(tier)) {
		sentences.WriteString(names.Capital(line))
	}
	return card.Prose(sentences.String())
}

// mostHolders is how many of those whose tracks a roll filled are named.
const mostHolders = 6

// holdings says what a roll cost, and what it put in tracks.
func holdings(c *command.Ctx, r *rules.MoveRoll) card.Text {
	var parts []card.Text
	for _, shift := range slices.Concat(r.Paid, r.Filled[:min(len(r.Filled), mostHolders)]) {
		if shift.Holder == r.Being {
			parts = append(parts, card.F("**%s**", card.TrackShift(shift)))
		} else {
			parts = append(parts, game.ShiftLine(c, shift))
		}
	}
	return card.Dots(append(parts, card.If(len(r.Filled) > mostHolders, card.F("and %d more", len(r.Filled)-mostHolders)))...)
}

func singledLine(c *command.Ctx, r *rules.MoveRoll) card.Text {
	return card.If(r.Singled != 0, card.F("It falls on **%s**.", view.Doer(c.Game(), r.Being, []int{r.Singled})))
}

func xpLine(c *command.Ctx, r *rules.MoveRoll) card.Text {
	if pc := c.Game().Earner(r); pc != nil && r.Marked {
		return card.F("%s marks XP, and has **%d**.", pc.Name, pc.PC.XP)
	}
	return card.If(r.EarnsXP(), "Mark XP.")
}

func working(c *command.Ctx, r *rules.MoveRoll) card.Text {
	var amended card.Text
	if r.Was != nil && *r.Was != r.Roll().Total() {
		amended = card.F("amended from %d, with the same dice", *r.Was)
	}
	roller := c.Game().Being(r.Being)
	byAnother := roller != nil && (r.Ordered || roller.Leader().ID != r.By.ID)
	guard := card.If(c.Game().LackedShields(r), "not all have shields in their gear")
	for _, f := range c.Game().ReadinessFeatures(r) {
		guard = card.Dots(guard, card.F("%+d Readiness for %s", f.Readiness, f.Name))
	}
	return card.Dots(
		card.F("%s", r.Roll()), Reasons(c, &r.Attempt), card.If(r.Burned, "+1 Burn Brightly"), guard, amended,
		card.If(r.DamageMode.Leans() && len(r.Harms) == 0, card.F("damage%s", card.Text(r.DamageMode.Suffix()))),
		card.If(byAnother, card.Maybe("by %s", r.By.Name)),
	)
}

// Reasons says where each part of an attempt's modifier and mode came from.
func Reasons(c *command.Ctx, a *rules.Attempt) card.Text {
	base := card.Maybe("%s", cmp.Or(string(a.Stat), a.MoveRule().Adds.Track()))
	if a.Ordered && !a.MoveRule().Adds.IsVillageNumber() {
		base = cmp.Or(card.Maybe("*%s*", a.Tag)+card.If(a.Base > 1, " and exceptional"), "no tag")
	}
	var helpers []string
	for _, helper := range a.Aid {
		if name := view.Doer(c.Game(), helper.Being, helper.Members()); name != "" {
			helpers = append(helpers, name)
		}
	}
	aid := cmp.Or(card.If(a.GreaterEffect, "greater effect"), "advantage") + " from %s"
	parts := []card.Text{
		base, card.If(a.Value != 0, card.F("%+d for its Value", -a.Value)), card.If(a.Bonus != 0, card.F("%+d bonus", a.Bonus)),
		card.If(a.Advantage, "advantage"), card.If(a.Insight, "advantage from insight"),
		card.Maybe(string(aid), names.Join(helpers, "and")), card.If(a.Disadvantage, "disadvantage"),
		card.Maybe("disadvantage for *%s*", a.Hindrance),
	}
	for _, factor := range a.Factors {
		parts = append(parts, factorWords(factor))
	}
	up, down := a.ModeSources()
	return card.Dots(append(parts, card.If(up && down, "they cancel"))...)
}

func factorWords(f rules.Factor) card.Text {
	switch {
	case f.Mode == dice.Advantage, f.Mode == dice.Disadvantage:
		return card.F("%s for %s", f.Mode, f.Name)
	case f.Bonus != 0:
		return card.F("%+d %s", f.Bonus, f.Name)
	case f.AtLeast != rules.Miss:
		return card.F("counts as %s for %s", f.AtLeast.Range(), f.Name)
	}
	return ""
}

// FamineToll words the choice that a famine leaves.
const FamineToll card.Text = "Lose one: 1 Population, a resource, a key NPC, or your character."

func drawReckonings(c *command.Ctx, shown *card.Card, r *rules.MoveRoll) {
	shown.Divide()
	for _, sum := range r.Sums() {
		change, work := card.Reckoning(sum)
		shown.Write(card.F("**%s**", change), card.Small(cmp.Or(work, card.If(sum.Terms == nil, "reset for the new season"))))
	}
	if s := r.Season; s != nil && s.Again != nil && r.Tier() != rules.StrongHit {
		_, work := card.Reckoning(rules.Reckoning{Terms: s.Again})
		shown.Write(card.F("**%d Surplus** is due by winter's end", s.Due()), card.Small(work))
	}
	shown.Write(
		card.If(c.Game().FamineWaits(r), "⚠️ **Famine.** "+FamineToll),
		card.Maybe("Taken: %s", card.Commas(r.PickedLabels())),
	)
}
