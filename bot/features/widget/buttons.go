// Package widget has the buttons and lists that several features draw.
package widget

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// The buttons that one feature draws and a later one handles.
const (
	UndoButton          command.Button[UndoArgs]     = "undo"
	NameButton          command.Button[RosterArgs]   = "name-member"
	ConvertButton       command.Button[ConvertArgs]  = "convert"
	ExchangeButton      command.Button[ExchangeArgs] = "exchange"
	HomeButton          command.Button[HomeArgs]     = "home"
	NewFollowerButton   command.Button[struct{}]     = "new-follower"
	NewMonsterButton    command.Button[struct{}]     = "new-monster"
	OrderButton         command.Button[OrderArgs]    = "order"
	StudyButton         command.Button[StudyArgs]    = "study"
	HelpButton          command.Button[struct{}]     = "start-help"
	RestButton          command.Button[RestArgs]     = "rest"
	FollowerCardButton  command.Button[CardArgs]     = "follower-card"
	CharacterCardButton command.Button[CardArgs]     = "character-card"
	ReviewButton        command.Button[ReviewArgs]   = "review-threats"
	FightButton         command.Button[FightArgs]    = "fight-screen"
	ActButton           command.Button[struct{}]     = "act"
	AddStatsButton      command.Button[struct{}]     = "add-stats"
)

// FightArgs says how much of the GM's fight screen to show.
type FightArgs struct{ More bool }

// HomeArgs says how much of Home to show.
type HomeArgs struct{ More bool }

// Home leads to the actor's own screen.
func Home(c *command.Ctx) card.Button { return HomeButton.New(c, "Home", HomeArgs{}) }

// NewFollower opens the form that makes one.
func NewFollower(c *command.Ctx) card.Button {
	return NewFollowerButton.New(c, "New follower", struct{}{})
}

// NewMonster opens the form that makes one.
func NewMonster(c *command.Ctx) card.Button {
	return NewMonsterButton.New(c, "New monster", struct{}{})
}

// RestArgs are the options of /rest.
type RestArgs struct {
	Kind         rules.Rest              `help:"How they rest" required:""`
	Who          option.Allies           `help:"Names with commas between, or all that you lead" max:"4000"`
	SuppliesFrom option.Ref[option.Ally] `help:"Whose supplies; their own if left out"`
}

// CardArgs names a follower's or a character's card, and how many of its buttons to show.
type CardArgs struct {
	Who  option.Ref[option.FormerAlly]
	More bool
}

// StudyArgs is a character's move about a monster.
type StudyArgs struct {
	Move option.Move
	Foe  option.Ref[option.Target]
}

// ReviewArgs names the roll of Seasons Change that the GM's review follows.
type ReviewArgs struct{ Roll rules.ID }

// OrderArgs are the options of /follower order.
type OrderArgs struct {
	Follower  option.Ref[option.Follower] `help:"Who takes the order; your only follower if left out"`
	Move      option.Move                 `help:"The move they make" max:"100"`
	Tag       option.Tag                  `help:"A tag or move that applies, or none; rolls at once" max:"500"`
	Hindrance option.Tag                  `help:"A tag that gets in the way" max:"500"`
	Members   option.Members              `help:"Who in a group: names, a count or all"`
	Circumstances
}

// Circumstances are the options that an order and a character's move share.
type Circumstances struct {
	Mode          dice.Mode                 `help:"Advantage or disadvantage from the fiction"`
	Bonus         int                       `help:"Any further modifier"`
	Target        option.Ref[option.Target] `help:"The foe"`
	Aid           option.Allies             `help:"Followers who help, for advantage" max:"500"`
	GreaterEffect bool                      `help:"The GM picks a greater effect for the aid, not advantage"`
}

// Order gives a follower an order or, for nil, asks whom.
func Order(c *command.Ctx, b *rules.Being) card.Button {
	return OrderButton.New(c, "Order", OrderArgs{Follower: option.Ref[option.Follower]{Being: b}})
}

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

// IsPublic reports whether the whole table sees the result.
func (d Outcome) IsPublic() bool { return d == IntoFollower || d == IntoMember }

// CardOf is the control that draws an ally's card.
func CardOf(c *command.Ctx, label string, b *rules.Being) card.Button {
	return FoldCard(c, label, b, false)
}

// FoldCard is CardOf, with all of the card's buttons or only the likeliest.
func FoldCard(c *command.Ctx, label string, b *rules.Being, unfolded bool) card.Button {
	button := FollowerCardButton
	if b.PC != nil {
		button = CharacterCardButton
	}
	return button.New(c, label, CardArgs{option.Ref[option.FormerAlly]{Being: b}, unfolded})
}
