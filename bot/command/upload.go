package command

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Receiver is an argument that is made from an uploaded file. That is done before any lock is taken, so it may be slow.
type Receiver interface {
	Receive(ctx context.Context, file File) error
}

// File is an uploaded file.
type File struct {
	Name string
	Data []byte

	call *call
}

// Peek lets a Receiver look at the campaign that the file is for, on a snapshot, so that it does only the work that is needed.
func (f File) Peek(look func(*Ctx) error) error {
	return f.call.router.db.Read(f.call.req.Server, func(tx *store.Tx) error {
		c, err := f.call.enter(tx)
		if err != nil {
			return err
		}
		return look(c)
	})
}

// Receive keeps the upload as it is.
func (f *File) Receive(_ context.Context, file File) error {
	*f = file
	return nil
}

// upload is a file that came with a request.
type upload struct {
	given Value
	into  Receiver
	// refusal says why it cannot be used.
	refusal error
}

// Upload returns the file that was given to a modal's UploadInput, or nil. An error is a refusal of that file alone,
// so a form can keep the rest of what was sent.
func (c *Ctx) Upload(input string) (*File, error) { return Received[*File](c, input) }

// Picture is Upload for a PictureInput.
func (c *Ctx) Picture(input string) (*Picture, error) { return Received[*Picture](c, input) }

// Received is Upload for an input that has the name of one of the route's arguments, and so is made into its type.
func Received[R Receiver](c *Ctx, input string) (value R, refusal error) {
	if u := c.uploads[input]; u != nil && u.refusal != nil {
		return value, u.refusal
	} else if u != nil {
		value, _ = u.into.(R)
	}
	return value, nil
}

// attachments returns the request's files, by their options or inputs.
func (k *call) attachments() map[string]*upload {
	attached := map[string]*upload{}
	for key, given := range k.req.Uploads {
		input, isPicture := card.SplitUploadKey(key)
		attached[input] = &upload{given: given, into: new(File)}
		if isPicture {
			attached[input].into = new(Picture)
		}
	}
	offered := k.req.Uploads
	if k.req.Kind == Typed {
		offered = k.req.Options
	}
	for _, p := range k.route.params {
		if given, ok := offered[p.name]; ok && p.kind == discordgo.ApplicationCommandOptionAttachment {
			into, _ := reflect.TypeAssert[Receiver](reflect.New(p.typ))
			attached[p.name] = &upload{given: given, into: into}
		}
	}
	return attached
}

// receiveUploads fetches and reads the request's files, if its caller may use the route.
func (k *call) receiveUploads(ctx context.Context, discord Discord) error {
	k.uploads = k.attachments()
	if len(k.uploads) == 0 {
		return nil
	}
	if err := (File{call: k}).Peek(func(*Ctx) error { return nil }); err != nil {
		return err
	}
	all := slices.Collect(maps.Values(k.uploads))
	contents, notFetched := download(ctx, discord, all)
	for i, u := range all {
		u.refusal = notFetched
		if notFetched == nil {
			u.refusal = u.into.Receive(ctx, File{Name: u.given.Name, Data: contents[i], call: k})
		}
		if _, refused := errors.AsType[rules.Refusal](u.refusal); u.refusal != nil && (!refused || k.req.Kind == Typed) {
			return u.refusal
		}
	}
	return nil
}

func download(ctx context.Context, discord Discord, uploads []*upload) ([][]byte, error) {
	var links []string
	size := 0
	for _, u := range uploads {
		links, size = append(links, u.given.Text), size+u.given.Size
	}
	if size > rules.MaxUploadBytes {
		return nil, rules.Refuse("An upload can be at most %d MiB, and this is %.1f MiB.", rules.MaxUploadBytes>>20, float64(size)/(1<<20))
	}
	return discord.Download(ctx, links)
}
