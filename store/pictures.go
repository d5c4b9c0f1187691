package store

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"stonetop-bot/rules"
)

// The limits on pictures: in a campaign, from one player, and the size of each.
const (
	MaxPictures       = 500
	MaxPlayerPictures = 100
	MaxPictureBytes   = 96 << 10
)

// pictureTable holds each picture's bytes as they are, under their digest.
var pictureTable = declare(policy{
	tag: 'p', noun: "picture", keeping: scratch, trusted: true, bucket: pictureBucket,
	limit: usage{Records: MaxPictures}, perPlayer: usage{Records: MaxPlayerPictures}, makeRoom: dropUnusedPictures,
}, hooks[struct{}]{})

// A picture's key can be found in the JSON of any record, so no table has to say where it keeps one.
const pictureKeyPrefix = "pic"

var pictureKeyPattern = regexp.MustCompile(pictureKeyPrefix + "[0-9a-f]{16}")

// PictureKeyOf returns a picture's key, which is the start of its digest.
func PictureKeyOf(data []byte) rules.PictureKey {
	digest := sha256.Sum256(data)
	return rules.PictureKey(fmt.Sprintf("%s%x", pictureKeyPrefix, digest[:8]))
}

func pictureID(name rules.PictureKey) rules.ID {
	id, _ := strconv.ParseUint(strings.TrimPrefix(string(name), pictureKeyPrefix), 16, 64) // 0 names no picture
	return rules.ID(id)
}

// PutPicture stages a picture in the campaign, and returns its key.
// It is kept for as long as a record, a draft or an undo holds the key, so put one that does in the same change.
func PutPicture(tx *Tx, data []byte) rules.PictureKey {
	if len(data) > MaxPictureBytes {
		tx.fail(rules.Refuse("A picture can be at most %s, and this is %s.", FormatBytes(MaxPictureBytes), FormatBytes(len(data))))
		return ""
	}
	name := PictureKeyOf(data)
	tx.stage(pictureTable.key(tx, pictureID(name)), &value{body: bytes.Clone(data)})
	return name
}

// Picture returns a picture's bytes, which outlast the Tx. It returns nil if the campaign lacks it, or it is damaged.
func Picture(tx *Tx, name rules.PictureKey) []byte {
	k := pictureTable.key(tx, pictureID(name))
	v := tx.get(k)
	if v == nil {
		return nil
	}
	if v.damaged {
		tx.skip(k)
	}
	return bytes.Clone(v.unpacked())
}

// dropUnusedPictures deletes the stored pictures that nothing in their campaign names.
func dropUnusedPictures(tx *Tx, a area) {
	named := map[rules.ID]bool{}
	campaignStart := key{server: tx.server, campaign: a.first.campaign}
	campaignEnd := key{tx.server, a.first.campaign, lastTag, lastID}
	for k, v := range tx.walk(campaignStart, campaignEnd) {
		if v.damaged { // it may name any of them
			return
		}
		if k.table == a.first.table {
			continue
		}
		for _, name := range pictureKeyPattern.FindAll(v.unpacked(), -1) {
			named[pictureID(rules.PictureKey(name))] = true
		}
	}
	for k := range tx.walk(a.first, a.last()) {
		if _, justPut := tx.staged[k]; !justPut && !named[k.id] {
			tx.stage(k, nil)
		}
	}
}
