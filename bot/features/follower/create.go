package follower

import (
	"cmp"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

type createFollowerArgs struct {
	Name       string           `help:"What they are called" required:"" max:"80"`
	Preset     rules.Preset     `help:"Start from printed stats"`
	Tags       string           `help:"Two to four, such as archer, eager, rookie"`
	Resilience rules.Resilience `help:"Sets their HP"`
	Protection rules.Protection `help:"Sets their armor"`
	Danger     rules.Danger     `help:"Sets their damage die"`
	Traits     string           `help:"Any of tiny, large, fated, shield, skilled-defense, no-organs" max:"500"`
	builder.PrintedArgs
	Instinct string `help:"How they cause trouble: to …" max:"497"`
	Cost     string `help:"What keeps them following" max:"500"`
	Loyalty  int    `help:"Loyalty to start with" min:"0" max:"3"`
	Members  string `help:"Makes a group: a count, names, or both"`
	option.LeaderArgs
	Portrait *command.Picture `help:"A picture of them"`
}

func createFollower(c *command.Ctx, a createFollowerArgs) (command.Reply, error) {
	leader, err := a.LeaderOr(c.Actor.Person)
	if err != nil {
		return command.Reply{}, err
	}
	d := builder.Draft{Being: rules.NewFollower(a.Name, leader, a.Preset)}
	if !c.Actor.Leads(&d.Being) {
		return command.Reply{}, rules.Refuse("Only the GM can create a follower for someone else. Create them as yours, " +
			"then use /follower transfer.")
	}
	traits, err := rules.FollowerTraits.Read(a.Traits)
	if err != nil {
		return command.Reply{}, err
	}
	d.SetTags(names.List(strings.Join(append(d.Tags, a.Tags), ",")))
	d.Build.AddTraits(traits...)
	d.Build.Resilience, d.Build.Protection, d.Build.Danger = a.Resilience, a.Protection, a.Danger
	d.Instinct = cmp.Or(rules.FormatInstinct(a.Instinct), d.Instinct)
	d.Follower.Cost, d.Follower.Loyalty = cmp.Or(a.Cost, d.Follower.Cost), a.Loyalty
	if a.Members != "" {
		if err := d.SetRoster(a.Members); err != nil {
			return command.Reply{}, err
		}
	}
	if err := a.Apply(&d); err != nil {
		return command.Reply{}, err
	}
	return builder.Begin(c, Builder, d, a.Portrait)
}

// newFollower is the actor's own or, for a GM with no character, the whole party's.
func newFollower(c *command.Ctx, _ struct{}) (command.Reply, error) {
	leader := c.Actor.Person
	if c.Actor.GM && c.Campaign.HasGM() && c.Game().CharacterOf(leader.ID) == nil {
		leader = rules.Person{}
	}
	return Builder.OpenModal(c, builder.Draft{Being: rules.NewFollower("", leader, "")})
}

const editFollowerButton command.Button[editFollowerArgs] = "edit-follower"

type editFollowerArgs struct {
	Follower option.Ref[option.AnyFollower] `help:"Whom to edit or delete" required:""`
}

func editFollower(c *command.Ctx, a editFollowerArgs) (command.Reply, error) {
	return Builder.Open(c, builder.Edit(a.Follower.Being))
}
