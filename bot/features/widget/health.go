package widget

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Health gives an ally's HP, or how many of a group are standing.
func Health(b *rules.Being) card.Text {
	if b.IsGroup() {
		present := rules.Present(b.Bodies())
		return card.F("%d of %d standing", len(rules.Able(present)), len(present))
	}
	return card.Dots(card.If(b.Stats != nil, card.F("HP %d/%d", b.Body.HP, b.MaxHP())), card.State(b.Body.Status, b.Body.Condition))
}

// HealthBar draws Health.
func HealthBar(b *rules.Being) card.Text {
	left, present := 0, rules.Present(b.Bodies())
	for _, body := range present {
		left += body.HP
	}
	return card.If(b.Stats != nil, card.Bar(left, len(present)*b.MaxHP()))
}

// Holdings lists the Readiness and the tracks of which an ally has any.
func Holdings(b *rules.Being) card.Text {
	parts := []card.Text{card.If(b.Readiness > 0, card.F("Readiness\u00a0%d", b.Readiness))}
	for _, t := range b.Tracks {
		parts = append(parts, card.If(t.Value != 0, card.F("%s\u00a0%d", t.Name, t.Value)))
	}
	return card.Dots(parts...)
}

// HealingLine says what one body regained.
func HealingLine(name string, healed rules.Healing) card.Text {
	body := healed.Body
	return card.Dots(
		card.F("%s: %s", name, card.Shift("HP", healed.HP)), card.If(healed.Roll.Dice.HasDice(), card.F("%s", healed.Roll)),
		card.If(healed.Was != body.Status, card.F("no longer %s", names.Label(healed.Was))), card.State(body.Status, body.Condition),
	)
}

// StatusWord puts a status into words.
func StatusWord(status rules.Status) string {
	if status == rules.Ready {
		return "in action"
	}
	return names.Label(status)
}

// KindOf makes a change stand if dice decided it, since an undo would be a second roll.
func KindOf(amount dice.Expr) rules.EventKind {
	if amount.HasDice() {
		return rules.Rolled
	}
	return rules.Changed
}

// mostWounded is how many of a group's wounded are named on one line.
const mostWounded = 6

// Wounded lists the bodies of an ally that are hurt, or have a condition.
func Wounded(b *rules.Being) card.Text {
	wounded := rules.Where(rules.Present(b.Bodies()), func(body *rules.Body) bool {
		return body.HP < b.MaxHP() || body.Status != rules.Ready || body.Condition != ""
	})
	var wounds []card.Text
	for _, body := range wounded[:min(len(wounded), mostWounded)] {
		wounds = append(wounds, card.Join(" ",
			card.If(b.IsGroup(), card.Plain(body.ShortName())), card.F("HP %d/%d", body.HP, b.MaxHP()),
			card.Maybe("(%s)", card.State(body.Status, body.Condition)),
		))
	}
	return card.Join(", ", append(wounds, card.If(len(wounded) > mostWounded, card.F("and %d more", len(wounded)-mostWounded)))...)
}
