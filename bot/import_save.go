package bot

import (
	"cmp"
	"fmt"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// nameBook is the followers and monsters that the actor knows by name. It is read once, so that an import of many
// does not go through the campaign for each.
type nameBook struct {
	known  map[roleName]rules.Listing
	counts map[rules.Role]int
	// numbered is the last number given to a namesake.
	numbered map[roleName]int
}

type roleName struct {
	role rules.Role
	key  string
}

func namesInUse(c *command.Ctx) nameBook {
	book := nameBook{map[roleName]rules.Listing{}, map[rules.Role]int{}, map[roleName]int{}}
	for listing := range store.Listings(c.Tx, rules.RoleFollower, rules.RoleMonster) {
		book.counts[listing.Role]++
		if l, visible := view.Listed(listing, c.Actor); visible {
			book.known[roleName{l.Role, l.Key}] = l
		}
	}
	return book
}

func (n nameBook) find(role rules.Role, name string) (rules.Listing, bool) {
	l, found := n.known[roleName{role, names.Fold(name)}]
	return l, found
}

// enter makes room for a new being, and numbers its name if that is taken: "Bandit (2)".
func (n nameBook) enter(b *rules.Being) error {
	if n.counts[b.Role]++; n.counts[b.Role] > b.Role.Limit() {
		return rules.Refuse("A campaign holds at most %d %ss, and this would pass that. Leave some out, or delete some first.", b.Role.Limit(), b.Role)
	}
	given, stem := roleName{b.Role, names.Fold(b.Name)}, card.Clip(b.Name, rules.MaxName-len(" (1000)"))
	for _, taken := n.known[given]; taken; _, taken = n.find(b.Role, b.Name) {
		n.numbered[given]++
		b.Name = fmt.Sprintf("%s (%d)", stem, n.numbered[given]+1)
	}
	n.known[roleName{b.Role, names.Fold(b.Name)}] = rules.Listing{}
	return nil
}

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
			b = replace(c, store.Beings.Get(c.Tx, old.ID), b)
		} else if err := d.inUse.enter(b); err != nil {
			return command.Reply{}, err
		} else {
			enroll(c, b, "imported")
		}
		saved = append(saved, b)
	}
	return imported(c, saved), nil
}

// replace gives a being a new stat block. What play has made of it stays, and so does prose that the block lacks.
func replace(c *command.Ctx, b, read *rules.Being) *rules.Being {
	was := *b
	b.Stats, b.Build, b.Tags, b.Qualities, b.Instinct, b.Moves = read.Stats, read.Build, read.Tags, read.Qualities, read.Instinct, read.Moves
	b.Description = cmp.Or(read.Description, b.Description)
	b.Lore.Interesting, b.Lore.Useful = cmp.Or(read.Lore.Interesting, b.Lore.Interesting), cmp.Or(read.Lore.Useful, b.Lore.Useful)
	if b.Lore.PlayerMoves = cmp.Or(read.Lore.PlayerMoves, b.Lore.PlayerMoves); read.Lore.Tactics != nil {
		b.Lore.Tactics = read.Lore.Tactics
	}
	if strings.Contains(read.Private.Notes, b.Private.Notes) {
		b.Private.Notes = read.Private.Notes
	} else if !strings.Contains(b.Private.Notes, read.Private.Notes) {
		b.Private.Notes += "\n" + read.Private.Notes
	}
	if b.Follower != nil {
		b.Follower.Cost = cmp.Or(read.Follower.Cost, b.Follower.Cost)
	}
	if b.IsGroup() {
		b.SyncTags()
	} else if read.IsGroup() {
		b.Body, b.Members = read.Body, read.Members
	}
	rules.FitHP(b.Bodies(), was.MaxHP(), b.MaxHP())
	refitFoes(c, b, was.MaxHP())
	save(c, b)
	c.Log(rules.Changed, b, card.F("%s: imported again%s", b.Name, card.Maybe(". %s", card.Join("; ", statChanges(&was, b)...))))
	return b
}

// imported shows what was saved. The table hears of followers, and of nothing else.
func imported(c *command.Ctx, saved []*rules.Being) command.Reply {
	if b := saved[0]; len(saved) == 1 && b.Role.IsPublic() {
		return command.Public(undoable(c, followerCard(c, b)))
	} else if len(saved) == 1 {
		return command.Private(undoable(c, monsterCard(c, b)))
	}
	byRole := map[rules.Role][]string{}
	for _, b := range saved {
		byRole[b.Role] = append(byRole[b.Role], b.Name)
	}
	summary := func(role rules.Role, color card.Color) card.Card {
		return card.Card{Title: "Imported " + string(card.Count(len(byRole[role]), card.Text(role))), Color: color, Body: card.Lines(
			fewOf(byRole[role]), card.F("`/%s show` lists them.", role),
		)}
	}
	if byRole[rules.RoleMonster] == nil {
		return command.Public(undoable(c, summary(rules.RoleFollower, card.Moss)))
	}
	reply := command.Private(undoable(c, summary(rules.RoleMonster, card.Blood)))
	if byRole[rules.RoleFollower] != nil {
		reply = reply.AndPost(summary(rules.RoleFollower, card.Moss))
	}
	return reply
}
