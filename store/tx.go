package store

import (
	"bytes"
	"iter"
	"math"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"stonetop-bot/rules"
)

// Tx is one request's view of a server: a snapshot, under whatever the request has staged.
//
// Its first failure sticks, whether an illegal record or an unreadable one, and becomes the result of the Read or
// Change. So callers need not check each step.
type Tx struct {
	// Now is the one time of the whole request.
	Now time.Time
	// By is who the journal will say made the change.
	By rules.Person

	records  *bolt.Bucket
	server   ServerID
	campaign rules.ID
	err      error

	staged map[key][]byte
	// loaded hands out one pointer for each record, so that two parts of a handler cannot overwrite each other.
	loaded   map[key]any
	counters map[rules.ID]*counters
	events   []rules.Event
	undoes   rules.ID
}

// counters is a campaign's bookkeeping. Undo leaves it alone, so that no id is given twice.
type counters struct {
	LastID     rules.ID `json:"id"`
	LastEntry  rules.ID `json:"entry"`
	LastImages rules.ID `json:"images"`
	Bytes      int      `json:"bytes"`
}

// Enter chooses the campaign that tables refer to from now on.
func (tx *Tx) Enter(campaign rules.ID) { tx.campaign = campaign }

// Campaign returns the campaign that was last entered.
func (tx *Tx) Campaign() rules.ID { return tx.campaign }

// Err returns the failure that has stuck, if any.
func (tx *Tx) Err() error { return tx.err }

// Server returns the server's list of campaigns.
func (tx *Tx) Server() *rules.Server {
	server := servers.Get(tx, 0)
	if server == nil {
		server = rules.NewServer()
		tx.remember(servers.key(tx, 0), server)
	}
	return server
}

// PutServer stages the changes made to what Server returned.
func (tx *Tx) PutServer() { servers.Put(tx, 0, tx.Server()) }

// NewID returns an id that the campaign has never used.
func (tx *Tx) NewID() rules.ID {
	count := tx.count(tx.campaign)
	count.LastID++
	return count.LastID
}

func (tx *Tx) count(campaign rules.ID) *counters {
	count := tx.counters[campaign]
	if count == nil {
		count = &counters{}
		if value := tx.get(keyOf(tx.server, campaign, counterTable.tag, 0)); value != nil {
			count = counterTable.decode(tx, value)
		}
		if tx.counters == nil {
			tx.counters = map[rules.ID]*counters{}
		}
		tx.counters[campaign] = count
	}
	return count
}

func (tx *Tx) fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

func (tx *Tx) remember(k key, record any) {
	if tx.loaded == nil {
		tx.loaded = map[key]any{}
	}
	tx.loaded[k] = record
}

// get returns bytes that last only as long as the Tx.
func (tx *Tx) get(k key) []byte {
	if value, staged := tx.staged[k]; staged {
		return value
	}
	return tx.records.Get(k[:])
}

// stage puts a value, or deletes if it is nil.
func (tx *Tx) stage(k key, value []byte) {
	if tx.staged == nil {
		tx.staged = map[key][]byte{}
	}
	tx.staged[k] = value
	delete(tx.loaded, k)
}

// scan visits the values from first to last, both included. It runs backwards if last comes before first.
func (tx *Tx) scan(first, last key) iter.Seq2[key, []byte] {
	direction := 1
	if first.compare(last) > 0 {
		direction = -1
	}
	before := func(a, b key) int { return direction * a.compare(b) }
	return func(yield func(key, []byte) bool) {
		var staged []key
		for k := range tx.staged {
			if before(first, k) <= 0 && before(k, last) <= 0 {
				staged = append(staged, k)
			}
		}
		slices.SortFunc(staged, before)
		offer := func(k key, value []byte) bool { return value == nil || yield(k, value) }

		cursor := tx.records.Cursor()
		stored, value := cursor.Seek(first[:])
		step := cursor.Next
		if direction < 0 {
			if step = cursor.Prev; stored == nil {
				stored, value = cursor.Last()
			} else if !bytes.Equal(stored, first[:]) {
				stored, value = cursor.Prev()
			}
		}
		for ; len(stored) == len(first) && before(key(stored), last) <= 0; stored, value = step() {
			for len(staged) > 0 && before(staged[0], key(stored)) <= 0 {
				if staged[0] == key(stored) {
					value = tx.staged[staged[0]]
				} else if !offer(staged[0], tx.staged[staged[0]]) {
					return
				}
				staged = staged[1:]
			}
			if !offer(key(stored), value) {
				return
			}
		}
		for _, k := range staged {
			if !offer(k, tx.staged[k]) {
				return
			}
		}
	}
}

const lastID = rules.ID(math.MaxUint64)

// seal adds the journal entry and the bookkeeping, and returns everything to write, sorted.
func (tx *Tx) seal(interaction InteractionID) []write {
	for k, value := range tx.staged {
		if bytes.Equal(value, tx.records.Get(k[:])) {
			delete(tx.staged, k)
		}
	}
	if len(tx.staged) == 0 && len(tx.events) == 0 {
		return nil
	}
	tx.weigh()
	tx.journal()
	tx.markSeen(interaction)
	for campaign, count := range tx.counters {
		tx.stage(keyOf(tx.server, campaign, counterTable.tag, 0), counterTable.encode(tx, count))
	}
	writes := make([]write, 0, len(tx.staged))
	for k, value := range tx.staged {
		writes = append(writes, write{k, value})
	}
	slices.SortFunc(writes, func(a, b write) int { return a.key.compare(b.key) })
	return writes
}

// weigh keeps each campaign small enough to export. A change that frees space always passes.
func (tx *Tx) weigh() {
	growth := map[rules.ID]int{}
	for k, value := range tx.staged {
		if keepingOf[k.table()] == exported {
			growth[k.campaign()] += len(value) - len(tx.records.Get(k[:]))
		}
	}
	for campaign, grown := range growth {
		count := tx.count(campaign)
		if count.Bytes += grown; grown > 0 && count.Bytes > rules.MaxCampaignBytes {
			tx.fail(rules.Refuse("A campaign holds at most %d MiB of records, and this would pass it. Delete something first.", rules.MaxCampaignBytes>>20))
		}
	}
}

// repeatWindow is how long an interaction is remembered, in the units of its id. Its token is dead long before.
const repeatWindow = InteractionID(time.Hour/time.Millisecond) << 22

func (tx *Tx) seenKey(id InteractionID) key { return keyOf(tx.server, 0, seenTag, rules.ID(id)) }

func (tx *Tx) seen(id InteractionID) bool { return id != 0 && tx.get(tx.seenKey(id)) != nil }

func (tx *Tx) markSeen(id InteractionID) {
	if id > repeatWindow {
		tx.prune(tx.scan(tx.seenKey(0), tx.seenKey(id-repeatWindow)), func([]byte) bool { return true })
	}
	if id != 0 {
		tx.stage(tx.seenKey(id), []byte{0})
	}
}

// pruneAtOnce bounds the tidying that one change pays for. It outpaces the one record that a change adds.
const pruneAtOnce = 8

// prune deletes a few of the oldest records, for as long as they are stale.
func (tx *Tx) prune(oldest iter.Seq2[key, []byte], stale func(value []byte) bool) {
	pruned := 0
	for k, value := range oldest {
		if pruned++; pruned > pruneAtOnce || !stale(value) {
			return
		}
		tx.stage(k, nil)
	}
}
