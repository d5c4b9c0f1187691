package store

import (
	"hash/crc32"

	"stonetop-bot/rules"
)

// counters is a campaign's bookkeeping. Undo leaves it alone, so that no id is given twice.
type counters struct {
	LastID    rules.ID `json:"id"`
	LastEntry rules.ID `json:"entry"`
	// Used is the size of each table that has a limit, and Held the bytes of the game that each player holds.
	Used map[tag]usage  `json:"used,omitempty"`
	Held map[holder]int `json:"held,omitempty"`
}

var counterTable = declare(policy{tag: 'a', noun: "bookkeeping", keeping: scratch, trusted: true}, hooks[counters]{})

// usage is an amount of records, or a limit on one. A limit of 0 is none.
type usage struct {
	Records int `json:"records"`
	Bytes   int `json:"bytes"`
}

func (u usage) plus(v *value, sign int) usage {
	return usage{u.Records + sign, u.Bytes + sign*v.size()}
}

func (u usage) passes(limit usage) bool {
	return limit.Records > 0 && u.Records > limit.Records || limit.Bytes > 0 && u.Bytes > limit.Bytes
}

// holder tells the people at one table apart, and is too short to identify any of them. 0 is nobody.
type holder uint16

func holderFor(user rules.UserID) holder {
	if user == "" {
		return 0
	}
	return max(holder(crc32.ChecksumIEEE([]byte(user))), 1)
}

// playGrowth is more than the ups and downs of play add to a record.
const playGrowth = 2 << 10

// holderOf says whose room a record takes up: that of whoever made it, or last added much to it.
// The game's room is the GM's to fill, so what the GM adds to it counts against nobody.
func (tx *Tx) holderOf(k key, c change) holder {
	switch {
	case c.was != nil && (tx.housekeeping || c.now.size()-c.was.size() < playGrowth):
		return c.was.holder
	case !isCounted(k), tx.By.GM && k.policy().keeping == exported:
		return 0
	}
	return holderFor(tx.By.ID)
}

func isCounted(k key) bool {
	p := k.policy()
	return p.keeping == exported || p.limit != usage{} || p.perPlayer != usage{}
}

func (tx *Tx) countersKey(campaign rules.ID) key {
	return key{tx.server, campaign, counterTable.declared.tag, 0}
}

// count returns a campaign's counters. Damaged ones are worked out again, since no change could be made without them.
func (tx *Tx) count(campaign rules.ID) *counters {
	if count := tx.counters[campaign]; count != nil {
		return count
	}
	count, k := &counters{}, tx.countersKey(campaign)
	if v := tx.get(k); v != nil && v.damaged {
		tx.skip(k)
		count = tx.recount(campaign)
	} else if v != nil {
		count = counterTable.decode(tx, k, v)
	}
	tx.counters[campaign] = count
	return count
}

// idGap is left after the highest id that a recount finds. Higher ones may have gone to a fight, or to what is now deleted.
const idGap = 100_000

// recount works out a campaign's counters from its stored records.
func (tx *Tx) recount(campaign rules.ID) *counters {
	count := &counters{}
	for k, v := range tx.storedCampaigns(campaign, campaign) {
		if isCounted(k) {
			count.add(k.table, &v, +1)
		}
		switch {
		case k.id > 2*maxImportedID: // a picture's digest or a person's id, which NewID never gave
		case k.table == journalTag:
			count.LastEntry = max(count.LastEntry, k.id)
		default:
			count.LastID = max(count.LastID, k.id)
		}
	}
	count.LastID += idGap
	return count
}

func (c *counters) isZero() bool { return c.LastID == 0 && c.LastEntry == 0 && c.Used == nil }

// add counts a value in or out. A nil one counts for nothing.
func (c *counters) add(table tag, v *value, sign int) {
	if v == nil {
		return
	}
	setOrDelete(&c.Used, table, c.Used[table].plus(v, sign))
	if v.holder != 0 && tables[table].policy().keeping == exported {
		setOrDelete(&c.Held, v.holder, c.Held[v.holder]+sign*v.size())
	}
}

func setOrDelete[K, V comparable](m *map[K]V, k K, v V) {
	var zero V
	if v == zero {
		delete(*m, k)
		return
	}
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[k] = v
}

// gameBytes is the size of all that an export would hold.
func (c *counters) gameBytes() (total int) {
	for _, t := range exportedTables {
		total += c.Used[t.policy().tag].Bytes
	}
	return total
}
