package builder

import "stonetop-bot/bot/card"

// How the tables came to a draft's numbers, as small text.

func sum(stat card.Text, printed bool, work string) card.Text {
	return card.Small(stat + card.If(printed, ", as printed") + card.Maybe(" = %s", work))
}

func (d *Draft) hpSum() card.Text {
	return sum(card.F("HP %d", d.MaxHP()), d.Build.Printed.HP, d.working.HP)
}

func (d *Draft) armorSum() card.Text {
	return sum(card.F("Armor %d", d.Stats.Armor), d.Build.Printed.Armor, d.working.Armor)
}

func (d *Draft) damageSum() card.Text {
	var lines []card.Text
	for i, work := range d.working.Damage {
		lines = append(lines, sum(card.F("%s", d.Stats.Attacks[i].Dice), false, work))
	}
	return card.Lines(lines...)
}

// Sums is the working of each stat that has any.
func (d *Draft) Sums() card.Text {
	if d.Stats == nil {
		return ""
	}
	return card.Lines(card.If(d.working.HP != "", d.hpSum()), card.If(d.working.Armor != "", d.armorSum()), d.damageSum())
}

// arithmetic is Sums, once more than the first answers have gone into them.
func (d *Draft) arithmetic() card.Text {
	return card.If(d.PC == nil && len(d.Build.Traits)+len(d.Taken) > 0, d.Sums())
}
