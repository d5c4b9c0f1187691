package result

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// The buttons on a roll.
const (
	DealButton       command.Button[DealArgs]       = "deal"
	DamageModeButton command.Button[DamageModeArgs] = "damage-mode"
	FoeReplyButton   command.Button[OnRoll]         = "foe-strikes"
	AgainButton      command.Button[OnRoll]         = "again"
	AdjustButton     command.Button[OnRoll]         = "adjust"
	AdvantageButton  command.Button[OnRoll]         = "advantage"
	BurnButton       command.Button[OnRoll]         = "burn"
	LoreButton       command.Button[OnRoll]         = "lore"
	SingleOutButton  command.Button[OnRoll]         = "single-out"
	EdgeButton       command.Button[EdgeArgs]       = "edge"
	GroundButton     command.Button[GroundArgs]     = "ground"
	UpshotButton     command.Button[UpshotArgs]     = "upshot"
	MoveButton       command.Button[MoveArgs]       = "move"
	OfferButton      command.Button[OfferArgs]      = "offer"
)

// The buttons on damage, and on a fate.
const (
	ApplyButton    command.Button[OnTask]    = "apply"
	ArmorMenu      command.Button[OnTask]    = "armor"
	GuardButton    command.Button[GuardArgs] = "guard"
	CorrectButton  command.Button[OnBlow]    = "correct"
	AddButton      command.Button[OnBlow]    = "add-to-blow"
	AimButton      command.Button[OnBlow]    = "aim-blow"
	FateButton     command.Button[FateArgs]  = "fate"
	RollFateButton command.Button[FateArgs]  = "roll-fate"
)

// The buttons on a balk, an errand and a call.
const (
	AnswerButton command.Button[AnswerArgs] = "answer"
	ErrandButton command.Button[ErrandArgs] = "errand"
	TellButton   command.Button[OnTask]     = "tell-errand"
	CallButton   command.Button[CallArgs]   = "answer-call"
	RescueButton command.Button[RescueArgs] = "rescue"
)

// CalamityButton opens the GM's pick for Fortunes that could fall no further.
const CalamityButton command.Button[struct{}] = "calamity"

// FamineButton opens the table's pick of what a famine takes.
const FamineButton command.Button[struct{}] = "famine"

// The buttons' arguments.
type (
	// OnRoll names a roll.
	OnRoll struct{ Roll RollRef }
	// OnTask names a task that is still open.
	OnTask struct{ Task TaskRef }
	// OnBlow names damage, which may have landed.
	OnBlow struct{ Blow rules.ID }
	// DealArgs is what the roller picks on a hit.
	DealArgs struct {
		Roll   RollRef
		Choice rules.Choice
	}
	// DamageModeArgs gives a roll's damage advantage, or takes that back.
	DamageModeArgs struct {
		Roll      RollRef
		Advantage bool
	}
	// EdgeArgs gives a roll some aid or insight.
	EdgeArgs struct {
		Roll RollRef
		Edge rules.ID
	}
	// GroundArgs says whether someone held their ground as they attacked. Without Held, the button asks.
	GroundArgs struct {
		Who  option.Ref[option.Ally]
		Held *bool
		// Roll is the attack, if the question is on its card.
		Roll rules.ID
	}
	// UpshotArgs takes a price or a gain from a roll. Anyone may.
	UpshotArgs struct {
		Roll   rules.ID
		Upshot rules.UpshotKey
	}
	// GuardArgs spends Readiness against damage.
	GuardArgs struct {
		Task TaskRef
		Use  rules.Use
	}
	// FateArgs picks or rolls a fate.
	FateArgs struct {
		Who option.Ref[option.Ally]
		// From is the status that the button was drawn for, so that it works once.
		From, To rules.Status
		// All gives the same fate to each member who stands where this one does.
		All bool
	}
	// AnswerArgs meets a balk.
	AnswerArgs struct {
		Task   TaskRef
		Answer rules.Answer
	}
	// ErrandArgs rolls an errand. TellLater leaves it open for the GM to tell.
	ErrandArgs struct {
		Task      TaskRef
		TellLater bool
	}
	// CallArgs answers a call: for the one asked at a place, counted from 1, or else for whomever the actor speaks for.
	CallArgs struct {
		Call  rules.ID
		Place int
	}
	// RescueArgs names a Struggle as One.
	RescueArgs struct{ Call rules.ID }
)

// MoveArgs are the options of /move.
type MoveArgs struct {
	Move option.Move `help:"The move you make; leave it out to pick" max:"100"`
	Stat option.Stat `help:"A stat such as WIS, or a number such as +1" max:"20"`
	widget.Circumstances
	Character option.Ref[option.Character] `help:"GM: whose move it is"`
}

// Move makes a character's move, and first asks which if none is given. The character may be nil, for the actor's own.
func Move(c *command.Ctx, label string, pc *rules.Being, move rules.Move) card.Button {
	return MoveButton.New(c, label, MoveArgs{Move: option.Move{Listed: move}, Character: option.Ref[option.Character]{Being: pc}})
}
