package action

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const balkButton command.Button[balkArgs] = "start-balk"

// Balk is the GM's button that has a follower hesitate.
func Balk(c *command.Ctx, b *rules.Being) card.Button {
	return balkButton.New(c, "Balk (GM)", balkArgs{Follower: option.Ref[option.Follower]{Being: b}})
}

type balkArgs struct {
	Follower option.Ref[option.Follower] `help:"Who hesitates" required:""`
	Reason   rules.Reason                `help:"Why" required:""`
	Members  option.Members              `help:"Who in a group: names, a count or all"`
	Note     string                      `help:"What the leader sees" max:"500"`
}

func balk(c *command.Ctx, a balkArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	chosen, _, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Able)
	if err != nil {
		return command.Reply{}, err
	}
	d := hesitation{Balk: rules.Balk{Being: b.ID, Members: rules.Numbers(chosen), Reason: a.Reason, Note: a.Note}}
	return balkForm.Open(c, d)
}

// hesitation is the draft of a balk.
type hesitation struct {
	rules.Balk
	// Willing is whether they would do it if they were not afraid, once the GM has said.
	Willing *bool `json:"willing,omitzero"`
}

func (d *hesitation) asksReason() bool { return d.Reason == "" }

// asksWilling is false once answers are ticked, since those are all that the question decides.
func (d *hesitation) asksWilling() bool {
	return d.Reason == rules.Fear && d.Willing == nil && d.Answers == nil
}

func (d *hesitation) isAsked() bool { return !d.asksReason() && !d.asksWilling() }

func (d *hesitation) prepare(c *command.Ctx) error {
	b, err := game.Load(c, d.Being, rules.RoleFollower)
	if err != nil {
		return err
	}
	if d.Answers == nil && d.isAsked() {
		d.Answers = d.Reason.UsualAnswers(d.Willing != nil && *d.Willing)
	}
	_, err = b.Acting(d.Members)
	return err
}

var balkForm = &form.Form[hesitation]{
	Name: "balk", Right: command.GM, Preview: previewBalk, Save: sendBalk,
	Prepare: func(c *command.Ctx, d *hesitation) error { return d.prepare(c) },
	Steps: []form.Step[hesitation]{{
		Title: "What the leader sees", TypeLabel: "Note…",
		Inputs: []form.Input[hesitation]{form.Line("Note", "", func(d *hesitation) *string { return &d.Note })},
		Menus: []form.Menu[hesitation]{
			form.Many("Which answers apply?", result.AnswerChoices,
				func(d *hesitation) *[]rules.Answer { return &d.Answers }).When((*hesitation).isAsked),
			form.YesOrNo("Yes, they would", "No, they would not", func(d *hesitation) **bool { return &d.Willing }).When((*hesitation).asksWilling),
			form.One("Why do they resist?", names.Choices(rules.Resistances...), func(d *hesitation) *string { return &d.Note }).
				When(func(d *hesitation) bool { return d.Reason == rules.Unwilling }),
			form.AsButtons(form.One("Why?", balkReasons, func(d *hesitation) *rules.Reason { return &d.Reason })).When((*hesitation).asksReason),
		},
	}},
	Actions: []form.Action[hesitation]{{Label: "Send", Saves: true,
		When: func(_ *command.Ctx, d *hesitation) bool { return len(d.Answers) > 0 }}},
}

var balkReasons = []names.Choice{
	{Value: string(rules.Fear), Label: "Afraid"}, {Value: string(rules.Instinct), Label: "Their instinct"},
	{Value: string(rules.Unwilling), Label: "Resisting"},
}

func previewBalk(c *command.Ctx, d *hesitation) card.Private {
	preview := result.BalkCard(c, &rules.Task{Balk: &d.Balk}).WithoutControls()
	preview.Footer = "Tick the answers that apply, then send it to their leader"
	switch {
	case d.asksReason():
		preview.Title, preview.Body, preview.Footer = view.Doer(c.Game(), d.Being, d.Members), "Why do they hesitate?", ""
	case d.asksWilling():
		preview.Body, preview.Footer = "Would they do it if they were not scared?", "If so they can Defy Danger. If not, they need Persuading"
	case d.Reason == rules.Unwilling && d.Note == "":
		preview.Add("Why a follower resists", card.Bullets(rules.Resistances))
	}
	return preview
}

func sendBalk(c *command.Ctx, draft form.Draft[hesitation]) (command.Reply, error) {
	b, task := c.Game().Being(draft.Now.Being), &rules.Task{Balk: &draft.Now.Balk}
	result.StageTask(c, task, b)
	shown := result.TaskCard(c, task)
	shown.Ping = game.Listening(c, b.Follower.Leader.ID)
	return command.Public(shown), nil
}

func answerBalk(c *command.Ctx, a result.AnswerArgs) (command.Reply, error) {
	balk := a.Task.Balk
	if err := a.Task.MustOwn(c); err != nil || balk == nil || !slices.Contains(balk.Answers, a.Answer) {
		return command.Reply{}, result.OrSettled(err)
	}
	b := c.Game().Being(balk.Being)
	d, move := by(c.Game().CharacterBehind(b, c.Actor.ID)), rules.DefyDanger
	switch a.Answer {
	case rules.SpendLoyalty:
		store.Tasks.Delete(c.Tx, a.Task.ID)
		spent, err := loyalty.Spend(c, b, balk.Reason, loyalty.ForMembers(b, balk.Members), balk.Note)
		return result.ShowSettled(c, a.Task.ID, spent), err
	case rules.LetItGo:
		store.Tasks.Delete(c.Tx, a.Task.ID)
		line := card.F("%s, and their leader lets it go", result.TaskLine(c, a.Task.Task))
		c.LogRoutine(rules.Changed, b, line)
		return result.ShowSettled(c, a.Task.ID, widget.Undoable(c, card.Card{Body: line + ".", Color: card.Amber})), nil
	case rules.TheyDefy:
		d = order(c, b, balk.Members)
	case rules.TalkRound:
		move, d.Targets = rules.Persuade, balkers(b, balk)
	case rules.IDefy:
	}
	d.Settles = a.Task.ID
	d.setMove(c, c.Game().Move(move))
	return d.launch(c)
}

func balkers(b *rules.Being, balk *rules.Balk) []rules.Who {
	if len(balk.Members) == 0 {
		return []rules.Who{{Being: b.ID}}
	}
	return rules.Each(b.ID, b.BodiesNumbered(balk.Members))
}
