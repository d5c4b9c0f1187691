package command

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// File is an uploaded file.
type File struct {
	Name string
	Data []byte
}

// upload is a file that came with a request, or the refusal that says why it cannot be used.
type upload struct {
	File
	refusal error
}

// Upload returns the file that was given to one of a modal's inputs, or nil. An error is a refusal of that file alone,
// so a form can keep the rest of what was sent.
func (c *Ctx) Upload(input string) (*File, error) {
	given, ok := c.files[input]
	if !ok || given.refusal != nil {
		return nil, given.refusal
	}
	return &given.File, nil
}

// attachments returns the request's files, by their options or inputs.
func (k *call) attachments() map[string]Value {
	if k.req.Kind != Typed {
		return k.req.Uploads
	}
	attached := map[string]Value{}
	for _, p := range k.route.params {
		if given, ok := k.req.Options[p.name]; ok && p.kind == discordgo.ApplicationCommandOptionAttachment {
			attached[p.name] = given
		}
	}
	return attached
}

// download fetches the request's files, if its caller may use the route.
func (k *call) download(ctx context.Context, discord Discord) error {
	attached := k.attachments()
	if len(attached) == 0 {
		return nil
	}
	if err := k.router.db.Read(k.req.Server, func(tx *store.Tx) error { _, err := k.enter(tx); return err }); err != nil {
		return err
	}
	keys := slices.Sorted(maps.Keys(attached))
	contents, err := fetchFiles(ctx, discord, keys, attached)
	if _, refused := errors.AsType[rules.Refusal](err); err != nil && (!refused || k.req.Kind == Typed) {
		return err
	}
	k.files = map[string]upload{}
	for i, key := range keys {
		k.files[key] = upload{refusal: err}
		if err == nil {
			k.files[key] = upload{File: File{Name: attached[key].Name, Data: contents[i]}}
		}
	}
	return nil
}

func fetchFiles(ctx context.Context, discord Discord, keys []string, attached map[string]Value) ([][]byte, error) {
	var links []string
	size := 0
	for _, key := range keys {
		links, size = append(links, attached[key].Text), size+attached[key].Size
	}
	if size > rules.MaxUploadBytes {
		return nil, rules.Refuse("An upload can be at most %d MiB, and this is %.1f MiB.", rules.MaxUploadBytes>>20, float64(size)/(1<<20))
	}
	return discord.Download(ctx, links)
}
