package follower

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const editCharacterButton command.Button[showCharacterArgs] = "edit-character"

type setCharacterArgs struct {
	Name       string       `help:"Their name; yours if left out" max:"80"`
	Level      int          `help:"Their level" min:"1"`
	STR        *int         `help:"Strength"`
	DEX        *int         `help:"Dexterity"`
	INT        *int         `help:"Intelligence"`
	WIS        *int         `help:"Wisdom"`
	CON        *int         `help:"Constitution"`
	CHA        *int         `help:"Charisma"`
	HP         int          `help:"Max HP" min:"1"`
	Armor      string       `help:"Such as 2 (mail), or 2 (hides, shield)" max:"500"`
	Damage     string       `help:"Their damage die, such as d8" max:"4000"`
	Debilities string       `help:"Any of weakened, dazed, miserable; or none" max:"100"`
	XP         *int         `help:"XP marked" min:"0"`
	Player     rules.Person `help:"GM: whose character"`
}

func setCharacter(c *command.Ctx, a setCharacterArgs) (command.Reply, error) {
	player := cmp.Or(a.Player, c.Actor.Person)
	if player.ID != c.Actor.ID {
		if err := c.Require(command.GM); err != nil {
			return command.Reply{}, err
		}
	}
	d := builder.Draft{Being: rules.Being{Name: player.Name, Role: rules.RolePC, PC: &rules.PC{Player: player, Level: 1}, Build: rules.Build{Printed: rules.AllPrinted}}}
	if b := c.Game().CharacterOf(player.ID); b != nil {
		d = builder.Edit(b)
	}
	if a == (setCharacterArgs{Player: a.Player}) {
		return characterBuilder.Open(c, d)
	}
	return characterBuilder.SaveEdit(c, d, a.apply)
}

func (a setCharacterArgs) apply(d *builder.Draft) error {
	d.Name, d.PC.Level = cmp.Or(a.Name, d.Name), cmp.Or(a.Level, d.PC.Level)
	for i, score := range []*int{a.STR, a.DEX, a.INT, a.WIS, a.CON, a.CHA} {
		if score != nil {
			setScore(d.PC, rules.AllStats[i], *score)
		}
	}
	if a.XP != nil {
		d.PC.XP = *a.XP
	}
	if a.HP != 0 {
		d.PrintHP(a.HP)
	}
	for _, typed := range []struct {
		text string
		set  func(*builder.Draft, string) error
	}{{a.Armor, withHP((*builder.Draft).PrintArmor)}, {a.Damage, withHP((*builder.Draft).PrintDamage)}, {a.Debilities, readDebilities}} {
		if typed.text != "" {
			if err := typed.set(d, typed.text); err != nil {
				return err
			}
		}
	}
	return nil
}

func setScore(pc *rules.PC, stat rules.Stat, score int) {
	if pc.Scores == nil {
		pc.Scores = map[rules.Stat]int{}
	}
	pc.Scores[stat] = score
}

// withHP sets a stat of a character, who has no tables to fall back on and no stats at all until they have HP.
func withHP(set func(*builder.Draft, string) error) func(*builder.Draft, string) error {
	return func(d *builder.Draft, typed string) error {
		if d.Stats == nil {
			return rules.Refuse("Give max HP as well, since armor and damage go with it.")
		}
		err := set(d, typed)
		d.Build.Printed = rules.AllPrinted
		return err
	}
}

func readDebilities(d *builder.Draft, typed string) error {
	d.PC.Debilities = nil
	options := append(names.Choices(rules.NoCondition), rules.Debility("").Choices()...)
	for _, word := range names.List(strings.ReplaceAll(typed, " ", ",")) {
		i, err := option.Choose("debility", word, options)
		if err != nil {
			return err
		}
		if debility := rules.Debility(options[i].Value); i > 0 && !slices.Contains(d.PC.Debilities, debility) {
			d.PC.Debilities = append(d.PC.Debilities, debility)
		}
	}
	return nil
}

var scorePattern = regexp.MustCompile(`(str|dex|int|wis|con|cha)[a-z]*[ :=]*([-+]? ?\d+)`)

