package bot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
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
	return convertForm.Ask(c, d, !missing)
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

// conversion is the GM's answers. Everything else is worked out from today's records each time.
type conversion struct {
	Who    rules.Who    `json:"who"`
	Into   destiny      `json:"into"`
	Name   string       `json:"name,omitzero" validate:"name"`
	Cost   string       `json:"cost,omitzero" validate:"note"`
	Tags   []string     `json:"tags,omitempty" validate:"tags"`
	Leader rules.Person `json:"leader,omitzero"`
	Group  rules.ID     `json:"group,omitzero"`
	// Keep converts one of a kind, and leaves the monster in the bestiary.
	Keep bool `json:"keep,omitzero"`
	// Build gives stats to someone who has none.
	Build rules.Build `json:"build,omitzero"`

	// was is the being that Who names, as stored, and left is that being without the member who leaves it, if one does.
	was, left *rules.Being
	// lone is the one converted, in their new role. For a new member it is who they were, and joined is their group.
	lone, joined *rules.Being
}

// plan works the conversion out on copies, so that the panel can show it.
func (d *conversion) plan(c *command.Ctx) (err error) {
	if d.was, err = load(c, d.Who.Being); err != nil {
		return err
	}
	if err := d.detach(c); err != nil {
		return err
	}
	b := d.lone
	if d.Into.open() {
		b.StepOut(cmp.Or(d.Name, b.PublicName(), b.Name))
	} else {
		b.Name = cmp.Or(d.Name, b.Name)
	}
	b.Tags = names.Unique(slices.Concat(b.Tags, d.Tags))
	if d.Into == intoMember {
		return d.join(c)
	}
	if d.left == nil {
		b.NoteCost()
	}
	if b.Stats == nil && d.Into != intoNPC {
		b.Build = d.Build
	}
	if b.Become(rules.Role(d.Into)); b.Follower != nil {
		b.Follower.Leader, b.Follower.Cost = d.Leader, d.Cost
	}
	return nil
}

// detach finds the one to convert: a member out of their group, one of a kind, or the being itself.
func (d *conversion) detach(c *command.Ctx) (err error) {
	switch was := d.was; {
	case was.Role == rules.RolePC:
		return rules.Refuse("%s is a player's character, and stays one.", was.Name)
	case d.Who.Number != 0 && was.Role != rules.RoleFollower:
		return rules.Refuse("%s is not a follower now, so its members cannot leave it. Convert the group into a follower first.", was.Name)
	case d.Who.Number != 0 && d.Group == was.ID:
		return rules.Refuse("They are already a member of %s.", was.Name)
	case d.Who.Number == 0 && d.Into == destiny(was.Role):
		return rules.Refuse("%s is already %s.", was.Name, aRole(was.Role))
	}
	whole, err := copyOf(d.was)
	if d.lone, d.left = whole, nil; err != nil {
		return err
	}
	if d.Who.Number != 0 {
		if d.lone, err = whole.Leave(d.Who.Number); err != nil {
			return err
		}
		d.left = whole
		if record := store.Beings.Get(c.Tx, d.lone.ID); record != nil && record.Role == rules.RoleNPC {
			d.lone.Absorb(record)
		} else if record != nil { // the record has since gone its own way
			d.lone.ID = 0
		}
	} else if d.Keep {
		if whole.ID, whole.Threat = 0, nil; !d.Into.open() {
			whole.Known = rules.Known{} // the table has met the kind, not this one
		}
	}
	return nil
}

func (d *conversion) join(c *command.Ctx) error {
	if d.joined = nil; d.Group == 0 {
		if d.lone.IsGroup() {
			return rules.Refuse("%s is a group. Convert its members one at a time.", d.lone.Name)
		}
		return nil
	}
	group, err := load(c, d.Group, rules.RoleFollower)
	if err == nil {
		d.joined, err = copyOf(group)
	}
	if err == nil {
		_, err = d.joined.Join(d.lone)
	}
	return err
}

// copyOf returns a being that shares nothing with the stored one.
func copyOf(b *rules.Being) (*rules.Being, error) {
	copied := &rules.Being{}
	data, err := json.Marshal(b)
	if err != nil {
		return nil, fmt.Errorf("copy a being: %w", err)
	}
	return copied, json.Unmarshal(data, copied)
}

func aRole(role rules.Role) string {
	if role == rules.RoleNPC {
		return "an NPC"
	}
	return "a " + names.Label(role)
}
