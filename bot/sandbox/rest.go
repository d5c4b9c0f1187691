package sandbox

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

const (
	maxUpload     = 10 << 20
	permissionPin = 1 << 51
)

// request is a REST request with its body read.
type request struct {
	*http.Request
	body  []byte
	files map[string][]byte
}

// endpoint runs under the stand-in's lock. A nil response is 204.
type endpoint func(request) (json.RawMessage, *apiError)

func (d *Discord) routes() http.Handler {
	mux := http.NewServeMux()
	// The routes are spelt as in Discord's OpenAPI description, so that Inspect can look them up.
	for route, handle := range map[string]endpoint{
		"GET /gateway":     d.getGateway,
		"GET /gateway/bot": d.getGateway,
		"PUT /applications/{application_id}/commands":                         d.putCommands,
		"POST /interactions/{interaction_id}/{interaction_token}/callback":    d.postCallback,
		"POST /webhooks/{webhook_id}/{webhook_token}":                         d.postWebhook,
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original":     d.patchOriginal,
		"DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}": d.deleteMessage,
		"POST /users/@me/channels":                                            d.postDirect,
		"GET /users/@me/guilds":                                               d.getServers,
		"DELETE /channels/{channel_id}/messages/{message_id}":                 d.inChannel(discordgo.PermissionViewChannel, d.deleteInChannel),
		"GET /channels/{channel_id}":                                          d.inChannel(discordgo.PermissionViewChannel, d.getChannel),
		"POST /channels/{channel_id}/messages":                                d.inChannel(discordgo.PermissionViewChannel, d.postMessage),
		"PATCH /channels/{channel_id}/messages/{message_id}":                  d.inChannel(discordgo.PermissionViewChannel, d.patchMessage),
		"PUT /channels/{channel_id}/messages/pins/{message_id}":               d.inChannel(permissionPin, d.pin),
		"DELETE /channels/{channel_id}/messages/pins/{message_id}":            d.inChannel(permissionPin, d.pin),
		"GET /channels/{channel_id}/webhooks":                                 d.inChannel(discordgo.PermissionManageWebhooks, d.getWebhooks),
		"POST /channels/{channel_id}/webhooks":                                d.inChannel(discordgo.PermissionManageWebhooks, d.createWebhook),
	} {
		method, path, _ := strings.Cut(route, " ")
		mux.Handle(method+" "+apiPrefix+path, d.disruptable(route, d.serve(path, handle)))
	}
	mux.Handle("/", d.serve("", func(r request) (json.RawMessage, *apiError) {
		return nil, &apiError{http.StatusNotFound, 0, "unknown route " + r.Method + " " + r.URL.Path, true}
	}))
	mux.Handle("GET /ws/", &d.Gateway)
	mux.HandleFunc("GET /attachments/{id}", func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		data := d.uploads[r.PathValue("id")]
		d.mu.Unlock()
		_, _ = w.Write(data) // the bot may stop reading a file that is too large
	})
	return mux
}

func (d *Discord) serve(route string, handle endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req, refused := read(r)
		if refused == nil && route != "" && d.Inspect != nil {
			if err := d.Inspect(r.Method, route, req.body); err != nil {
				refused = illegal(discordgo.ErrCodeInvalidFormBody, "%v", err)
			}
		}
		var response json.RawMessage
		d.mu.Lock()
		if refused == nil {
			response, refused = handle(req)
		}
		if refused != nil && refused.fault {
			d.faults = append(d.faults, refused.Message)
		}
		d.mu.Unlock()
		if refused != nil {
			w.WriteHeader(refused.status)
			response = encode(refused)
		} else if response == nil {
			w.WriteHeader(http.StatusNoContent)
		}
		_, _ = w.Write(response) // a bot that has hung up needs no answer
	}
}

func read(r *http.Request) (request, *apiError) {
	req := request{Request: r}
	parts, _ := r.MultipartReader() // nil for a plain body
	if parts == nil {
		req.body, _ = io.ReadAll(r.Body) // a cut-off body then fails to decode
		return req, nil
	}
	req.files = map[string][]byte{}
	for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
		data, _ := io.ReadAll(part)
		if part.FileName() == "" {
			req.body = data
		} else if req.files[part.FileName()] = data; len(data) > maxUpload {
			return req, illegal(discordgo.ErrCodeRequestEntityTooLarge, "a file is over 10 MiB")
		}
	}
	return req, nil
}

func decode[T any](data []byte) (value T, refused *apiError) {
	if err := json.Unmarshal(data, &value); err != nil {
		return value, illegal(discordgo.ErrCodeInvalidFormBody, "unreadable body: %v", err)
	}
	return value, nil
}

var errForbidden = &apiError{status: http.StatusForbidden, Code: discordgo.ErrCodeMissingPermissions, Message: "Missing Permissions"}

func (d *Discord) inChannel(permission int64, handle func(request, *Channel) (json.RawMessage, *apiError)) endpoint {
	return func(r request) (json.RawMessage, *apiError) {
		channel := d.channels[r.PathValue("channel_id")]
		switch {
		case channel == nil:
			return nil, missing(discordgo.ErrCodeUnknownChannel, "Channel")
		case channel.Denied&permission != 0:
			return nil, errForbidden
		}
		return handle(r, channel)
	}
}

func (d *Discord) getGateway(request) (json.RawMessage, *apiError) {
	return encode(discordgo.GatewayBotResponse{
		URL: "ws" + strings.TrimPrefix(d.server.URL, "http") + "/ws/", Shards: d.Gateway.Shards, SessionStartLimit: d.Gateway.budget(),
	}), nil
}

