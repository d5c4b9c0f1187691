package discord

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// heartbeatSize is more than a heartbeat or a close frame takes on the wire, and less than an identify.
const heartbeatSize = 192

var errSessionInvalid = errors.New("discord ended the session")

// line is the TCP connection under a discordgo session, and the only handle on what the library does not report or
// cannot be told. Closing it fails whatever discordgo is waiting for, and leaves the session open to be resumed.
type line struct {
	net.Conn
	silence  time.Duration
	watchdog *time.Timer

	// greeted is set once Open is over. From then on the bot has nothing to send but heartbeats.
	greeted atomic.Bool
	// invalid is set if the session can no longer be resumed.
	invalid atomic.Bool
	// leaving is set when the next write is the close frame.
	leaving atomic.Bool

	once   sync.Once
	closed chan struct{}
}

// newLine closes the connection once it falls silent. discordgo would wait out five heartbeats, and then forfeit the session.
func newLine(conn net.Conn, silence time.Duration) *line {
	return &line{Conn: conn, silence: silence, watchdog: time.AfterFunc(silence, func() { _ = conn.Close() }), closed: make(chan struct{})}
}

func (l *line) Read(data []byte) (int, error) {
	n, err := l.Conn.Read(data)
	if n > 0 {
		l.watchdog.Reset(l.silence)
	}
	return n, err
}

// Write stops discordgo from answering each Invalid Session with an identify of its own. It would do so at once and
// without limit, and a thousand in a day reset the bot's token.
func (l *line) Write(data []byte) (int, error) {
	if l.greeted.Load() && len(data) > heartbeatSize {
		l.invalid.Store(true)
		return 0, errors.Join(errSessionInvalid, l.Close())
	}
	n, err := l.Conn.Write(data)
	if l.leaving.Load() {
		_ = l.Close() // discordgo would first sleep for a second
	}
	return n, err
}

func (l *line) Close() error {
	l.once.Do(func() {
		l.watchdog.Stop()
		_ = l.Conn.Close() // the watchdog may have closed it
		close(l.closed)
	})
	return nil
}
