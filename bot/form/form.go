// Package form is the one engine behind every builder, editor and panel: a private live preview over a stored draft.
// Saving consumes the draft in the same change, so it happens once however many clicks race for it.
package form

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Form edits a D, which must survive JSON and pass rules.Check.
type Form[D any] struct {
	// Name is stored in drafts and buttons, so it never changes.
	Name  string
	Right command.Right
	// Prepare runs before anything is drawn or saved. It checks rights against today's state, and fills in what is derived.
	Prepare func(*command.Ctx, *D) error
	Steps   []Step[D]
	// Overview, if set, is what the form opens on, with the steps a tap away.
	Overview *Overview[D]
	// Check stands in for rules.Check, for a draft that may be incomplete.
	Check   func(*D) error
	Preview func(*command.Ctx, *D) card.Private
	// Actions are the form's buttons. Without any, there is one: Save.
	Actions []Action[D]
	// Save carries the draft out. A public reply is posted, and a private one takes the form's place.
	Save command.Handler[Draft[D]]
}

// Step is one screen of a form: up to three menus (four in a form of one step), and up to five inputs behind a button.
type Step[D any] struct {
	Title string
	// Hint asks the step's question, under the preview.
	Hint   func(*D) card.Text
	When   func(*command.Ctx, *D) bool
	Menus  []Menu[D]
	Inputs []Input[D]
	// Aside, if set, is a button to something that helps with the step, and leaves the draft alone.
	Aside func(*command.Ctx) card.Button
	// TypeLabel is the label of the button that opens the inputs.
	TypeLabel string
	// TypeWhen, if set, says whether that button is shown.
	TypeWhen func(*D) bool
	// SavesOnSubmit, if set, says whether the inputs were the last thing needed.
	SavesOnSubmit func(*D) bool
}

// Action is a button that changes the draft, saves it, or both.
type Action[D any] struct {
	Label string
	// Step, if set, is the title of the only step that shows the button.
	Step  string
	When  func(*command.Ctx, *D) bool
	Apply func(*command.Ctx, *D) error
	Saves bool
	// Unlikely keeps a button that saves from standing out as the one to tap.
	Unlikely bool
}

// Draft is what a form was opened with, and what it holds now.
type Draft[D any] struct {
	Before, Now D
	// Overwrite is the clashing fields that the user has been shown, and has chosen to save over.
	Overwrite []string
}

// state is a draft as it is stored.
type state[D any] struct {
	Before json.RawMessage `json:"before"`
	Now    D               `json:"now"`
	Step   int             `json:"step,omitzero"`
	// Pages is the page that each long menu shows, by its prompt.
	Pages map[string]int `json:"pages,omitempty"`
	// Rejected keeps typed text that could not be read, by its label, so that it need not be typed again.
	Rejected map[string]string `json:"rejected,omitempty"`

	// Prompted is set for a form that opened as a modal, and saves when that is filled in.
	Prompted bool `json:"prompted,omitzero"`
	// Origin is the screen that the form was opened from.
	Origin command.Origin `json:"origin,omitzero"`
	// Clashing is the fields of the clash that was last shown.
	Clashing []string `json:"clashing,omitempty"`

	id       rules.ID
	done     bool
	problems []card.Text
}

// Open stores a new draft and shows it privately.
func (f *Form[D]) Open(c *command.Ctx, start D) (command.Reply, error) { return f.OpenAt(c, start, "") }

// OpenModal opens a form's inputs at once. A form with an Overview then shows that. Any other saves when its first step's
// inputs are filled in, and its panel appears only if one is refused.
func (f *Form[D]) OpenModal(c *command.Ctx, start D) (command.Reply, error) {
	s, err := f.begin(c, start)
	if err != nil {
		return command.Reply{}, err
	}
	s.Prompted = f.Overview == nil
	if err := f.put(c, s); err != nil {
		return command.Reply{}, err
	}
	if f.Overview != nil {
		return f.modalReply(c, s, firstForm)
	}
	return f.modalReply(c, s, 0)
}

// OpenGap opens the inputs of the Overview's gap with a label at once.
func (f *Form[D]) OpenGap(c *command.Ctx, start D, label string) (command.Reply, error) {
	s, err := f.begin(c, start)
	if err == nil {
		err = f.put(c, s)
	}
	if err != nil {
		return command.Reply{}, err
	}
	return f.modalReply(c, s, firstGap-slices.IndexFunc(f.Overview.Gaps, func(gap Step[D]) bool { return gap.TypeLabel == label }))
}

func (f *Form[D]) begin(c *command.Ctx, start D) (*state[D], error) {
	if err := f.prepare(c, &start); err != nil {
		return nil, err
	}
	before, err := json.Marshal(start)
	if err != nil {
		return nil, fmt.Errorf("encode a draft: %w", err)
	}
	s := &state[D]{Before: before, Now: start, Origin: c.Origin, id: c.Tx.NewID()}
	if f.Overview != nil {
		s.Step = overviewStep
	}
	return s, nil
}

