package store

import (
	"errors"
	"time"
)

// absence records that the bot is no longer in a server. It is one of the server's own records.
type absence struct {
	Since time.Time `json:"since"`
	// LastChange is the newest interaction that had changed anything by then.
	LastChange InteractionID `json:"last_change"`
}

var absences = Table[absence]{tag: 'A', trusted: true}

// PurgeAbsent erases each server that the bot has been out of for a whole grace period, and counts them. Playing starts
// the period again, since a server can use the commands without having the bot as a member.
func (db *DB) PurgeAbsent(present map[ServerID]bool, grace time.Duration) (purged int, err error) {
	all, err := db.Servers()
	for _, server := range all {
		due := false
		failure := db.Change(server, 0, func(tx *Tx) error {
			switch gone, last := absences.Get(tx, 0), tx.lastChange(); {
			case present[server]:
				absences.Delete(tx, 0)
			case gone == nil || gone.LastChange != last:
				absences.Put(tx, 0, &absence{tx.Now, last})
			default:
				due = tx.Now.Sub(gone.Since) >= grace
			}
			return nil
		})
		if failure == nil && due {
			if failure = db.PurgeServer(server); failure == nil {
				purged++
			}
		}
		err = errors.Join(err, failure)
	}
	return purged, err
}

func (tx *Tx) lastChange() InteractionID {
	for k := range tx.scan(tx.seenKey(InteractionID(lastID)), tx.seenKey(0)) {
		return InteractionID(k.id())
	}
	return 0
}
