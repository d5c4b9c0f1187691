package importer

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/follower"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/monster"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

func saveImport(c *command.Ctx, draft form.Draft[importing]) (command.Reply, error) {
	d := draft.Now
	var saved []*rules.Being
	for i := range d.Blocks {
		block := &d.Blocks[i]
		if missing := d.lacks(block); missing != "" {
			advice := card.If(len(d.Blocks) > 1, card.F("Pick number %d in the menu, then press Fix… or Leave out.", i+1))
			return command.Reply{}, rules.Refuse("Nothing is saved yet: %s needs %s, and I never guess. %s", titleOf(block), missing,
				cmp.Or(advice, "Press Fix… to type it."))
		}
		b, _ := d.being(c, block)
		if old, clashes := d.clashes[i]; clashes && d.Replace {
			saved = append(saved, replace(c, store.Beings.Get(c.Tx, old.ID), b))
			continue
		}
		name, noRoom := d.cast.admit(b, "")
		if noRoom != nil {
			return command.Reply{}, rules.Refuse("Nothing is saved yet, since there is no room for %s. %v", name, noRoom)
		}
		b.Name = name
		enroll(c, b)
		saved = append(saved, b)
	}
	if d.Prep {
		return command.Private(widget.Undoable(c, prepCard(c, saved))), nil
	}
	if len(saved) == 1 {
		return command.Public(widget.Undoable(c, follower.Card(c, saved[0]))), nil
	}
	return command.Public(widget.Undoable(c, savedCard(tallyOf(saved)))), nil
}

// replace saves a being with a new stat block.
func replace(c *command.Ctx, b, read *rules.Being) *rules.Being {
	was := *b
	if read.Stats.HPVaries && was.Stats != nil && !was.Stats.HPVaries { // a number has been chosen since
		read.Stats.HPVaries = false
		read.PrintHP(was.MaxHP())
	}
	b.TakeStatBlock(read)
	b.Origin, b.Private.Home = cmp.Or(b.Origin, read.Origin), cmp.Or(b.Private.Home, read.Private.Home)
	game.RefitFoes(c, b, was.MaxHP())
	game.Save(c, b)
	changes := card.Join("; ", builder.StatChanges(&was, b)...)
	c.Log(rules.Changed, b, card.F("%s: imported again%s", b.Name, card.Maybe(". %s", changes)))
	return b
}

// prepCard shows the GM what was saved.
func prepCard(c *command.Ctx, saved []*rules.Being) card.Secret {
	switch b := saved[0]; {
	case len(saved) > 1:
		return card.Seal(savedCard(tallyOf(saved)))
	case b.IsPrepared():
		return follower.PrepCard(c, b)
	case b.Role == rules.RoleNPC:
		return npc.Card(c, b)
	case b.Role == rules.RoleMonster:
		return monster.Card(c, b)
	default:
		return card.SheetFor(b, c.Actor)
	}
}

func tallyOf(beings []*rules.Being) tally {
	all := tally{}
	for _, b := range beings {
		all.add(kindOf(b), b.Name)
	}
	return all
}
