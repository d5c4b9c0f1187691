package store

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"stonetop-bot/rules"

	"github.com/google/go-cmp/cmp"
	bolt "go.etcd.io/bbolt"
)

// playEveryTable leaves a server with records in every table.
func (d *disk) playEveryTable(server ServerID) {
	for id := rules.ID(1); id <= 4; id++ {
		d.must(d.Change(server, InteractionID(id), func(tx *Tx) error {
			tx.Enter(1)
			tx.PutServer()
			task := &rules.Task{ID: id, Errand: &rules.Errand{Being: id, Task: "watch the ford", Move: rules.DefyDanger}}
			persona := rules.Persona{Portrait: PutPicture(tx, fmt.Append(nil, "picture ", id))}
			Beings.Put(tx, tx.NewID(), &rules.Being{ID: id, Name: fmt.Sprint("Bryn ", id), Role: rules.RoleNPC, Persona: persona})
			Settings.Put(tx, 0, &rules.Settings{Prosperity: int(id)})
			Fight.Put(tx, 0, &rules.Fight{ID: 9, Packs: []rules.Pack{{Being: 1}, {Being: 2}}})
			Tasks.Put(tx, id, task)
			Blows.Put(tx, id, task)
			Sessions.Put(tx, id, &rules.Session{Number: int(id)})
			Ledger.Put(tx, id, &rules.LedgerLine{ID: id, Being: id, Who: "Bryn", Deed: rules.Paid, To: 1})
			Rolls.Put(tx, id, &rules.MoveRoll{ID: id, Faces: []int{3, 4}})
			Drafts.Put(tx, id, draftOf("half done"))
			Boards.Put(tx, id, &Board{ID: id})
			tx.Log(rules.WholeTable, rules.Event{Kind: rules.Changed, Text: "played"})
			return nil
		}))
	}
}

// fileSpan is where a stored record's key and value lie in the file.
type fileSpan struct{ start, keySize, size int }

// locateRecords packs the file, so that it holds each record once, and finds them all.
func (d *disk) locateRecords() (order []key, spans map[key]fileSpan) {
	d.restore(Recovery{DamagedOnly: true})
	file, spans := d.contents(d.path), map[key]fileSpan{}
	d.must(d.bolt.View(func(tx *bolt.Tx) error {
		eachRecord(tx, func(_ bucket, storedKey, stored []byte) {
			whole := slices.Concat(storedKey, stored)
			order = append(order, parseKey(storedKey))
			spans[parseKey(storedKey)] = fileSpan{bytes.Index(file, whole), len(storedKey), len(whole)}
			if bytes.Count(file, whole) != 1 {
				d.t.Fatalf("%v is not in the file just once", parseKey(storedKey))
			}
		})
		return nil
	}))
	return order, spans
}

// flip changes some bits of one byte of the file, under the open database. Doing it again puts them back.
func (d *disk) flip(at int, bits byte) {
	file, err := os.OpenFile(d.path, os.O_RDWR, 0)
	d.must(err)
	held := make([]byte, 1)
	_, readErr := file.ReadAt(held, int64(at))
	_, writeErr := file.WriteAt([]byte{held[0] ^ bits}, int64(at))
	d.must(errors.Join(readErr, writeErr, file.Close()))
}

// readings returns what a server's records look like: each one by id and by scans both ways, and the export and listings.
// A record that is reported as damaged reads "damaged".
func (d *disk) readings(server ServerID, keys []key) map[string]string {
	all := map[string]string{}
	_ = d.Read(server, func(tx *Tx) error { // what fails shows in the readings
		tx.Enter(1)
		for _, k := range keys {
			if v := tx.get(k); k.server == server && v != nil {
				all[fmt.Sprint("get", k)] = reading(v)
			}
		}
		for _, t := range tables {
			if t != nil {
				first, last := t.policy().key(tx, 0), t.policy().key(tx, lastID)
				for way, ends := range map[string][2]key{"up": {first, last}, "down": {last, first}} {
					for k, v := range tx.scan(ends[0], ends[1]) {
						all[fmt.Sprint(way, k)] = reading(&v)
					}
					for _, damage := range tx.Skipped() {
						all[fmt.Sprint(way, damage.key)] = "damaged"
					}
					tx.skipped = nil
				}
			}
		}
		return nil
	})
	return all
}

func reading(v *value) string {
	if v.damaged {
		return "damaged"
	}
	return fmt.Sprint(v.holder, " ", string(v.head), " ", string(v.unpacked()))
}

