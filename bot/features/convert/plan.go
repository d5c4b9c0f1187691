package convert

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// conversion is the GM's answers. Everything else is worked out from today's records each time.
type conversion struct {
	Who    rules.Who      `json:"who"`
	Into   widget.Outcome `json:"into"`
	Name   string         `json:"name,omitzero" validate:"name"`
	Cost   string         `json:"cost,omitzero" validate:"note"`
	Tags   []string       `json:"tags,omitempty" validate:"tags"`
	Leader rules.Person   `json:"leader,omitzero"`
	Group  rules.ID       `json:"group,omitzero"`
	// Keep converts one of a kind, and leaves the monster in the bestiary.
	Keep bool `json:"keep,omitzero"`
	// HideInstinct and HideTags are what the GM keeps to themself of a new follower.
	HideInstinct bool     `json:"hide_instinct,omitzero"`
	HideTags     []string `json:"hide_tags,omitempty"`
	// Description is what the GM has left of it, if they have changed it.
	Description *string `json:"description,omitzero" validate:"omitnil,prose"`
	// HP is for a new follower whose HP varied.
	HP int `json:"hp,omitzero" validate:"count"`
	// Build gives stats to someone who has none.
	Build rules.Build `json:"build,omitzero"`

	// was is the being that Who names, as stored, and left is that being without the member who leaves it, if one does.
	was, left *rules.Being
	// lone is the one converted, in their new role. For a new member it is who they were, and joined is their group.
	lone, joined *rules.Being
}

// plan works the conversion out on copies, so that the panel can show it.
func (d *conversion) plan(c *command.Ctx) (err error) {
	if d.was, err = game.Load(c, d.Who.Being); err != nil {
		return err
	}
	if err := d.detach(c); err != nil {
		return err
	}
	b := d.lone
	if d.Into.IsPublic() {
		view.Rename(b, cmp.Or(d.Name, b.PublicName(), b.Name))
	} else {
		b.Name = cmp.Or(d.Name, b.Name)
	}
	b.Tags = names.Unique(slices.Concat(b.Tags, d.Tags))
	if d.Into.IsPublic() {
		b.Withhold(d.HideInstinct, d.HideTags)
		b.VetDescription(*cmp.Or(d.Description, &b.Description))
	}
	if d.Into == widget.IntoMember {
		return d.join(c)
	}
	if b.Stats == nil && d.Into != widget.IntoNPC {
		b.Build = d.Build
	}
	if asksHP(d.Into, b) && d.HP > 0 {
		b.PrintHP(d.HP)
		b.Stats.HPVaries = false
	}
	b.SetRole(rules.Role(d.Into))
	if b.Follower != nil {
		b.Follower.Leader, b.Follower.Cost = d.Leader, d.Cost
	}
	return nil
}

// detach finds the one to convert: a member out of their group, one of a kind, or the being itself.
func (d *conversion) detach(c *command.Ctx) (err error) {
	switch was := d.was; {
	case was.Role == rules.RolePC:
		return rules.Refuse("%s is a player's character, and stays one.", was.Name)
	case was.Role == rules.RoleThreat:
		return rules.Refuse("%s is a threat and nobody in particular. Make an NPC or a monster, and write that up as one.", was.Name)
	case d.Who.Number != 0 && was.Role != rules.RoleFollower && was.IsGroup():
		return rules.Refuse("%s is not a follower now, so its members cannot leave it. Convert the group into a follower first.", was.Name)
	case d.Who.Number != 0 && d.Group == was.ID:
		return rules.Refuse("They are already a member of %s.", was.Name)
	case d.Who.Number == 0 && d.Into == widget.Outcome(was.Role):
		return rules.Refuse("%s is already %s.", was.Name, was.Role.WithArticle())
	}
	whole, err := rules.Clone(d.was)
	d.lone, d.left = whole, nil
	if err != nil {
		return err
	}
	c.Game().Fight().TakeWounds(whole, d.foe(c))
	if d.Who.Number != 0 && whole.IsGroup() {
		if d.lone, err = whole.Leave(d.Who.Number); err != nil {
			return err
		}
		d.left = whole
		if record := store.Beings.Get(c.Tx, d.lone.ID); record != nil && record.Role == rules.RoleNPC {
			d.lone.MergeThreatRecord(record)
		} else if record != nil { // the record has since gone its own way
			d.lone.ID = 0
		}
	} else if d.Keep {
		whole.ID, whole.Threat = 0, nil
		if !d.Into.IsPublic() {
			whole.Known = rules.Known{} // the table has met the kind, not this one
		}
	}
	return nil
}

func (d *conversion) join(c *command.Ctx) error {
	d.joined = nil
	if d.Group == 0 {
		if d.lone.IsGroup() {
			return rules.Refuse("%s is a group. Convert its members one at a time.", d.lone.Name)
		}
		return nil
	}
	group, err := game.Load(c, d.Group, rules.RoleFollower)
	if err == nil {
		d.joined, err = rules.Clone(group)
	}
	if err == nil {
		_, err = d.joined.Join(d.lone)
	}
	return err
}

// foe returns the number of the foe who is converted: the one named, or the only one. It is 0 for a fresh one of a kind.
func (d *conversion) foe(c *command.Ctx) int {
	foes := c.Game().Fight().Foes(d.Who.Being)
	if d.Who.Number == 0 && (len(foes) == 1 || len(foes) > 1 && !d.Keep) {
		return foes[0].Number
	}
	return d.Who.Number
}

// asksHP reports whether a being whose HP varies is about to need one number for good.
func asksHP(into widget.Outcome, b *rules.Being) bool {
	return into == widget.IntoFollower && b.Stats != nil && b.Stats.HPVaries
}