func readScores(d *builder.Draft, typed string) error {
	typed, d.PC.Scores = names.Fold(typed), nil
	for _, parts := range scorePattern.FindAllStringSubmatch(typed, -1) {
		score, err := rules.ReadNumber(parts[2])
		if setScore(d.PC, rules.Stat(strings.ToUpper(parts[1])), score); err != nil {
			return err
		}
	}
	if rest := strings.Trim(scorePattern.ReplaceAllString(typed, ""), " ,;·"); rest != "" {
		return rules.Refuse("I can't read “%s”. Write stats like STR +1, DEX 0.", rest)
	}
	return nil
}

func statInput(label, example string, get func(*rules.Stats) string, set func(*builder.Draft, string) error) form.Input[builder.Draft] {
	return form.Input[builder.Draft]{Label: label, Example: example, Set: set, Get: func(d *builder.Draft) string {
		if d.Stats == nil {
			return ""
		}
		return get(d.Stats)
	}}
}

var characterBuilder = builder.New(rules.RolePC, command.Anyone, 0, []form.Step[builder.Draft]{
	{
		Title: "Name, stats and XP",
		Menus: []form.Menu[builder.Draft]{form.Many("Debilities", rules.Debility("").Choices(), func(d *builder.Draft) *[]rules.Debility { return &d.PC.Debilities })},
		Inputs: []form.Input[builder.Draft]{
			builder.NameInput,
			{Label: "Stats", Example: "STR +2, DEX +1, INT 0, WIS 0, CON +1, CHA -1", Get: func(d *builder.Draft) string { return builder.Scores(d.PC) }, Set: readScores},
			form.Integer("Level", "", func(d *builder.Draft) *int { return &d.PC.Level }),
			form.Integer("XP", "", func(d *builder.Draft) *int { return &d.PC.XP }),
		},
	},
	{Title: "HP, armor and damage", Inputs: []form.Input[builder.Draft]{
		statInput("Max HP", "18", func(s *rules.Stats) string { return string(card.F("%d", s.MaxHP)) }, func(d *builder.Draft, typed string) error {
			hp, err := rules.ReadNumber(typed)
			if err == nil && hp < 1 {
				return rules.Refuse("max HP is at least 1.")
			}
			d.PrintHP(hp)
			return err
		}),
		statInput("Armor", "2 (hides, shield)", (*rules.Stats).ArmorText, withHP((*builder.Draft).PrintArmor)),
		statInput("Damage", "d8", func(s *rules.Stats) string { return strings.Join(rules.Strings(s.Attacks), ", ") }, withHP((*builder.Draft).PrintDamage)),
	}},
	builder.Persona.Step(),
}, builder.Drawer{Public: characterCard})

type showCharacterArgs struct {
	Character option.Ref[option.Character] `help:"Whose card; yours if left out"`
}

func showCharacter(c *command.Ctx, a showCharacterArgs) (command.Reply, error) {
	if b := cmp.Or(a.Character.Being, c.Game().CharacterOf(c.Actor.ID)); b != nil {
		return command.Public(characterCard(c, b)), nil
	}
	var lines []card.Text
	for l := range store.Listings(c.Tx, rules.RolePC) {
		lines = append(lines, card.If(!l.Marks.Has(rules.MarkGone), card.F("- **%s**, played by %s", l.Name, cmp.Or(l.Leader.Name, "anyone"))))
	}
	return command.Private(card.Card{Title: "Characters", Color: card.Sky, Body: card.Paragraphs(
		card.Lines(lines...), "You have none. It is optional: `/character set` makes one, so that `/move` knows your stats.")}), nil
}

func editCharacter(c *command.Ctx, a showCharacterArgs) (command.Reply, error) {
	return characterBuilder.Open(c, builder.Edit(a.Character.Being))
}

func characterCard(c *command.Ctx, b *rules.Being) card.Card {
	shown, who := card.Sheet(view.Public(b)), option.Ref[option.Ally]{Being: b}
	return action.WithPending(c, shown.With(
		action.EasyBlowButtonFor(c, b),
		action.ReadinessButton.New(c, "Readiness", action.ReadinessArgs{Who: who}).If(b.Readiness > 0),
		gearButton.New(c, "Gear", gearArgs{Follower: who}),
		editCharacterButton.New(c, "Edit", showCharacterArgs{option.Ref[option.Character](who)}),
	), b.ID)
}