func TestAChangedByteIsNeverShownAsTrue(t *testing.T) {
	const records, servers = 1000, 20
	d := newDisk(t)
	for server := range ServerID(servers) {
		d.playEveryTable(server + 1)
	}
	order, spans := d.locateRecords()
	if len(order) < records {
		t.Fatalf("there are only %d records", len(order))
	}
	keysOf, truth := map[ServerID][]key{}, map[ServerID]map[string]string{}
	for _, k := range order {
		keysOf[k.server] = append(keysOf[k.server], k)
	}
	for server, keys := range keysOf {
		truth[server] = d.readings(server, keys)
	}
	random, inKeys := rand.New(rand.NewPCG(1, 0)), 0
	for _, i := range random.Perm(len(order))[:records] {
		k, span := order[i], spans[order[i]]
		offset, bits := random.IntN(span.size), byte(1+random.IntN(255))
		if offset < span.keySize {
			inKeys++
		}
		d.flip(span.start+offset, bits)
		for _, server := range []ServerID{k.server, k.server%servers + 1} {
			want := maps.Clone(truth[server])
			for _, way := range []string{"get", "up", "down"} {
				if server == k.server {
					want[fmt.Sprint(way, k)] = "damaged"
				}
			}
			if got := d.readings(server, keysOf[server]); !maps.Equal(got, want) {
				t.Fatalf("with byte %d of %v changed, server %d differs (-want +got):\n%s", offset, k, server, cmp.Diff(want, got))
			}
		}
		d.flip(span.start+offset, bits)
	}
	if inKeys < records/20 {
		t.Errorf("only %d of the bytes were in keys", inKeys)
	}
}

// spoil changes the last byte of some records, or else of their keys.
func (d *disk) spoil(inKey bool, keys ...key) {
	_, spans := d.locateRecords()
	for _, k := range keys {
		if inKey {
			d.flip(spans[k].start+spans[k].keySize-1, 0x40)
		} else {
			d.flip(spans[k].start+spans[k].size-1, 1)
		}
	}
}

func (d *disk) names(server ServerID) (found string) {
	d.must(d.edit(server, func(tx *Tx) {
		for l := range Listings(tx) {
			found += l.Name + ";"
		}
	}))
	return found
}

func (d *disk) rename(server ServerID, id rules.ID, name string) {
	d.must(d.edit(server, func(tx *Tx) { Beings.Put(tx, id, &rules.Being{ID: id, Name: name, Role: rules.RoleNPC}) }))
}

func TestADamagedRecordIsNamedAndAllElsePlaysOn(t *testing.T) {
	d := newDisk(t)
	d.playEveryTable(1)
	d.spoil(false, key{1, 1, 'b', 2})
	const named = "being 2 of campaign 1 in server 1 is damaged"
	err := d.edit(1, func(tx *Tx) { _ = Beings.Get(tx, 2).Stats.MaxHP })
	if !strings.Contains(fmt.Sprint(err), named) || !strings.Contains(fmt.Sprint(d.Fault()), named) {
		t.Errorf("reading it gives %v, and Fault %v", err, d.Fault())
	}
	d.rename(1, 3, "Moss")
	if got := d.names(1); got != "Bryn 1;Moss;Bryn 4;" {
		t.Errorf("the others are %s", got)
	}
	d.must(d.Sweep())
	d.must(d.edit(1, func(tx *Tx) {
		if file, err := Export(tx, ""); err != nil || !bytes.Contains(file, []byte("Moss")) || len(tx.Skipped()) != 1 {
			t.Errorf("an export gives %v, and skips %v", err, tx.Skipped())
		}
		if pictures := tx.used(area{pictureTable.key(tx, 0)}); pictures.Records != 4 {
			t.Errorf("the sweep left %d pictures, though the damaged record may name any", pictures.Records)
		}
	}))
	taken, damages, err := d.Snapshot()
	d.must(err)
	if _, err := Check(taken.Path); len(damages) != 1 || !strings.Contains(fmt.Sprint(err), named) {
		t.Errorf("the snapshot met %v, and checks as %v", damages, err)
	}
}

func TestTheLastSoundCopyOutlastsAWeekOfDamage(t *testing.T) {
	for name, r := range map[string]Recovery{"the damaged records": {DamagedOnly: true}, "everything": {}, "the server": {Server: 1}} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t)
			d.playEveryTable(1)
			sound := d.snapshot()
			d.rename(1, 2, "Lost")
			d.spoil(false, key{1, 1, 'b', 2})
			for day := range 10 {
				d.time = d.time.AddDate(0, 0, 1)
				d.rename(1, 3, fmt.Sprint("Day ", day))
				d.snapshot()
			}
			done := d.restore(r)
			if got := d.names(1); got != "Bryn 1;Bryn 2;Day 9;Bryn 4;" || len(done.Mended) != 1 || done.Mended[0].From != sound.Path {
				t.Errorf("the beings are %s, after %+v", got, done.Mended)
			}
		})
	}
}

