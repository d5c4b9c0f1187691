package builder

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

// What the table is told of an edit.

// LogEdit records an edit. One that changed nothing of what the table had seen is the GM's own affair.
func LogEdit(c *command.Ctx, b *rules.Being, seen view.Sheet, text card.Text) {
	c.LogFor(view.AudienceOfEdit(seen, b, c.Actor), rules.Changed, b.ID, text)
}

// StatChanges lists the edits that the table is told of: those to a name, numbers, tags and features.
func StatChanges(was, now *rules.Being) (changes []card.Text) {
	before, after := announced(was), announced(now)
	for i, fact := range after {
		if before[i] != fact {
			changes = append(changes, card.F("%s %s → %s", fact.Name, cmp.Or(before[i].Text, "none"), cmp.Or(fact.Text, "none")))
		}
	}
	gained, lost := card.Maybe("Gains %s", lacking(was, now)), card.Maybe("Loses %s", lacking(now, was))
	return slices.DeleteFunc(append(changes, gained, lost), func(change card.Text) bool { return change == "" })
}

// lacking names the published moves and features that one version of a being lacks, and another has.
func lacking(one, other *rules.Being) string {
	var missing []string
	for _, key := range other.Taken {
		if name := key.Rule().Name; name != "" && !one.HasTaken(key) {
			missing = append(missing, name)
		}
	}
	return strings.Join(missing, "; ")
}

func announced(b *rules.Being) []card.Block {
	stats := cmp.Or(b.Stats, &rules.Stats{})
	facts := []card.Block{
		{Name: "Name", Text: card.Plain(b.Name)}, {Name: "Tags", Text: card.Commas(b.Tags)},
		{Name: "Max HP", Text: card.F("%d", stats.MaxHP)}, {Name: "Armor", Text: card.Plain(stats.ArmorText())},
		{Name: "Damage", Text: card.Commas(rules.Strings(stats.Attacks))}, {Name: "Moves", Text: card.Commas(b.Moves)},
		{Name: "Gear", Text: card.Commas(rules.Strings(b.Gear.Items))},
	}
	if b.PC == nil {
		pool := cmp.Or(card.If(b.Follower != nil && b.Follower.Shares != 0, "shared"), "their own")
		return append(facts, card.Block{Name: "Loyalty", Text: pool})
	}
	var debilities []card.Text
	for _, debility := range b.PC.Debilities {
		debilities = append(debilities, card.Text(debility))
	}
	return append(facts, []card.Block{
		{Name: "Playbook", Text: card.Text(b.PC.Playbook)}, {Name: "Stats", Text: card.Text(Scores(b.PC))},
		{Name: "Level", Text: card.F("%d", b.PC.Level)}, {Name: "XP", Text: card.F("%d", b.PC.XP)},
		{Name: "Debilities", Text: card.Join(", ", debilities...)},
	}...)
}

// Scores writes a character's stats as they are typed.
func Scores(pc *rules.PC) string {
	var all []string
	for _, stat := range rules.AllStats {
		if score, ok := pc.Scores[stat]; ok {
			all = append(all, fmt.Sprintf("%s %+d", stat, score))
		}
	}
	return strings.Join(all, ", ")
}
