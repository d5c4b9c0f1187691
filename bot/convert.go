package bot

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// destiny is what someone can be converted into.
type destiny string

const (
	intoFollower         = destiny(rules.RoleFollower)
	intoMonster          = destiny(rules.RoleMonster)
	intoNPC              = destiny(rules.RoleNPC)
	intoMember   destiny = "member"
	intoThreat   destiny = "threat"
)

func (destiny) Choices() []names.Choice {
	return []names.Choice{
		{Value: string(intoFollower), Label: "follower", Hint: "takes a PC's orders"},
		{Value: string(intoMember), Label: "member", Hint: "joins a group of followers"},
		{Value: string(intoNPC), Label: "NPC", Hint: "has their own life to live"},
		{Value: string(intoMonster), Label: "monster", Hint: "may fight the PCs"},
		{Value: string(intoThreat), Label: "threat", Hint: "ongoing trouble, on top of what they are"},
	}
}

// open reports whether the whole table sees the result.
func (d destiny) open() bool { return d == intoFollower || d == intoMember }

const convertButton command.Button[convertArgs] = "convert"

type convertArgs struct {
	Who   ref[anyBeing] `help:"An NPC, follower, member or monster" required:""`
	Into  destiny       `help:"What they become" required:""`
	Group ref[follower] `help:"For a member: the group they join"`
	Cost  string        `help:"For a follower: what keeps them following" max:"500"`
	leaderArgs
	Name string `help:"What they are called from now on" max:"80"`
	Keep *bool  `help:"Convert just one of a monster's kind, and keep its entry"`
}

func convert(c *command.Ctx, a convertArgs) (command.Reply, error) {
	b := a.Who.Being
	if b == nil {
		return command.Reply{}, errGone
	}
	if a.Into == "" {
		return command.Private(destinies(c, a.Who)), nil
	}
	if err := a.fit(); err != nil {
		return command.Reply{}, err
	}
	if a.Into == intoThreat {
		return editThreat(c, threatArgs{a.Who})
	}
	d := conversion{Who: a.Who.who(), Into: a.Into, Name: a.Name, Cost: a.Cost, Keep: b.IsKind()}
	var err error
	if d.Leader, err = a.leader(b.Leader()); err != nil {
		return command.Reply{}, err
	}
	if a.Keep != nil {
		d.Keep = *a.Keep
	}
	if a.Into == intoMonster {
		d.Build.Organization = rules.Solitary
	}
	if a.Group.Being != nil {
		d.Group = a.Group.ID
	}
	if b.Follower != nil {
		d.Cost = cmp.Or(d.Cost, b.Follower.Cost)
	}
	if a.Into == intoMember && d.Group == 0 && len(groupOptions(c, &d)) == 0 {
		return command.Reply{}, rules.Refuse("There is no group for them to join. /follower create with members makes one.")
	}
	missing := a.Into == intoFollower && d.Cost == "" || a.Into == intoMember && d.Group == 0 || a.Into == intoMonster && b.Stats == nil
	return convertForm.SaveOrOpen(c, d, !missing)
}

// fit refuses an option that would otherwise be ignored.
func (a convertArgs) fit() error {
	switch {
	case a.Into != intoFollower && (a.Cost != "" || a.Party || a.Leader.ID != ""):
		return rules.Refuse("Only a follower has a cost and a leader of their own. Leave those out, or use into:follower.")
	case a.Into != intoMember && a.Group.Being != nil:
		return rules.Refuse("Only a member joins a group. Leave group out, or use into:member.")
	case a.Into == intoThreat && (a.Name != "" || a.Keep != nil):
		return rules.Refuse("A threat is written on top of what they are, so leave out name and keep.")
	case a.Keep != nil && a.Who.Role != rules.RoleMonster:
		return rules.Refuse("keep is for a monster, whose entry can stay in the bestiary.")
	}
	return nil
}

// destinies asks what someone becomes.
func destinies(c *command.Ctx, who ref[anyBeing]) card.Card {
	shown := card.Card{Title: "What does " + who.Name + " become?", Color: card.Dusk}
	for _, choice := range destiny("").Choices() {
		if into := destiny(choice.Value); into != destiny(who.Role) {
			shown.Body = card.Lines(shown.Body, card.F("**%s**: %s", capital(choice.Label), choice.Hint))
			shown = shown.With(convertButton.New(c, capital(choice.Label), convertArgs{Who: who, Into: into}))
		}
	}
	return shown
}
