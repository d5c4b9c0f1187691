// Package command binds options, routes requests and checks rights. It knows no feature.
package command

import (
	"context"
	"strings"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Kind is what the user did.
type Kind int

// The kinds of request.
const (
	Typed Kind = iota
	Completing
	Clicked
	Submitted
)

// Request is one interaction, free of Discord's wire format.
type Request struct {
	ID     store.InteractionID
	Kind   Kind
	Server store.ServerID
	// Channel is where it came from, and Parent is a thread's channel or a channel's category.
	Channel, Parent rules.ChannelID
	InThread        bool

	User    rules.Person
	Roles   []rules.RoleID
	Manager bool

	// Path, Options and Focused describe a command, such as "loyalty pay".
	Path    string
	Options map[string]Value
	Focused string

	// Control is the id of a button, menu or modal, and Picked is what a menu held.
	Control string
	Picked  []string
	// Inputs, Chosen and Uploads are what a modal's text boxes, lists and uploads held, by their keys.
	Inputs  map[string]string
	Chosen  map[string][]string
	Uploads map[string]Value
	// Message is the one that the control is on, or that a modal was opened from. OnPrivate is set if only the user sees it.
	Message   rules.MessageID
	OnPrivate bool
}

// Value is what was given for one option.
type Value struct {
	// Text is the value as text: an id for a user, role or channel, and a URL for a file.
	Text string
	// Name is a user's or file's name.
	Name string
	Size int
	Bot  bool
}

// Discord is the little that a request may need to look up. It is never called under a lock.
type Discord interface {
	// Parent returns a channel's category.
	Parent(ctx context.Context, channel rules.ChannelID) (rules.ChannelID, error)
	// Download fetches all of a request's attachments, each of at most rules.MaxUploadBytes.
	Download(ctx context.Context, urls []string) ([][]byte, error)
}

// Ctx is what a handler works with.
type Ctx struct {
	Request  *Request
	Tx       *store.Tx
	Campaign *rules.Campaign
	Actor    rules.Actor
	Now      time.Time
	Dice     dice.Source
	// Origin is the screen to return to. A flow of several taps keeps it in its draft, and puts it back here.
	Origin Origin

	router        *Router
	uploads       map[string]*upload
	optionsHidden bool
}

// Log records an event about a being, or about nobody if it is nil. Those who may see the being's stats may read it.
func (c *Ctx) Log(kind rules.EventKind, about *rules.Being, text card.Text) {
	c.Tx.Log(view.AudienceOf(about), rules.Event{Kind: kind, Being: idOf(about), Text: string(text)})
}

// LogRoutine is Log for a routine event.
func (c *Ctx) LogRoutine(kind rules.EventKind, about *rules.Being, text card.Text) {
	c.Tx.Log(view.AudienceOf(about), rules.Event{Kind: kind, Being: idOf(about), Routine: true, Text: string(text)})
}

// HideOptions notes that the command's options may hold a secret. Anyone can read the options behind a public reply,
// so the router will answer privately and post the reply as a message of its own.
func (c *Ctx) HideOptions() { c.optionsHidden = true }

// Docs describes every command.
func (c *Ctx) Docs() []Doc { return c.router.Docs() }

// LogFor is Log for an audience of the caller's choosing.
func (c *Ctx) LogFor(audience rules.Audience, kind rules.EventKind, about rules.ID, text card.Text) {
	c.Tx.Log(audience, rules.Event{Kind: kind, Being: about, Text: string(text)})
}

// LogRoutineFor is LogFor for a routine event.
func (c *Ctx) LogRoutineFor(audience rules.Audience, kind rules.EventKind, about rules.ID, text card.Text) {
	c.Tx.Log(audience, rules.Event{Kind: kind, Being: about, Routine: true, Text: string(text)})
}

func idOf(b *rules.Being) rules.ID {
	if b == nil {
		return 0
	}
	return b.ID
}

// Game returns the campaign, as rules and views read it.
func (c *Ctx) Game() rules.Game { return store.Game(c.Tx) }

// Pick returns what a menu of one choice held.
func (req *Request) Pick() string { return strings.Join(req.Picked, "") }