func (d *Discord) getServers(r request) (json.RawMessage, *apiError) {
	after, _ := strconv.ParseUint(r.URL.Query().Get("after"), 10, 64) // left out, it is 0
	limit, _ := strconv.Atoi(r.URL.Query().Get("limit"))
	page := []discordgo.UserGuild{}
	for _, server := range d.servers {
		if id, _ := strconv.ParseUint(server, 10, 64); id > after && len(page) < cmp.Or(limit, 200) {
			page = append(page, discordgo.UserGuild{ID: server})
		}
	}
	return encode(page), nil
}

func (d *Discord) putCommands(r request) (json.RawMessage, *apiError) {
	commands, refused := decode[[]*discordgo.ApplicationCommand](r.body)
	if refused == nil {
		refused = checkCommands(commands)
	}
	if refused == nil {
		d.commands = commands
	}
	return r.body, refused
}

func (d *Discord) getChannel(_ request, channel *Channel) (json.RawMessage, *apiError) {
	return encode(channel), nil
}

// postDirect opens a direct channel, which shares its user's id.
func (d *Discord) postDirect(r request) (json.RawMessage, *apiError) {
	body, refused := decode[struct {
		Recipient string `json:"recipient_id"`
	}](r.body)
	d.channels[body.Recipient] = &Channel{ID: body.Recipient, Type: discordgo.ChannelTypeDM}
	return encode(d.channels[body.Recipient]), refused
}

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
		if m.Viewer = viewer; viewer == nil {
			return nil, illegal(discordgo.ErrCodeInvalidFormBody, "only an answer to an interaction can be private")
		}
	}
	d.messages = append(d.messages, m)
	d.show(m, "")
	return m, nil
}

func (d *Discord) edit(m *Message, body []byte, files map[string][]byte, change string) *apiError {
	if m == nil {
		return missing(discordgo.ErrCodeUnknownMessage, "Message")
	}
	edited, refused := readMessage(body, files)
	if refused == nil {
		m.Content, m.Embeds, m.Components, m.Mentions, m.Files = edited.Content, edited.Embeds, edited.Components, edited.Mentions, files
		d.show(m, change)
	}
	return refused
}

func readMessage(body []byte, files map[string][]byte) (*Message, *apiError) {
	m, refused := decode[Message](body)
	if m.Files = files; refused != nil {
		return nil, refused
	}
	return &m, checkMessage(&m)
}

func (d *Discord) postMessage(r request, channel *Channel) (json.RawMessage, *apiError) {
	needed := int64(discordgo.PermissionSendMessages)
	if channel.Type == discordgo.ChannelTypeGuildPublicThread {
		needed = discordgo.PermissionSendMessagesInThreads
	}
	if channel.Denied&(needed|discordgo.PermissionEmbedLinks) != 0 {
		return nil, errForbidden
	}
	m, refused := d.create(r.body, r.files, channel.ID, nil)
	return encode(m), refused
}

func (d *Discord) deleteInChannel(r request, _ *Channel) (json.RawMessage, *apiError) {
	return d.deleteMessage(r)
}

func (d *Discord) deleteMessage(r request) (json.RawMessage, *apiError) {
	d.messages = slices.DeleteFunc(d.messages, func(m *Message) bool { return m.ID == r.PathValue("message_id") })
	return nil, nil
}

func (d *Discord) patchMessage(r request, channel *Channel) (json.RawMessage, *apiError) {
	if channel.Archived {
		return nil, &apiError{status: http.StatusBadRequest, Code: discordgo.ErrCodePerformedOperationOnArchivedThread, Message: "Thread is archived"}
	}
	m := d.message(r.PathValue("message_id"))
	refused := d.edit(m, r.body, r.files, "edited")
	return encode(m), refused
}

func (d *Discord) pin(r request, _ *Channel) (json.RawMessage, *apiError) {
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

func (d *Discord) getWebhooks(_ request, channel *Channel) (json.RawMessage, *apiError) {
	hooks := []*discordgo.Webhook{}
	for _, hook := range d.webhooks {
		if hook.ChannelID == channel.ID {
			hooks = append(hooks, hook)
		}
	}
	return encode(hooks), nil
}

func (d *Discord) createWebhook(r request, channel *Channel) (json.RawMessage, *apiError) {
	hook, refused := decode[discordgo.Webhook](r.body)
	if channel.Type != discordgo.ChannelTypeGuildText {
		return nil, illegal(discordgo.ErrCodeInvalidFormBody, "a thread cannot have a webhook")
	}
	hook.ID, hook.Token, hook.ChannelID, hook.ApplicationID = d.newID(), "hook"+d.newID(), channel.ID, applicationID
	d.webhooks[hook.Token] = &hook
	return encode(hook), refused
}

func (d *Discord) postWebhook(r request) (json.RawMessage, *apiError) {
	if x := d.exchanges[r.PathValue("webhook_token")]; x != nil {
		return d.followUp(x, r)
	}
	hook := d.webhooks[r.PathValue("webhook_token")]
	if hook == nil {
		return nil, missing(discordgo.ErrCodeUnknownWebhook, "Webhook")
	}
	channel := hook.ChannelID
	if thread := r.URL.Query().Get("thread_id"); thread != "" {
		channel = thread
	}
	m, refused := d.create(r.body, r.files, channel, nil)
	return encode(m), refused
}
