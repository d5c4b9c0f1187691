package store_test

import (
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

func TestRoomCountsOnlyThePicturesInUse(t *testing.T) {
	g := newGame(t)
	var used, stray rules.PictureKey
	g.change(func(tx *store.Tx) { used, stray = portray(tx, 1, "used"), store.PutPicture(tx, []byte("stray")) })
	wantEqual(t, "the key", store.PictureKeyOf([]byte("used")), used)
	g.change(func(tx *store.Tx) {
		wantEqual(t, "the room for all", store.RoomForPictures(tx, store.MaxPictures), store.MaxPictures-1)
		wantEqual(t, "what is held", []bool{store.HasPicture(tx, used), store.HasPicture(tx, stray)}, []bool{true, false})
		wantEqual(t, "whether a being takes room", store.RoomForRecords(tx) < rules.MaxCampaignBytes, true)
	})
}
