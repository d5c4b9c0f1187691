// Package widget has the buttons and lists that several features draw.
package widget

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The buttons that one feature draws and a later one handles.
const (
	UndoButton     command.Button[UndoArgs]     = "undo"
	NameButton     command.Button[RosterArgs]   = "name-member"
	ConvertButton  command.Button[ConvertArgs]  = "convert"
	ExchangeButton command.Button[ExchangeArgs] = "exchange"
)

// UndoArgs names an entry of the journal.
type UndoArgs struct {
	Entry rules.ID
	// Confirmed is set once the actor has been shown what would be undone.
	Confirmed bool
}

// Undoable adds an Undo button to a result, if what has been logged can be undone.
func Undoable[C interface{ With(...card.Button) C }](c *command.Ctx, result C) C {
	return result.With(UndoButtonFor(c))
}

// UndoButtonFor returns the button that undoes this request's change, or none if it cannot be undone.
func UndoButtonFor(c *command.Ctx) card.Button {
	return UndoButton.New(c, "Undo", UndoArgs{Entry: c.Tx.NextEntry()}).If(c.Tx.Reversible())
}

// NameButtonFor offers to name a member who has stood out.
func NameButtonFor(c *command.Ctx, b *rules.Being, body *rules.Body) card.Button {
	unnamed := b.Follower != nil && body.Number != 0 && body.Name == ""
	return NameButton.New(c, "Name this one", RosterArgs{option.Ref[option.FormerFollower]{Being: b, Number: body.Number}}).If(unnamed)
}

// RosterArgs names a group, or one of its members.
type RosterArgs struct {
	Follower option.Ref[option.FormerFollower] `help:"The group" required:""`
}

// ExchangeArgs names the two sides of a battle.
type ExchangeArgs struct {
	Follower option.Ref[option.Follower] `help:"The group of followers"`
	Monster  option.Ref[option.Foe]      `help:"The foes that they face"`
	TiedUp   *int                        `help:"How many of the foes are busy with PCs" min:"0" max:"100"`
	Strikes  rules.Strikers              `help:"Who deals damage; rolls at once"`
}

// ConvertArgs says who becomes what.
type ConvertArgs struct {
	Who   option.Ref[option.Convertible] `help:"An NPC, follower, member, monster or foe" required:""`
	Into  Outcome                        `help:"What they become" required:""`
	Group option.Ref[option.Follower]    `help:"For a member: the group they join"`
	Cost  string                         `help:"For a follower: what keeps them following" max:"500"`
	option.LeaderArgs
	Name string `help:"What they are called from now on" max:"80"`
	Keep *bool  `help:"Convert just one of a monster's kind, and keep its entry"`
}

// Outcome is what someone can be converted into.
type Outcome string

// The outcomes.
const (
	IntoFollower         = Outcome(rules.RoleFollower)
	IntoMonster          = Outcome(rules.RoleMonster)
	IntoNPC              = Outcome(rules.RoleNPC)
	IntoMember   Outcome = "member"
	IntoThreat   Outcome = "threat"
)

// Choices lists the outcomes.
func (Outcome) Choices() []names.Choice {
	return []names.Choice{
		{Value: string(IntoFollower), Label: "follower", Hint: "takes a PC's orders"},
		{Value: string(IntoMember), Label: "member", Hint: "joins a group of followers"},
		{Value: string(IntoNPC), Label: "NPC", Hint: "has their own life to live"},
		{Value: string(IntoMonster), Label: "monster", Hint: "may fight the PCs"},
		{Value: string(IntoThreat), Label: "threat", Hint: "ongoing trouble, on top of what they are"},
	}
}

// Open reports whether the whole table sees the result.
func (d Outcome) Open() bool { return d == IntoFollower || d == IntoMember }
