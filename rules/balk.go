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

var answers = []names.Choice{
	{Value: "spend", Label: "Spend 1 Loyalty", Hint: "They do it, with no roll"},
	{Value: "they-defy", Label: "They Defy Danger", Hint: "They would do it if they were not afraid"},
	{Value: "i-defy", Label: "I Defy Danger", Hint: "The leader takes a risk to steady them"},
	{Value: "persuade", Label: "Persuade", Hint: "They would not do it willingly"},
	{Value: "let-go", Label: "Let it go", Hint: "They have their way"},
}

// Choices lists the answers.
func (Answer) Choices() []names.Choice { return answers }

// UsualAnswers returns the answers that the book gives for a reason. The GM can change them.
func (r Reason) UsualAnswers() []Answer {
	if r == Fear {
		return []Answer{SpendLoyalty, TheyDefy, TalkRound, LetItGo}
	}
	return []Answer{SpendLoyalty, TalkRound, LetItGo}
}
