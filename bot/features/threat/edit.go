package threat

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
)

const (
	editButton command.Button[editArgs] = "edit-threat"
	newButton  command.Button[struct{}] = "new-threat"
)

type editArgs struct {
	Who subject `help:"A new name, or anyone whose write-up to start, change or remove" required:"" max:"200"`
}

// Edit is the button that opens a being's write-up.
func Edit(c *command.Ctx, label string, b *rules.Being) card.Button {
	return editButton.New(c, label, editArgs{subject{Ref: option.Ref[option.Anyone]{Being: b}}})
}

func edit(c *command.Ctx, a editArgs) (command.Reply, error) {
	switch {
	case a.Who.newName != "":
		return writeUpForm.Open(c, writeUp{Name: a.Who.newName})
	case a.Who.Being == nil:
		return command.Reply{}, rules.ErrGone
	}
	return Open(c, a.Who.Who())
}

func begin(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return writeUpForm.OpenModal(c, writeUp{})
}

// Open opens someone's write-up.
func Open(c *command.Ctx, who rules.Who) (command.Reply, error) {
	holder, err := holderOf(c, who)
	if err != nil {
		return command.Reply{}, err
	}
	d := writeUp{Who: who, Threat: *cmp.Or(holder.Threat, &rules.Threat{})}
	if holder.Role != rules.RoleThreat { // theirs has only the one step
		return writeUpForm.OpenAt(c, d, writeUpTitle)
	}
	d.Name, d.PlayerMoves = holder.Name, holder.Lore.PlayerMoves
	return writeUpForm.Open(c, d)
}

// writeUp is a threat being written.
type writeUp struct {
	Who    rules.Who    `json:"who"`
	Threat rules.Threat `json:"threat"`
	// Name and PlayerMoves are only for a threat that stands alone.
	Name        string `json:"name,omitzero" validate:"name"`
	PlayerMoves string `json:"player_moves,omitzero" validate:"prose"`
	Remove      bool   `json:"remove,omitzero"`

	holder *rules.Being
}

func (d *writeUp) prepare(c *command.Ctx) (err error) {
	d.Threat.Instinct = rules.FormatInstinct(d.Threat.Instinct)
	d.Threat.Passed = min(d.Threat.Passed, len(d.Threat.Steps()))
	d.holder = &rules.Being{Role: rules.RoleThreat}
	if d.Who.Being != 0 {
		d.holder, err = holderOf(c, d.Who)
	}
	switch {
	case err != nil, !d.standsAlone(), d.isNew() && d.Name == "":
		return err
	case d.Name == "":
		return rules.Refuse("A threat needs a name.")
	}
	return game.Admit(c, d.shown())
}

func (d *writeUp) isNew() bool { return d.Who.Being == 0 }

func (d *writeUp) standsAlone() bool { return d.holder.Role == rules.RoleThreat }

// shown returns the holder with the draft's name and moves.
func (d *writeUp) shown() *rules.Being {
	b := *d.holder
	if d.standsAlone() {
		b.Name, b.Lore.PlayerMoves = cmp.Or(d.Name, newTitle), d.PlayerMoves
	}
	return &b
}

func save(c *command.Ctx, draft form.Draft[writeUp]) (command.Reply, error) {
	d := draft.Now
	b, text := d.shown(), card.Text("threat edited")
	var err error
	switch {
	case d.Remove:
		b.Threat, text = nil, "no longer a threat"
	case b.Threat == nil:
		b.Threat, text = &d.Threat, "written up as a threat"
	default:
		err = form.ApplyEdit(b.Threat, draft.Before.Threat, d.Threat, draft.Overwrite)
	}
	if err == nil && b.ID == 0 {
		err = game.Admit(c, b)
		b.ID = newID(c, d.Who)
	}
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, b)
	text = card.F("%s: %s", b.Name, text)
	c.LogFor(rules.GMOnly, rules.Changed, b.ID, text)
	if b.Threat == nil {
		return command.Private(widget.Undoable(c, card.Note(text+".")).With(List(c))), nil
	}
	return command.Private(builder.WithUndo(c, threatCard(c, b), "Saved")), nil
}
