package store

import (
	"iter"

	"stonetop-bot/rules"
)

// Game returns the campaign that was entered, as rules and views read it.
func Game(tx *Tx) rules.Game { return rules.Game{Records: gameRecords{tx}} }

type gameRecords struct{ tx *Tx }

func (g gameRecords) Being(id rules.ID) *rules.Being { return Beings.Get(g.tx, id) }
func (g gameRecords) Fight() *rules.Fight            { return Fight.Get(g.tx, 0) }
func (g gameRecords) Prosperity() int                { return SettingsOf(g.tx).Prosperity }

func (g gameRecords) TasksAbout(being rules.ID) iter.Seq[*rules.Task] {
	return Tasks.About(g.tx, being, 0)
}

func (g gameRecords) Listings(roles ...rules.Role) iter.Seq[rules.Listing] {
	return Listings(g.tx, roles...)
}
