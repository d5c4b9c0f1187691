package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// Op is one of the gateway's operations.
type Op int

// The operations.
const (
	OpDispatch       Op = 0
	OpHeartbeat      Op = 1
	OpIdentify       Op = 2
	OpResume         Op = 6
	OpReconnect      Op = 7
	OpInvalidSession Op = 9
	OpHello          Op = 10
	OpAck            Op = 11
)

type frame struct {
	Op       Op              `json:"op"`
	Data     json.RawMessage `json:"d,omitempty"`
	Event    string          `json:"t,omitempty"`
	Sequence int             `json:"s,omitempty"`
}

// Gateway is Discord's end of the bot's sockets. Set its fields before the bot connects.
type Gateway struct {
	// Shards is how many it recommends, and Heartbeat how often it wants one.
	Shards    int
	Heartbeat time.Duration
	// Identifies is how many a day allows.
	Identifies int
	// ResumesUnreachable makes READY name an address for resuming that cannot be dialled.
	ResumesUnreachable bool

	// resumes is the second address, which READY names.
	resumes *httptest.Server

	mu       sync.Mutex
	sockets  []*Socket
	sessions map[int]*session
	counts   Counts
	greeters []func(*Socket)
}

// Counts is what the bot has sent so far.
type Counts struct {
	Identifies, Resumes int
	// Strays is the identifies sent to the address for resuming, and the resumes sent anywhere else.
	Strays int
}

// session is one shard's stream of events, which outlasts a socket.
type session struct {
	id       string
	socket   *Socket
	sequence int
	intents  discordgo.Intent
	// missed is replayed on a resume.
	missed []frame
}

// Socket is one connection from the bot.
type Socket struct {
	mu    sync.Mutex
	conn  *websocket.Conn
	muted bool
	// forResuming is set if it came to the second address.
	forResuming bool
}

func (s *Socket) send(f frame) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.muted {
		return nil
	}
	return s.conn.WriteJSON(f)
}

// Send sends an operation that carries nothing but false.
func (s *Socket) Send(op Op) { _ = s.send(frame{Op: op, Data: json.RawMessage("false")}) } // the bot may be gone

// HangUp closes the socket with a code.
func (s *Socket) HangUp(code int) {
	_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Time{}) // the bot may be gone
}

// Drop breaks the connection without a word.
func (s *Socket) Drop() { _ = s.conn.Close() } // it may be closed already

// Mute leaves the connection open, but sends nothing more on it.
func (s *Socket) Mute() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.muted = true
}

// Socket returns a shard's connection, or nil.
func (g *Gateway) Socket(shard int) *Socket {
	g.mu.Lock()
	defer g.mu.Unlock()
	if s := g.sessions[shard]; s != nil {
		return s.socket
	}
	return nil
}

// Counts returns what the bot has sent so far.
func (g *Gateway) Counts() Counts {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.counts
}

// GreetWith replaces the answers to the next identifies or resumes, one each.
func (g *Gateway) GreetWith(greeters ...func(*Socket)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.greeters = greeters
}

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	socket := &Socket{conn: conn, forResuming: r.Host == g.resumeAddress()}
	g.mu.Lock()
	g.sockets = append(g.sockets, socket)
	g.mu.Unlock()
	err = socket.send(frame{Op: OpHello, Data: fmt.Appendf(nil, `{"heartbeat_interval":%d}`, g.Heartbeat.Milliseconds())})
	for err == nil {
		var in frame
		err = conn.ReadJSON(&in)
		if err != nil {
			break
		}
		if in.Op == OpHeartbeat {
			socket.Send(OpAck)
		} else {
			g.greet(socket, in)
		}
	}
	g.leave(socket, websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway))
}

func (g *Gateway) greet(socket *Socket, in frame) {
	g.mu.Lock()
	defer g.mu.Unlock()
	hello, _ := decode[struct { // what cannot be read is shard 0, and no session
		Shard   [2]int
		Intents discordgo.Intent
		Session string `json:"session_id"`
	}](in.Data)
	if in.Op == OpIdentify {
		g.counts.Identifies++
	} else {
		g.counts.Resumes++
	}
	if socket.forResuming != (in.Op == OpResume) {
		g.counts.Strays++
	}
	if len(g.greeters) > 0 {
		g.greeters[0](socket)
		g.greeters = g.greeters[1:]
		return
	}
	if in.Op == OpIdentify {
		if max(1, hello.Shard[1]) != g.Shards {
			socket.HangUp(4010)
			return
		}
		s := &session{id: "session" + strconv.Itoa(g.counts.Identifies), socket: socket, intents: hello.Intents}
		g.sessions[hello.Shard[0]] = s
		s.dispatch("READY", fmt.Appendf(nil, `{"v":10,"session_id":%q,"guilds":[],"user":{"id":%[2]q,"bot":true},`+
			`"application":{"id":%[2]q},"resume_gateway_url":"ws://%[3]s"}`, s.id, applicationID, g.resumeAddress()))
		return
	}
	for _, s := range g.sessions {
		if missed := s.missed; s.id == hello.Session {
			s.socket, s.missed = socket, nil
			for _, f := range missed {
				s.dispatch(f.Event, f.Data)
			}
			s.dispatch("RESUMED", json.RawMessage(`{}`))
			return
		}
	}
	socket.Send(OpInvalidSession)
}

func (g *Gateway) leave(socket *Socket, forGood bool) {
	socket.Drop()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sockets = slices.DeleteFunc(g.sockets, func(s *Socket) bool { return s == socket })
	for shard, s := range g.sessions {
		if s.socket == socket {
			s.socket = nil
			if forGood {
				delete(g.sessions, shard)
			}
		}
	}
}

func (s *session) dispatch(event string, data json.RawMessage) {
	s.sequence++
	f := frame{OpDispatch, data, event, s.sequence}
	sent := s.socket != nil && s.socket.send(f) == nil
	if !sent {
		s.missed = append(s.missed, f)
	}
}

// dispatch sends an event to the shard that has a server.
func (g *Gateway) dispatch(server, event string, data json.RawMessage) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	id, _ := strconv.ParseUint(server, 10, 64) // a direct message has none, and goes to shard 0
	s := g.sessions[int(id>>22%uint64(g.Shards))]
	if s == nil {
		return errors.New("the bot is not connected")
	}
	if event != serverEvent || s.intents&discordgo.IntentsGuilds != 0 {
		s.dispatch(event, data)
	}
	return nil
}

func (g *Gateway) budget() discordgo.SessionInformation {
	return discordgo.SessionInformation{
		Total: g.Identifies, Remaining: g.Identifies - g.Counts().Identifies, ResetAfter: int(time.Hour.Milliseconds()), MaxConcurrency: 1,
	}
}

// resumeAddress gives port 0 for an unreachable one: a port that was merely closed could be taken by another stand-in.
func (g *Gateway) resumeAddress() string {
	if g.ResumesUnreachable {
		return "127.0.0.1:0"
	}
	return g.resumes.Listener.Addr().String()
}

func (g *Gateway) close() {
	g.resumes.Close()
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, socket := range g.sockets {
		socket.Drop()
	}
}

// NewDay starts the counts again, and so renews the allowance of identifies.
func (g *Gateway) NewDay() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.counts = Counts{}
}
