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

// Answers lists the answers, in the order in which they are offered.
var Answers = []Answer{SpendLoyalty, TheyDefy, IDefy, TalkRound, LetItGo}

// UsualAnswers returns the answers that the book gives for a reason. The GM can change them. Of someone who is afraid,
// the book asks whether they would do it if they were not.
func (r Reason) UsualAnswers(willingIfUnafraid bool) []Answer {
	if r == Fear && willingIfUnafraid {
		return []Answer{SpendLoyalty, TheyDefy, LetItGo}
	}
	return []Answer{SpendLoyalty, TalkRound, LetItGo}
}

// Resistances are the book's reasons why someone who is not afraid may still resist an order.
var Resistances = []string{
	"They are too angry, miserable or shaken",
	"The order is foolish, unfair or beneath them",
	"It goes against their instinct, tags or cost",
}
