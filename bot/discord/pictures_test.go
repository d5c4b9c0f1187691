package discord_test

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"slices"
	"testing"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const portraitForm command.Button[struct{}] = "portrait-form"

type portraitArgs struct {
	Portrait *command.Picture `help:"A new one"`
	Do       string           `help:"How to show it"`
}

func pictureRoutes() []command.Route {
	return []command.Route{
		command.Slash("portrait", command.Anyone, showPortrait, "Keep a portrait, and show it"),
		portraitForm.On(command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) {
			uploaded, refusal := c.Picture("face")
			if refusal != nil {
				return command.Private(card.Note(card.F("kept the rest: %s", refusal.Error()))), nil
			}
			return showPortrait(c, portraitArgs{Portrait: uploaded})
		}),
		command.Board("gallery", func(c *command.Ctx, _ *store.Board) card.Card { return portraitCard(c) }),
	}
}

func portraitCard(c *command.Ctx) card.Card {
	shown := card.Card{Title: "Bryn", Picture: card.PictureOf(store.Beings.Get(c.Tx, 1).Persona)}
	shown.Show(shown.Picture)
	shown.Show(card.PictureOf(rules.Persona{Portrait: "missing"}))
	return shown
}

func showPortrait(c *command.Ctx, a portraitArgs) (command.Reply, error) {
	if a.Do == "form" {
		face := card.Input{Kind: card.PictureInput, ID: "face", Label: "Face"}
		return command.Open(card.Modal{ID: portraitForm.ID(c, struct{}{}), Title: "Portrait", Inputs: []card.Input{face}}), nil
	}
	if a.Portrait != nil {
		persona := rules.Persona{Portrait: store.PutPicture(c.Tx, a.Portrait.Data)}
		store.Beings.Put(c.Tx, 1, &rules.Being{ID: 1, Name: "Bryn", Role: rules.RoleNPC, Persona: persona})
	}
	shown, receipt := portraitCard(c), command.Private(card.Note("ok"))
	switch a.Do {
	case "board":
		c.OpenBoard("gallery", 0, false)
		return receipt, nil
	case "post":
		return receipt.AndPost(shown), nil
	case "speak":
		return receipt.And(command.FollowUp{Card: shown, Voice: &command.Voice{Name: "Bryn", Picture: shown.Picture, Words: "hello"}}), nil
	case "pages":
		long := card.Card{Title: "Rows"}
		for range 13 {
			long.Beside("a link", card.SamplePicture)
		}
		long.Beside("the last", shown.Picture)
		return command.Private(long), nil
	}
	return command.Public(shown), nil
}

func square(side int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))) // a buffer takes any picture
	return file.Bytes()
}

func (r *rig) uploadsPortrait(file []byte, want ...string) {
	r.t.Helper()
	name := secret + ".png"
	call := sandbox.Call{Path: "portrait", Options: []sandbox.Typed{{Name: "portrait", Text: name}}, Files: map[string][]byte{name: file}}
	r.finishes(func() { _, _ = r.Run(call) }, want...)
}

// showsPortrait checks that a message has one file, which is a picture of this size under a name that tells nothing.
func (r *rig) showsPortrait(m *sandbox.Message, side int) {
	r.t.Helper()
	header, _, err := image.DecodeConfig(bytes.NewReader(m.Files["picture-1.jpeg"]))
	if err != nil || header.Width != side || len(m.Files) != 1 {
		r.t.Errorf("the files are %v, and the picture is %d wide: %v", slices.Collect(maps.Keys(m.Files)), header.Width, err)
	}
	if faults := r.Discord.Faults(); faults != nil {
		r.t.Errorf("Discord would refuse: %v", faults)
	}
}

func TestAPortraitIsShownByEveryWayOfSending(t *testing.T) {
	r := newRig(t).start()
	r.uploadsPortrait(square(1000), "all: Bryn")
	r.showsPortrait(r.newest(), 800)
	for _, do := range []string{"post", "speak", "board"} {
		r.run("/portrait do:"+do, "me: ok", "all: ### Bryn")
		r.showsPortrait(r.newest(), 800)
	}
	r.uploadsPortrait(square(50), "all: Bryn", "all edited: Bryn")
	r.showsPortrait(r.Discord.Visible(r.User, r.Channel)[1], 50)

	r.run("/portrait do:pages", "me: Page 1 of 2")
	r.taps("More pages", "me: the last")
	r.showsPortrait(r.newest(), 50)
}

func TestWhatIsNoPictureIsRefused(t *testing.T) {
	r := newRig(t).start()
	r.uploadsPortrait([]byte("words"), "me: I can read only PNG")
	for want, file := range map[string][]byte{"me: kept the rest: I can read only PNG": []byte("words"), "all: Bryn": square(50)} {
		opened := r.begin("/portrait do:form")
		await(t, opened.Answered())
		r.sees("me: a modal")
		r.finishes(func() { _, _ = r.Submit(opened, map[int]sandbox.Entry{0: {Text: "face.png", File: file}}) }, want)
	}
}

func TestACardIsPostedWithoutItsPortraitWhereFilesAreForbidden(t *testing.T) {
	r := newRig(t).start()
	r.uploadsPortrait(square(50), "all: Bryn")
	r.Channel.Denied = discordgo.PermissionAttachFiles
	r.run("/portrait do:post", "me: ok", "all: Bryn")
	r.requests(posts, 1)
}
