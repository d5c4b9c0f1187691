package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

func agedDatabase(b *testing.B) []byte {
	path := filepath.Join(b.TempDir(), "aged.db")
	db, err := store.Open(path, func() time.Time { return playtest.GameNight })
	if err != nil {
		b.Fatal(err)
	}
	if err := cmp.Or(age(db, benchServer), db.Close()); err != nil {
		b.Fatal(err)
	}
	database, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return database
}

// ager fills a campaign almost to its limits, leaving room for a script's own records.
type ager struct {
	random    *rand.Rand
	followers []rules.ID
}

// age gives a campaign all that it can hold, and five years of weekly play.
func age(db *store.DB, server store.ServerID) (err error) {
	a := &ager{random: rand.New(rand.NewPCG(1, 2))}
	steps := []func(*store.Tx){a.addBeings, a.addMovesAndTables, a.addSessions}
	for _, step := range append(steps, slices.Repeat([]func(*store.Tx){a.addRoll}, store.KeptEntries)...) {
		err = cmp.Or(err, db.Change(server, 0, func(tx *store.Tx) error {
			tx.Enter(tx.Server().Default)
			step(tx)
			return nil
		}))
	}
	return err
}

// almost is a little less than a limit.
func almost(limit int) int { return limit - min(limit/5, 30) }

func (a *ager) word() string {
	syllables := strings.Fields("or vak yv el mor urn ith aq ul ox em ry")
	return "Z" + syllables[a.random.IntN(12)] + syllables[a.random.IntN(12)] + syllables[a.random.IntN(12)]
}

func (a *ager) prose(words int) string { return strings.Repeat(a.word()+" ", words) }

func (a *ager) name(n int) string { return fmt.Sprint(a.word(), " ", a.word(), n) }

func (a *ager) player(n int) rules.Person {
	return rules.Person{ID: rules.UserID(fmt.Sprintf("1%017d", n%40)), Name: a.word()}
}

func (a *ager) addBeings(tx *store.Tx) {
	for _, role := range []rules.Role{rules.RolePC, rules.RoleFollower, rules.RoleMonster, rules.RoleNPC} {
		for n := range almost(role.Limit()) {
			b := a.being(role, n)
			b.ID = tx.NewID()
			if role == rules.RoleFollower {
				a.followers = append(a.followers, b.ID)
			}
			if role == rules.RoleMonster && n < almost(store.MaxPictures) {
				b.Persona.Portrait = store.PutPicture(tx, a.picture())
			}
			store.Beings.Put(tx, b.ID, &b)
		}
	}
}

func (a *ager) being(role rules.Role, n int) rules.Being {
	var preset rules.Preset
	if role == rules.RoleFollower && n%10 == 0 {
		preset = rules.Crew
	}
	b := rules.NewFollower(a.name(n), a.player(n), preset)
	b.Role, b.Instinct, b.Follower.Cost, b.Description = role, "to "+a.word(), a.word(), a.prose(60)
	b.Tags, b.Moves = append(b.Tags, a.word(), a.word(), a.word()), []string{a.prose(6), a.prose(6)}
	if role != rules.RoleFollower {
		b.Follower, b.Known.Seen = nil, n%2 == 0
	}
	if role == rules.RolePC {
		b.PC = &rules.PC{Player: a.player(n), Level: 1}
	}
	return b
}

// picture is as large as a picture may be, and packs as badly.
func (a *ager) picture() []byte {
	noise := make([]byte, store.MaxPictureBytes)
	for i := range noise {
		noise[i] = byte(a.random.Uint32())
	}
	return noise
}

func (a *ager) addMovesAndTables(tx *store.Tx) {
	for n := range almost(rules.MaxOwnMoves) {
		move := rules.OwnMove{Hidden: n%2 == 0}
		move.Name, move.Text, move.Outcomes = a.name(n), a.prose(20), [3]string{a.prose(8), a.prose(8), a.prose(8)}
		move.Enroll(tx.NewID())
		store.Moves.Put(tx, move.ID, &move)
	}
	for n := range almost(rules.MaxTables) {
		table := rules.RollTable{ID: tx.NewID(), Name: a.name(n), Source: a.word(), Dice: dice.Of(1, 6, 0)}
		for face := 1; face <= 6; face++ {
			table.Rows = append(table.Rows, rules.TableRow{Low: face, High: face, Text: a.prose(6)})
		}
		store.RollTables.Put(tx, table.ID, &table)
	}
}

func (a *ager) addSessions(tx *store.Tx) {
	const weeks, linesEach = 5 * 52, 20
	for week := 1; week <= weeks; week++ {
		night := tx.Now.Add(time.Duration(week-weeks-1) * 7 * 24 * time.Hour)
		store.Sessions.Put(tx, rules.ID(week), &rules.Session{Number: week, Started: night, Ended: night.Add(4 * time.Hour)})
		for n := range linesEach {
			line := rules.LedgerLine{
				ID: tx.NewID(), Being: a.anyFollower(), Who: a.word(), At: night.Add(time.Hour), Session: week,
				By: a.player(n), Deed: rules.Paid, To: 1, Note: a.prose(2),
			}
			store.Ledger.Put(tx, line.ID, &line)
		}
	}
}

func (a *ager) anyFollower() rules.ID { return a.followers[a.random.IntN(len(a.followers))] }

func (a *ager) addRoll(tx *store.Tx) {
	tx.By.Person, tx.Now = a.player(a.random.Int()), tx.Now.Add(-8*24*time.Hour)
	tx.Log(rules.WholeTable, rules.Event{Kind: rules.Rolled, Being: a.anyFollower(), Text: "2d6 (3, 4) = **7**"})
}
