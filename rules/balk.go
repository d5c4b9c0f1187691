package rules

import "stonetop-bot/rules/names"

// Answer is one way for a leader to meet a balk.
type Answer string

// The answers.
const (
	SpendLoyalty Answer = "spend"
	TheyDefy     Answer = "they-defy"
	IDefy        Answer = "i-defy"
	TalkRound    Answer = "persuade"
	LetItGo      Answer = "let-go"
)

// Choices lists the answers.
func (Answer) Choices() []names.Choice { return names.Choices(Answers...) }

// UsualAnswers returns the answers that the book gives for a reason. The GM can change them.
func (r Reason) UsualAnswers() []Answer {
	if r == Fear {
		return []Answer{SpendLoyalty, TheyDefy, TalkRound, LetItGo}
	}
	return []Answer{SpendLoyalty, TalkRound, LetItGo}
}

// Answers lists the answers, in the order in which they are offered.
var Answers = []Answer{SpendLoyalty, TheyDefy, IDefy, TalkRound, LetItGo}
