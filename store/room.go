package store

import (
	"stonetop-bot/rules"
)

// A change that passes a limit is refused whole. These let one that adds many things leave out only what does not fit.

// RoomForRecords returns how many more bytes of records the campaign can hold.
func RoomForRecords(tx *Tx) int { return rules.MaxCampaignBytes - tx.count(tx.campaign).gameBytes() }

// RoomForPictures returns how many more pictures the campaign can hold. If that is fewer than are wanted, it first
// deletes those that nothing names.
func RoomForPictures(tx *Tx, wanted int) int {
	pictures := area{pictureTable.key(tx, 0)}
	if tx.used(pictures).Records+wanted > MaxPictures {
		dropUnusedPictures(tx, pictures)
	}
	return MaxPictures - tx.used(pictures).Records
}

// HasPicture reports whether the campaign holds a sound copy of a picture.
func HasPicture(tx *Tx, name rules.PictureKey) bool {
	v := tx.get(pictureTable.key(tx, pictureID(name)))
	return v != nil && !v.damaged
}
