package action

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const answerButton command.Button[answerArgs] = "answer"

type balkArgs struct {
	Follower option.Ref[option.Follower] `help:"Who hesitates" required:""`
	Reason   rules.Reason                `help:"Why" required:""`
	Members  option.Members              `help:"Who in a group: names, a count or all"`
	Note     string                      `help:"What the leader sees" max:"500"`
}

var balkWords = map[rules.Reason]string{rules.Fear: "afraid", rules.Instinct: "acting on instinct", rules.Unwilling: "resisting"}

func balk(c *command.Ctx, a balkArgs) (command.Reply, error) {
	b := a.Follower.Being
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
			form.Many("Which answers apply?", AnswerChoices, func(d *hesitation) *[]rules.Answer { return &d.Answers }).When((*hesitation).isAsked),
			form.YesOrNo("Yes, they would", "No, they would not", func(d *hesitation) **bool { return &d.Willing }).When((*hesitation).asksWilling),
			form.One("Why do they resist?", names.Choices(rules.Resistances...), func(d *hesitation) *string { return &d.Note }).
				When(func(d *hesitation) bool { return d.Reason == rules.Unwilling }),
			form.AsButtons(form.One("Why?", balkReasons, func(d *hesitation) *rules.Reason { return &d.Reason })).When((*hesitation).asksReason),
		},
	}},
	Actions: []form.Action[hesitation]{{Label: "Send", Saves: true, When: func(_ *command.Ctx, d *hesitation) bool { return len(d.Answers) > 0 }}},
}

var balkReasons = []names.Choice{
	{Value: string(rules.Fear), Label: "Afraid"}, {Value: string(rules.Instinct), Label: "Their instinct"}, {Value: string(rules.Unwilling), Label: "Resisting"},
}

func previewBalk(c *command.Ctx, d *hesitation) card.Private {
	preview := balkCard(c, &rules.Task{Balk: &d.Balk})
	preview.Buttons, preview.Footer = nil, "Tick the answers that apply, then send it to their leader"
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
	stageTask(c, task, b)
	shown := balkCard(c, task)
	shown.Ping = []rules.UserID{b.Follower.Leader.ID}
	return command.Public(shown), nil
}

func balkCard(c *command.Ctx, task *rules.Task) card.Card {
	b, err := game.Load(c, task.Balk.Being, rules.RoleFollower)
	if err != nil {
		return card.Note(card.Plain(err.Error()))
	}
	shown := card.Card{Title: b.MembersName(task.Balk.Members) + ": " + balkWords[task.Balk.Reason], Color: card.Amber, Body: card.Lines(
		card.Maybe("*%s*", task.Balk.Note), card.If(task.Balk.Reason == rules.Instinct, card.Maybe("**Instinct** %s", b.Instinct)),
		card.Loyalty(b.Follower.Loyalty), "What do you do?",
	)}
	for _, choice := range AnswerChoices {
		answer := rules.Answer(choice.Value)
		button := answerButton.New(c, choice.Label, answerArgs{taskRef{task}, answer})
		if answer == rules.SpendLoyalty && b.Follower.Loyalty > 0 {
			button = button.Primary()
		}
		shown = shown.With(button.If(slices.Contains(task.Balk.Answers, answer)))
	}
	return shown
}

type answerArgs struct {
	Task   taskRef
	Answer rules.Answer
}

func answerBalk(c *command.Ctx, a answerArgs) (command.Reply, error) {
	balk := a.Task.Balk
	if err := a.Task.mustOwn(c); err != nil || balk == nil || !slices.Contains(balk.Answers, a.Answer) {
		return command.Reply{}, orSettled(err)
	}
	b := store.Beings.Get(c.Tx, balk.Being)
	d := attempt{Attempt: rules.Attempt{Move: rules.DefyDanger}, Settles: a.Task.ID, Quick: true}
	switch a.Answer {
	case rules.SpendLoyalty:
		store.Tasks.Delete(c.Tx, a.Task.ID)
		spent, err := loyalty.Spend(c, b, balk.Reason, loyalty.ForMembers(b, balk.Members), balk.Note)
		return c.Replace(spent), err
	case rules.TheyDefy:
		d.Being, d.Members, d.Ordered = b.ID, balk.Members, true
		return orderForm.Open(c, d)
	case rules.TalkRound:
		d.Move, d.Targets = rules.Persuade, []rules.Who{{Being: b.ID}}
		if len(balk.Members) > 0 {
			d.Targets = rules.Each(b.ID, b.BodiesNumbered(balk.Members))
		}
		fallthrough
	case rules.IDefy:
		return d.makeMove(c, c.Game().CharacterBehind(b, c.Actor.ID), "")
	default:
		store.Tasks.Delete(c.Tx, a.Task.ID)
		line := card.F("%s, and their leader lets it go", taskLine(c, a.Task.Task))
		c.LogRoutine(rules.Changed, b, line)
		return c.Replace(widget.Undoable(c, card.Card{Author: c.Actor.Name, Title: names.Find(AnswerChoices, a.Answer).Label, Body: line + ".", Color: card.Amber})), nil
	}
}

// AnswerChoices words the answers to a balk.
var AnswerChoices = []names.Choice{
	{Value: "spend", Label: "Spend 1 Loyalty", Hint: "They do it, with no roll"},
	{Value: "they-defy", Label: "They Defy Danger", Hint: "They would do it if they were not afraid"},
	{Value: "i-defy", Label: "I Defy Danger", Hint: "The leader takes a risk to steady them"},
	{Value: "persuade", Label: "Persuade", Hint: "They would not do it willingly"},
	{Value: "let-go", Label: "Let it go", Hint: "They have their way"},
}
