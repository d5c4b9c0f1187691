package sandbox

import (
	"encoding/json"
	"net/http"
	"slices"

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
	d.messages = append(d.messages, m)
	d.show(m, "")
	return m, nil
}

// edit keeps what the body leaves out. Even an edit that changes nothing draws the message again.
func (d *Discord) edit(m *Message, body []byte, files map[string][]byte, change string) *apiError {
	if m == nil {
		return missing(discordgo.ErrCodeUnknownMessage, "Message")
	}
	given, refused := decode[struct {
		Message
		Content *string `json:"content"`
	}](body)
	if refused != nil {
		return refused
	}
	edited := *m
	edited.Mentions = given.Mentions // left out, they fall back to Discord's default
	if given.Content != nil {
		edited.Content = *given.Content
	}
	if given.Embeds != nil {
		edited.Embeds = given.Embeds
	}
	if given.Components != nil {
		edited.Components = given.Components
	}
	if files != nil {
		edited.Files = files
	}
	if refused := checkMessage(&edited); refused != nil {
		return refused
	}
	*m = edited
	d.clearPicks(m)
	if given.Content != nil || given.Embeds != nil || given.Components != nil || files != nil {
		d.show(m, change)
	}
	return nil
}

func readMessage(body []byte, files map[string][]byte) (*Message, *apiError) {
	m, refused := decode[Message](body)
	if refused != nil {
		return nil, refused
	}
	m.Files = files
	return &m, checkMessage(&m)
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
	case channel.Denied&(needed|discordgo.PermissionEmbedLinks) != 0:
		return nil, errForbidden
	}
	m, refused := d.create(r.body, r.files, channel.ID, nil)
	return encode(m), refused
}

func (d *Discord) deleteMessage(r request, _ *Channel) (json.RawMessage, *apiError) {
	d.messages = slices.DeleteFunc(d.messages, func(m *Message) bool { return m.ID == r.PathValue("message_id") })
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
