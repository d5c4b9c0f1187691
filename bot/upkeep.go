package bot

import (
	"context"
	"time"

	"stonetop-bot/bot/command"
	"stonetop-bot/store"
)

const (
	// upkeepEvery is short, so that the end of a burst of play is soon noticed.
	upkeepEvery = time.Minute
	// retrySnapshotAfter spares a full or failing disk, and the log.
	retrySnapshotAfter = time.Hour
	tidyEvery          = 24 * time.Hour
)

func (b *Bot) keepUp(ctx context.Context) {
	if b.db.BeforeMigration != "" {
		b.config.Log.Info().Int("format", store.Format).Str("snapshot", b.db.BeforeMigration).Msg("migrated the database")
	}
	for {
		wait := upkeepEvery
		if b.snapshotFailed.Load() {
			wait = retrySnapshotAfter
		}
		select {
		case <-time.After(wait):
			b.Upkeep(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// Upkeep does whichever jobs are due. It deletes first, so that a snapshot holds nothing overdue.
func (b *Bot) Upkeep(ctx context.Context) {
	if now := b.config.Now(); now.Sub(b.tidied).Abs() >= tidyEvery {
		b.tidied = now
		b.chore("erase deleted campaigns", b.db.PurgeRemoved)
		b.chore("sweep expired drafts and unused pictures", b.db.Sweep)
		b.chore("erase servers that removed the bot", func() error { return b.purgeAbsent(ctx) })
	}
	if b.db.SnapshotDue() {
		b.snapshotFailed.Store(!b.chore("take a snapshot", b.snapshot))
	}
}

// closeDatabase backs up what was played since the last snapshot, since the bot may not run again for a week.
func (b *Bot) closeDatabase() error {
	if b.db.HasUnsavedChanges() {
		b.chore("take a snapshot", b.snapshot)
	}
	return b.db.Close()
}

// chore keeps one job's failure from stopping the others, or the bot.
func (b *Bot) chore(what string, do func() error) (done bool) {
	failed := func(err error) { b.config.Log.Error().Err(err).Msg("could not " + what) }
	defer command.RecoverPanic(failed)
	err := do()
	if err != nil {
		failed(err)
	}
	return err == nil
}

func (b *Bot) snapshot() error {
	taken, damages, err := b.db.Snapshot()
	if err != nil {
		return err
	}
	b.config.Log.Info().Str("file", taken.Path).Msg("took a snapshot")
	if len(damages) > 0 {
		b.config.Log.Error().Err(damages).Msg("the snapshot met damaged records")
	}
	return nil
}

func (b *Bot) purgeAbsent(ctx context.Context) error {
	if b.config.PurgeAfter == 0 {
		return nil
	}
	present, err := b.client.Servers(ctx)
	if err != nil {
		b.config.Log.Warn().Err(err).Msg("erased no servers today")
		return nil
	}
	purged, err := b.db.PurgeAbsent(present, b.config.PurgeAfter)
	if purged > 0 {
		b.config.Log.Info().Int("servers", purged).Msg("erased servers that removed the bot")
	}
	return err
}

// Health is how the bot's parts are doing.
type Health struct {
	// Gateway is true while every shard has a session.
	Gateway bool `json:"gateway"`
	// Store is true unless the latest write failed or a damaged record has been met, and Snapshots unless the latest snapshot failed.
	Store     bool `json:"store"`
	Snapshots bool `json:"snapshots"`
	// Commands is true unless their latest registration failed.
	Commands bool `json:"commands"`
}

// OK reports whether all is well.
func (h Health) OK() bool { return h.Gateway && h.Store && h.Snapshots && h.Commands }

// Health reports on the bot as it is now.
func (b *Bot) Health() Health {
	connected, wanted := b.client.Shards()
	return Health{
		Gateway:   connected == wanted,
		Store:     b.db.Fault() == nil,
		Snapshots: !b.snapshotFailed.Load(),
		Commands:  !b.client.RegistrationFailed(),
	}
}
