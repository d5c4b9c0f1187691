// Package session starts and ends a game night, with its recap and the GM's review.
package session

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("session start", command.GM, startSession, "Start a session with a recap").WithExample("title:Into the fen"),
		command.Slash("session end", command.GM, endSession, "Sum up the session, mark XP, and review followers and threats"),
		startButton.On(command.GM, startSession),
		endButton.On(command.GM, endSession),
		questionsButton.On(command.Anyone, redrawQuestions).ReadOnly(),
		earnButton.On(command.Anyone, earn),
		widget.ReviewButton.On(command.GM, reviewSeason).ReadOnly(),
		recapButton.On(command.Anyone, turnRecap).ReadOnly(),
		reviewButton.On(command.GM, turnReview).ReadOnly(),
		reviseButton.On(command.GM, revise),
		partButton.On(command.GM, askParting).ReadOnly(),
	}
}
