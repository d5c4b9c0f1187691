package builder

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

func (k Kind) save(c *command.Ctx, draft form.Draft[Draft]) (command.Reply, error) {
	if draft.Now.IsNew() {
		return k.create(c, &draft.Now.Being)
	}
	b := c.Game().Being(draft.Now.ID)
	was, seen := *b, view.Public(b)
	if err := applyEdit(c, b, draft); err != nil {
		return command.Reply{}, err
	}
	changes := StatChanges(&was, b)
	LogEdit(c, b, seen, card.F("%s: edited%s", b.Name, card.Maybe(". %s", card.Join("; ", changes...))))
	switch {
	case !b.Role.IsPublic():
		return command.Private(WithUndo(c, k.Secret(c, b), "Saved")), nil
	case len(changes) > 0:
		return command.Public(widget.News(c, b, changes...).With(widget.CardOf(c, "Card", b).From(command.NoScreen))), nil
	case c.Origin.IsPrivateScreen() && !isCardOf(c, c.Origin, b): // that screen is drawn again, as it is when the table is told
		return command.Reply{Delivery: command.Vanishing}, nil
	}
	reply := command.Private(widget.Undoable(c, k.Public(c, b)))
	if place := c.Origin.Place; place.Message != "" && view.AudienceOfEdit(seen, b, c.Actor) == rules.WholeTable {
		reply = reply.And(command.FollowUp{Card: k.Public(c, b), Edit: place})
	}
	return reply, nil
}

func (k Kind) create(c *command.Ctx, b *rules.Being) (command.Reply, error) {
	if b.LacksMembers() {
		return command.Reply{}, rules.Refuse("The tag group means several of them. Say who with Add members, or drop the tag.")
	}
	b.FitSupplies(0, c.Game().SuppliesPerSlot())
	if err := game.Create(c, b); err != nil {
		return command.Reply{}, err
	}
	game.JoinPool(c, b)
	if b.Role.IsPublic() {
		return command.Public(widget.Undoable(c, k.Public(c, b))), nil
	}
	return command.Private(WithUndo(c, k.Secret(c, b), "Saved")), nil
}

func isCardOf(c *command.Ctx, origin command.Origin, b *rules.Being) bool {
	return origin.Screen == widget.FoldCard(c, "", b, false).ID || origin.Screen == widget.FoldCard(c, "", b, true).ID
}

func applyEdit(c *command.Ctx, b *rules.Being, draft form.Draft[Draft]) error {
	was, supplySlots := *b, b.SupplySlots()
	// The draft's current HP only followed its max HP for the preview. The real bodies follow it below.
	draft.Now.Body, draft.Now.Members = draft.Before.Body, draft.Before.Members
	if err := form.ApplyEdit(b, draft.Before.Being, draft.Now.Being, draft.Overwrite); err != nil {
		return err
	}
	b.Refit(was.MaxHP())
	b.FitTracks()
	b.FitSupplies(supplySlots, c.Game().SuppliesPerSlot())
	if b.Name != was.Name {
		if err := game.Admit(c, b); err != nil {
			return err
		}
	}
	game.Save(c, b)
	game.JoinPool(c, b)
	game.RefitFoes(c, b, was.MaxHP())
	return nil
}
