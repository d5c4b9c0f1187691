package action

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	errandButton command.Button[errandArgs] = "errand"
	tellButton   command.Button[onTask]     = "tell-errand"
)

type errandArgs struct {
	Task taskRef
	// TellLater rolls it now, and leaves it open for the GM to tell.
	TellLater bool
}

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
	shown := errandCard(c, task)
	if lost := b.LeaveOnErrand(errand.Members); lost.To != lost.From {
		game.Save(c, b)
		shown.Body = card.Lines(shown.Body, card.Shift("Readiness", lost))
	}
	return command.Public(shown), nil
}

func errandCard(c *command.Ctx, task *rules.Task) card.Card {
	errand, this := task.Errand, taskRef{task}
	shown := card.Card{Author: "Off-screen", Title: view.Doer(c.Game(), errand.Being, errand.Members), Color: card.Sky}
	sent := card.F("Sent to %s", errand.Task)
	if errand.Rolled != nil {
		shown.Body = card.Lines(sent, card.F("They rolled **%d**. The GM tells how it went when you would learn of it.", *errand.Rolled))
		return shown.With(tellButton.New(c, "Tell (GM)", onTask{this}).Primary())
	}
	shown.Body = card.Lines(sent, card.F("Roll **%s** when you would learn how it went.", errand.Move.Rule().Name))
	return shown.With(
		errandButton.New(c, "Roll", errandArgs{Task: this}).Primary(),
		errandButton.New(c, "Roll now, tell later", errandArgs{this, true}),
		dismissButton.New(c, "Call it off", onTask{this}),
	)
}

func rollErrand(c *command.Ctx, a errandArgs) (command.Reply, error) {
	errand := a.Task.Errand
	if errand == nil || errand.Rolled != nil {
		return command.Reply{}, rules.ErrSettled
	}
	order := rules.Attempt{
		Move: errand.Move, Being: errand.Being, Members: errand.Members, Ordered: true, Errand: errand.Task,
		Task: a.Task.ID, TellLater: a.TellLater,
	}
	return orderForm.Open(c, attempt{Attempt: order, Settles: a.Task.ID, Quick: true})
}

// AwayWords says how many of a follower are on an errand, if any are.
func AwayWords(c *command.Ctx, b *rules.Being) card.Text {
	gone := len(c.Game().OnErrand(b))
	return card.If(gone > 0, card.If(gone < len(rules.Able(b.Bodies())), card.F("%d ", gone))+"on an errand")
}

// keepForTelling leaves an errand open with its roll's total, which an amendment replaces.
func keepForTelling(c *command.Ctx, r *rules.MoveRoll) {
	for _, task := range slices.Collect(store.Tasks.About(c.Tx, r.Being, 0)) {
		if r.TellLater && task.ID == r.Task {
			task.Errand.Rolled = new(r.Roll().Total())
			store.Tasks.Put(c.Tx, task.ID, task)
		}
	}
}

func tellErrand(c *command.Ctx, a onTask) (command.Reply, error) {
	errand := a.Task.Errand
	if errand == nil || errand.Rolled == nil {
		return command.Reply{}, rules.ErrSettled
	}
	store.Tasks.Delete(c.Tx, a.Task.ID)
	tier, who := rules.TierOf(*errand.Rolled), view.Doer(c.Game(), errand.Being, errand.Members)
	c.LogRoutine(rules.Changed, c.Game().Being(errand.Being), card.F("%s: back from being sent to %s", who, errand.Task))
	return command.Public(widget.Undoable(c, card.Card{
		Title: headline(*errand.Rolled), Color: tierColors[tier],
		Body: card.Lines(card.F("**%s**, sent to %s.", who, errand.Task), card.Plain(errand.Move.Rule().Outcome(tier))),
	})), nil
}
