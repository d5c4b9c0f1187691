package reference

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

func welcome(*command.Ctx) card.Card {
	return card.Card{Title: "Welcome to Stonetop", Body: "I keep the books for followers and monsters. /help shows how.", Color: card.Moss}
}
