package store

import (
	"iter"

	"stonetop-bot/rules"
)

// Game returns the campaign that was entered, as rules and views read it.
func Game(tx *Tx) rules.Game { return rules.Game{Records: gameRecords{tx}} }

type gameRecords struct{ tx *Tx }

func (g gameRecords) Being(id rules.ID) *rules.Being     { return Beings.Get(g.tx, id) }
func (g gameRecords) Fight() *rules.Fight                { return Fight.Get(g.tx, 0) }
func (g gameRecords) OwnMove(id rules.ID) *rules.OwnMove { return Moves.Get(g.tx, id) }

// Settings are all zero until some are put.
func (g gameRecords) Settings() *rules.Settings {
	settings := Settings.Get(g.tx, 0)
	if settings == nil {
		settings = &rules.Settings{}
		g.tx.loaded[Settings.key(g.tx, 0)] = settings
	}
	return settings
}

func (g gameRecords) MoveListings(keys ...rules.Move) iter.Seq[rules.MoveListing] {
	return Moves.Listings(g.tx, texts(keys)...)
}

func (g gameRecords) TasksAbout(being rules.ID) iter.Seq[*rules.Task] {
	return Tasks.About(g.tx, being, 0)
}

func (g gameRecords) Listings(roles ...rules.Role) iter.Seq[rules.Listing] {
	return Listings(g.tx, roles...)
}