// SaveNow saves at once, with no panel, for a command that gave everything.
func (f *Form[D]) SaveNow(c *command.Ctx, whole D) (command.Reply, error) {
	if err := f.prepare(c, &whole); err != nil {
		return command.Reply{}, err
	}
	return f.Save(c, Draft[D]{Before: whole, Now: whole})
}

// SaveEdit saves at once what a command's options change in a draft.
func (f *Form[D]) SaveEdit(c *command.Ctx, before D, change func(*D) error) (command.Reply, error) {
	now, err := rules.Clone(before)
	if err == nil {
		err = f.change(c, &now, change)
	}
	if err != nil {
		return command.Reply{}, err
	}
	return f.Save(c, Draft[D]{Before: before, Now: now})
}

// SaveOrOpen is SaveNow if the draft is complete, and otherwise Open.
func (f *Form[D]) SaveOrOpen(c *command.Ctx, d D, complete bool) (command.Reply, error) {
	if complete {
		return f.SaveNow(c, d)
	}
	return f.Open(c, d)
}

func (f *Form[D]) prepare(c *command.Ctx, d *D) error {
	if f.Prepare != nil {
		if err := f.Prepare(c, d); err != nil {
			return err
		}
	}
	if f.Check != nil {
		return f.Check(d)
	}
	return rules.Check(d)
}

// change alters a fresh copy of a draft. It is prepared first, since a copy lacks what Prepare derives, and again to check it.
func (f *Form[D]) change(c *command.Ctx, d *D, alter func(*D) error) error {
	if err := f.prepare(c, d); err != nil {
		return err
	}
	if err := alter(d); err != nil {
		return err
	}
	return f.prepare(c, d)
}

// keep stores the draft and draws it.
func (f *Form[D]) keep(c *command.Ctx, s *state[D]) (card.Card, error) {
	shown := f.draw(c, s)
	return shown, f.put(c, s)
}

func (f *Form[D]) put(c *command.Ctx, s *state[D]) error {
	data, err := json.Marshal(s)
	if err != nil {
		return fmt.Errorf("encode a draft: %w", err)
	}
	draft := &store.Draft{Form: f.Name, Owner: c.Actor.ID, Data: data}
	if f.Overview != nil {
		draft.Title = f.Overview.Unsaved(&s.Now)
	}
	store.Drafts.Put(c.Tx, s.id, draft)
	return nil
}

// errSpent is nearly always a second tap. A draft that was saved leaves no trace, so it cannot be told from one that expired.
var errSpent = rules.GoHome.Refuse("That is already done, and was not done twice. Or, if the panel is an old one, it has expired.")

func (f *Form[D]) load(c *command.Ctx, id rules.ID) (*state[D], error) {
	draft := store.Drafts.Get(c.Tx, id)
	if draft == nil || draft.Form != f.Name || draft.Owner != c.Actor.ID {
		return nil, errSpent
	}
	s := &state[D]{id: id, Pages: map[string]int{}, Rejected: map[string]string{}}
	if err := json.Unmarshal(draft.Data, s); err != nil {
		return nil, fmt.Errorf("decode a draft: %w", err)
	}
	c.Origin = s.Origin
	return s, f.prepare(c, &s.Now)
}

func (f *Form[D]) save(c *command.Ctx, s *state[D], overwrite ...string) (command.Reply, error) {
	draft := Draft[D]{Now: s.Now, Overwrite: overwrite}
	if err := json.Unmarshal(s.Before, &draft.Before); err != nil {
		return command.Reply{}, fmt.Errorf("decode a draft: %w", err)
	}
	store.Drafts.Delete(c.Tx, s.id)
	reply, err := f.Save(c, draft)
	if clash, clashed := errors.AsType[Clash](err); clashed {
		return f.showClash(c, s, clash)
	}
	if reply.Delivery == command.Privately {
		reply.Delivery = c.Show(reply.Card).Delivery
	}
	return c.Close(reply), err
}

// OpenAt is Open on the step with a title, if there is one.
func (f *Form[D]) OpenAt(c *command.Ctx, start D, title string) (command.Reply, error) {
	s, err := f.begin(c, start)
	if err != nil {
		return command.Reply{}, err
	}
	if i := slices.IndexFunc(f.Steps, func(step Step[D]) bool { return step.Title == title }); i >= 0 && title != "" {
		s.Step = i
	}
	if s.Origin.Screen != "" && s.Origin.Place.Message == "" { // it takes the place of the private screen that it was opened from
		return f.redraw(c, s)
	}
	shown, err := f.keep(c, s)
	return command.Private(shown), err
}
