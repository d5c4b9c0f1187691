package rules

import (
	"slices"
	"time"

	"stonetop-bot/rules/names"
)

// Session is one game night. Ended is zero while it runs.
type Session struct {
	Number  int       `json:"number" validate:"min=1,count"`
	Title   string    `json:"title,omitzero" validate:"name"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	// Earned is the questions of End of Session that have been answered yes.
	Earned []Earning `json:"earned,omitempty" validate:"max=104,dive"`
}

// Earning is one yes. Character is 0 for one of the group's.
type Earning struct {
	Question  SessionQuestion `json:"question" validate:"required,enum"`
	Character ID              `json:"character,omitzero"`
}

// SessionQuestion is one of the questions of End of Session.
type SessionQuestion string

// The questions for each player, and those for the whole group.
var (
	OwnQuestions = []names.Choice{
		{Value: "instinct", Label: "My instinct", Hint: "Did you show your instinct, or fight it?"},
		{Value: "relationship", Label: "A changed bond", Hint: "Has a relationship or an opinion of yours changed?"},
	}
	GroupQuestions = []names.Choice{
		{Value: "learned", Label: "We learned", Hint: "Did you learn something of the world, or of its past?"},
		{Value: "beat", Label: "We beat a threat", Hint: "Did you beat a threat to Stonetop, or to the region?"},
		{Value: "regard", Label: "We rose in regard", Hint: "Do your neighbors think better of you?"},
		{Value: "improved", Label: "We improved it", Hint: "Did you make or advance a lasting improvement?"},
	}
)

// Choices lists the questions.
func (SessionQuestion) Choices() []names.Choice { return slices.Concat(OwnQuestions, GroupQuestions) }

// IsOwn reports whether each player answers the question for themself.
func (q SessionQuestion) IsOwn() bool { return names.Has(OwnQuestions, string(q)) }

// Earn answers a question yes, once, and marks 1 XP: for the character, or for every one if it is the group's.
// It returns those who have marked it.
func (g Game) Earn(s *Session, question SessionQuestion, character *Being) (earners []*Being, err error) {
	earning := Earning{Question: question}
	switch {
	case !question.IsOwn():
		for _, l := range g.InPlay(0, RolePC) {
			earners = append(earners, g.Being(l.ID))
		}
	case character == nil:
		return nil, MakeCharacter.Refuse("You have no character to mark that XP.")
	default:
		earning.Character, earners = character.ID, []*Being{character}
	}
	if s.HasEarned(question, earning.Character) {
		return nil, Refuse("That has been counted already. Each question earns its XP once a session.")
	}
	s.Earned = append(s.Earned, earning)
	for _, b := range earners {
		b.ChangeXP(+1)
	}
	return earners, nil
}

// HasEarned reports whether a character has answered a question yes or, for 0, whether the group has.
func (s *Session) HasEarned(question SessionQuestion, character ID) bool {
	return slices.Contains(s.Earned, Earning{question, character})
}
