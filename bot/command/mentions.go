package command

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
)

// SetCommandIDs takes the id that Discord gave each top-level command, by its name.
func (r *Router) SetCommandIDs(byName map[string]string) {
	ids := card.Commands{}
	for _, route := range r.commands() {
		top, _, _ := strings.Cut(route.Path, " ")
		ids[route.Path] = byName[top]
	}
	r.commandIDs.Store(&ids)
}

// Link makes the commands that a card names tappable, once their ids are known. The router does this for every card of its own.
func (r *Router) Link(c card.Card) card.Card {
	if ids := r.commandIDs.Load(); ids != nil {
		return ids.Link(c)
	}
	return c
}

// Explain words a refusal for a card that shows it among other things.
func (c *Ctx) Explain(refusal rules.Refusal) card.Text { return refusalText(c.Request, refusal) }

// refusalText escapes a refusal. It is one string of our words and the caller's, so if theirs could name a command, none is linked.
func refusalText(req *Request, refusal rules.Refusal) card.Text {
	namesCommand := func(typed string) bool { return card.Prose(typed) != card.Instructions(typed) }
	suspect := namesCommand(req.User.Name)
	for _, given := range req.Options {
		suspect = suspect || namesCommand(given.Text) || namesCommand(given.Name)
	}
	for _, typed := range req.Inputs {
		suspect = suspect || namesCommand(typed)
	}
	if suspect {
		return card.Prose(string(refusal))
	}
	return card.Instructions(string(refusal))
}
