package sandbox

import (
	"encoding/json"
	"errors"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"
)

// The gateway's operations.
const (
	opDispatch  = 0
	opHeartbeat = 1
	opIdentify  = 2
	opResume    = 6
	opHello     = 10
	opAck       = 11
)

type frame struct {
	Op       int             `json:"op"`
	Data     json.RawMessage `json:"d,omitempty"`
	Event    string          `json:"t,omitempty"`
	Sequence int             `json:"s,omitempty"`
}

// gateway is Discord's end of the bot's socket.
type gateway struct {
	mu       sync.Mutex
	socket   *websocket.Conn
	sequence int
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	g.mu.Lock()
	g.socket = socket
	g.mu.Unlock()
	for err = g.send(frame{Op: opHello, Data: json.RawMessage(`{"heartbeat_interval":41250}`)}); err == nil; {
		var in frame
		if err = socket.ReadJSON(&in); err != nil {
			return
		}
		switch in.Op {
		case opHeartbeat:
			err = g.send(frame{Op: opAck})
		case opIdentify:
			err = g.dispatch("READY", json.RawMessage(`{"v":10,"session_id":"sandbox","guilds":[],`+
				`"user":{"id":"`+applicationID+`","bot":true},"application":{"id":"`+applicationID+`"}}`))
		case opResume:
			err = g.dispatch("RESUMED", json.RawMessage(`{}`))
		}
	}
}

func (g *gateway) dispatch(event string, data json.RawMessage) error {
	return g.send(frame{Op: opDispatch, Event: event, Data: data})
}

func (g *gateway) send(f frame) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.socket == nil {
		return errors.New("the bot is not connected")
	}
	if f.Event != "" {
		g.sequence++
		f.Sequence = g.sequence
	}
	return g.socket.WriteJSON(f)
}

func (g *gateway) close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.socket != nil {
		_ = g.socket.Close() // it may be closed already
	}
}
