package sandbox

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

const (
	maxUpload      = 10 << 20
	maxRequest     = 25 << 20
	permissionPin  = 1 << 51
	firstCommandID = 910000000000000000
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
	const (
		view     = discordgo.PermissionViewChannel
		pins     = permissionPin | discordgo.PermissionReadMessageHistory
		webhooks = discordgo.PermissionManageWebhooks
	)
	// The routes are spelt as in Discord's OpenAPI description, so that Inspect can look them up.
	for route, handle := range map[string]endpoint{
		"GET /gateway":          d.getGateway,
		"GET /gateway/bot":      d.getGateway,
		"GET /applications/@me": d.getApplication,
		"PUT /applications/{application_id}/commands": d.putCommands,
		"POST /users/@me/channels":                    d.postDirect,
		"GET /users/@me/guilds":                       d.getServers,

		"POST /interactions/{interaction_id}/{interaction_token}/callback":    d.inExchange("interaction_token", d.postCallback),
		"POST /webhooks/{webhook_id}/{webhook_token}":                         d.inExchange("webhook_token", d.postWebhook),
		"GET /webhooks/{webhook_id}/{webhook_token}/messages/@original":       d.inExchange("webhook_token", d.getOriginal),
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original":     d.inExchange("webhook_token", d.patchOriginal),
		"DELETE /webhooks/{webhook_id}/{webhook_token}/messages/@original":    d.inExchange("webhook_token", d.deleteOriginal),
		"DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}": d.deleteByWebhook,

		"GET /channels/{channel_id}":                               d.inChannel(view, d.getChannel),
		"POST /channels/{channel_id}/messages":                     d.inChannel(view, d.postMessage),
		"PATCH /channels/{channel_id}/messages/{message_id}":       d.inChannel(view, d.patchMessage),
		"DELETE /channels/{channel_id}/messages/{message_id}":      d.inChannel(view, d.deleteMessage),
		"PUT /channels/{channel_id}/messages/pins/{message_id}":    d.inChannel(pins, d.pin),
		"DELETE /channels/{channel_id}/messages/pins/{message_id}": d.inChannel(pins, d.pin),
		"GET /channels/{channel_id}/webhooks":                      d.inChannel(webhooks, d.getWebhooks),
		"POST /channels/{channel_id}/webhooks":                     d.inChannel(webhooks, d.createWebhook),
	} {
		method, path, _ := strings.Cut(route, " ")
		mux.Handle(method+" "+apiPrefix+path, d.disruptable(route, d.serve(path, handle)))
	}
	mux.Handle("/", d.serve("", func(r request) (json.RawMessage, *apiError) {
		return nil, &apiError{status: http.StatusNotFound, Message: "unknown route " + r.Method + " " + r.URL.Path, fault: true}
	}))
	mux.Handle("GET /ws/", &d.Gateway)
	const attachment = "GET /attachments/{attachment_id}"
	mux.Handle(attachment, d.disruptable(attachment, http.HandlerFunc(d.getAttachment)))
	return mux
}

func (d *Discord) getAttachment(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	data := d.uploads[r.PathValue("attachment_id")]
	d.mu.Unlock()
	_, _ = w.Write(data) // the bot may stop reading a file that is too large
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
		withheld := d.withheld
		d.mu.Unlock()
		if withheld != nil {
			<-withheld
		}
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
	if r.ContentLength > maxRequest {
		return req, illegal(discordgo.ErrCodeRequestEntityTooLarge, "a request is over 25 MiB")
	}
	req.files = map[string][]byte{}
	for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
		data, _ := io.ReadAll(part)
		if part.FileName() == "" {
			req.body = data
			continue
		}
		if len(data) > maxUpload {
			return req, illegal(discordgo.ErrCodeRequestEntityTooLarge, "a file is over 10 MiB")
		}
		req.files[part.FileName()] = data
	}
	return req, nil
}

func decode[T any](data []byte) (value T, refused *apiError) {
	if err := json.Unmarshal(data, &value); err != nil {
		return value, illegal(discordgo.ErrCodeInvalidFormBody, "unreadable body: %v", err)
	}
	return value, nil
}

func (d *Discord) inChannel(permission int64, handle func(request, *Channel) (json.RawMessage, *apiError)) endpoint {
	return func(r request) (json.RawMessage, *apiError) {
		channel := d.channels[r.PathValue("channel_id")]
		switch {
		case channel == nil:
			return nil, missing(discordgo.ErrCodeUnknownChannel, "Channel")
		case !channel.admitsBot():
			return nil, errNoAccess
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

func (d *Discord) getApplication(request) (json.RawMessage, *apiError) {
	return encode(d.Application), nil
}

func (d *Discord) getServers(r request) (json.RawMessage, *apiError) {
	after, _ := strconv.ParseUint(r.URL.Query().Get("after"), 10, 64) // left out, it is 0
	limit, _ := strconv.Atoi(r.URL.Query().Get("limit"))
	page := []*Server{}
	for _, server := range d.servers {
		if id, _ := strconv.ParseUint(server.ID, 10, 64); id > after && len(page) < cmp.Or(limit, 200) {
			page = append(page, server)
		}
	}
	return encode(page), nil
}

func (d *Discord) putCommands(r request) (json.RawMessage, *apiError) {
	commands, refused := decode[[]*discordgo.ApplicationCommand](r.body)
	if refused == nil {
		refused = checkCommands(commands)
	}
	if refused != nil {
		return nil, refused
	}
	for _, command := range commands { // a command keeps its id for as long as it keeps its name
		command.ID = strconv.FormatUint(firstCommandID+uint64(crc32.ChecksumIEEE([]byte(command.Name))), 10)
	}
	d.commands = commands
	return encode(commands), nil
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
