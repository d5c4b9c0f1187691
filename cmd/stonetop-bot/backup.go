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

func (c checkCommand) Run(args *cli) error {
	files := c.Files
	if len(files) == 0 {
		database, snapshots, err := findFiles(args)
		if err != nil {
			return err
		}
		files = append([]string{database}, snapshots...)
	}
	bad := 0
	for _, file := range files {
		switch found, err := store.Check(file); {
		case err == nil:
			fmt.Printf("ok      %s: %d records of %d servers\n", file, found.Records, found.Servers)
		case errors.Is(err, store.ErrInUse) && len(c.Files) == 0:
			fmt.Printf("in use  %s: stop the bot to check it\n", file)
		case errors.Is(err, fs.ErrNotExist):
			fmt.Printf("MISSING %s\n", file)
			bad++
		default:
			fmt.Printf("BAD     %s: %v\n", file, err)
			bad++
		}
	}
	if bad > 0 {
		return fmt.Errorf("%d of %d files did not pass", bad, len(files))
	}
	return nil
}

type restoreCommand struct {
	Snapshot string `arg:"" optional:"" help:"The file to restore. By default, the newest snapshot that is sound."`
}

func (c restoreCommand) Run(args *cli) error {
	database, snapshots, err := findFiles(args)
	if err != nil {
		return err
	}
	for i := 0; c.Snapshot == "" && i < len(snapshots); i++ {
		if _, err := store.Check(snapshots[i]); err != nil {
			fmt.Printf("Skipped %s: %v\n", snapshots[i], err)
		} else {
			c.Snapshot = snapshots[i]
		}
	}
	if c.Snapshot == "" {
		return fmt.Errorf("%s has no sound snapshot; name a file to restore, or set STONETOP_DB if the database is elsewhere", database)
	}
	kept, err := store.Restore(database, c.Snapshot, time.Now())
	if kept != "" {
		fmt.Printf("The old file is kept as %s. Delete it once all is well.\n", kept)
	}
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	fmt.Printf("Restored %s from %s.\n", database, c.Snapshot)
	return nil
}

// findFiles returns the database that the settings name, and its snapshots, newest first.
func findFiles(args *cli) (database string, snapshots []string, err error) {
	s, err := loadSettings(args.Config)
	if err != nil {
		return "", nil, err
	}
	kept, err := store.Snapshots(s.DB)
	for _, snapshot := range kept {
		snapshots = append(snapshots, snapshot.Path)
	}
	return s.DB, snapshots, err
}
