package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The buttons that one feature draws and a later one handles.
const (
	undoButton     command.Button[undoArgs]     = "undo"
	nameButton     command.Button[rosterArgs]   = "name-member"
	convertButton  command.Button[convertArgs]  = "convert"
	exchangeButton command.Button[exchangeArgs] = "exchange"
)

// undoArgs names an entry of the journal.
type undoArgs struct{ Entry rules.ID }

// undoable adds an Undo button to a result, if what has been logged can be undone.
func undoable[C interface{ With(...card.Button) C }](c *command.Ctx, result C) C {
	return result.With(undoButtonFor(c))
}

// undoButtonFor returns the button that undoes this request's change, or none if it cannot be undone.
func undoButtonFor(c *command.Ctx) card.Button {
	return undoButton.New(c, "Undo", undoArgs{c.Tx.NextEntry()}).If(c.Tx.Reversible())
}

// nameButtonFor offers to name a member who has stood out.
func nameButtonFor(c *command.Ctx, b *rules.Being, body *rules.Body) card.Button {
	unnamed := b.Follower != nil && body.Number != 0 && body.Name == ""
	return nameButton.New(c, "Name this one", rosterArgs{ref[formerFollower]{b, body.Number}}).If(unnamed)
}

// rosterArgs names a group, or one of its members.
type rosterArgs struct {
	Follower ref[formerFollower] `help:"The group" required:""`
}

// exchangeArgs names the two sides of a battle.
type exchangeArgs struct {
	Follower ref[follower]  `help:"The group of followers"`
	Monster  ref[foe]       `help:"The foes that they face"`
	TiedUp   *int           `help:"How many of the foes are busy with PCs" min:"0" max:"100"`
	Strikes  rules.Strikers `help:"Who deals damage; rolls at once"`
}

// convertArgs says who becomes what.
type convertArgs struct {
	Who   ref[anyBeing] `help:"An NPC, follower, member or monster" required:""`
	Into  destiny       `help:"What they become" required:""`
	Group ref[follower] `help:"For a member: the group they join"`
	Cost  string        `help:"For a follower: what keeps them following" max:"500"`
	leaderArgs
	Name string `help:"What they are called from now on" max:"80"`
	Keep *bool  `help:"Convert just one of a monster's kind, and keep its entry"`
}

// destiny is what someone can be converted into.
type destiny string

// The outcomes.
const (
	intoFollower         = destiny(rules.RoleFollower)
	intoMonster          = destiny(rules.RoleMonster)
	intoNPC              = destiny(rules.RoleNPC)
	intoMember   destiny = "member"
	intoThreat   destiny = "threat"
)

// Choices lists the outcomes.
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
