package monster

import (
	"cmp"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

type buildMonsterArgs struct {
	Name         string             `help:"What it is called" required:"" max:"80"`
	Organization rules.Organization `help:"How it hunts or fights; solitary if left out"`
	Size         rules.Size         `help:"How big it is"`
	Protection   rules.Protection   `help:"Sets its armor"`
	Traits       string             `help:"With commas, such as tough, hand, grabby, strong" max:"500"`
	Tags         string             `help:"With commas, such as undead, stealthy"`
	builder.PrintedArgs
	Instinct    string           `help:"What it wants that makes trouble: to …" max:"497"`
	Description string           `help:"What the table sees, hears and smells" max:"4000" lines:""`
	Portrait    *command.Picture `help:"A picture of it"`
}

func buildMonster(c *command.Ctx, a buildMonsterArgs) (command.Reply, error) {
	traits, err := rules.MonsterTraits.Read(a.Traits)
	if err != nil {
		return command.Reply{}, err
	}
	d := builder.Draft{Being: rules.Being{Name: a.Name, Role: rules.RoleMonster, Instinct: rules.FormatInstinct(a.Instinct),
		Description: a.Description}}
	d.SetTags(names.List(a.Tags))
	d.Build.Organization, d.Build.Size = cmp.Or(a.Organization, d.Build.Organization, rules.Solitary), cmp.Or(a.Size, d.Build.Size)
	d.Build.Protection = a.Protection
	d.Build.AddTraits(traits...)
	if err := a.Apply(&d); err != nil {
		return command.Reply{}, err
	}
	return builder.Begin(c, monsterBuilder, d, a.Portrait)
}

func newMonster(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return monsterBuilder.OpenModal(c, draft{Being: rules.Being{Role: rules.RoleMonster, Build: rules.Build{Organization: rules.Solitary}}})
}

const editMonsterButton command.Button[editMonsterArgs] = "edit-monster"

type editMonsterArgs struct {
	Monster option.Ref[option.Monster] `help:"Which to edit or delete" required:""`
}

func editMonster(c *command.Ctx, a editMonsterArgs) (command.Reply, error) {
	return monsterBuilder.Open(c, builder.Edit(a.Monster.Being))
}
