package sandbox

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
)

// Trouble is how a REST request goes wrong.
type Trouble struct {
	// Done has Discord carry the request out first, as when only its answer is lost.
	Done bool
	// Hang leaves the request unanswered until the bot gives up.
	Hang bool
	// Until, if set, holds the request until it is closed. Nothing else then goes wrong.
	Until <-chan struct{}

	Status int
	Header http.Header
	Body   string
}

// InvalidField is Discord's refusal of one field of a request, at a path such as "components.0.accent_color".
func InvalidField(path, code, message string) Trouble {
	refused := invalidField(path, code, message)
	return Trouble{Status: refused.status, Body: string(encode(refused))}
}

type plannedTrouble struct {
	Trouble
	route string
}

// Disrupt makes the next requests to a route go wrong, one for each Trouble. A route is its method and the end of its
// path, as in "POST /messages" or "PATCH /{message_id}".
func (d *Discord) Disrupt(route string, troubles ...Trouble) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, trouble := range troubles {
		d.troubles = append(d.troubles, plannedTrouble{trouble, route})
	}
}

// Withhold has each request carried out, but not answered until release is called. Whatever is shown meanwhile took one
// round trip, since no request can have waited for another.
func (d *Discord) Withhold() (release func()) {
	withheld := make(chan struct{})
	d.Configure(func() { d.withheld = withheld })
	return sync.OnceFunc(func() { close(withheld) })
}

// Requests counts the requests that a route has had.
func (d *Discord) Requests(route string) (count int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for full, n := range d.requests {
		if isRoute(full, route) {
			count += n
		}
	}
	return count
}

func isRoute(full, short string) bool {
	method, end, _ := strings.Cut(short, " ")
	return strings.HasPrefix(full, method+" ") && strings.HasSuffix(full, end)
}

func (d *Discord) disruptable(route string, next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		trouble, planned := d.nextTrouble(route)
		if trouble.Until != nil {
			select {
			case <-trouble.Until:
			case <-r.Context().Done():
				return
			}
		}
		if !planned || trouble.Until != nil {
			next.ServeHTTP(w, r)
			return
		}
		if trouble.Done {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		if trouble.Hang {
			_, _ = read(r) // a hang-up is noticed only once the body has been read
			<-r.Context().Done()
			return
		}
		for name, values := range trouble.Header {
			w.Header()[name] = values
		}
		w.WriteHeader(trouble.Status)
		_, _ = w.Write([]byte(trouble.Body)) // a bot that has hung up needs no answer
	}
}

func (d *Discord) nextTrouble(route string) (trouble Trouble, planned bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.requests[route]++
	i := slices.IndexFunc(d.troubles, func(t plannedTrouble) bool { return isRoute(route, t.route) })
	if i >= 0 {
		trouble = d.troubles[i].Trouble
		d.troubles = slices.Delete(d.troubles, i, i+1)
	}
	return trouble, i >= 0
}

// DeleteWebhooks removes every webhook, as a moderator might.
func (d *Discord) DeleteWebhooks() {
	d.mu.Lock()
	defer d.mu.Unlock()
	clear(d.webhooks)
}

// MoveWebhooks points every webhook at a channel, as a moderator might.
func (d *Discord) MoveWebhooks(to *Channel) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, hook := range d.webhooks {
		hook.ChannelID = to.ID
	}
}

// Kick removes the bot from a server.
func (d *Discord) Kick(server string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.servers = slices.DeleteFunc(d.servers, func(s *Server) bool { return s.ID == server })
}

// Forget drops every message and finished exchange, so that a long run measures the bot's memory and not the stand-in's.
func (d *Discord) Forget() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.exchanges, d.uploads, d.screens = map[string]*Exchange{}, map[string][]byte{}, map[*User]*screen{}
	d.messages, d.shown = nil, nil
}

// MakeClassic turns a message into one that a bot without Components V2 might have sent: an embed, over the same controls.
func (d *Discord) MakeClassic(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	m := d.message(id)
	m.Content, m.Embeds = "classic", []discordgo.MessageEmbed{{Description: m.Text()}}
	m.Flags, m.Components = m.Flags&^componentsV2, controlsOf(discordgo.ActionsRowComponent, m.Components...)
}
