package importer

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock"
)

// The inputs that put an imported block right.

// fixing is an input that puts one part of the block on show right.
func fixing(
	part statblock.Label, example string, get func(*statblock.Block) string, set func(*statblock.Block, string) error,
) form.Input[importing] {
	return form.Input[importing]{
		Label: string(part), Example: example, Long: part == statblock.Damage,
		Get: func(d *importing) string { return get(d.block()) },
		Set: func(d *importing, typed string) error {
			b := d.block()
			if err := set(b, typed); err != nil {
				return err
			}
			b.Settle(part)
			whole, _ := b.As(b.Role, rules.Person{}, true)
			stats := *b.Stats // what is still missing is asked for elsewhere
			whole.Name, stats.MaxHP, whole.Stats = titleOf(b), max(stats.MaxHP, 1), &stats
			return rules.Check(&whole)
		},
	}
}

var (
	importNameInput = fixing(statblock.Name, "", func(b *statblock.Block) string { return b.Name },
		func(b *statblock.Block, typed string) error { b.Name = names.Line(typed); return nil })
	importTagsInput = fixing(statblock.Tags, "solitary, large", func(b *statblock.Block) string { return strings.Join(b.Tags, ", ") },
		func(b *statblock.Block, typed string) error { b.Tags = names.List(typed); return nil })
	importHPInput = fixing(statblock.HP, "12",
		func(b *statblock.Block) string { return string(card.If(b.MaxHP() > 0, card.F("%d", b.MaxHP()))) },
		func(b *statblock.Block, typed string) (err error) {
			b.Stats.MaxHP, err = rules.ReadMaxHP(typed)
			return err
		})
	importArmorInput = fixing(statblock.ArmorLabel, "4 (wards), 1 vs. bronze", func(b *statblock.Block) string { return b.Stats.ArmorText() },
		func(b *statblock.Block, typed string) error {
			armor, err := statblock.ReadArmor(typed)
			b.Stats.Armor, b.Stats.ArmorSource, b.Stats.Exceptions = armor.Value, armor.Source, armor.Exceptions
			return err
		})
	importDamageInput = fixing(statblock.Damage, "bite d8+2 (hand, messy)",
		func(b *statblock.Block) string { return strings.Join(rules.Strings(b.Stats.Attacks), "\n") },
		func(b *statblock.Block, typed string) (err error) {
			b.Stats.Attacks, err = statblock.Attacks(typed)
			return err
		}).WithHint("One attack on each line")
	importMembersInput = fixing(statblock.Members, "Eira, Lowri, 4",
		func(b *statblock.Block) string { return rules.RosterText(b.Roster) },
		func(b *statblock.Block, typed string) (err error) {
			if b.Roster, err = rules.ReadRoster(typed); len(b.Roster) > rules.MaxMembers {
				return rules.Refuse("a group can have at most %d members.", rules.MaxMembers)
			}
			return err
		}).WithHint("For a group: a count, names, or both")
)
