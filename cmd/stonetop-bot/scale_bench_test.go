package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const (
	scaleServers      = 10_000
	scaleInteractions = 100_000
	// scaleRound is how many interactions are played between two looks at the heap.
	scaleRound  = 1000
	scaleAtOnce = 32

	readyWithin = time.Second
	heapLimit   = 50 // MiB, as is heapDrift
	heapDrift   = 2
)

// BenchmarkScale starts the bot on 10,000 servers, and plays ten interactions in each. The heap is what is live after a
// collection, and includes the stand-in's, which recommends one shard.
func BenchmarkScale(b *testing.B) {
	for b.Loop() {
		tb := playtest.NewConsole(b)
		seats := populate(tb)
		tb.Host.Log = tb.Host.Log.Level(zerolog.WarnLevel) // the log is kept in memory

		started := time.Now()
		if err := tb.Host.Restart(); err != nil {
			b.Fatal(err)
		}
		ready := time.Since(started)
		tb.Host.Settle()
		boardsChecked := time.Since(started)
		if edits := tb.Discord.Requests("PATCH /{message_id}"); edits > 0 {
			b.Fatalf("starting edited %d boards that were current", edits)
		}

		heaps := []float64{liveHeap()}
		started = time.Now()
		tb.Host.Bot.Upkeep(b.Context())
		upkeep := time.Since(started)

		started = time.Now()
		for first := 0; first < scaleInteractions; first += scaleRound {
			playRound(tb, seats, first)
			heaps = append(heaps, liveHeap())
		}
		played := time.Since(started)

		file, err := os.Stat(tb.Host.Database)
		if err != nil {
			b.Fatal(err)
		}
		// By halfway, every server has made a change, and each cache is full.
		halfway, last := heaps[len(heaps)/2], heaps[len(heaps)-1]
		for i := 0; i < len(heaps); i += len(heaps) / 10 {
			fmt.Printf("after %6d interactions: %4.1f MiB\n", i*scaleRound, heaps[i])
		}
		if ready > readyWithin || slices.Max(heaps) > heapLimit || last > halfway+heapDrift {
			b.Errorf("ready in %v, and the heap went %.1f MiB", ready, heaps)
		}
		for unit, figure := range map[string]float64{
			"ready-ms": ready.Seconds() * 1000, "boards-checked-s": boardsChecked.Seconds(), "upkeep-s": upkeep.Seconds(),
			"heap-MiB-ready": heaps[0], "heap-MiB-halfway": halfway, "heap-MiB-end": last, "heap-MiB-most": slices.Max(heaps),
			"interactions/s": scaleInteractions / played.Seconds(), "file-MiB": float64(file.Size()) / (1 << 20),
		} {
			b.ReportMetric(figure, unit)
		}
	}
}

func liveHeap() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc) / (1 << 20)
}

// scalePlay is what each server does, and what it is shown. A line that shows nothing is an autocomplete.
var scalePlay = []struct{ line, shows string }{
	{"/roll dice:+1", "= **"},
	{"/follower show follower:Br", ""},
	{"/follower order follower:Bryn move:Seek Insight tag:sharp-eyed", "= **"},
	{"/loyalty set follower:Bryn value:#", "→ #"},
	{"/monster show monster:Bog lurker", "HP"},
}

// playRound goes from server to server, so that no one's pages stay warm.
func playRound(tb *playtest.Console, seats []sandbox.Seat, first int) {
	var players errgroup.Group
	players.SetLimit(scaleAtOnce)
	for n := first; n < first+scaleRound; n++ {
		players.Go(func() error {
			server, visit := n%len(seats), n/len(seats)
			step := scalePlay[(server+visit)%len(scalePlay)]
			loyalty := strings.NewReplacer("#", strconv.Itoa(2+visit/len(scalePlay))) // so that each time is a change
			return playStep(seats[server], loyalty.Replace(step.line), loyalty.Replace(step.shows))
		})
	}
	err := players.Wait()
	tb.Host.Settle()
	if faults := tb.Discord.Faults(); err != nil || faults != nil {
		tb.T.Fatal(err, faults)
	}
	tb.Discord.Forget()
}

