package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Recovery says what to restore. The zero Recovery is the whole database, from the newest snapshot that can be read.
type Recovery struct {
	// From, if set, is the file to restore from.
	From string
	// Server, if set, is the only server to bring back.
	Server ServerID
	// DamagedOnly brings back only the records that are damaged.
	DamagedOnly bool
}

// Restored says what a restore did.
type Restored struct {
	// From is the snapshot that was used, unless only damaged records were brought back.
	From string
	// Skipped says what was wrong with each newer snapshot.
	Skipped []error
	Mended  []Mended
	// Kept is where the file that was replaced now is, if there was one.
	Kept string
}

// ErrNoSnapshot is the result of a restore that found nothing to restore from.
var ErrNoSnapshot = errors.New("it has no sound snapshot of that; name a file to restore, or set STONETOP_DB if the database is elsewhere")

var errServerMissing = errors.New("it does not hold that server")

// Restore writes a new database and puts it in the old one's place, which must not be in use.
// Whatever it starts from, it mends each damaged record from the newest snapshot that has a sound copy.
func Restore(database string, r Recovery, now time.Time) (done Restored, err error) {
	partial := database + ".partial"
	defer os.Remove(partial)
	snapshots, err := Snapshots(database)
	if err != nil {
		return done, err
	}
	var sources []string
	for _, s := range snapshots {
		sources = append(sources, s.Path)
	}
	if r.From != "" {
		sources = append([]string{r.From}, sources...)
	}
	var damages Damages
	if r.DamagedOnly {
		damages, err = assemble(partial, part{database, everyServer})
	} else {
		damages, err = done.assembleFromFirstSound(partial, database, sources, r)
	}
	if err == nil {
		done.Mended, err = mend(partial, damages, sources, now)
	}
	if err == nil {
		done.Kept, err = replace(database, partial, now)
	}
	return done, err
}

func (done *Restored) assembleFromFirstSound(partial, database string, sources []string, r Recovery) (Damages, error) {
	if r.Server != 0 {
		if _, err := readMeta(database); err != nil {
			return nil, fmt.Errorf("%s: %w", database, err)
		}
	}
	for _, source := range sources {
		damages, err := assembleFrom(source, partial, database, r.Server)
		isUnusable := errors.Is(err, ErrDamaged) || errors.Is(err, ErrForeign) || errors.Is(err, ErrNewer) ||
			errors.Is(err, errServerMissing)
		if !isUnusable || source == r.From {
			done.From = source
			return damages, err
		}
		done.Skipped = append(done.Skipped, err)
	}
	return nil, fmt.Errorf("%s: %w", database, ErrNoSnapshot)
}

// assembleFrom takes a whole snapshot or, given a server, that server from the snapshot and the rest from the database.
func assembleFrom(snapshot, partial, database string, server ServerID) (Damages, error) {
	if _, err := checkFile(snapshot, hasSoundChecksum); err != nil {
		return nil, fmt.Errorf("%s: %w", snapshot, err)
	}
	if server == 0 {
		return assemble(partial, part{snapshot, everyServer})
	}
	held := false
	isIt := func(s ServerID) bool {
		held = held || s == server
		return s == server
	}
	damages, err := assemble(partial, part{snapshot, isIt}, part{database, func(s ServerID) bool { return s != server }})
	if err == nil && !held {
		err = fmt.Errorf("%s: %w", snapshot, errServerMissing)
	}
	return damages, err
}

// part is some of the servers in a file.
type part struct {
	path    string
	servers func(ServerID) bool
}

// assemble copies parts of files into a new one, and lists the damaged records that it met.
func assemble(path string, parts ...part) (damages Damages, err error) {
	err = writeFile(path, func(target *newFile) error {
		commits := 0
		for _, p := range parts {
			err := inspectMigrated(p.path, path+"-older", func(source *bolt.Tx) error {
				damages = append(damages, target.copyRecords(source, p.servers)...)
				commits = max(commits, metaOf(source).commits)
				return nil
			})
			if err != nil {
				return fmt.Errorf("%s: %w", p.path, err)
			}
		}
		target.setMeta(meta{format: Format, commits: commits + 1})
		return nil
	})
	return damages, err
}

// replace puts a new file in the database's place. It returns where it has kept the old one, if there was one.
func replace(database, partial string, now time.Time) (kept string, err error) {
	switch _, err := readMeta(database); {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil, errors.Is(err, ErrDamaged), errors.Is(err, ErrNewer):
		kept = database + ".replaced-" + now.UTC().Format(stampLayout)
		for isTaken(kept) {
			kept += "+"
		}
		if err := os.Rename(database, kept); err != nil {
			return "", err
		}
	default:
		return "", fmt.Errorf("%s: %w", database, err)
	}
	return kept, rename(partial, database)
}
