package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// Router answers requests.
type Router struct {
	db   *store.DB
	dice dice.Source
	log  zerolog.Logger

	routes []Route
	byName map[string]*Route
	advice map[rules.Remedy]advice
	// commandIDs is nil until the commands have been registered.
	commandIDs atomic.Pointer[card.Commands]
	// welcoming makes looking for a server and recording it one step.
	welcoming sync.Mutex
}

// NewRouter checks the routes and returns their router.
func NewRouter(routes []Route, db *store.DB, source dice.Source, log zerolog.Logger) (*Router, error) {
	r := &Router{db: db, dice: source, log: log, byName: map[string]*Route{}, advice: map[rules.Remedy]advice{}}
	r.routes = append(slices.Clip(routes), pageButton.On(Anyone, turnPage).ReadOnly())
	for i := range r.routes {
		route := &r.routes[i]
		if route.Right == 0 || r.byName[route.Name()] != nil {
			return nil, fmt.Errorf("route %s has no right, or is declared twice", route.Name())
		}
		r.byName[route.Name()] = route
		maps.Copy(r.advice, route.advice)
	}
	return r, nil
}

// Routes returns every route.
func (r *Router) Routes() []Route { return r.routes }

// RouteName returns the name of the route that a request is for. It holds no game text.
func (req *Request) RouteName() string {
	if req.Kind == Typed || req.Kind == Completing {
		return "/" + req.Path
	}
	return parseControlID(req.Control).name
}

// Handle answers a request, whatever goes wrong. A change is durable before it returns.
func (r *Router) Handle(ctx context.Context, discord Discord, req *Request) Reply {
	call := &call{router: r, route: r.byName[req.RouteName()], req: req, places: []rules.ChannelID{req.Channel, req.Parent}}
	reply, err := r.attempt(ctx, discord, call)
	if err != nil {
		reply = r.explain(req, err)
	}
	return r.warnOfDamage(reply, call.skipped)
}

func (r *Router) attempt(ctx context.Context, discord Discord, call *call) (reply Reply, err error) {
	defer RecoverPanic(func(fault error) { err = fault })
	req, route := call.req, call.route
	switch {
	case req.Server == 0:
		return reply, rules.Refuse("I work only inside a server.")
	case route == nil || route.run == nil:
		return reply, rules.Refuse("That is from another version of the bot. /help lists what there is now.")
	}
	if err := call.fetch(ctx, discord); err != nil {
		return reply, err
	}
	if err := call.carryOut(); err != nil {
		return reply, err
	}
	reply = r.paged(req, call.campaign, call.returnToOrigin().tellInstead(req))
	return r.withPictures(req.Server, call.campaign, reply), nil
}

// RecoverPanic hands a panic over as an error, when deferred. Only the runtime's own words are kept, since others might quote the game.
func RecoverPanic(handle func(fault error)) {
	switch fault := recover().(type) {
	case nil:
	case runtime.Error:
		handle(fmt.Errorf("panic: %w\n%s", fault, debug.Stack()))
	default:
		handle(fmt.Errorf("panic with a %T\n%s", fault, debug.Stack()))
	}
}

// explain turns an error into a private answer, and logs it if it is the bot's own fault.
func (r *Router) explain(req *Request, err error) Reply {
	if errors.Is(err, store.ErrRepeated) {
		return Reply{Delivery: Silently}
	}
	refusal, refused := errors.AsType[rules.Refusal](err)
	if !refused {
		reference := strconv.FormatUint(uint64(req.ID), 36)
		r.log.Error().Err(err).Str("route", req.RouteName()).Str("reference", reference).Msg("request failed")
		refusal = rules.Refusal(describeFault(err) + " Reference: " + reference)
	}
	text := refusalText(req, refusal)
	if remediable, ok := errors.AsType[rules.RemediableRefusal](err); ok {
		text = card.Join(" ", text, card.Instructions(r.advice[remediable.Remedy].words))
	}
	if req.Kind == Completing {
		return Reply{Delivery: AsChoices}
	}
	way, _ := errors.AsType[WayOn](err)
	return Private(r.Link(card.Card{Body: text, Color: card.Amber}.With(way.Button.Primary())).Pages()[0])
}

