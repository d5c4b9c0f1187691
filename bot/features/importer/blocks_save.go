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
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

func saveImport(c *command.Ctx, draft form.Draft[importing]) (command.Reply, error) {
	d := draft.Now
	var saved []*rules.Being
	for i := range d.Blocks {
		block := &d.Blocks[i]
		if missing := lacks(block); missing != "" {
			return command.Reply{}, rules.Refuse("Nothing is saved yet: %s needs %s, and I never guess. %s", titleOf(block), missing,
				cmp.Or(card.If(len(d.Blocks) > 1, card.F("Pick number %d in the menu, then press Fix… or Leave out.", i+1)), "Press Fix… to type it."))
		}
		read, _ := block.As(block.Role, c.Actor.Person, c.Actor.GM)
		b := &read
		if old, clashes := d.clashes[i]; clashes && d.Replace {
			saved = append(saved, replace(c, store.Beings.Get(c.Tx, old.ID), b))
			continue
		}
		b.Name = d.inUse.FreeName(b.Role, b.Name)
		if d.inUse.Admit(b) != nil { // its name is free, so its role is full
			return command.Reply{}, rules.Refuse("A campaign holds at most %d %ss, and this would pass that. Leave some out, or delete some first.",
				b.Role.Limit(), names.Label(b.Role))
		}
		game.Enroll(c, b, "imported")
		saved = append(saved, b)
	}
	return imported(c, saved), nil
}

// replace saves a being with a new stat block.
func replace(c *command.Ctx, b, read *rules.Being) *rules.Being {
	was := *b
	b.TakeStatBlock(read)
	game.RefitFoes(c, b, was.MaxHP())
	game.Save(c, b)
	c.Log(rules.Changed, b, card.F("%s: imported again%s", b.Name, card.Maybe(". %s", card.Join("; ", builder.StatChanges(&was, b)...))))
	return b
}

// imported shows what was saved. The table hears of followers, and of nothing else.
func imported(c *command.Ctx, saved []*rules.Being) command.Reply {
	if b := saved[0]; len(saved) == 1 && b.Role.IsPublic() {
		return command.Public(widget.Undoable(c, follower.Card(c, b)))
	} else if len(saved) == 1 && b.Role == rules.RoleNPC {
		return command.Private(widget.Undoable(c, npc.Card(c, b)))
	} else if len(saved) == 1 {
		return command.Private(widget.Undoable(c, monster.Card(c, b)))
	}
	byRole := map[rules.Role][]string{}
	for _, b := range saved {
		byRole[b.Role] = append(byRole[b.Role], b.Name)
	}
	summary := func(role rules.Role, color card.Color) card.Card {
		return card.Card{Title: "Imported " + string(card.Count(len(byRole[role]), card.Text(names.Label(role)))), Color: color, Body: card.Lines(
			fewOf(byRole[role]), card.F("`/%s show` lists them.", role),
		)}
	}
	prep := summary(rules.RoleMonster, card.Blood)
	switch npcs := summary(rules.RoleNPC, card.Dusk); {
	case len(byRole[rules.RoleFollower]) == len(saved):
		return command.Public(widget.Undoable(c, summary(rules.RoleFollower, card.Moss)))
	case byRole[rules.RoleMonster] == nil:
		prep = npcs
	case byRole[rules.RoleNPC] != nil:
		prep.Add(npcs.Title, npcs.Body)
	}
	reply := command.Private(widget.Undoable(c, prep))
	if byRole[rules.RoleFollower] != nil {
		reply = reply.AndPost(summary(rules.RoleFollower, card.Moss))
	}
	return reply
}
