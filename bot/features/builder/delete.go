package builder

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// The Delete button of every builder.

const deleteButton command.Button[deleteArgs] = "delete"

type deleteArgs struct {
	Who       option.Ref[option.Anyone]
	Confirmed bool
}

func deleteBeing(c *command.Ctx, a deleteArgs) (command.Reply, error) {
	if a.Who.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	if !a.Confirmed {
		question := card.Card{Title: "Delete " + a.Who.Name + "?", Body: "Their record goes, with anything pending for them.", Color: card.Blood}
		return command.Private(question.With(deleteButton.New(c, "Yes, delete", deleteArgs{a.Who, true}).Danger())), nil
	}
	game.Remove(c, a.Who.Being)
	text := card.F("%s: deleted", a.Who.Name)
	c.Log(rules.Changed, a.Who.Being, text)
	done := widget.Undoable(c, card.Note(text+"."))
	if a.Who.Role.IsPublic() {
		return c.Close(command.Public(done)), nil
	}
	return c.Show(done), nil
}

// Delete is the button that deletes a being, after asking.
func Delete(c *command.Ctx, b *rules.Being) card.Button {
	return deleteButton.New(c, "Delete", deleteArgs{Who: option.Ref[option.Anyone]{Being: b}}).Danger().If(b.ID != 0)
}
