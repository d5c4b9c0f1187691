package store

import "bytes"

// StoredValues returns every value of a server by its campaign, with before-images unpacked, for tests to search.
func StoredValues(db *DB, server ServerID) (all map[uint64][][]byte, err error) {
	all = map[uint64][][]byte{}
	err = db.Read(server, func(tx *Tx) error {
		for k, value := range tx.campaigns(0, lastID) {
			campaign := uint64(k.campaign())
			all[campaign] = append(all[campaign], bytes.Clone(value))
			if k.table() == imageTable.tag {
				for _, before := range *imageTable.decode(tx, value) {
					all[campaign] = append(all[campaign], before.Value)
				}
			}
		}
		return nil
	})
	return all, err
}
