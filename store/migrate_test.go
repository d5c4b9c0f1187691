package store

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	bolt "go.etcd.io/bbolt"

	"stonetop-bot/rules"
)

const format1Files = "../cmd/stonetop-bot/testdata/format1/"

// newFormat1Disk is a closed database as the first release wrote it, with one server.
func newFormat1Disk(t *testing.T) (*disk, ServerID) {
	d := &disk{t: t, path: filepath.Join(t.TempDir(), "test.db"), time: time.Date(2027, time.March, 5, 20, 0, 0, 0, time.UTC)}
	t.Cleanup(d.shut)
	unpacker, err := gzip.NewReader(bytes.NewReader(d.contents(format1Files + "database.gz")))
	d.must(err)
	file, err := io.ReadAll(unpacker)
	d.must(errors.Join(err, os.WriteFile(d.path, file, ownerFile)))
	var server ServerID
	d.must(inspect(d.path, func(tx *bolt.Tx) error {
		first, _ := tx.Bucket(format1Bucket).Cursor().First()
		server = ServerID(binary.BigEndian.Uint64(first))
		return nil
	}))
	return d, server
}

// putFormat1 writes one record of campaign 1 into the closed file.
func (d *disk) putFormat1(server ServerID, table tag, id rules.ID, body string) {
	head := []byte{0}
	if life := tables[table].policy().life; life > 0 {
		head = append(binary.BigEndian.AppendUint64([]byte{10}, uint64(d.time.Add(life).Unix())), 0, 0)
	}
	storedKey := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, uint64(server)), 1)
	storedKey = binary.BigEndian.AppendUint64(append(storedKey, byte(table)), uint64(id))
	d.raw(func(tx *bolt.Tx) error { return tx.Bucket(format1Bucket).Put(storedKey, append(head, body...)) })
}

func (d *disk) everything(server ServerID) string {
	all, err := StoredValues(d.DB, server)
	d.must(err)
	return string(bytes.Join(all[1], []byte("\n")))
}

func TestMigratingKeepsEveryRecordAndTheOldFile(t *testing.T) {
	d, server := newFormat1Disk(t)
	want, err := Check(d.path)
	d.must(err)
	d.must(os.WriteFile(d.path+".partial", []byte("what a kill left"), ownerFile))
	d.open()
	old, migrated := d.BeforeMigration, d.everything(server)
	d.must(d.edit(server, func(tx *Tx) {
		if diff := cmp.Diff(tx.recount(1).Used, tx.count(1).Used); diff != "" {
			t.Errorf("the counters differ (-want +got):\n%s", diff)
		}
	}))
	for range KeptLatestSnapshots + 1 {
		d.must(d.edit(server, func(tx *Tx) { Drafts.Put(tx, tx.NewID(), draftOf("x")) }))
		d.snapshot()
	}
	d.shut()
	if says, err := readMeta(old); says.format != 1 {
		t.Fatalf("the snapshot from before is %+v, %v", says, err)
	}
	if got, err := Check(old); got != want || want.Records < 100 {
		t.Errorf("it holds %+v (%v), want %+v", got, err, want)
	}
	d.restore(Recovery{From: old})
	if d.BeforeMigration != "" || d.everything(server) != migrated {
		t.Error("restoring it gives another game than opening it did")
	}
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	d, _ := newFormat1Disk(t)
	before := d.contents(d.path)
	d.must(os.WriteFile(snapshotFolder(d.path), []byte("not a folder"), ownerFile))
	if _, err := Open(d.path, time.Now); err == nil || !bytes.Equal(d.contents(d.path), before) || isTaken(d.path+".partial") {
		t.Errorf("with nowhere for the snapshot, Open gives %v", err)
	}
}

