package store_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

func portray(tx *store.Tx, id rules.ID, picture string) rules.PictureKey {
	key := store.PutPicture(tx, []byte(picture))
	store.Beings.Put(tx, id, &rules.Being{ID: id, Name: fmt.Sprint("Bryn ", id), Role: rules.RoleNPC,
		Persona: rules.Persona{Portrait: key}})
	tx.Log(rules.WholeTable, edited)
	return key
}

func (g game) pictures(keys ...rules.PictureKey) (all []string) {
	g.read(func(tx *store.Tx) {
		for _, key := range keys {
			all = append(all, string(store.Picture(tx, key)))
		}
	})
	return all
}

func TestAPictureIsKeptWhileAnythingNamesIt(t *testing.T) {
	g := newGame(t)
	var first, second, drafted, stray rules.PictureKey
	g.change(func(tx *store.Tx) { first = portray(tx, 1, "first") })
	g.change(func(tx *store.Tx) {
		second, drafted, stray = portray(tx, 1, "second"), store.PutPicture(tx, []byte("drafted")), store.PutPicture(tx, []byte("stray"))
		store.Drafts.Put(tx, 2, &store.Draft{Data: fmt.Appendf(nil, `{"any":[%q]}`, drafted)})
		wantEqual(t, "the key of the same bytes", store.PutPicture(tx, []byte("first")), first)
	})
	sweep := func(want ...string) {
		t.Helper()
		wantEqual(t, "the sweep's error", g.db.Sweep(), nil)
		wantEqual(t, "the pictures", g.pictures(first, second, drafted, stray), want)
	}
	sweep("first", "second", "drafted", "")
	wantEqual(t, "the undo's error", g.undo(2), nil)
	sweep("first", "", "drafted", "")
	*g.now = g.now.Add(store.Month)
	sweep("first", "", "", "")
	wantEqual(t, "another server's", g.next(t).pictures(first, "", "junk"), []string{"", "", ""})
}

func TestTheLimitsOnPictures(t *testing.T) {
	g := newGame(t)
	add := func(count int) func(*store.Tx) error {
		return func(tx *store.Tx) error {
			for range count {
				id := tx.NewID()
				portray(tx, id, fmt.Sprint(id))
			}
			return nil
		}
	}
	wantRefusal(t, g.try(0, func(tx *store.Tx) error {
		store.PutPicture(tx, make([]byte, store.MaxPictureBytes+1))
		return nil
	}), "at most 96 KiB, and this is 97 KiB")
	wantEqual(t, "the error", g.as(anwen).try(0, add(store.MaxPlayerPictures)), nil)
	wantRefusal(t, g.as(anwen).try(0, add(1)), "One player can have at most 100 pictures")
	wantEqual(t, "the error", g.as(theGM).try(0, add(store.MaxPictures-store.MaxPlayerPictures)), nil)
	wantRefusal(t, g.as(theGM).try(0, add(1)), "at most 500 pictures")
	wantEqual(t, "the undo's error", g.undo(1), nil)
	wantEqual(t, "the error, once some are unused", g.as(theGM).try(0, add(1)), nil)
}

func TestPicturesStayOutOfExportsAndGoWithTheirCampaign(t *testing.T) {
	g := newGame(t)
	var key rules.PictureKey
	g.change(func(tx *store.Tx) { key = portray(tx, 1, "a face") })
	file, other := g.export(), g.next(t)
	wantEqual(t, "the import's error", other.try(0, func(tx *store.Tx) error {
		_, err := store.Import(tx, []byte(file))
		return err
	}), nil)
	wantEqual(t, "the imported game", other.export(), file)
	wantEqual(t, "its picture", other.pictures(key), []string{""})

	other.change(func(tx *store.Tx) { tx.Enter(2); portray(tx, 1, "a face") })
	wantEqual(t, "the purge's error", g.db.PurgeRemoved(), nil) // the server's list has no campaign 2
	all, err := store.StoredValues(g.db, other.server)
	wantEqual(t, "the error", err, nil)
	wantEqual(t, "what is left of it", all[2], nil)
}
