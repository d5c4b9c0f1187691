package importer

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// saveBundle carries the plan out as one change, which one Undo takes back.
func saveBundle(c *command.Ctx, draft form.Draft[choosing]) (command.Reply, error) {
	d, p := draft.Now, draft.Now.plan
	store.Drafts.Delete(c.Tx, d.Bundle)
	if len(p.entries) > 0 {
		c.LogFor(rules.GMOnly, rules.Changed, 0, card.F("Imported %s%s", p.taken, card.Maybe(" from %s", d.bundle.File)))
	}
	newcomers := map[rules.Origin]rules.PictureKey{}
	for _, given := range p.portraits {
		if given.Newcomer != "" {
			newcomers[given.Newcomer] = given.Key
		} else {
			given.save(c)
		}
	}
	for _, place := range p.entries {
		place.save(c, newcomers[place.Origin])
	}
	return command.Private(widget.Undoable(c, withNotices(savedCard(p.taken), p.notices))), nil
}

func (place placed) save(c *command.Ctx, portrait rules.PictureKey) {
	switch {
	case place.Being != nil:
		b := place.Being
		b.Name, b.Origin, b.Persona.Portrait = place.name, place.Origin, portrait
		enroll(c, b)
	case place.Move != nil:
		m := place.Move
		m.Name, m.Origin = place.name, place.Origin
		if place.isRival {
			m.Move, m.Like = "", m.Mechanics()
		}
		m.Enroll(c.Tx.NewID())
		store.Moves.Put(c.Tx, m.ID, m)
	default:
		t := place.Table
		t.ID, t.Name, t.Origin = c.Tx.NewID(), place.name, place.Origin
		store.RollTables.Put(c.Tx, t.ID, t)
	}
}

func (p portrait) save(c *command.Ctx) {
	b := store.Beings.Get(c.Tx, p.Who.Being)
	b.PersonaOf(p.Who.Number).Portrait = p.Key
	game.Save(c, b)
	c.LogRoutine(rules.Changed, b, card.F("%s: new picture", p.Name))
}
