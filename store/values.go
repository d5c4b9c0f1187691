package store

import "slices"

// StoredValues returns every value of a server by its campaign, unpacked. Tests search it for what should have been erased.
func StoredValues(db *DB, server ServerID) (all map[uint64][][]byte, err error) {
	all = map[uint64][][]byte{}
	err = db.Read(server, func(tx *Tx) error {
		for k, v := range tx.storedCampaigns(0, lastID) {
			all[uint64(k.campaign)] = append(all[uint64(k.campaign)], slices.Concat(v.head, v.unpacked()))
		}
		return nil
	})
	return all, err
}
