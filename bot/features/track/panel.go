package track

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// All of one holder's tracks, with their buttons.

const (
	panelButton command.Button[panelArgs] = "tracks"
	editButton  command.Button[editArgs]  = "edit-track"
)

// pageSize leaves room for a row and two buttons each.
const pageSize = 5

type panelArgs struct {
	Holder rules.ID
	Page   int
}

// Panel is the button that opens an ally's tracks or, for nil, the party's.
func Panel(c *command.Ctx, b *rules.Being) card.Button {
	label := cmp.Or(card.If(b == nil, "Party's tracks"), "Tracks")
	return panelButton.New(c, string(label), panelArgs{Holder: idOf(b)})
}

func showPanel(c *command.Ctx, a panelArgs) (command.Reply, error) {
	b, err := load(c, a.Holder)
	if err != nil {
		return command.Reply{}, err
	}
	page := widget.PageOf(*tracksOf(c, b), a.Page, pageSize)
	shown := card.Card{Title: holderName(b) + ": tracks", Large: true, Color: card.Moss}
	shown.Body = card.If(len(page.Items) == 0, "A track is any number that you would keep on paper, such as days on the road.")
	for _, t := range page.Items {
		shown.Row(card.Track(t), editButton.New(c, "Set…", editArgs{a.Holder, keyOf(t.Name)}))
		shown = shown.With(nudges(c, b, t, t.Name+" ", false))
	}
	shown = shown.With(editButton.New(c, "New track", editArgs{Holder: a.Holder})).From(panelButton.New(c, "", a))
	return c.Show(page.Frame(shown, func(label string, to int) card.Button {
		return panelButton.New(c, label, panelArgs{a.Holder, to})
	}).With(widget.Home(c))), nil
}

type editArgs struct {
	Holder rules.ID
	Track  key
}

// setting is the draft of a track that is being made or set.
type setting struct {
	Holder  rules.ID `json:"holder,omitzero"`
	Name    string   `json:"name,omitzero" validate:"tag"`
	Value   int      `json:"value,omitzero" validate:"signed"`
	Max     int      `json:"max,omitzero" validate:"count"`
	IsNew   bool     `json:"new,omitzero"`
	IsFixed bool     `json:"fixed,omitzero"`
	Remove  []string `json:"remove,omitempty"`
}

func edit(c *command.Ctx, a editArgs) (command.Reply, error) {
	b, err := load(c, a.Holder)
	if err != nil {
		return command.Reply{}, err
	}
	d := setting{Holder: a.Holder, IsNew: a.Track == ""}
	if !d.IsNew {
		t, found := a.Track.find(c, b)
		if !found {
			return command.Reply{}, errNoTrack
		}
		d.Name, d.Value, d.Max, d.IsFixed = t.Name, t.Value, t.Max, t.Kept == rules.WithFeature
	}
	return editForm.OpenModal(c, d)
}

var editForm = &form.Form[setting]{
	Name: "setting-track", Right: command.Anyone, Save: saveSetting,
	Steps: []form.Step[setting]{{Title: "Track", TypeLabel: "Try again", Inputs: []form.Input[setting]{
		nameInput(),
		form.Integer("Holds now", "", func(d *setting) *int { return &d.Value }),
		form.Integer("At most", "", func(d *setting) *int { return &d.Max }).WithHint("0 for no limit"),
		form.InModal("Or be rid of it", form.Many("", names.Choices("Remove this track"), func(d *setting) *[]string { return &d.Remove })).
			Only(func(d *setting) bool { return !d.IsNew && !d.IsFixed }),
	}}},
	Actions: []form.Action[setting]{},
	Preview: func(_ *command.Ctx, d *setting) card.Private {
		return card.Card{Title: cmp.Or(d.Name, "New track"), Color: card.Moss}
	},
}

// nameInput refuses a name that is taken, since a new track would wipe out what that one holds.
func nameInput() form.Input[setting] {
	input := form.Line("Name", "Days on the road", func(d *setting) *string { return &d.Name })
	input.Check = func(c *command.Ctx, d *setting) error {
		b, err := load(c, d.Holder)
		if err != nil {
			return err
		}
		if t, found := keyOf(d.Name).find(c, b); found {
			return rules.Refuse("There is a track called %s already. Choose another name.", t.Name)
		}
		return nil
	}
	return input.Mandatory().Only(func(d *setting) bool { return d.IsNew })
}

func saveSetting(c *command.Ctx, draft form.Draft[setting]) (command.Reply, error) {
	d := draft.Now
	if len(d.Remove) > 0 {
		return remove(c, d)
	}
	var change rules.TrackChange
	if d.Value != draft.Before.Value || d.IsNew {
		change.To = &d.Value
	}
	if d.Max != draft.Before.Max {
		change.Max = &d.Max
	}
	shown, err := apply(c, d.Holder, d.Name, change)
	return command.Public(shown), err
}

func remove(c *command.Ctx, d setting) (command.Reply, error) {
	b, err := load(c, d.Holder)
	if err != nil {
		return command.Reply{}, err
	}
	tracksOf(c, b).Remove(d.Name)
	news := card.F("%s is no longer tracked", d.Name)
	save(c, b, news)
	return command.Public(widget.Undoable(c, card.Note(card.F("%s: %s.", holderName(b), news)))), nil
}