func TestADamagedKeyOrCountIsMendedWithNoSnapshot(t *testing.T) {
	d := newDisk(t)
	d.playEveryTable(1)
	d.spoil(true, key{1, 1, 'b', 2})
	done := d.restore(Recovery{DamagedOnly: true})
	if len(done.Mended) != 1 || done.Mended[0].Lost || !strings.Contains(d.names(1), "Bryn 2") {
		t.Errorf("the beings are %s, after %+v", d.names(1), done.Mended)
	}
	var want counters
	d.must(d.edit(1, func(tx *Tx) { want = *tx.count(1) }))
	want.LastID += idGap
	for _, mend := range []func(){func() { d.restore(Recovery{DamagedOnly: true}) }, func() {}} {
		d.spoil(false, key{1, 1, 'a', 0})
		mend()
		d.must(d.edit(1, func(tx *Tx) {
			if diff := cmp.Diff(want, *tx.count(1)); diff != "" {
				t.Errorf("the counters differ (-want +got):\n%s", diff)
			}
		}))
	}
}

func TestWhatNamedALostBeingGoesWithIt(t *testing.T) {
	d := newDisk(t)
	d.playEveryTable(1)
	d.spoil(false, key{1, 1, 'b', 2})
	if done := d.restore(Recovery{DamagedOnly: true}); len(done.Mended) != 1 || !done.Mended[0].Lost {
		t.Errorf("the restore says %+v", done.Mended)
	}
	d.must(d.edit(1, func(tx *Tx) {
		tasks, packs := slices.Collect(Tasks.IDs(tx)), Fight.Get(tx, 0).Packs
		if !slices.Equal(tasks, []rules.ID{1, 3, 4}) || len(packs) != 1 {
			t.Errorf("tasks %v and packs %v are left", tasks, packs)
		}
	}))
}

func TestAnOlderListOfCampaignsLosesNoNewerOne(t *testing.T) {
	d := newDisk(t)
	d.playEveryTable(1)
	d.snapshot()
	d.must(d.edit(1, func(tx *Tx) {
		made, _ := tx.Server().CreateCampaign("Marshedge", rules.Person{})
		tx.PutServer()
		tx.Enter(made.ID)
		Settings.Put(tx, 0, &rules.Settings{Prosperity: 7})
	}))
	d.spoil(false, key{1, 0, 'S', 0})
	if err := d.PurgeRemoved(); err == nil {
		t.Error("a purge went ahead without the list")
	}
	d.restore(Recovery{DamagedOnly: true})
	d.must(d.PurgeRemoved())
	d.must(d.edit(1, func(tx *Tx) {
		tx.Enter(2)
		if tx.Server().Campaign(2) == nil || Game(tx).Settings().Prosperity != 7 {
			t.Errorf("the campaigns are %v", tx.Server().Campaigns)
		}
	}))
}

// TestADamagedPageIsCalledSo spoils each page in turn. Whatever then fails must say why, and not by a panic.
func TestADamagedPageIsCalledSo(t *testing.T) {
	for name, spoil := range map[string]func(page []byte){
		"zeros":                      func(page []byte) { clear(page) },
		"noise":                      func(page []byte) { _, _ = rand.NewChaCha8([32]byte{}).Read(page) },
		"noise under a sound header": func(page []byte) { _, _ = rand.NewChaCha8([32]byte{}).Read(page[16:]) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t)
			d.must(d.edit(1, func(tx *Tx) {
				for range 20 {
					Drafts.Put(tx, tx.NewID(), draftOf(noise(1000)))
				}
			}))
			d.shut()
			sound, size, noticed := d.contents(d.path), os.Getpagesize(), 0
			for at := 2 * size; at < len(sound) && !bytes.Equal(sound[at:at+size], make([]byte, size)); at += size {
				spoilt := slices.Clone(sound)
				spoil(spoilt[at : at+size])
				d.must(os.WriteFile(d.path, spoilt, ownerFile))
				for _, err := range useEveryWay(d.path, d.time) {
					if errors.Is(err, ErrDamaged) || namesRecords(err) {
						noticed++
					} else if err != nil {
						t.Errorf("page %d gives %v", at/size, err)
					}
				}
			}
			if noticed == 0 {
				t.Error("no damage was noticed")
			}
		})
	}
}

func namesRecords(err error) bool {
	_, one := errors.AsType[Damage](err)
	_, several := errors.AsType[Damages](err)
	return one || several
}

func useEveryWay(path string, now time.Time) []error {
	_, checked := Check(path)
	db, err := Open(path, func() time.Time { return now })
	if err != nil {
		return []error{checked, err}
	}
	_, listed := db.Servers()
	_, _, copied := db.Snapshot()
	changed := db.Change(1, 1, func(tx *Tx) error {
		tx.Enter(1)
		_ = slices.Collect(Drafts.All(tx))
		Drafts.Put(tx, tx.NewID(), draftOf(Drafts.Get(tx, 5).Form))
		return nil
	})
	return []error{checked, listed, copied, changed, db.Sweep(), db.Close()}
}
