package harm

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

func pickFate(c *command.Ctx, a result.FateArgs) (command.Reply, error) {
	b := a.Who.Being
	body, err := a.Body()
	if err != nil {
		return command.Reply{}, err
	}
	fated, wasDown := []*rules.Body{body}, body.Status == rules.Down
	if a.All {
		fated = b.Alike(body)
	}
	for _, one := range fated {
		if err := b.PickFate(one, a.To); err != nil {
			return command.Reply{}, err
		}
	}
	game.SaveStatus(c, b)
	who := b.MembersName(rules.Numbers(fated))
	c.Log(rules.Changed, b, card.F("%s: %s", who, names.Label(a.To)))
	shown := result.AskingFate(c, b, body)
	if len(fated) > 1 {
		shown.Title = who + ": " + names.Label(a.To)
	}
	reply := command.Public(widget.Undoable(c, shown))
	if wasDown {
		reply = result.WithNextFate(c, reply, b, body)
	}
	return reply, nil
}
