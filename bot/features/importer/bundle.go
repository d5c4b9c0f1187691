package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// bundle is all of an upload that could be saved. It is stored once, beside its panel's draft, which changes at each tap.
type bundle struct {
	File string `json:"file,omitzero"`
	// ByGM is set if it may hold the GM's secrets.
	ByGM      bool       `json:"by_gm,omitzero"`
	Entries   []entry    `json:"entries,omitempty"`
	Portraits []portrait `json:"portraits,omitempty"`
	// Unchanged names the pictures that were already in place, and Restored those that the campaign lacked.
	Unchanged []string `json:"unchanged,omitempty"`
	Restored  int      `json:"restored,omitzero"`
	LeftOut   []notice `json:"left_out,omitempty"`
}

// entry is one being, move or table, which has passed rules.Check.
type entry struct {
	Kind   kind         `json:"kind"`
	Name   string       `json:"name"`
	Source string       `json:"source,omitzero"`
	Origin rules.Origin `json:"origin,omitzero"`
	// Doubts says what was unclear about it.
	Doubts string `json:"doubts,omitzero"`
	// Size is about how many bytes of the campaign's room it takes.
	Size int `json:"size"`

	Being *rules.Being     `json:"being,omitzero"`
	Move  *rules.OwnMove   `json:"move,omitzero"`
	Table *rules.RollTable `json:"table,omitzero"`
}

func newBundle(c *command.Ctx, u *upload) (*bundle, error) {
	b := &bundle{File: u.name, ByGM: c.Actor.GM, Unchanged: u.album.unchanged, LeftOut: u.album.leftOut}
	if err := b.addEntries(u); err != nil {
		return nil, err
	}
	b.addPictures(c, u.album)
	if u.EmptyNotes != nil {
		b.LeftOut = append(b.LeftOut, noticeOnMany(notes, u.EmptyNotes, "Left out, since I found no stat block, NPC, move or table to read"))
	}
	return b, nil
}

func (b *bundle) addEntries(u *upload) error {
	b.Entries = b.legalEntries(u)
	for i := range b.Entries {
		e := &b.Entries[i]
		data, err := json.Marshal(e)
		if err != nil {
			return fmt.Errorf("encode an entry: %w", err)
		}
		e.Size, e.Origin = len(data), u.origin(e.Origin)
	}
	return nil
}

// legalEntries returns what the store would take, and notes the rest as left out.
func (b *bundle) legalEntries(u *upload) (all []entry) {
	doubts := map[rules.Origin]string{}
	for _, p := range u.Problems {
		if p.Origin == "" {
			b.LeftOut = append(b.LeftOut, noticeOnFile(p.File, p.Text))
		} else {
			doubts[p.Origin] = strings.TrimSpace(doubts[p.Origin] + " " + p.Text)
		}
	}
	for _, creature := range u.Creatures {
		creature.HPVaries = creature.HPVaries || creature.Role.NeedsStats() // nobody is asked for HP that is missing until it matters
		being, flags := creature.AsPrep()
		if err := rules.Check(&being); err != nil {
			why := fmt.Sprintf("A stat block is left out. %v Import its file alone to fix it.", err)
			b.LeftOut = append(b.LeftOut, noticeOnFile(creature.File, why))
			continue
		}
		e := entry{Kind: kindOf(&being), Name: being.Name, Source: creature.Source, Origin: being.Origin, Being: &being}
		for _, flag := range flags {
			e.Doubts = strings.TrimSpace(e.Doubts + " " + flag.Text)
		}
		all = append(all, e)
	}
	for _, m := range u.Moves {
		source := cmp.Or(m.Source, string(m.Group))
		all = append(all, entry{Kind: moves, Name: m.Name, Source: source, Origin: m.Origin, Doubts: doubts[m.Origin], Move: &m})
	}
	for _, t := range u.Tables {
		all = append(all, entry{Kind: tables, Name: t.Name, Source: t.Source, Origin: t.Origin, Doubts: doubts[t.Origin], Table: &t})
	}
	return all
}

// addPictures stores as many pictures as fit. Each then lasts while the bundle or a being names it.
func (b *bundle) addPictures(c *command.Ctx, a album) {
	room := store.RoomForPictures(c.Tx, len(a.shrunk))
	if room < len(a.shrunk) {
		dropBundles(c)
		room = store.RoomForPictures(c.Tx, len(a.shrunk))
	}
	var tooMany []string
	for _, s := range slices.SortedStableFunc(slices.Values(a.shrunk), byNeed) {
		if !store.HasPicture(c.Tx, s.key) {
			if room <= 0 {
				tooMany = append(tooMany, s.file)
				continue
			}
			room--
			store.PutPicture(c.Tx, s.data)
		}
		b.Portraits = append(b.Portraits, s.portraits...)
		if s.isLacked {
			b.Restored++
		}
	}
	if tooMany != nil {
		b.LeftOut = append(b.LeftOut, noticeOnMany(pictures, tooMany, noRoomFor(pictures)))
	}
	if a.strays != nil {
		b.LeftOut = append(b.LeftOut, noticeOnMany(pictures, a.strays, strayAdvice(c)))
	}
}

// strayAdvice is the same for someone who is missing, hidden or another player's.
func strayAdvice(c *command.Ctx) string {
	if c.Actor.GM {
		return "Left out. To give someone a picture, name the file after them"
	}
	return "Left out. To give a picture to your character or someone you lead, name the file after them"
}

const (
	bundleDraft = "bundle"
	errExpired  = rules.Refusal("That preview has been used, has expired, or has made way for a later one. Run /import again.")
)

func (b *bundle) put(c *command.Ctx) (rules.ID, error) {
	data, err := json.Marshal(b)
	if err != nil {
		return 0, fmt.Errorf("encode a bundle: %w", err)
	}
	id := c.Tx.NewID()
	store.Drafts.Put(c.Tx, id, &store.Draft{Form: bundleDraft, Owner: c.Actor.ID, Data: data})
	return id, nil
}

// ownBundle returns the draft that holds one of the actor's bundles, or nil.
func ownBundle(c *command.Ctx, id rules.ID) *store.Draft {
	draft := store.Drafts.Get(c.Tx, id)
	if draft == nil || draft.Form != bundleDraft || draft.Owner != c.Actor.ID {
		return nil
	}
	return draft
}

func loadBundle(c *command.Ctx, id rules.ID) (*bundle, error) {
	draft, b := ownBundle(c, id), &bundle{}
	if draft == nil {
		return nil, errExpired
	}
	if err := json.Unmarshal(draft.Data, b); err != nil {
		return nil, fmt.Errorf("decode a bundle: %w", err)
	}
	return b, nil
}

// dropBundles deletes the actor's unsaved bundles, whose pictures take up the campaign's room.
func dropBundles(c *command.Ctx) {
	for _, id := range slices.Collect(store.Drafts.IDs(c.Tx)) {
		if ownBundle(c, id) != nil {
			store.Drafts.Delete(c.Tx, id)
		}
	}
}
