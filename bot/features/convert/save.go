package convert

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/follower"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/monster"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/threat"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// reveals reports whether the table learns something from the conversion, which then cannot be undone.
func (d *conversion) reveals() bool {
	return d.Into.IsPublic() && (d.was.HasUnrevealed() || d.was.Known.Alias != "" && d.lone.Name == d.was.Name)
}

// carryOut stages what plan worked out. The answer is always private, since the command's options may hold a secret.
func (d *conversion) carryOut(c *command.Ctx) (command.Reply, error) {
	b := d.lone
	if b.ID == 0 {
		b.ID = c.Tx.NewID()
	}
	var forfeit card.Text
	switch {
	case d.left != nil:
		game.Save(c, d.left)
	case !d.Keep:
		game.Release(c, d.was)
		if f := d.was.Follower; f != nil && f.Loyalty > 0 && d.joined != nil {
			forfeit = card.Change("Their own Loyalty", f.Loyalty, 0)
			game.RecordLoyalty(c, d.was.ClosingLine(d.news()))
		}
	case d.foe(c) != 0:
		c.Game().Fight().Remove(rules.Who{Being: d.was.ID, Number: d.foe(c)})
		game.SaveFight(c, c.Game().Fight())
		game.DropStrays(c, d.was.ID)
	}
	if err := d.store(c); err != nil {
		return command.Reply{}, err
	}
	news := d.log(c, forfeit)
	if !d.Into.IsPublic() {
		reply := c.Show(builder.WithUndo(c, d.privateCard(c), card.F("Now %s", b.Role.WithArticle())))
		if news != "" {
			reply = reply.AndPost(card.Card{Body: news, Color: card.Moss})
		}
		return reply, nil
	}
	if d.joined != nil {
		b = d.joined
	}
	shown := follower.Card(c, b)
	shown.Body = card.Paragraphs(news, shown.Body)
	return c.Show(widget.Undoable(c, card.Note(d.receipt())).With(cmp.Or(c.BackButton(), widget.Home(c)))).AndPost(shown), nil
}

func (d *conversion) store(c *command.Ctx) error {
	b := d.lone
	if d.joined != nil {
		d.joined.Members[len(d.joined.Members)-1].Was = b.ID
		game.Save(c, d.joined)
		if b.Threat == nil {
			store.Beings.Delete(c.Tx, b.ID)
			return nil
		}
		b = threat.StandIn(b.Name, d.joined)
		b.ID, b.Threat = d.lone.ID, d.lone.Threat
	}
	game.Save(c, b)
	return game.Admit(c, b)
}

// news is what the table is told, if anything. That a follower has turned monster is for the GM to spring on them.
func (d *conversion) news() string {
	switch {
	case d.joined != nil:
		return "joins " + d.joined.Name
	case d.Into == widget.IntoFollower && d.left != nil:
		return "leaves " + d.left.Name + ", and is now a follower in their own right"
	case d.Into == widget.IntoFollower:
		return "now a follower"
	case d.left != nil:
		return "leaves " + d.left.Name
	case d.was.Role.IsPublic():
		return "no longer a follower"
	}
	return ""
}

// log records the conversion in the history of each being that it touches, and returns the table's part.
func (d *conversion) log(c *command.Ctx, forfeit card.Text) (news card.Text) {
	b := d.lone
	if !d.Into.IsPublic() {
		c.LogFor(rules.GMOnly, rules.Changed, b.ID, card.F("%s: now %s", b.Name, b.Role.WithArticle()))
	}
	if d.news() == "" {
		return ""
	}
	kind := rules.Changed
	if d.reveals() {
		kind = rules.Revealed
	}
	before := d.was.PublicName()
	if d.left != nil {
		before = rules.Numbered(d.was.Bodies(), d.Who.Number)[0].FullName(before)
	}
	renamed := card.If(before != b.Name && !d.Keep, card.Maybe(" (was %s)", before))
	news = card.Join(". ", card.F("**%s**%s: %s", b.Name, renamed, d.news()), forfeit) + "."
	c.LogFor(rules.WholeTable, kind, b.ID, news)
	if d.left != nil {
		c.Log(kind, d.left, card.F("%s: %s left", d.left.Name, before))
	}
	if d.joined != nil {
		c.Log(kind, d.joined, card.F("%s: %s joined", d.joined.Name, b.Name))
	}
	return news
}

// receipt tells the GM what the public card does not.
func (d *conversion) receipt() card.Text {
	b, was := d.lone, d.was
	return card.Lines(
		card.F("**%s**: %s.", b.Name, d.news()),
		card.If(d.Keep, card.F("The bestiary keeps %s.", was.Name)),
		card.If(was.Known.Alias != "" && b.Name != was.Name, "Their true name is in your notes on them."),
		card.If(was.Stats == nil && d.joined == nil, "Their stats are from the follower tables. **Edit** on their card changes them."),
		card.If(d.joined != nil, "They share the group's stats, instinct, cost and Loyalty now. "+
			"What they had of their own is in your notes on them."),
		card.If(d.joined != nil && b.Threat != nil, "Their write-up stays in `/threat show`."),
		card.If(d.reveals(), "The table has seen their card, so this cannot be undone. `/convert` can change them back."),
	)
}

func (d *conversion) privateCard(c *command.Ctx) card.Secret {
	if d.Into == widget.IntoMonster {
		return monster.Card(c, d.lone)
	}
	return npc.Card(c, d.lone)
}
