package track

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// holder is the option that says whose track: an ally's, or the party's.
type holder struct {
	option.Ref[option.Ally]
	isParty bool
}

// Resolve takes the word party, or an ally's name.
func (h *holder) Resolve(c *command.Ctx, typed string) error {
	h.isParty = names.Same(typed, option.Party) || names.Same(typed, "the party")
	if h.isParty {
		return nil
	}
	return h.Ref.Resolve(c, typed)
}

// Complete offers the party first.
func (h holder) Complete(c *command.Ctx, typed string) []names.Choice {
	all := append(option.Suggest(typed, names.Choices(option.Party)), h.Ref.Complete(c, typed)...)
	return all[:min(len(all), card.MenuSize)]
}

// meant returns the ally who is meant, or nil for the party. If nobody is named, it is the actor's character, unless only
// the party has such a track.
func (h holder) meant(c *command.Ctx, name string) (*rules.Being, error) {
	if h.isParty || h.Being != nil {
		return h.Being, nil
	}
	pc := c.Game().CharacterOf(c.Actor.ID)
	_, partyHasIt := c.Game().Settings().Number(name)
	switch {
	case partyHasIt && (pc == nil || pc.Tracks.Find(name) == nil):
		return nil, nil
	case pc == nil:
		return nil, rules.MakeCharacter.Refuse("Say whose track that is in who: a follower, or party. You have no character.")
	}
	return pc, nil
}

// tracksOf returns an ally's tracks or, for nil, the party's.
func tracksOf(c *command.Ctx, b *rules.Being) *rules.Tracks {
	if b == nil {
		return &c.Game().Settings().Tracks
	}
	return &b.Tracks
}

func holderName(b *rules.Being) string { return cmp.Or(b, &rules.Being{Name: "The party"}).Name }

// load returns the ally with an id, whom the actor must lead, or nil for 0, which is the party's.
func load(c *command.Ctx, id rules.ID) (b *rules.Being, err error) {
	if id != 0 {
		b, err = game.LoadLed(c, id, rules.RoleFollower, rules.RolePC)
	}
	return b, err
}

func idOf(b *rules.Being) rules.ID { return cmp.Or(b, &rules.Being{}).ID }

// name is the option that names a track.
type name string

// Complete suggests the tracks that the holder has.
func (name) Complete(c *command.Ctx, typed string) []names.Choice {
	var all rules.Tracks
	if b, found := option.Sibling[option.Ally](c, "who"); found {
		all = b.Tracks
	} else {
		all = slices.Concat(cmp.Or(c.Game().CharacterOf(c.Actor.ID), &rules.Being{}).Tracks, c.Game().Settings().Tracks)
	}
	var held []string
	for _, t := range all {
		held = append(held, t.Name)
	}
	return option.Suggest(typed, names.Choices(names.Unique(held)...))
}

// key stands for a track's name in a button, which carries no free text.
type key string

func (k key) Key() string { return string(k) }

func keyOf(name string) key {
	return key(strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(names.Fold(name)))), 36))
}

const errNoTrack = rules.Refusal("That track has been spent or removed. /track makes it again.")

// find returns the track that the key stands for. The village's numbers count as the party's.
func (k key) find(c *command.Ctx, b *rules.Being) (t rules.Track, found bool) {
	all := *tracksOf(c, b)
	if b == nil {
		all = slices.Concat(all, c.Game().Settings().Numbers())
	}
	if i := slices.IndexFunc(all, func(t rules.Track) bool { return keyOf(t.Name) == k }); i >= 0 {
		return all[i], true
	}
	return rules.Track{}, false
}
