package store

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"stonetop-bot/rules"
)

// Mended says what became of a damaged record.
type Mended struct {
	Damage Damage
	// From is the snapshot that had a sound copy. It is empty if none was needed, or if the record is Lost.
	From string
	Lost bool
}

// mend leaves a new file with no damaged record: each is taken from the first source that has it sound, or else dropped.
// known is those that were met in making the file, some of which copying has already put right.
func mend(path string, known Damages, sources []string, now time.Time) ([]Mended, error) {
	found, err := checkFile(path, isReadable)
	if err != nil {
		return nil, err
	}
	var done []Mended
	for _, damage := range known {
		if !slices.Contains(found.damages, damage) {
			done = append(done, Mended{Damage: damage})
		}
	}
	if len(found.damages) == 0 {
		return done, nil
	}
	file, err := bolt.Open(path, ownerFile, nil)
	if err != nil {
		return nil, err
	}
	fetched, err := fetchCopies(file, found.damages, sources)
	reconciled := map[key]bool{}
	for _, damage := range found.damages {
		if campaign := (key{server: damage.key.server, campaign: damage.key.campaign}); !reconciled[campaign] {
			reconciled[campaign] = true
			err = errors.Join(err, reconcile(file, campaign, now))
		}
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	_, err = readBack(path, hasSoundChecksum, 0)
	return append(done, fetched...), err
}

func fetchCopies(file *bolt.DB, damages Damages, sources []string) (done []Mended, err error) {
	err = file.Update(func(target *bolt.Tx) (err error) {
		var wanted Damages
		for _, damage := range damages {
			err = errors.Join(err, damage.bucket.in(target).Delete([]byte(damage.storedKey)))
			if damage.key.table == counterTable.declared.tag { // an older copy would give ids out again
				done = append(done, Mended{Damage: damage})
			} else {
				wanted = append(wanted, damage)
			}
		}
		for i := 0; i < len(sources) && len(wanted) > 0; i++ {
			_ = inspectMigrated(sources[i], file.Path()+"-older", func(source *bolt.Tx) error { // an unreadable one just has no copies
				for _, damage := range slices.Clone(wanted) {
					if stored := soundCopy(source, damage); stored != nil {
						err = errors.Join(err, damage.bucket.in(target).Put([]byte(damage.storedKey), stored))
						done = append(done, Mended{Damage: damage, From: sources[i]})
						wanted = slices.DeleteFunc(wanted, func(d Damage) bool { return d == damage })
					}
				}
				return nil
			})
		}
		for _, damage := range wanted {
			done = append(done, Mended{Damage: damage, Lost: true})
		}
		return err
	})
	return done, err
}

func soundCopy(source *bolt.Tx, damage Damage) []byte {
	storedKey := []byte(damage.storedKey)
	stored := damage.bucket.in(source).Get(storedKey)
	if k, v := parseRecord(storedKey, stored); !isReadable(k, &v) {
		return nil
	}
	return bytes.Clone(stored)
}

// reconcile makes a campaign's records, or a server's own, agree again after some have gone back in time or been lost.
func reconcile(file *bolt.DB, place key, now time.Time) error {
	return file.Update(func(target *bolt.Tx) error {
		var writes []write
		err := newTx(target, place.server, now).run(asHousekeeping(func(tx *Tx) {
			tx.Enter(place.campaign)
			if place.campaign == 0 {
				relistCampaigns(tx)
			} else {
				reconcileCampaign(tx)
			}
			writes = tx.writes()
		}))
		if err != nil {
			return err
		}
		return apply(target, []job{{writes: writes}})
	})
}

// relistCampaigns lists each campaign that has records, since a purge erases any that is not listed.
func relistCampaigns(tx *Tx) {
	server := tx.Server()
	for k := range tx.storedCampaigns(server.LastID+1, lastID) {
		if k.campaign > server.LastID {
			server.LastID = k.campaign
			recovered := &rules.Campaign{ID: k.campaign, Lineage: k.campaign, Name: fmt.Sprint("Recovered ", k.campaign)}
			server.Campaigns = append(server.Campaigns, recovered)
			tx.PutServer()
		}
	}
}

func reconcileCampaign(tx *Tx) {
	kept, recounted := tx.count(tx.campaign), tx.recount(tx.campaign)
	switch {
	case kept.isZero() && recounted.Used == nil: // a damaged key led here, and there is no such campaign
		return
	case kept.isZero():
		*kept = *recounted
	default:
		kept.Used, kept.Held = recounted.Used, recounted.Held
	}
	isMissing := func(being rules.ID) bool { return tx.get(Beings.key(tx, being)) == nil }
	for task := range Tasks.All(tx) {
		if slices.ContainsFunc(task.Beings(), isMissing) {
			Tasks.Delete(tx, task.ID)
		}
	}
	if fight := Fight.Get(tx, 0); fight != nil {
		var named []rules.ID
		visit(fight, func(id *rules.ID) { named = append(named, *id) })
		for _, id := range named {
			if isMissing(id) {
				fight.RemoveBeing(id)
			}
		}
		Fight.Put(tx, 0, fight)
	}
}
