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

var absences = declare(policy{tag: 'A', noun: "absence", keeping: serverOwn, trusted: true}, hooks[absence]{})

// PurgeAbsent erases each server that the bot has been out of for a whole grace period, and counts them. Playing starts
// the period again, since a server can use the commands without having the bot as a member.
func (db *DB) PurgeAbsent(present map[ServerID]bool, grace time.Duration) (purged int, err error) {
	all, err := db.Servers()
	for _, server := range all {
		due := false
		failure := db.housekeep(server, func(tx *Tx) {
			gone, last := absences.Get(tx, 0), tx.lastChange()
			switch {
			case present[server]:
				absences.Delete(tx, 0)
			case gone == nil || gone.LastChange != last:
				absences.Put(tx, 0, &absence{tx.Now, last})
			default:
				due = tx.Now.Sub(gone.Since) >= grace
			}
		})
		if failure == nil && due {
			failure = db.PurgeServer(server)
			if failure == nil {
				purged++
			}
		}
		err = errors.Join(err, failure)
	}
	return purged, err
}
