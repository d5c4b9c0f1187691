package builder

import (
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock"
)

// PrintedArgs are the options that override a builder's tables.
type PrintedArgs struct {
	HP     int    `help:"Printed max HP, in place of the tables" min:"1"`
	Armor  string `help:"Printed armor, such as 4 (wards), 1 vs. bronze" max:"500"`
	Damage string `help:"Printed attacks, such as bite d8+2 (hand) or claws d6" max:"4000"`
}

// Apply overrides whichever stats were given.
func (a PrintedArgs) Apply(d *Draft) error {
	d.working = d.Refit(d.MaxHP())
	if a.HP != 0 {
		d.PrintHP(a.HP)
	}
	if a.Armor != "" {
		if err := d.PrintArmor(a.Armor); err != nil {
			return err
		}
	}
	if a.Damage != "" {
		return d.PrintDamage(a.Damage)
	}
	return nil
}

// PrintArmor takes armor, exceptions or both. Without a number of its own, the armor comes from the tables.
func (d *Draft) PrintArmor(typed string) error {
	armor, err := statblock.ReadArmor(typed)
	d.Build.Printed.Armor, d.Stats.Armor, d.Stats.ArmorSource, d.Stats.Exceptions = armor.Given, armor.Value, armor.Source, armor.Exceptions
	return err
}

// PrintDamage takes typed attacks. Without any, they come from the tables.
func (d *Draft) PrintDamage(typed string) (err error) {
	d.Build.Printed.Damage = strings.TrimSpace(typed) != ""
	d.Stats.Attacks, err = statblock.Attacks(typed)
	for _, attack := range d.Stats.Attacks {
		if attack.Dice.IsZero() && strings.ContainsAny(attack.Name, "0123456789") {
			return rules.Refuse("I can't find the dice in “%s”. Write an attack like bite d8+2 (hand, messy).", attack.Name)
		}
	}
	return err
}
