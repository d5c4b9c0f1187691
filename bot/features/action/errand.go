package action

import (
	"cmp"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

const errandButton command.Button[onTask] = "errand"

type sendArgs struct {
	Follower option.Ref[option.Follower] `help:"Who goes" required:""`
	Task     string                      `help:"What they are sent to do" required:"" max:"500"`
	Move     rules.Move                  `help:"The one move that settles it; Defy Danger if left out"`
	Members  option.Members              `help:"Who in a group: names, a count or all"`
}

func send(c *command.Ctx, a sendArgs) (command.Reply, error) {
	b := a.Follower.Being
	errand := &rules.Errand{Being: b.ID, Task: strings.TrimPrefix(rules.FormatInstinct(a.Task), "to "), Move: cmp.Or(a.Move, rules.DefyDanger)}
	if errand.Move == rules.Aid {
		return command.Reply{}, rules.Refuse("An errand is settled by a roll, and Aid has none. Pick another move.")
	}
	chosen, _, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Able)
	errand.Members = rules.Numbers(chosen)
	if err == nil {
		_, err = b.Acting(errand.Members)
	}
	if err != nil {
		return command.Reply{}, err
	}
	task := &rules.Task{Errand: errand}
	stageTask(c, task, b)
	return command.Public(errandCard(c, task)), nil
}

func errandCard(c *command.Ctx, task *rules.Task) card.Card {
	errand, this := task.Errand, onTask{taskRef{task}}
	return card.Card{
		Author: "Off-screen", Title: view.Doer(c.Game(), errand.Being, errand.Members), Color: card.Sky,
		Body: card.Lines(card.F("Sent to %s", errand.Task), card.F("Roll **%s** when you would learn how it went.", errand.Move.Rule().Name)),
	}.With(errandButton.New(c, "Roll", this).Primary(), dismissButton.New(c, "Call it off", this))
}

func rollErrand(c *command.Ctx, a onTask) (command.Reply, error) {
	errand := a.Task.Errand
	if errand == nil {
		return command.Reply{}, rules.ErrSettled
	}
	return orderForm.Open(c, attempt{
		Attempt: rules.Attempt{Move: errand.Move, Being: errand.Being, Members: errand.Members, Ordered: true, Errand: errand.Task},
		Settles: a.Task.ID, Quick: true,
	})
}

// AwayWords says how many of a follower are on an errand, if any are.
func AwayWords(c *command.Ctx, b *rules.Being) card.Text {
	gone := len(c.Game().OnErrand(b))
	return card.If(gone > 0, card.If(gone < len(rules.Able(b.Bodies())), card.F("%d ", gone))+"on an errand")
}
