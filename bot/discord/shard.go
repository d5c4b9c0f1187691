package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

var errNoGreeting = errors.New("the gateway did not start a session in time")

// shard keeps one gateway session alive.
type shard struct {
	*gateway
	id int
	// session is nil unless there is one worth resuming.
	session *discordgo.Session
	// resumeAt is where Discord wants that session resumed, or nil for the gateway's usual address.
	resumeAt atomic.Pointer[url.URL]
	// botUser is the bot's own id, once Discord has sent READY.
	botUser atomic.Pointer[string]
}

// run returns when the context ends, or with the reason why Discord will never take the bot as it is.
func (s *shard) run(ctx context.Context) error {
	log := s.Log.With().Int("shard", s.id).Logger()
	for failures := 0; ; failures++ {
		lasted, err := s.connect(ctx)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // being stopped is no failure
		}
		if fatal := asFatal(err); fatal != nil {
			return fatal
		}
		if lasted > longestBackoff { // Discord drops healthy sessions every few hours
			failures = -1
			log.Debug().Msg("reconnecting to the gateway")
			continue
		}
		wait := backoff(s.Pace.Redial, failures)
		log.Warn().Err(err).Stringer("retry_in", wait.Round(time.Millisecond)).Msg("lost the gateway")
		if stopped := pause(ctx, wait); stopped != nil {
			return nil //nolint:nilerr // being stopped is no failure
		}
	}
}

// connect holds one connection until it ends, and returns how long it had a session.
func (s *shard) connect(ctx context.Context) (lasted time.Duration, err error) {
	resuming := s.session != nil
	if !resuming {
		if err := s.admit(ctx, s.id); err != nil {
			return 0, err
		}
		s.resumeAt.Store(nil)
		s.session = s.rest.session()
		s.session.Identify.Intents = discordgo.IntentsGuilds // to learn of joining a server; interactions need none
		s.session.SyncEvents = true                          // or each event gets a goroutine, without limit
	}
	s.allowIdentify(s.session, !resuming)
	c := &connection{shard: s, established: make(chan struct{})}
	c.replaying.Store(resuming)
	defer s.session.AddHandler(c.onEvent)()
	defer s.session.AddHandler(func(session *discordgo.Session, _ *discordgo.Connect) {
		c.line.Load().greeted.Store(true)
		s.allowIdentify(session, true) // from now on the line catches it
	})()

	err = c.open(ctx)
	line := c.line.Load()
	if line == nil {
		s.resumeAt.Store(nil)
		if !resuming || errors.Is(err, errNoGreeting) {
			s.session = nil
		}
		return 0, redact(err) // never reached, so the session may yet be resumed
	}
	defer line.Close()
	if err != nil {
		s.session = nil
		return 0, redact(err)
	}
	s.connected.Add(1)
	defer s.connected.Add(-1)
	started := time.Now()
	select {
	case <-line.closed:
	case <-ctx.Done():
		leave(s.session, line)
	}
	if line.invalid.Load() {
		s.session, err = nil, errSessionInvalid
	}
	return time.Since(started), err
}

// allowIdentify, if false, makes discordgo fail a refused resume. It would identify on the same socket: at the wrong address,
// and out of turn. A shard number that is out of range is the one thing that stops it.
func (s *shard) allowIdentify(session *discordgo.Session, allowed bool) {
	session.ShardID, session.ShardCount = s.id, int(s.shards.Load())
	if !allowed {
		session.ShardID, session.ShardCount = 2, 2
	}
}

// leave ends the session, so that the bot shows as offline at once.
func leave(session *discordgo.Session, line *line) {
	line.leaving.Store(true)
	go session.Close() // the line is closed either way
	select {
	case <-line.closed:
	case <-time.After(time.Second):
	}
}

// connection is one dial of the gateway.
type connection struct {
	*shard
	line atomic.Pointer[line]
	// replaying is set while Discord sends what the bot missed.
	replaying   atomic.Bool
	greeted     atomic.Bool
	established chan struct{}
}

// open returns once Discord has sent READY or RESUMED. discordgo's Open may return before that, or never: it has no
// deadline, and deadlocks on an early op 7 or 11.
func (c *connection) open(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Pace.Greeting, errNoGreeting)
	defer cancel()
	session, opened := c.session, make(chan error, 1)
	session.Dialer = &websocket.Dialer{
		Proxy: c.redirectResume,
		NetDial: func(network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			c.line.Store(newLine(conn, c.Pace.Silence))
			return c.line.Load(), nil
		},
	}
	go func() { opened <- session.Open() }()
	select {
	case err := <-opened:
		if errors.Is(err, discordgo.ErrWSShardBounds) {
			return errSessionInvalid
		} else if err != nil {
			return err
		}
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	select {
	case <-c.established:
	case <-c.line.Load().closed:
		if !c.greeted.Load() {
			return errSessionInvalid
		}
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}

// redirectResume sends a resume to its own host, which discordgo ignores. Choosing a proxy is the one step of a dial
// that sees its request.
func (c *connection) redirectResume(req *http.Request) (proxy *url.URL, err error) {
	if at := c.resumeAt.Load(); at != nil {
		req.URL.Host, req.Host = at.Host, at.Host
	}
	return http.ProxyFromEnvironment(req)
}

// ready is the part of READY that the bot reads. discordgo's own type lacks the address.
type ready struct {
	Application, User struct{ ID string }
	ResumeAt          string `json:"resume_gateway_url"`
}

func (c *connection) onReady(payload []byte) {
	var session ready
	if err := json.Unmarshal(payload, &session); err != nil {
		c.Log.Error().Err(err).Msg("could not read the gateway's greeting")
		return
	}
	if at, err := url.Parse(session.ResumeAt); err == nil && at.Host != "" {
		c.resumeAt.Store(at)
	}
	c.botUser.Store(&session.User.ID)
	c.onSession(session.Application.ID)
}

func (c *connection) onEvent(_ *discordgo.Session, event *discordgo.Event) {
	switch event.Type {
	case "INTERACTION_CREATE":
		c.onInteraction(event.RawData, c.replaying.Load())
	case "GUILD_CREATE":
		if created, ok := event.Struct.(*discordgo.GuildCreate); ok && created.Guild != nil && c.botUser.Load() != nil {
			c.onServer(created.Guild, *c.botUser.Load())
		}
	case "READY":
		c.onReady(event.RawData)
		fallthrough
	case "RESUMED":
		c.replaying.Store(false)
		wasGreeted := c.greeted.Swap(true)
		if !wasGreeted {
			close(c.established)
		}
	}
}
