package command

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Delivery is how a reply is delivered.
type Delivery int

// The manners.
const (
	// Silently is for an interaction that was already answered.
	Silently Delivery = iota
	Publicly
	Privately
	// InPlace replaces the message whose control was used.
	InPlace
	// Vanishing leaves no answer behind, and deletes the private panel whose control was used. The follow-ups say it all.
	Vanishing
	AsModal
	AsChoices
)

// Reply is a handler's answer, as a value. The router sends it once the change is durable.
type Reply struct {
	Delivery Delivery
	Card     card.Card
	Modal    card.Modal
	Choices  []names.Choice
	// FollowUps are sent after the answer, in order.
	FollowUps []FollowUp
	// Redraw is the campaign whose boards may have changed, or 0.
	Redraw rules.ID
	// Logged is set if the request added to the history, so its caller must not be left to think that it failed.
	Logged bool
}

// FollowUp is a further message: to the channel, or privately to the caller.
type FollowUp struct {
	Card    card.Card
	Private bool
	// To, if set, makes it a direct message to that person.
	To rules.UserID
	// Edit, if set, makes the card replace that public message.
	Edit Place
	// Voice, if set, is spoken through a webhook. The card is posted instead where that cannot be done.
	Voice *Voice
}

// Place is where a public message is.
type Place struct {
	Channel rules.ChannelID `json:"channel"`
	Message rules.MessageID `json:"message"`
}

// Voice is words said under a being's name and picture.
type Voice struct {
	Name, Picture string
	Words         card.Text
}

// Public answers for the whole channel to see.
func Public(c card.Card) Reply { return Reply{Delivery: Publicly, Card: c} }

// Private answers only the caller.
func Private(c card.Private) Reply { return Reply{Delivery: Privately, Card: c.Unseal()} }

// Open answers with a modal.
func Open(m card.Modal) Reply { return Reply{Delivery: AsModal, Modal: m} }

// Show answers only the caller, in place of the private message that they clicked, if there is one.
func (c *Ctx) Show(shown card.Private) Reply {
	if c.Request.OnPrivate {
		return Reply{Delivery: InPlace, Card: shown.Unseal()}
	}
	return Private(shown)
}

// Replace answers publicly, in place of the public message that was clicked, if there is one.
func (c *Ctx) Replace(shown card.Card) Reply {
	if c.Request.Kind == Clicked && !c.Request.OnPrivate && len(shown.Ping) == 0 { // an edit pings nobody
		return Reply{Delivery: InPlace, Card: shown}
	}
	return Public(shown)
}

// And adds an aside.
func (r Reply) And(aside FollowUp) Reply {
	r.FollowUps = append(slices.Clip(r.FollowUps), aside)
	return r
}

// AndPost also posts a card in the channel.
func (r Reply) AndPost(c card.Card) Reply { return r.And(FollowUp{Card: c}) }

// AndTell also sends the caller a private card.
func (r Reply) AndTell(c card.Private) Reply { return r.And(FollowUp{Card: c.Unseal(), Private: true}) }

// PostedAfter answers with another reply, and posts this one's public card as a message of its own.
func (r Reply) PostedAfter(front Reply) Reply {
	front.FollowUps = slices.Concat([]FollowUp{{Card: r.Card}}, r.FollowUps, front.FollowUps)
	return front
}

// WithButtons adds buttons to the answer's card.
func (r Reply) WithButtons(buttons ...card.Button) Reply {
	r.Card = r.Card.With(buttons...)
	return r
}

// Announce answers those who may know: the table, or else only the caller.
func Announce(audience rules.Audience, c card.Card) Reply {
	if audience == rules.WholeTable {
		return Public(c)
	}
	return Private(c)
}

// Close posts a public reply, and takes away the private panel that led to it. If the request has an Origin, that screen
// is drawn again.
func (c *Ctx) Close(reply Reply) Reply {
	if reply.Delivery != Publicly || !c.Request.OnPrivate {
		return reply
	}
	return reply.PostedAfter(Reply{Delivery: Vanishing})
}

// IsPrivate reports whether only the caller sees the reply's answer to a request.
func (r Reply) IsPrivate(req *Request) bool {
	return r.Delivery == Privately || r.Delivery == InPlace && req.OnPrivate
}

// tellInstead lets the first private follow-up stand where the answer would have vanished.
func (r Reply) tellInstead(req *Request) Reply {
	i := slices.IndexFunc(r.FollowUps, func(f FollowUp) bool { return f.Private })
	if r.Delivery != Vanishing || i < 0 {
		return r
	}
	r.Delivery, r.Card, r.FollowUps = Privately, r.FollowUps[i].Card, slices.Delete(slices.Clone(r.FollowUps), i, i+1)
	if req.OnPrivate {
		r.Delivery = InPlace
	}
	return r
}
