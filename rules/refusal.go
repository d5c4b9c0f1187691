// Package rules holds Stonetop's game types, the book's tables as data, and every rule as a pure function.
package rules

import "fmt"

// Refusal is an error meant for the person who asked: plain text that names the cause and the way on.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse formats a Refusal.
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// ErrSettled refuses to act twice on something that was owed.
var ErrSettled = SeePending.Refuse("That has already been settled.")

// Remedy is the way on from a refusal. The rules name it, and whatever offers it words it.
type Remedy int

// The remedies.
const (
	SeePending Remedy = iota + 1
	SettleFate
	FixByHand
	BringBack
	RuleFit
	HealOrRuleFit
	PayCost
	RemoveFoes
	MakeGroup
	RenameCampaign
	LinkCategory
	CountAfresh
	PickCasualties
	ChangeGear
	AnswerGround
	AddToFight
	MakeCharacter
	FillTrack
	BecomeGM
	GoHome
)

// RemediableRefusal is a Refusal with a way on.
type RemediableRefusal struct {
	Refusal
	Remedy Remedy
	// About is the being that the remedy is for, if any.
	About ID
}

func (r RemediableRefusal) Unwrap() error { return r.Refusal }

// Refuse formats a refusal that has this remedy.
func (r Remedy) Refuse(format string, args ...any) error {
	return RemediableRefusal{Refusal: Refusal(fmt.Sprintf(format, args...)), Remedy: r}
}

// RefuseFor is Refuse for a remedy that is applied to one being.
func (r Remedy) RefuseFor(b *Being, format string, args ...any) error {
	return RemediableRefusal{Refusal(fmt.Sprintf(format, args...)), r, b.ID}
}

// ErrGone refuses to act on someone who has been deleted, or has changed role.
const ErrGone = Refusal("They are no longer here.")
