package session_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot"
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/session"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// chronicle is a router over a database that the test fills directly, since playing years of a campaign would take too long.
type chronicle struct {
	testing.TB
	db     *store.DB
	router *command.Router
	now    time.Time
}

var (
	chronicleGM     = rules.Person{ID: "1300000000000000001", Name: "GM"}
	chroniclePlayer = rules.Person{ID: "1300000000000000002", Name: "Anwen"}
)

func newChronicle(t testing.TB) *chronicle {
	t.Helper()
	k := &chronicle{TB: t, now: time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)}
	var err error
	if k.db, err = store.Open(filepath.Join(t.TempDir(), "test.db"), func() time.Time { return k.now }); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = k.db.Close() })
	if k.router, err = command.NewRouter(bot.Routes(), k.db, dice.Fair, zerolog.New(t.Output())); err != nil {
		t.Fatal(err)
	}
	return k
}

// write makes one change, a minute after the last.
func (k *chronicle) write(by rules.Person, change func(*command.Ctx)) {
	k.Helper()
	k.now = k.now.Add(time.Minute)
	err := k.db.Change(1, 0, func(tx *store.Tx) error {
		tx.Enter(1)
		tx.By = rules.Actor{Person: by, GM: by == chronicleGM}
		change(&command.Ctx{Tx: tx, Actor: rules.Actor{Person: by}, Now: tx.Now})
		return nil
	})
	if err != nil {
		k.Fatal(err)
	}
}

// run types a command, whose options are names and values in turn.
func (k *chronicle) run(by rules.Person, path string, options ...string) card.Card {
	k.now = k.now.Add(time.Minute)
	req := &command.Request{Server: 1, Channel: "1", User: by, Manager: by == chronicleGM, Path: path, Options: map[string]command.Value{}}
	for i := 0; i < len(options); i += 2 {
		req.Options[options[i]] = command.Value{Text: options[i+1]}
	}
	return k.router.Handle(k.Context(), nil, req).Card
}

// enlist adds followers, who take the ids from 1.
func (k *chronicle) enlist(count int, adjust func(b *rules.Being, n int)) {
	k.write(chronicleGM, func(c *command.Ctx) {
		for n := range count {
			b := rules.NewFollower(fmt.Sprint("Follower ", n+1), chroniclePlayer, "")
			b.ID = c.Tx.NewID()
			adjust(&b, n)
			game.Save(c, &b)
		}
	})
}

// shiftLoyalty steps a follower's Loyalty round from 0 to 3, some number of times.
func shiftLoyalty(c *command.Ctx, id rules.ID, times int) {
	b := store.Beings.Get(c.Tx, id)
	for range times {
		game.RecordLoyalty(c, b.SetLoyalty(rules.Set, (b.Follower.Loyalty+1)%(rules.MaxLoyalty+1)))
	}
	game.Save(c, b)
}

func (k *chronicle) wantWords(shown card.Card, words string) {
	k.Helper()
	if text := strings.ReplaceAll(fmt.Sprint(shown), "\u00a0", " "); !strings.Contains(text, words) {
		k.Errorf("the card does not say %q:\n%s", words, text)
	}
}

func TestTheLiveBoardShowsAWholePageAtTheLimits(t *testing.T) {
	k := newChronicle(t)
	k.enlist(rules.RoleFollower.Limit(), func(b *rules.Being, n int) {
		b.Name, b.Follower.Cost = strings.Repeat("*", rules.MaxName), strings.Repeat("*", rules.MaxNote)
		b.Follower.Leader, b.Follower.Paid = rules.Person{ID: rules.UserID(fmt.Sprint(n + 1)), Name: strings.Repeat("_", 32)}, k.now
	})
	k.run(chronicleGM, "loyalty board", "live", "true")
	drawn, err := k.router.DrawBoards(1, 1)
	if err != nil || len(drawn) != 1 {
		t.Fatalf("drew %d boards: %v", len(drawn), err)
	}
	if got := len(drawn[0].Card.Blocks); got != 8 {
		t.Errorf("the board shows %d followers, want %d", got, 8)
	}
	k.wantWords(drawn[0].Card, "Page 1 of 38")
}

