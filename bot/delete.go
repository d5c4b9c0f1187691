package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// The Delete button of every builder.

const deleteButton command.Button[deleteArgs] = "delete"

type deleteArgs struct{ Who ref[anyBeing] }

func deleteBeing(c *command.Ctx, a deleteArgs) (command.Reply, error) {
	remove(c, a.Who.Being)
	text := card.F("%s: deleted", a.Who.Name)
	c.Log(rules.Changed, a.Who.Being, text)
	done := undoable(c, card.Note(text+"."))
	if a.Who.Role.IsPublic() {
		return command.Public(done).PostedAfter(c.Show(card.Note("Done."))), nil
	}
	return c.Show(done), nil
}
