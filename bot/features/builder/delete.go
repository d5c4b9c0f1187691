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

type deleteArgs struct{ Who option.Ref[option.Anyone] }

func deleteBeing(c *command.Ctx, a deleteArgs) (command.Reply, error) {
	game.Remove(c, a.Who.Being)
	text := card.F("%s: deleted", a.Who.Name)
	c.Log(rules.Changed, a.Who.Being, text)
	done := widget.Undoable(c, card.Note(text+"."))
	if a.Who.Role.IsPublic() {
		return command.Public(done).PostedAfter(c.Show(card.Note("Done."))), nil
	}
	return c.Show(done), nil
}
