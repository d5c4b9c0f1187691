package main

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"stonetop-bot/store"
)

type checkCommand struct {
	Files []string `arg:"" optional:"" help:"The files to check. By default, the database and its snapshots."`
}

// mostDamagesNamed keeps the report on a badly damaged file readable.
const mostDamagesNamed = 20

func (c checkCommand) Run(args *cli) error {
	files := c.Files
	if len(files) == 0 {
		s, err := loadSettings(args.Config)
		if err != nil {
			return err
		}
		snapshots, err := store.Snapshots(s.DB)
		if err != nil {
			return err
		}
		files = []string{s.DB}
		for _, snapshot := range snapshots {
			files = append(files, snapshot.Path)
		}
	}
	bad := 0
	for _, file := range files {
		if !c.report(file) {
			bad++
		}
	}
	if bad > 0 {
		return fmt.Errorf("%d of %d files did not pass", bad, len(files))
	}
	return nil
}

func (c checkCommand) report(file string) (passed bool) {
	switch found, err := store.Check(file); {
	case err == nil:
		fmt.Printf("ok      %s: %d records of %d servers\n", file, found.Records, found.Servers)
		return true
	case errors.Is(err, store.ErrInUse) && len(c.Files) == 0:
		fmt.Printf("in use  %s: stop the bot to check it\n", file)
		return true
	case errors.Is(err, fs.ErrNotExist):
		fmt.Printf("MISSING %s\n", file)
	default:
		fmt.Printf("BAD     %s: %v\n", file, err)
		damages, _ := errors.AsType[store.Damages](err)
		for i := 1; i < min(len(damages), mostDamagesNamed); i++ { // the error has named the first
			fmt.Printf("        %s\n", damages[i].Place())
		}
	}
	return false
}

type restoreCommand struct {
	Snapshot string `arg:"" optional:"" help:"The file to restore from. By default, the newest snapshot that can be read."`
	Server   uint64 `xor:"part" placeholder:"ID" help:"Bring back only this Discord server, and leave the others as they are."`
	Damaged  bool   `xor:"part" help:"Bring back only the records that are damaged, and leave the others as they are."`
}

func (c restoreCommand) Run(args *cli) error {
	s, err := loadSettings(args.Config)
	if err != nil {
		return err
	}
	done, err := store.Restore(s.DB, store.Recovery{From: c.Snapshot, Server: store.ServerID(c.Server), DamagedOnly: c.Damaged}, time.Now())
	for _, why := range done.Skipped {
		fmt.Printf("Skipped %v\n", why)
	}
	if done.Kept != "" {
		fmt.Printf("The old file is kept as %s. Delete it once all is well.\n", done.Kept)
	}
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	for _, mended := range done.Mended {
		fmt.Println(describeMended(mended))
	}
	switch {
	case c.Damaged:
		fmt.Printf("Rewrote %s. Damaged records found: %d.\n", s.DB, len(done.Mended))
	case c.Server != 0:
		fmt.Printf("Restored server %d in %s from %s.\n", c.Server, s.DB, done.From)
	default:
		fmt.Printf("Restored %s from %s.\n", s.DB, done.From)
	}
	return nil
}

func describeMended(m store.Mended) string {
	switch {
	case m.Lost:
		return fmt.Sprintf("LOST    %s: no snapshot has a sound copy", m.Damage.Place())
	case m.From != "":
		return fmt.Sprintf("mended  %s, as it was in %s", m.Damage.Place(), m.From)
	}
	return fmt.Sprintf("mended  %s, with nothing lost", m.Damage.Place())
}
