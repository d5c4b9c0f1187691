package command

import (
	"errors"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
)

// Origin is the screen on which something began. The zero Origin is none.
type Origin struct {
	// Screen is the id of the control that draws it.
	Screen string `json:"screen"`
	// Place is zero for a private screen.
	Place Place `json:"place,omitzero"`
}

// originOf returns the screen that a request's control was marked with.
func originOf(req *Request) Origin {
	_, screen := card.SplitID(req.Control)
	if screen == "" || req.OnPrivate || req.Message == "" {
		return Origin{Screen: screen}
	}
	return Origin{Screen: screen, Place: Place{req.Channel, req.Message}}
}

// returnToOrigin adds the origin's screen, as it is now, to a reply that tells the table of a change.
func (k *call) returnToOrigin() Reply {
	reply, origin := k.reply, k.origin
	if _, screen := card.SplitID(k.req.Control); reply.Delivery == AsModal {
		reply.Modal = reply.Modal.From(card.Button{ID: screen})
	}
	isOnScreen := origin.Place.Message == k.req.Message
	if origin.Place.Message == "" {
		isOnScreen = k.req.OnPrivate
	}
	tellsTable := reply.Delivery == Publicly || reply.Delivery == Vanishing
	if origin.Screen == "" || !tellsTable || !isOnScreen && origin.Place.Message == "" {
		return reply
	}
	screen, drawn := k.drawOrigin()
	switch {
	case !drawn:
		return reply
	case !isOnScreen:
		return reply.And(FollowUp{Card: screen, Edit: origin.Place})
	case reply.Delivery == Publicly:
		reply.FollowUps = append([]FollowUp{{Card: reply.Card}}, reply.FollowUps...)
	}
	reply.Delivery, reply.Card = InPlace, screen
	return reply
}

// drawOrigin presses the origin's control for the caller. The change is durable by now, so nothing here can undo it.
func (k *call) drawOrigin() (screen card.Card, drawn bool) {
	private := k.origin.Place.Message == ""
	req := &Request{
		Kind: Clicked, Server: k.req.Server, Channel: k.req.Channel, Parent: k.req.Parent, InThread: k.req.InThread,
		User: k.req.User, Roles: k.req.Roles, Manager: k.req.Manager,
		Control: k.origin.Screen, Message: k.origin.Place.Message, OnPrivate: private,
	}
	failed := func(err error) {
		if _, refused := errors.AsType[rules.Refusal](err); !refused {
			k.router.log.Error().Err(err).Str("route", req.RouteName()).Msg("could not redraw a screen")
		}
	}
	defer RecoverPanic(failed)
	redraw := call{router: k.router, route: k.router.byName[req.RouteName()], req: req}
	if redraw.route == nil || !redraw.route.control {
		return screen, false
	}
	started := time.Now()
	if err := redraw.carryOut(); err != nil {
		failed(err)
		return screen, false
	}
	k.router.log.Debug().Str("route", req.RouteName()).Dur("took", time.Since(started)).Msg("redrawn")
	screen = redraw.reply.Card
	screen.Ping = nil
	delivery := redraw.reply.Delivery
	return screen, delivery == InPlace || delivery == Publicly || delivery == Privately && private
}

// NoScreen marks the buttons of a question that has no further use. What they lead to takes its place.
var NoScreen = card.Button{ID: "-"}

// IsPrivateScreen reports whether the origin is a screen that only the caller sees, and that can be returned to.
func (o Origin) IsPrivateScreen() bool {
	return o.Screen != "" && o.Screen != NoScreen.ID && o.Place.Message == ""
}

// Lead answers only the caller, with the next screen of a flow. It takes the place of a private screen that a marked
// control is on, and has the way back to that.
func (c *Ctx) Lead(next card.Private) Reply {
	if c.Origin.Screen == "" || c.Origin.Place.Message != "" {
		return Private(next)
	}
	return c.Show(next).WithButtons(c.BackButton())
}

// BackButton returns to the private screen on which the request's flow began, if there is one.
func (c *Ctx) BackButton() card.Button {
	return card.Button{Label: "Back", ID: c.Origin.Screen}.If(c.Origin.IsPrivateScreen())
}

// Onward marks the buttons of a question, so that they end where the request's own flow would have.
func (c *Ctx) Onward(question card.Card) card.Card {
	if c.Origin.IsPrivateScreen() {
		return question.From(card.Button{ID: c.Origin.Screen})
	}
	return question.From(NoScreen)
}

// Redraw answers a screen's own control with the screen as it now is, whoever can see it.
func (c *Ctx) Redraw(screen card.Card) Reply {
	if c.Request.OnPrivate {
		return c.Show(screen)
	}
	return c.Replace(screen)
}

// Update shows the table a card that has changed, which redraw draws. If the request's flow began on a public copy of it,
// that is edited. Otherwise it is posted.
func (c *Ctx) Update(changed card.Card, redraw card.Button) Reply {
	origin := c.Origin
	switch {
	case origin.Screen != redraw.ID || origin.Place.Message == "":
		return c.Close(Public(changed))
	case origin.Place.Message == c.Request.Message:
		return Reply{Delivery: InPlace, Card: changed}
	}
	c.Origin = Origin{}
	return Reply{Delivery: Vanishing}.And(FollowUp{Card: changed, Edit: origin.Place})
}
