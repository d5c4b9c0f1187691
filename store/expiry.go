package store

import (
	"encoding/binary"
	"time"
)

// expiryHead is the head of a record in a table that has a life: when it ends, in seconds.
func expiryHead(end time.Time) []byte { return binary.AppendVarint(nil, end.Unix()) }

// hasExpired is false of a damaged record, whose end is not known.
func hasExpired(v *value, now time.Time) bool {
	end, _ := binary.Varint(v.head)
	return !v.damaged && now.Unix() >= end
}

// Sweep deletes every expired record, and each picture that nothing names.
// Changes tidy up as they need to, so this is for campaigns that nobody plays.
func (db *DB) Sweep() error {
	return db.housekeepAll(func(tx *Tx) {
		withPictures := map[area]bool{}
		for k, v := range tx.storedCampaigns(1, lastID) {
			if k.policy().life > 0 && hasExpired(&v, tx.Now) {
				tx.stage(k, nil)
			} else if k.table == pictureTable.declared.tag {
				withPictures[area{k.at(0)}] = true
			}
		}
		for a := range withPictures {
			dropUnusedPictures(tx, a)
		}
	})
}