func TestADamagedRecordOfFormat1StopsNoMigration(t *testing.T) {
	d, server := newFormat1Disk(t)
	d.putFormat1(server, 'b', 900, `{"id":900,"nbme":"Huw"}`)
	named := fmt.Sprintf("being 900 of campaign 1 in server %d is damaged", server)
	for _, when := range []string{"before", "after"} {
		if _, err := Check(d.path); !strings.Contains(fmt.Sprint(err), named) {
			t.Errorf("Check %s gives %v", when, err)
		}
		d.open()
		d.shut()
	}
}

func TestMigratingKeepsUndoToItsLimit(t *testing.T) {
	d, server := newFormat1Disk(t)
	being, _ := json.Marshal(append([]byte{0}, fmt.Sprintf(`{"id":1,"description":%q}`, strings.Repeat("x", KeptUndoBytes/3))...))
	for id := rules.ID(101); id <= 104; id++ {
		d.putFormat1(server, 'i', id, fmt.Sprintf(`[{"place":"YgAAAAAAAAAB","value":%s}]`, being))
	}
	d.open()
	d.must(d.edit(server, func(tx *Tx) {
		if kept := slices.Collect(patchTable.IDs(tx)); !slices.Equal(kept, []rules.ID{103, 104}) {
			t.Errorf("undo records %v are kept", kept)
		}
	}))
}

func TestANameInFormat1sHistoryCanBeForgotten(t *testing.T) {
	d, server := newFormat1Disk(t)
	d.putFormat1(server, 'b', 900,
		`{"id":900,"name":"Reed","role":"pc","pc":{"player":{"id":"1300000000000000009","user":"Reed"},"level":1}}`)
	d.putFormat1(server, 'j', 900, `{"id":900,"events":[{"kind":"change","being":900,"text":"Reed: bitten by Reed imp 1"}]}`)
	d.open()
	d.must(d.edit(server, func(tx *Tx) { Forget(tx, "1300000000000000009") }))
	d.must(d.edit(server, func(tx *Tx) {
		if event := Journal.Last(tx).Events[0]; event.Words() != "Someone: bitten by Reed imp 1" || event.Audience != rules.WholeTable {
			t.Errorf("the line is %+v", event)
		}
	}))
}

// This test is not parallel, since it adds to the migrations.
func TestARewriteReachesEveryCopyOfARecord(t *testing.T) {
	defer func(rewrites []rewrite) { migrations[2] = rewrites }(migrations[2])
	migrations[2] = append(slices.Clip(migrations[2]), rewrite{Beings, func(being object) {
		being["name"], being["instinct"] = "Old "+being.text("name"), "to be rewritten"
	}})
	d, server := newFormat1Disk(t)
	d.open()
	d.must(d.edit(server, func(tx *Tx) {
		wholeVersions := 0
		for patches := range patchTable.All(tx) {
			for _, p := range *patches {
				if p.Record.table == 'b' && p.Before != nil {
					wholeVersions++
					if !bytes.Contains(p.Before, []byte("to be rewritten")) {
						t.Errorf("undo keeps %s", p.Before)
					}
				}
			}
		}
		if wholeVersions == 0 || strings.Count(d.everything(server), `"name":"Old Never saved"`) != 2 {
			t.Error("no undo holds a being, or the draft was not rewritten")
		}
	}))
	d.must(d.edit(1, func(tx *Tx) {
		_, err := Import(tx, d.contents(format1Files+"export.json"))
		d.must(err)
	}))
	if stored := d.names(server); !strings.HasPrefix(stored, "Old Bryn;") || d.names(1) != stored {
		t.Errorf("the database lists %s, and the export %s", stored, d.names(1))
	}
	err := d.edit(2, func(tx *Tx) {
		_, err := Import(tx, []byte("{\"format\":1,\"beings\":[{\"name\":\"Huw\",\n\"tags\":7}]}"))
		tx.fail(err)
	})
	if !strings.Contains(fmt.Sprint(err), "Line 2, at beings[0].tags: this must be a list") {
		t.Errorf("a fault in a rewritten record gives %v", err)
	}
}
