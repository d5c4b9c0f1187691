package action

import (
	"cmp"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// The GM calls for a roll.

const askButton command.Button[askArgs] = "ask"

// Ask is the GM's button that calls for a move, and first asks which if none is given.
func Ask(c *command.Ctx, label string, move rules.Move) card.Button {
	return askButton.New(c, label, askArgs{Move: option.Move{Listed: move}})
}

// AskOwnMoves has a button for each of a being's own player moves.
func AskOwnMoves(c *command.Ctx, b *rules.Being) (buttons []card.Button) {
	const most = 5
	for place, move := range b.PlayerMoves() {
		buttons = append(buttons, Ask(c, "Ask: "+move.Name, option.PlayerMoveKey(b.ID, place)).If(place < most))
	}
	return buttons
}

type askArgs struct {
	Move option.Move   `help:"The move that they roll" required:"" max:"100"`
	Who  option.Allies `help:"Characters, followers or @players, with commas; all who are there if left out" max:"1000"`
	Note string        `help:"What is happening" max:"500"`
}

// asking is the draft of a call.
type asking struct {
	Move rules.Move `json:"move,omitzero"`
	// Among is those who could be asked, and Spared the places of those who are not.
	Among  []rules.Asked `json:"among,omitempty"`
	Spared []int         `json:"spared,omitempty"`
	Note   string        `json:"note,omitzero" validate:"note"`

	rule     rules.MoveRule
	isSecret bool
}

func ask(c *command.Ctx, a askArgs) (command.Reply, error) {
	among, err := a.Who.Asked(c)
	if a.Move.Unlisted != "" {
		_, err = a.Move.Rule(c, false)
	}
	if err != nil {
		return command.Reply{}, err
	}
	_, _, isSecret := a.Move.Secret(c)
	return askForm.SaveOrOpen(c, asking{Move: a.Move.Listed, Among: among, Note: a.Note}, c.Request.Kind == command.Typed && !isSecret)
}

func (d *asking) prepare(c *command.Ctx) (err error) {
	move := option.Move{Listed: d.Move}
	d.rule, _, d.isSecret = move.Secret(c)
	if !d.isSecret && d.Move != "" {
		d.rule, err = move.Rule(c, false)
	}
	return err
}

func (d *asking) asked(c *command.Ctx) (asked []rules.Asked) {
	for i, one := range d.Among {
		if !slices.Contains(d.Spared, i) && (one.Being == 0 || c.Game().Ally(one.Being) != nil) {
			asked = append(asked, one)
		}
	}
	return asked
}

func hasNoMove(d *asking) bool           { return d.Move == "" }
func pickAsked(d *asking, picked string) { d.Move = rules.Move(picked) }

var askForm = &form.Form[asking]{
	Name: "asking", Right: command.GM, Preview: previewAsk, Save: sendCall,
	Prepare: func(c *command.Ctx, d *asking) error { return d.prepare(c) },
	Actions: []form.Action[asking]{{Label: "Ask", Saves: true, When: func(c *command.Ctx, d *asking) bool {
		return d.Move != "" && (len(d.Among) == 0 || len(d.asked(c)) > 0)
	}}},
	Steps: []form.Step[asking]{{
		Title: "What is happening?", TypeLabel: "Note…", TypeWhen: func(d *asking) bool { return !hasNoMove(d) },
		Inputs: []form.Input[asking]{form.Line("Note", "The ice gives way", func(d *asking) *string { return &d.Note })},
		Menus: []form.Menu[asking]{
			form.Question("Which move?", form.Fixed[asking](calledMoves()), pickAsked).When(hasNoMove),
			form.Question("Another move…", func(c *command.Ctx, _ *asking) []names.Choice {
				return option.MoveOptions(c, func(l rules.MoveListing) bool { return l.IsOnOffer() && l.Adds != rules.NoRoll })
			}, pickAsked).AsList().When(hasNoMove),
			form.IfSeveral(whoIsAskedMenu).When(func(d *asking) bool { return !hasNoMove(d) }),
		},
	}},
}

func calledMoves() []names.Choice {
	return append(errandMoves(), names.Choice{Value: string(rules.StruggleAsOne), Label: rules.StruggleAsOne.Rule().Name})
}

var whoIsAskedMenu = form.Menu[asking]{
	Prompt: "Who rolls?", Many: true,
	Options: func(c *command.Ctx, d *asking) (options []names.Choice) {
		for i, name := range view.AskedNames(c.Game(), d.Among) {
			options = append(options, form.Option(i, name, ""))
		}
		return options
	},
	Get: func(d *asking) (held []string) {
		for i := range d.Among {
			if !slices.Contains(d.Spared, i) {
				held = append(held, strconv.Itoa(i))
			}
		}
		return held
	},
	Set: func(d *asking, picked []string) {
		d.Spared = nil
		for i := range d.Among {
			if !slices.Contains(picked, strconv.Itoa(i)) {
				d.Spared = append(d.Spared, i)
			}
		}
	},
}

func previewAsk(c *command.Ctx, d *asking) card.Private {
	if d.Move == "" {
		return card.Card{Title: "Call for a roll", Large: true, Body: "Which move?", Color: card.Sky}
	}
	preview := card.Card{Title: d.rule.Name, Large: true, Color: card.Sky}
	if d.isSecret {
		preview = card.Move(d.rule)
		preview.Footer = "The table has not seen this move. Once you ask, they can read all of this"
	}
	who := cmp.Or(names.Join(view.AskedNames(c.Game(), d.asked(c)), "and"), "whoever answers")
	preview.Write(card.Quote(card.Prose(d.Note)), card.F("Asking **%s**.", who))
	return card.Seal(preview)
}

func sendCall(c *command.Ctx, draft form.Draft[asking]) (command.Reply, error) {
	d := draft.Now
	if d.isSecret {
		d.rule = publish(c, option.Move{Listed: d.Move})
	}
	call, err := rules.NewCall(d.rule, d.Note, d.asked(c))
	if err != nil {
		return command.Reply{}, err
	}
	task := &rules.Task{Call: call}
	result.StageTask(c, task, nil)
	shown := result.OpeningCall(c, task)
	for _, player := range result.Owers(c, task) {
		shown.Ping = append(shown.Ping, game.Listening(c, player.ID)...)
	}
	return command.Public(shown), nil
}

// publish makes a secret move one of the campaign's, which anyone can then roll by name.
func publish(c *command.Ctx, secret option.Move) rules.MoveRule {
	rule, of, _ := secret.Secret(c)
	own := c.Game().OwnVersion(secret.Listed)
	if of != nil {
		own = c.Game().CalledVersion(of, rule)
	}
	own.Hidden = true // a monster's may have been reworded since it was last called for
	game.PublishMove(c, own)
	return own.MoveRule
}