func TestTheChartLeavesOutSessionsBeyondItsReach(t *testing.T) {
	k := newChronicle(t)
	k.enlist(2, func(*rules.Being, int) {})
	for _, times := range []int{1, 1, 1, 1, loyalty.LedgerReach + 2, 1, 1} {
		k.run(chronicleGM, "session start")
		k.write(chronicleGM, func(c *command.Ctx) { shiftLoyalty(c, 1, times) })
		k.run(chronicleGM, "session end")
	}
	k.wantWords(k.run(chroniclePlayer, "loyalty history"),
		"After session 5, 6, 7, and now\n**Follower 1** 0/3\n◆◆◇ › ◆◆◆ › ◇◇◇ › ◇◇◇\n")
	k.write(chronicleGM, func(c *command.Ctx) { shiftLoyalty(c, 2, 1) })
	k.wantWords(k.run(chroniclePlayer, "loyalty history", "follower", "Follower 2"),
		"After session 4, 5, 6, 7, and now\n**Follower 2** 1/3\n◇◇◇ › ◇◇◇ › ◇◇◇ › ◇◇◇ › ◆◇◇\n")
}

func TestUndoKeepsToTheLimitOnFollowers(t *testing.T) {
	k := newChronicle(t)
	k.enlist(rules.RoleFollower.Limit(), func(*rules.Being, int) {})
	k.write(chroniclePlayer, func(c *command.Ctx) {
		store.Beings.Delete(c.Tx, 1)
		c.Log(rules.Changed, nil, "deleted")
	})
	k.enlist(1, func(b *rules.Being, _ int) { b.Name = "Newcomer" })
	k.wantWords(k.run(chroniclePlayer, "undo"), "at most 300 followers")
}

// BenchmarkMemory runs on a full campaign: 300 followers, five years of sessions, and a journal of the GM's secrets and a player's rolls.
func BenchmarkMemory(b *testing.B) {
	k := newChronicle(b)
	k.enlist(rules.RoleFollower.Limit(), func(*rules.Being, int) {})
	for week := range 260 {
		k.run(chronicleGM, "session start")
		k.write(chronicleGM, func(c *command.Ctx) {
			for n := range 30 {
				shiftLoyalty(c, rules.ID((week*30+n)%299+1), 2)
			}
		})
	}
	k.run(chroniclePlayer, "loyalty set", "follower", "Follower 300", "value", "1")
	for n := range store.KeptEntries - 1 {
		if n%2 == 0 {
			k.run(chroniclePlayer, "roll")
		} else {
			k.write(chronicleGM, func(c *command.Ctx) { c.Tx.Log(rules.GMOnly, rules.Event{Kind: rules.Changed, Being: 300}) })
		}
	}
	for _, call := range [][]string{
		{"undo"}, {"history"}, {"history", "who", "Follower 300"}, {"loyalty board"}, {"loyalty history"},
		{"loyalty history", "follower", "Follower 300"}, {"rules", "topic", "piercing"},
	} {
		b.Run(strings.Join(call, " "), func(b *testing.B) {
			for b.Loop() {
				k.run(chroniclePlayer, call[0], call[1:]...)
			}
		})
	}
	b.Run("session end and undo", func(b *testing.B) {
		k.write(chronicleGM, func(c *command.Ctx) { shiftLoyalty(c, 1, loyalty.LedgerReach) })
		for range session.SummaryReach {
			k.write(chronicleGM, func(c *command.Ctx) { c.Log(rules.Changed, nil, "news") })
		}
		for b.Loop() {
			k.run(chronicleGM, "session end")
			k.run(chronicleGM, "undo")
		}
	})
	b.Run("session start", func(b *testing.B) {
		for b.Loop() {
			k.run(chronicleGM, "session start")
		}
	})
}
