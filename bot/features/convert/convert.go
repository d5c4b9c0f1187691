package convert

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/threat"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

func convert(c *command.Ctx, a widget.ConvertArgs) (command.Reply, error) {
	b := a.Who.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	if a.Into == "" {
		return c.Lead(c.Onward(askNewRole(c, a.Who))), nil
	}
	if err := checkOptions(a); err != nil {
		return command.Reply{}, err
	}
	if a.Into == widget.IntoThreat {
		return threat.Open(c, a.Who.Who())
	}
	d := conversion{Who: a.Who.Who(), Into: a.Into, Name: a.Name, Cost: a.Cost, Keep: b.IsKind()}
	var err error
	if d.Leader, err = a.LeaderOr(cmp.Or(b.Bond(), &rules.Follower{}).Leader); err != nil {
		return command.Reply{}, err
	}
	if a.Keep != nil {
		d.Keep = *a.Keep
	}
	if a.Into == widget.IntoMonster {
		d.Build.Organization = rules.Solitary
	}
	if a.Group.Being != nil {
		d.Group = a.Group.ID
	}
	if f := b.Bond(); f != nil {
		d.Cost = cmp.Or(d.Cost, f.Cost)
	}
	d.HideInstinct, d.HideTags = b.Withheld.Instinct != "", b.Withheld.Tags
	if a.Into == widget.IntoMember && d.Group == 0 && len(groupOptions(c, &d)) == 0 {
		return command.Reply{}, rules.Refuse("There is no group for them to join. /follower create with members makes one.")
	}
	missing := a.Into == widget.IntoFollower && d.Cost == "" || a.Into == widget.IntoMember && d.Group == 0 ||
		a.Into == widget.IntoMonster && b.Stats == nil
	// The GM sees whatever a card would tell the table, before the table does.
	tells := a.Into.IsPublic() && b.HasUnrevealed()
	return convertForm.SaveOrOpen(c, d, !missing && !tells && !asksHP(a.Into, b))
}

// checkOptions refuses an option that would otherwise be ignored.
func checkOptions(a widget.ConvertArgs) error {
	switch {
	case a.Into != widget.IntoFollower && (a.Cost != "" || a.Party || a.Leader.ID != ""):
		return rules.Refuse("Only a follower has a cost and a leader of their own. Leave those out, or use into:follower.")
	case a.Into != widget.IntoMember && a.Group.Being != nil:
		return rules.Refuse("Only a member joins a group. Leave group out, or use into:member.")
	case a.Into == widget.IntoThreat && (a.Name != "" || a.Keep != nil):
		return rules.Refuse("A threat is written on top of what they are, so leave out name and keep.")
	case a.Keep != nil && a.Who.Role != rules.RoleMonster:
		return rules.Refuse("keep is for a monster, whose entry can stay in the bestiary.")
	}
	return nil
}

// askNewRole asks what someone becomes.
func askNewRole(c *command.Ctx, who option.Ref[option.Convertible]) card.Card {
	shown := card.Card{Title: "What does " + who.Name + " become?", Color: card.Dusk}
	for _, choice := range widget.Outcome("").Choices() {
		if into := widget.Outcome(choice.Value); into != widget.Outcome(who.Role) {
			shown.Body = card.Lines(shown.Body, card.F("**%s**: %s", names.Capital(choice.Label), choice.Hint))
			shown = shown.With(widget.ConvertButton.New(c, names.Capital(choice.Label), widget.ConvertArgs{Who: who, Into: into}))
		}
	}
	return shown
}
