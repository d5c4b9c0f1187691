package discord

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// redrawEvery keeps a busy fight under Discord's caps on edits.
const redrawEvery = 5 * time.Second

type table struct {
	server   store.ServerID
	campaign rules.ID
}

// boards keeps live messages current. The first change is drawn at once, and later ones are gathered up.
type boards struct {
	client *Client
	work   activity

	mu    sync.Mutex
	busy  map[table]bool // true if changed again since the last drawing began
	hurry chan struct{}  // closed to cut the waits short
	shown map[rules.MessageID][sha256.Size]byte
}

func newBoards(c *Client) *boards {
	return &boards{client: c, busy: map[table]bool{}, hurry: make(chan struct{}), shown: map[rules.MessageID][sha256.Size]byte{}}
}

func (b *boards) touch(t table) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_, running := b.busy[t]
	if b.busy[t] = running; !running {
		go b.keepCurrent(t, b.hurry, b.work.begin())
	}
}

func (b *boards) flush() {
	b.mu.Lock()
	close(b.hurry)
	b.hurry = make(chan struct{})
	b.mu.Unlock()
	b.work.wait()
}

func (b *boards) keepCurrent(t table, hurry <-chan struct{}, done func()) {
	defer done()
	for changed := true; changed; {
		b.redraw(context.Background(), t)
		select {
		case <-time.After(redrawEvery):
		case <-hurry:
		}
		b.mu.Lock()
		if changed = b.busy[t]; changed {
			b.busy[t] = false
		} else {
			delete(b.busy, t)
		}
		b.mu.Unlock()
	}
}

func (b *boards) redraw(ctx context.Context, t table) {
	drawn, err := b.client.router.DrawBoards(t.server, t.campaign)
	if err != nil {
		b.client.log.Error().Err(err).Msg("could not draw a board")
	}
	for _, board := range drawn {
		message, err := b.show(ctx, board)
		if err != nil {
			b.client.log.Warn().Err(err).Str("board", string(board.Kind)).Msg("could not update a board")
		}
		if board.Closed {
			b.retire(ctx, board)
			message = ""
		}
		if message != board.Message || board.Closed {
			if err := b.client.router.PlaceBoard(t.server, t.campaign, board.ID, message); err != nil {
				b.client.log.Error().Err(err).Msg("could not record a board")
			}
		}
	}
}

// show edits the board's message if it has changed, or posts one if it has none. It returns the message that now shows it.
func (b *boards) show(ctx context.Context, board command.Drawn) (rules.MessageID, error) {
	rest, message := b.client.rest, board.Card.Message()
	encoded, err := json.Marshal(message)
	digest := sha256.Sum256(encoded)
	if err != nil || b.remember(board.Message, digest) {
		return board.Message, err
	}
	if board.Message != "" {
		err = rest.edit(ctx, board.Channel, board.Message, message)
		if err != nil {
			b.forget(board.Message)
		}
		if code(err) != discordgo.ErrCodeUnknownMessage {
			return board.Message, err
		}
	}
	if board.Closed {
		return board.Message, nil
	}
	posted, err := rest.post(ctx, board.Channel, board.Card, rand.Text()[:20])
	if err != nil {
		return board.Message, err
	}
	b.remember(posted, digest)
	if board.Pin {
		err = rest.pin(ctx, http.MethodPut, board.Channel, posted)
	}
	return posted, err
}

func (b *boards) retire(ctx context.Context, board command.Drawn) {
	b.forget(board.Message)
	if board.Pin && board.Message != "" {
		if err := b.client.rest.pin(ctx, http.MethodDelete, board.Channel, board.Message); err != nil {
			b.client.log.Warn().Err(err).Msg("could not unpin a board")
		}
	}
}

// remember records what a message shows, and reports whether it showed that already.
func (b *boards) remember(message rules.MessageID, digest [sha256.Size]byte) (same bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if same = b.shown[message] == digest; message != "" {
		b.shown[message] = digest
	}
	return same
}

func (b *boards) forget(message rules.MessageID) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.shown, message)
}