// call is one request on its way through a route.
type call struct {
	router  *Router
	route   *Route
	req     *Request
	places  []rules.ChannelID
	uploads map[string]*upload

	campaign rules.ID
	reply    Reply
	// skipped is the damaged records that the handler went without.
	skipped []store.Damage
	origin  Origin
}

func (k *call) carryOut() error {
	db, server := k.router.db, k.req.Server
	switch {
	case k.req.Kind == Completing:
		return db.Read(server, k.complete)
	case k.route.Access == Reads:
		return db.Read(server, k.run)
	}
	err := db.Change(server, k.req.ID, k.run)
	if k.route.Access == WritesHistory && errors.Is(err, store.ErrWriteFailed) {
		k.router.log.Error().Err(err).Str("route", k.route.Name()).Msg("answered without saving history")
		return nil
	}
	return err
}

// fetch makes the network calls that the request needs, before any lock is taken.
func (k *call) fetch(ctx context.Context, discord Discord) error {
	req := k.req
	if req.InThread && req.Control == "" {
		linked := false
		if err := k.router.db.Read(req.Server, func(tx *store.Tx) error { linked = tx.Server().HasLinks(); return nil }); err != nil {
			return err
		}
		if linked {
			category, err := discord.Parent(ctx, req.Parent)
			if err != nil {
				return rules.Refuse("I can't tell which campaign this thread belongs to. Check that I have View Channel on its channel.")
			}
			k.places = append(k.places, category)
		}
	}
	return k.receiveUploads(ctx, discord)
}

// enter finds the campaign and the actor, and checks the route's right.
func (k *call) enter(tx *store.Tx) (*Ctx, error) {
	campaign := tx.Server().CampaignAt(k.places...)
	if k.route.control {
		campaign = tx.Server().Campaign(parseControlID(k.req.Control).campaign)
	}
	if campaign == nil {
		return nil, rules.Refuse("That is from a campaign that has been deleted or replaced. Run the command again.")
	}
	tx.Enter(campaign.ID)
	tx.By, tx.Channel = campaign.Actor(k.req.User, k.req.Roles, k.req.Manager), k.req.Channel
	c := &Ctx{
		Request: k.req, Tx: tx, Campaign: campaign, Actor: tx.By, Now: tx.Now, Dice: k.router.dice, Origin: originOf(k.req),
		router: k.router, uploads: k.uploads,
	}
	return c, k.router.withRemedyButton(c, c.Require(k.route.Right))
}

func (k *call) run(tx *store.Tx) error {
	defer func() { k.skipped = tx.Skipped() }()
	c, err := k.enter(tx)
	if err != nil {
		return err
	}
	given := k.req.Options
	if k.route.control {
		given = parseControlID(k.req.Control).values(k.route.params)
	}
	reply, err := k.route.run(c, given)
	if err != nil {
		return k.router.withRemedyButton(c, err)
	}
	if c.Origin.Screen == NoScreen.ID {
		reply = c.Close(reply)
	}
	if c.optionsHidden && reply.Delivery == Publicly && k.req.Kind == Typed {
		reply = reply.PostedAfter(Reply{Delivery: Vanishing})
	}
	if !c.isBoard(c.Origin.Place) { // which is redrawn anyway, and in its own way
		k.origin = c.Origin
	}
	k.campaign, k.reply = tx.Campaign(), c.claimGM(reply)
	k.reply.Logged = tx.Logged()
	if k.route.Access == Writes && store.Boards.Last(tx) != nil {
		k.reply.Redraw = k.campaign
	}
	return nil
}

func (k *call) complete(tx *store.Tx) error {
	c, err := k.enter(tx)
	if err != nil {
		return err
	}
	k.reply.Delivery = AsChoices
	for _, p := range k.route.params {
		if typed := k.req.Options[p.name].Text; p.name == k.req.Focused && p.completer != nil && len(typed) <= rules.MaxNote {
			choices := p.completer.Complete(c, typed)
			k.reply.Choices = choices[:min(len(choices), card.MenuSize)]
		}
	}
	return nil
}
