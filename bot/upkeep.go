package bot

import (
	"context"
	"time"

	"stonetop-bot/bot/command"
)

const (
	// firstUpkeep keeps clear of starting up, yet lets a bot that runs only on game nights take its snapshots.
	firstUpkeep = time.Minute
	upkeepEvery = time.Hour
)

func (b *Bot) keepUp(ctx context.Context) {
	for wait := firstUpkeep; ; wait = upkeepEvery {
		select {
		case <-time.After(wait):
			b.Upkeep(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// Upkeep does whichever of the daily jobs are due. It deletes first, so that the snapshot holds nothing overdue.
func (b *Bot) Upkeep(ctx context.Context) {
	snapshotDue := b.db.SnapshotDue()
	if now := b.config.Now(); snapshotDue && !b.snapshotFailed.Load() || now.Sub(b.tidied) >= 24*time.Hour {
		b.tidied = now
		b.chore("erase deleted campaigns", b.db.PurgeRemoved)
		b.chore("sweep expired drafts", b.db.Sweep)
		b.chore("erase servers that removed the bot", func() error { return b.purgeAbsent(ctx) })
	}
	if snapshotDue {
		b.snapshotFailed.Store(!b.chore("take a snapshot", b.snapshot))
	}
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
	taken, err := b.db.Snapshot()
	if err == nil {
		b.config.Log.Info().Str("file", taken.Path).Msg("took a snapshot")
	}
	return err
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
	// Store is true unless the latest write failed, and Snapshots unless the latest snapshot did.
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
