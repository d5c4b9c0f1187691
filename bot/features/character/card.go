package character

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/party"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/track"
	"stonetop-bot/bot/features/voice"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

const (
	nudgeButton command.Button[nudgeArgs] = "nudge"
	levelButton command.Button[levelArgs] = "level-up"
)

type showArgs struct {
	Character option.Ref[option.Character] `help:"Whose card; yours if left out"`
}

func show(c *command.Ctx, a showArgs) (command.Reply, error) {
	if b := cmp.Or(a.Character.Being, c.Game().CharacterOf(c.Actor.ID)); b != nil {
		return command.Public(Card(c, b)), nil
	}
	shown := card.Card{Title: "Characters", Large: true, Color: card.Sky}
	for _, l := range c.Game().InPlay(0, rules.RolePC) {
		shown.Body = card.Lines(shown.Body, card.F("**%s**, played by %s", l.Name, cmp.Or(l.Leader.Name, "anyone")))
	}
	shown.Row("You have none. With one, your moves know your stats.", New(c).Primary())
	return command.Private(shown), nil
}

// New opens the form that makes the actor's character.
func New(c *command.Ctx) card.Button { return NewButton.New(c, "New character", struct{}{}) }

// Card is a character's public card, with its likeliest buttons.
func Card(c *command.Ctx, b *rules.Being) card.Card { return characterCard(c, b, false) }

func redrawCard(c *command.Ctx, a widget.CardArgs) (command.Reply, error) {
	if a.Who.Being == nil || a.Who.PC == nil {
		return command.Reply{}, rules.ErrGone
	}
	return party.ShowCard(c, characterCard(c, a.Who.Being, a.More)), nil
}

func characterCard(c *command.Ctx, b *rules.Being, unfolded bool) card.Card {
	this := showArgs{option.Ref[option.Character]{Being: b}}
	if b.Gone() {
		return party.Card(c, b, unfolded, []card.Button{editButton.New(c, "Edit", this)}, nil)
	}
	nudge := func(label string, by int, isXP bool) card.Button {
		return nudgeButton.New(c, label, nudgeArgs{this.Character, by, isXP}).If(isXP || b.Stats != nil)
	}
	tick := movesButton.New(c, "Tick moves", this)
	return party.Card(c, b, unfolded,
		[]card.Button{result.Move(c, "Move", b, "").Primary(), LevelUp(c, b), tick.If(b.LacksMoves()), track.Panel(c, b).If(len(b.Tracks) > 0)},
		slices.Concat(
			[]card.Button{
				nudge("HP −1", -1, false), nudge("HP +1", +1, false), nudge("XP −1", -1, true), nudge("XP +1", +1, true),
				harm.Hurt(c, "Harm", b).If(b.Stats != nil), harm.Heal(c, b).If(b.Stats != nil), track.Panel(c, b).If(len(b.Tracks) == 0),
			},
			party.Buttons(c, b), []card.Button{voice.Button(c, b), tick.If(!b.LacksMoves()), editButton.New(c, "Edit", this)},
		),
	)
}

type nudgeArgs struct {
	Character option.Ref[option.Character]
	By        int
	IsXP      bool
}

// nudge changes the card in place, so that several taps make no run of messages.
func nudge(c *command.Ctx, a nudgeArgs) (command.Reply, error) {
	b := a.Character.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	what, shift, err := a.apply(c)
	if err != nil {
		return command.Reply{}, err
	}
	game.SaveStatus(c, b)
	c.LogRoutine(rules.Changed, b, card.F("%s: %s", b.Name, card.Shift(what, shift)))
	shown := characterCard(c, b, true)
	shown.Row(card.Dots(card.F("**%s**", card.Shift(what, shift)), card.Plain(c.Actor.Name)),
		widget.UndoButtonFor(c).From(widget.FoldCard(c, "", b, true)))
	reply := c.Redraw(shown)
	if !a.IsXP && shift.To == 0 {
		reply = reply.AndPost(result.AskingFate(c, b, &b.Body))
	}
	return reply, nil
}

func (a nudgeArgs) apply(c *command.Ctx) (what card.Text, shift rules.Shift, err error) {
	b := a.Character.Being
	if !a.IsXP {
		if err := game.RequireHP(c, b); err != nil {
			return "", shift, err
		}
		shift, err = b.NudgeHP(a.By, c.Actor.GM)
		return "HP", shift, err
	}
	shift = b.ChangeXP(a.By)
	if shift.From == shift.To {
		err = rules.Refuse("%s has %d XP.", b.Name, shift.To)
	}
	return "XP", shift, err
}

type levelArgs struct {
	Character option.Ref[option.Character]
	// From is the level that the button was drawn for, so that it works once.
	From int
}

// LevelUp is the button for a character who can pay for their next level.
func LevelUp(c *command.Ctx, b *rules.Being) card.Button {
	return levelButton.New(c, "Level up", levelArgs{option.Ref[option.Character]{Being: b}, b.PC.Level}).If(b.PC.CanLevelUp())
}

func levelUp(c *command.Ctx, a levelArgs) (command.Reply, error) {
	b := a.Character.Being
	if b == nil || b.PC.Level != a.From {
		return command.Reply{}, rules.Refuse("That level has been paid for already.")
	}
	paid, err := b.LevelUp()
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, b)
	news := card.Dots(card.Change("Level", a.From, b.PC.Level), card.Shift("XP", paid))
	c.Log(rules.Changed, b, card.F("%s: %s", b.Name, news))
	shown := widget.News(c, b, card.F("**%s**", news), card.Tracks(b.Tracks),
		card.F("Take %s, and see whether your instinct and looks still fit.", names.Join(b.LevelGains(), "and")))
	shown.Buttons = slices.Insert(shown.Buttons, 0, movesButton.New(c, "Tick moves", showArgs{a.Character}).Primary())
	return command.Public(shown), nil
}
