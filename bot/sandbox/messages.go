package sandbox

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// create checks a new message, and shows it. The viewer is whom a private message is for.
func (d *Discord) create(body []byte, files map[string][]byte, channel string, viewer *User) (*Message, *apiError) {
	m, refused := readMessage(body, files)
	if refused != nil {
		return nil, refused
	}
	if m.Nonce != "" {
		if i := slices.IndexFunc(d.messages, func(old *Message) bool { return old.Nonce == m.Nonce }); i >= 0 {
			return d.messages[i], nil
		}
	}
	m.ID, m.ChannelID, m.Viewer = d.newID(), channel, d.users[channel]
	if m.Flags&discordgo.MessageFlagsEphemeral != 0 {
		m.Viewer = viewer
		if viewer == nil {
			return nil, illegal(discordgo.ErrCodeInvalidFormBody, "only an answer to an interaction can be private")
		}
	}
	m.Pinged = d.notified(m)
	d.messages = append(d.messages, m)
	d.show(m, "")
	return m, nil
}

// edit keeps what the body leaves out. Even an edit that changes nothing draws the message again.
func (d *Discord) edit(m *Message, body []byte, files map[string][]byte, change string) *apiError {
	if m == nil || d.message(m.ID) == nil {
		return missing(discordgo.ErrCodeUnknownMessage, "Message")
	}
	given, refused := decode[messageBody](body)
	if refused != nil {
		return refused
	}
	edited := *m
	edited.Mentions, edited.Pinged = given.Mentions, nil // left out, they fall back to Discord's default
	if given.Content != nil {
		edited.Content, _ = decode[string](given.Content) // null clears it
	}
	if given.Embeds != nil { // null does not clear them
		edited.Embeds = given.Embeds
	}
	if given.Components != nil {
		edited.Components = given.Components
	}
	if given.Flags != nil && m.Flags&^*given.Flags&componentsV2 != 0 {
		return illegal(discordgo.ErrCodeInvalidFormBody, "a message of components cannot become a classic one")
	} else if given.Flags != nil {
		edited.Flags |= *given.Flags & componentsV2
	}
	edited.Files, refused = given.attach(m.Files, files)
	if refused := cmp.Or(refused, checkMessage(&edited)); refused != nil {
		return refused
	}
	*m = edited
	d.clearPicks(m)
	if given.Content != nil || given.Embeds != nil || given.Components != nil || files != nil {
		d.show(m, change)
	}
	return nil
}

// messageBody tells what a request leaves out from what it clears.
type messageBody struct {
	Message
	Content     json.RawMessage         `json:"content"`
	Flags       *discordgo.MessageFlags `json:"flags"`
	Attachments []struct {
		Filename string `json:"filename"`
	} `json:"attachments"`
}

// attach returns the files that a message has after a request. If the request has a list, it keeps only those listed.
func (b messageBody) attach(old, sent map[string][]byte) (map[string][]byte, *apiError) {
	offered, kept := map[string][]byte{}, map[string][]byte{}
	maps.Copy(offered, old)
	maps.Copy(offered, sent)
	if b.Attachments == nil {
		return offered, nil
	}
	for _, listed := range b.Attachments {
		data, found := offered[listed.Filename]
		if _, repeated := kept[listed.Filename]; !found || repeated {
			return nil, illegal(discordgo.ErrCodeInvalidFormBody, "%s is listed twice, or was never sent", listed.Filename)
		}
		kept[listed.Filename] = data
	}
	return kept, nil
}

func readMessage(body []byte, files map[string][]byte) (*Message, *apiError) {
	m, refused := decode[Message](body)
	if refused != nil {
		return nil, refused
	}
	given, _ := decode[messageBody](body) // it has just been read
	m.Files, refused = given.attach(nil, files)
	return &m, cmp.Or(refused, checkMessage(&m))
}

// notified returns those whom a new message both mentions and may ping.
func (d *Discord) notified(m *Message) (users []*User) {
	for _, id := range m.Mentions.Users {
		if user := d.users[id]; user != nil && m.Viewer == nil && strings.Contains(m.Text(), "<@"+id+">") {
			users = append(users, user)
		}
	}
	return users
}

func (m *Message) isEmpty() bool {
	return m.Content == "" && len(m.Embeds)+len(m.Components)+len(m.Files) == 0
}

func (d *Discord) postMessage(r request, channel *Channel) (json.RawMessage, *apiError) {
	needed := int64(discordgo.PermissionSendMessages)
	if channel.isThread() {
		needed = discordgo.PermissionSendMessagesInThreads
	}
	if r.files != nil {
		needed |= discordgo.PermissionAttachFiles
	}
	switch {
	case channel.Type == discordgo.ChannelTypeGuildCategory, channel.Type == discordgo.ChannelTypeGuildForum:
		return nil, errNoText
	case channel.Denied&needed != 0: // Embed Links is not asked of components
		return nil, errForbidden
	}
	m, refused := d.create(r.body, r.files, channel.ID, nil)
	return encode(m), refused
}

func (d *Discord) deleteMessage(r request, _ *Channel) (json.RawMessage, *apiError) {
	d.remove(r.PathValue("message_id"))
	return nil, nil
}

func (d *Discord) patchMessage(r request, channel *Channel) (json.RawMessage, *apiError) {
	if channel.Archived {
		return nil, errArchived
	}
	m := d.message(r.PathValue("message_id"))
	refused := d.edit(m, r.body, r.files, "edited")
	return encode(m), refused
}

func (d *Discord) pin(r request, channel *Channel) (json.RawMessage, *apiError) {
	if channel.Type == discordgo.ChannelTypeGuildVoice || channel.Type == discordgo.ChannelTypeGuildStageVoice {
		return nil, errNoPins
	}
	m := d.message(r.PathValue("message_id"))
	if m == nil {
		return nil, missing(discordgo.ErrCodeUnknownMessage, "Message")
	}
	m.Pinned = r.Method == http.MethodPut
	change := "unpinned"
	if m.Pinned {
		change = "pinned"
	}
	d.show(m, change)
	return nil, nil
}
