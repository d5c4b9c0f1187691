package voice

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

const sayButton command.Button[sayArgs] = "say"

type sayArgs struct {
	Who   option.Ref[option.Speaker] `help:"An NPC, follower, member or monster" required:""`
	Text  string                     `help:"What they say" required:"" max:"4000" lines:""`
	Alias string                     `help:"What the table calls them, in place of their name" max:"80"`
}

const sayInput = "words"

// Button opens a form for what a being says.
func Button(c *command.Ctx, b *rules.Being) card.Button {
	return sayButton.New(c, "Say…", sayArgs{Who: option.Ref[option.Speaker]{Being: b}})
}

type sayOwnArgs struct {
	Text string `help:"What they say" required:"" max:"4000" lines:""`
}

func sayOwn(c *command.Ctx, a sayOwnArgs) (command.Reply, error) {
	pc := c.Game().CharacterOf(c.Actor.ID)
	if pc == nil {
		return command.Reply{}, rules.MakeCharacter.Refuse("You have no character to speak as.")
	}
	return say(c, sayArgs{Who: option.Ref[option.Speaker]{Being: pc}, Text: a.Text})
}

// say speaks in a being's voice. Its button has no words yet, so it opens a form that comes back here.
func say(c *command.Ctx, a sayArgs) (command.Reply, error) {
	b, words := a.Who.Being, cmp.Or(a.Text, c.Request.Inputs[sayInput])
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	if b.PC == nil && !c.Actor.GM { // a follower's words are the GM's
		return command.Reply{}, c.Require(command.GM)
	}
	if c.Request.Kind == command.Clicked {
		return command.Open(card.Modal{ID: sayButton.ID(c, a), Title: "Speak as " + cmp.Or(b.PublicName(), b.Name), Inputs: []card.Input{
			{ID: sayInput, Label: "What they say", Long: true, Required: true},
		}}), nil
	}
	if card.Prose(words) == "" {
		return command.Reply{}, rules.Refuse("Give them something to say.")
	}
	if err := b.CheckAlias(a.Alias); err != nil {
		return command.Reply{}, err
	}
	news := reveal.Tell(c, b, a.Alias)
	voice := command.Voice{Name: b.PublicName(), Picture: card.PictureOf(view.Public(b).Persona), Words: card.Prose(words)}
	if a.Who.Number != 0 {
		member := rules.Numbered(b.Bodies(), a.Who.Number)
		if len(member) == 0 {
			return command.Reply{}, rules.ErrGone
		}
		voice.Name, voice.Picture = member[0].FullName(voice.Name), cmp.Or(card.PictureOf(member[0].Persona), voice.Picture)
	}
	receipt := card.Note(card.F("Speaking as **%s**.%s", voice.Name, card.If(news, " The table now knows them by that name.")))
	return command.Private(receipt.With(sayButton.New(c, "Say more…", sayArgs{Who: a.Who}))).And(command.FollowUp{
		Voice: &voice, Card: card.Card{Title: voice.Name, Body: voice.Words, Picture: voice.Picture, Color: card.Dusk},
	}), nil
}
