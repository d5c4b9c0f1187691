package action

import (
	"cmp"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const sendButton command.Button[sendArgs] = "send"

// Send is the button that gives a follower an errand.
func Send(c *command.Ctx, b *rules.Being) card.Button {
	return sendButton.New(c, "Send on an errand", sendArgs{Follower: option.Ref[option.Follower]{Being: b}})
}

type sendArgs struct {
	Follower option.Ref[option.Follower] `help:"Who goes" required:""`
	Task     string                      `help:"What they are sent to do" required:"" max:"500"`
	Move     option.Move                 `help:"The one move that settles it; Defy Danger if left out" max:"100"`
	Members  option.Members              `help:"Who in a group: names, a count or all"`
}

// sending is the draft of an errand.
type sending struct {
	Being   rules.ID   `json:"being"`
	Members []int      `json:"members,omitempty"`
	Task    string     `json:"task,omitzero" validate:"note"`
	Move    rules.Move `json:"move"`

	being *rules.Being
}

func send(c *command.Ctx, a sendArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	a.Move.Listed = cmp.Or(a.Move.Listed, rules.DefyDanger)
	rule, moveErr := a.Move.Rule(c, false)
	chosen, _, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Able)
	if err = cmp.Or(moveErr, err); err != nil {
		return command.Reply{}, err
	}
	d := sending{Being: b.ID, Members: rules.Numbers(chosen), Task: a.Task, Move: rule.Move}
	if a.Task == "" {
		return sendForm.OpenModal(c, d)
	}
	return sendForm.SaveNow(c, d)
}

var sendForm = &form.Form[sending]{
	Name: "sending", Right: command.Anyone, Save: sendOff, Actions: []form.Action[sending]{},
	Prepare: func(c *command.Ctx, d *sending) (err error) {
		d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower)
		if err == nil {
			_, err = d.being.Acting(d.Members)
		}
		return err
	},
	Preview: func(_ *command.Ctx, d *sending) card.Private { return card.Card{Title: d.being.Name, Color: card.Sky} },
	Steps: []form.Step[sending]{{Title: "Send them on an errand", TypeLabel: "Try again", Inputs: []form.Input[sending]{
		form.Line("What are they sent to do?", "watch the ford", func(d *sending) *string { return &d.Task }).Mandatory(),
		form.InModal("Which move settles it?", form.One("", errandMoves(), func(d *sending) *rules.Move { return &d.Move })),
		form.InModal("Who goes?", form.Numbers("Everyone able, unless you pick", func(_ *command.Ctx, d *sending) []names.Choice {
			return option.MemberOptions(d.being, rules.Able(d.being.Bodies()))
		}, func(d *sending) *[]int { return &d.Members })),
	}}},
}

func errandMoves() (options []names.Choice) {
	for _, move := range rules.CommonMoves {
		if rule := move.Rule(); rule.Rolls() {
			options = append(options, names.Choice{Value: string(move), Label: rule.Name})
		}
	}
	return options
}

func sendOff(c *command.Ctx, draft form.Draft[sending]) (command.Reply, error) {
	d, b := draft.Now, draft.Now.being
	rule := c.Game().Move(d.Move)
	if !rule.CanBeAsked() {
		return command.Reply{}, rules.Refuse("An errand is settled by one roll of theirs, and %s is none. Pick another move.", rule.Name)
	}
	task := &rules.Task{Errand: &rules.Errand{Being: b.ID, Members: d.Members, Task: strings.TrimPrefix(rules.FormatInstinct(d.Task), "to ")}}
	task.Errand.SetRule(rule)
	result.StageTask(c, task, b)
	shown := result.TaskCard(c, task)
	lost := b.LeaveOnErrand(d.Members)
	if lost.To != lost.From {
		game.Save(c, b)
		shown.Write(card.Shift("Readiness", lost))
	}
	return command.Public(shown), nil
}

func rollErrand(c *command.Ctx, a result.ErrandArgs) (command.Reply, error) {
	errand := a.Task.Errand
	if errand == nil || errand.Rolled != nil {
		return command.Reply{}, rules.ErrSettled
	}
	d := attempt{Settles: a.Task.ID, Attempt: rules.Attempt{
		Being: errand.Being, Members: errand.Members, Ordered: true, Errand: errand.Task, Task: a.Task.ID, TellLater: a.TellLater,
	}}
	d.setMove(c, errand.MoveRule())
	return d.launch(c)
}

// keepForTelling leaves an errand open with its roll's total, which an amendment replaces.
func keepForTelling(c *command.Ctx, r *rules.MoveRoll) {
	if task := store.Tasks.Get(c.Tx, r.Task); task != nil && task.Errand != nil && r.TellLater {
		task.Errand.Rolled = new(r.Roll().Total())
		store.Tasks.Put(c.Tx, task.ID, task)
	}
}

func tellErrand(c *command.Ctx, a result.OnTask) (command.Reply, error) {
	errand := a.Task.Errand
	if errand == nil || errand.Rolled == nil {
		return command.Reply{}, rules.ErrSettled
	}
	store.Tasks.Delete(c.Tx, a.Task.ID)
	tier, who := rules.TierOf(*errand.Rolled), view.Doer(c.Game(), errand.Being, errand.Members)
	c.LogRoutine(rules.Changed, c.Game().Being(errand.Being), card.F("%s: back from being sent to %s", who, errand.Task))
	shown := result.Headline(*errand.Rolled, tier)
	shown.Body = card.Lines(card.F("**%s**, sent to %s.", who, errand.Task), result.Outcome(errand.MoveRule(), tier))
	return command.Public(widget.Undoable(c, shown)), nil
}