func playStep(seat sandbox.Seat, line, shows string) error {
	call, err := seat.Discord.Parse(line)
	if err != nil {
		return err
	}
	send := seat.Run
	if shows == "" {
		send = seat.Complete
	}
	x, err := send(call)
	if err != nil {
		return err
	}
	if err := x.Wait(); err != nil {
		return err
	}
	if shows == "" && len(x.Choices) == 0 {
		return fmt.Errorf("%s offers nothing", line)
	} else if shows != "" && !strings.Contains(seat.Discord.Answer(x).Text(), shows) {
		return fmt.Errorf("%s shows %q", line, seat.Discord.Answer(x).Text())
	}
	return nil
}

// typicalScript adds to the sample party, for 3 characters, 6 followers, 20 monsters, 20 NPCs, 10 sessions, 60 ledger lines
// and a live board.
func typicalScript() []string {
	script := []string{rehearsal.SampleParty}
	for _, player := range []string{"Anwen", "Idris", "Gwil"} {
		script = append(script, "as "+player, "/character set name:"+player+" cha:1 hp:18 damage:d8",
			"/follower create name:Friend of "+player+" tags:hardy, patient instinct:to worry cost:a kind word", "click Save")
	}
	script = append(script, "as GM")
	description := strings.Repeat("It is seen at dusk, along the old road. ", 6)
	for n := range 18 {
		script = append(script, fmt.Sprintf("/monster build name:Beast %d organization:group size:medium traits:close instinct:to hunt "+
			"description:%s", n, description), "click Save")
	}
	for n := range 20 {
		script = append(script, fmt.Sprintf("/npc create name:Villager %d", n), "click Save")
	}
	for range 10 {
		script = append(script, "/session start")
		for n := range 6 {
			script = append(script, fmt.Sprintf("/loyalty set follower:Bryn value:%d note:For the night watch", n%2))
		}
		script = append(script, "/session end")
	}
	return append(script, "/loyalty board live:true")
}

// populate plays a typical campaign in one server, copies it to all the others, and leaves the bot stopped.
func populate(tb *playtest.Console) (seats []sandbox.Seat) {
	tb.Play(typicalScript()...)
	if err := tb.Host.Stop(); err != nil {
		tb.T.Fatal(err)
	}
	tb.Discord.Forget()
	db, err := store.Open(tb.Host.Database, tb.Host.Now)
	if err != nil {
		tb.T.Fatal(err)
	}
	original, err := readTypical(db, serverOf(tb.Seat))
	var copies errgroup.Group
	copies.SetLimit(256) // so that they share commits
	for seats = []sandbox.Seat{tb.Seat}; err == nil && len(seats) < scaleServers; {
		seat := sandbox.Seat{Discord: tb.Discord, User: tb.User, Channel: tb.Discord.NewServer()}
		seats = append(seats, seat)
		copies.Go(func() error { return db.Change(serverOf(seat), 0, original.copyTo(seat)) })
	}
	if err := cmp.Or(err, copies.Wait(), db.Close()); err != nil {
		tb.T.Fatal(err)
	}
	return seats
}

func serverOf(seat sandbox.Seat) store.ServerID {
	id, _ := strconv.ParseUint(seat.Channel.GuildID, 10, 64) // the stand-in's own
	return store.ServerID(id)
}

// typical is a campaign to copy. Its history and undo are left behind.
type typical struct {
	export []byte
	gms    []rules.Person
	board  store.Board
	shown  store.Digest
}

func readTypical(db *store.DB, server store.ServerID) (t typical, err error) {
	err = db.Read(server, func(tx *store.Tx) error {
		campaign := tx.Server().CampaignAt()
		tx.Enter(campaign.ID)
		t.gms, t.board = campaign.GMs, *store.Boards.Last(tx)
		t.shown = *store.Shown.Get(tx, t.board.ID)
		t.export, err = store.Export(tx, campaign.Name)
		return err
	})
	return t, err
}

func (t typical) copyTo(seat sandbox.Seat) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		campaign := tx.Server().CampaignAt()
		campaign.GMs = t.gms
		tx.PutServer()
		tx.Enter(campaign.ID)
		_, err := store.Import(tx, t.export)
		t.board.ID, t.board.Channel = tx.NewID(), rules.ChannelID(seat.Channel.ID)
		store.Boards.Put(tx, t.board.ID, &t.board)
		store.Shown.Put(tx, t.board.ID, &t.shown)
		return err
	}
}
