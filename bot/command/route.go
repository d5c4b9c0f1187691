package command

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// Handler carries out a request. A rules.Refusal is shown privately, and any error drops the whole change.
type Handler[A any] func(*Ctx, A) (Reply, error)

// Spec declares a command. Registration, /help and the reference all come from it and the handler's arguments.
type Spec struct {
	Path, Help string
	// Example is the options of a call that works for the GM of the sample party.
	Example string
	Right   Right
	Access  Access
}

// Access is what a route does to the store.
type Access int

// The kinds of access.
const (
	// Writes runs under the server's lock, and answers once its change is durable.
	Writes Access = iota
	// Reads runs on a snapshot, without the lock.
	Reads
	// WritesHistory writes only history, and answers even if that cannot be saved.
	WritesHistory
)

// Route is a command, a control, a board or the welcome.
type Route struct {
	Spec
	control bool
	params  []param
	run     func(*Ctx, map[string]Value) (Reply, error)
	draw    func(*Ctx, *store.Board) card.Card
	advice  map[rules.Remedy]advice
}

// Name identifies the route in logs and benchmarks.
func (r Route) Name() string {
	if r.control || r.draw != nil {
		return r.Path
	}
	return "/" + r.Path
}

// WithExample gives a command its example.
func (r Route) WithExample(example string) Route {
	r.Example = example
	return r
}

// BestEffort marks a route that writes only history.
func (r Route) BestEffort() Route {
	r.Access = WritesHistory
	return r
}

// ReadOnly marks a route that changes nothing.
func (r Route) ReadOnly() Route {
	r.Access = Reads
	return r
}

// Slash declares a slash command.
func Slash[A any](path string, who Right, handle Handler[A], help string) Route {
	params := paramsOf(reflect.TypeFor[A]())
	return Route{Spec: Spec{Path: path, Help: help, Right: who}, params: params, run: func(c *Ctx, given map[string]Value) (Reply, error) {
		var args A
		fields, unchecked := reflect.ValueOf(&args).Elem(), who == Leader
		for _, p := range params {
			if !p.carried && c.Request.Kind != Typed {
				continue
			}
			p.required = p.required && c.Request.Kind == Typed
			if given[p.name].Text == "" && !p.required {
				continue // a button may leave to a panel what the command requires
			}
			if err := p.bind(c, fields, given[p.name]); err != nil {
				return Reply{}, err
			}
			if subject, ok := reflect.TypeAssert[Subject](fields.FieldByIndex(p.index)); ok && unchecked && subject.Subject() != nil {
				if err := c.MustLead(subject.Subject()); err != nil {
					return Reply{}, err
				}
				unchecked = false
			}
		}
		return handle(c, args)
	}}
}

// Button names a button, menu or modal whose id carries a P. Cards outlive releases, so a name never changes its
// meaning, and P gains fields only at its end.
type Button[P any] string

// A control's id is the format's version, the name, the campaign, and each carried argument.
const (
	idVersion   = "1"
	idSeparator = ":"
)

// On declares what the control does. Given a command's handler, it does what the command does.
func (b Button[P]) On(who Right, handle Handler[P]) Route {
	route := Slash(string(b), who, handle, "")
	route.control = true
	return route
}

// ID returns the control's id for these arguments.
func (b Button[P]) ID(c *Ctx, args P) string {
	parts := []string{idVersion, string(b), strconv.FormatUint(uint64(c.Tx.Campaign()), 10)}
	for _, p := range cachedParams(reflect.TypeFor[P]()) {
		if p.carried {
			parts = append(parts, p.carry(reflect.ValueOf(args)))
		}
	}
	return strings.TrimRight(strings.Join(parts, idSeparator), idSeparator)
}

// New returns a button.
func (b Button[P]) New(c *Ctx, label string, args P) card.Button {
	return card.Button{Label: label, ID: b.ID(c, args)}
}

// Menu returns a menu. Its handler finds the picks in Request.Picked.
func (b Button[P]) Menu(c *Ctx, prompt string, options []names.Choice, args P) card.Menu {
	return card.Menu{ID: b.ID(c, args), Prompt: prompt, Options: options}
}

// controlID is a control's id, taken apart.
type controlID struct {
	name     string
	campaign rules.ID
	carried  []string
}

func parseControlID(id string) controlID {
	own, _ := card.SplitID(id)
	parts := strings.Split(own, idSeparator)
	if len(parts) < 3 || parts[0] != idVersion {
		return controlID{}
	}
	campaign, _ := strconv.ParseUint(parts[2], 10, 64)
	return controlID{parts[1], rules.ID(campaign), parts[3:]}
}

func (id controlID) values(params []param) map[string]Value {
	values := map[string]Value{}
	for i, p := range slices.DeleteFunc(slices.Clone(params), func(p param) bool { return !p.carried }) {
		if i < len(id.carried) {
			values[p.name] = Value{Text: id.carried[i]}
		}
	}
	return values
}

// Board declares how one kind of live message is drawn. It is drawn for the whole table, with no actor.
func Board(kind store.BoardKind, draw func(*Ctx, *store.Board) card.Card) Route {
	return Route{Spec: Spec{Path: string(kind), Right: Anyone}, draw: draw}
}
