package store

import (
	"iter"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"stonetop-bot/rules"
)

// Tx is one request's view of a server: a snapshot, under whatever the request has staged.
//
// Its first failure sticks, whether an illegal record or a damaged one, and becomes the result of the Read or
// Change. So callers need not check each step.
type Tx struct {
	// Now is the one time of the whole request.
	Now time.Time
	// By is who the journal will say made the change, and whose limits apply to it.
	By rules.Actor
	// Channel is where the journal will say that they were.
	Channel rules.ChannelID

	snapshot *bolt.Tx
	buckets  [bucketCount]*bolt.Bucket
	server   ServerID
	campaign rules.ID
	err      error
	skipped  []Damage

	staged map[key]change
	// loaded hands out one pointer for each record, so that two parts of a handler cannot overwrite each other.
	loaded map[key]any
	// heads holds the stored heads of each listed table that has been scanned, so that their checksums are worked out once.
	heads    map[key][]storedHead
	counters map[rules.ID]*counters
	events   []rules.Event
	// journalled holds each record as the last Checkpoint left it.
	journalled map[key]*value
	undoes     rules.ID
	// housekeeping is set for the store's own work, which no journal records and no limit refuses.
	housekeeping bool
	// afterwards is housekeeping to finish before the change returns, each part in a commit of its own.
	afterwards []func(*Tx)
}

// change is a record as it is stored, and as it has been staged. Either may be nil.
type change struct{ was, now *value }

func newTx(snapshot *bolt.Tx, server ServerID, now time.Time) *Tx {
	return &Tx{
		Now: now.UTC(), snapshot: snapshot, server: server,
		staged: map[key]change{}, loaded: map[key]any{}, heads: map[key][]storedHead{}, counters: map[rules.ID]*counters{},
	}
}

// Enter chooses the campaign that tables refer to from now on.
func (tx *Tx) Enter(campaign rules.ID) { tx.campaign = campaign }

// Campaign returns the campaign that was last entered.
func (tx *Tx) Campaign() rules.ID { return tx.campaign }

// Err returns the failure that has stuck, if any.
func (tx *Tx) Err() error { return tx.err }

// Skipped returns the damaged records that scans have left out.
func (tx *Tx) Skipped() []Damage { return tx.skipped }

// Server returns the server's list of campaigns.
func (tx *Tx) Server() *rules.Server {
	server := servers.Get(tx, 0)
	if server == nil {
		server = rules.NewServer()
		tx.loaded[servers.key(tx, 0)] = server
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

// Discard drops all that has been staged, logged and loaded in the campaign that was entered.
func (tx *Tx) Discard() {
	for k, c := range tx.staged {
		if k.campaign == tx.campaign {
			tx.stage(k, c.was)
		}
	}
	for k := range tx.loaded {
		if k.campaign == tx.campaign {
			delete(tx.loaded, k)
		}
	}
	tx.events, tx.undoes, tx.journalled = nil, 0, nil
}

func (tx *Tx) fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

func (tx *Tx) skip(k key) {
	if damage := (Damage{key: k}); !slices.Contains(tx.skipped, damage) {
		tx.skipped = append(tx.skipped, damage)
	}
}

func (tx *Tx) bucket(b bucket) *bolt.Bucket {
	if tx.buckets[b] == nil {
		tx.buckets[b] = b.in(tx.snapshot)
	}
	return tx.buckets[b]
}

func (tx *Tx) changeOf(k key) change {
	if c, staged := tx.staged[k]; staged {
		return c
	}
	stored := findStored(tx.bucket(k.policy().bucket), k)
	return change{stored, stored}
}

// get returns a value, damaged or not, or nil. Its bytes last only as long as the Tx.
func (tx *Tx) get(k key) *value { return tx.changeOf(k).now }

// stage puts a value, or deletes if it is nil.
func (tx *Tx) stage(k key, now *value) {
	c := tx.changeOf(k)
	if now != nil {
		now.holder = tx.holderOf(k, change{c.was, now})
		delete(tx.loaded, k)
	}
	if isCounted(k) {
		count := tx.count(k.campaign)
		count.add(k.table, c.now, -1)
		count.add(k.table, now, +1)
	}
	tx.staged[k] = change{c.was, now}
}

// scan is walk for the sound records alone. It notes any that it skips.
func (tx *Tx) scan(first, last key) iter.Seq2[key, value] {
	return func(yield func(key, value) bool) {
		for k, v := range tx.walk(first, last) {
			if v.damaged {
				tx.skip(k)
			} else if !yield(k, v) {
				return
			}
		}
	}
}

// walk visits the records of one bucket from first to last, both included, damaged or not. It runs backwards if last comes first.
func (tx *Tx) walk(first, last key) iter.Seq2[key, value] {
	return tx.withStaged(first, last, walkStored(tx.bucket(first.policy().bucket), first, last))
}

// withStaged lays what is staged from first to last over the records that are stored there.
func (tx *Tx) withStaged(first, last key, stored iter.Seq2[key, value]) iter.Seq2[key, value] {
	return func(yield func(key, value) bool) {
		compare := order(first, last)
		var staged []key
		for k := range tx.staged {
			if compare(first, k) <= 0 && compare(k, last) <= 0 {
				staged = append(staged, k)
			}
		}
		slices.SortFunc(staged, compare)
		offerStaged := func(k key) bool {
			now := tx.staged[k].now
			return now == nil || yield(k, *now)
		}
		for k, v := range stored {
			replaced := false
			for ; len(staged) > 0 && compare(staged[0], k) <= 0; staged = staged[1:] {
				replaced = staged[0] == k
				if !offerStaged(staged[0]) {
					return
				}
			}
			if !replaced && !yield(k, v) {
				return
			}
		}
		for _, k := range staged {
			if !offerStaged(k) {
				return
			}
		}
	}
}

// storedCampaigns visits every record of the campaigns from first to last, damaged or not, and nothing that is staged.
func (tx *Tx) storedCampaigns(first, last rules.ID) iter.Seq2[key, value] {
	from := key{server: tx.server, campaign: first}
	to := key{server: tx.server, campaign: last, table: lastTag, id: lastID}
	return func(yield func(key, value) bool) {
		if first > last {
			return
		}
		for b := range bucketCount {
			for k, v := range walkStored(tx.bucket(b), from, to) {
				if !yield(k, v) {
					return
				}
			}
		}
	}
}
