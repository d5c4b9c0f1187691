package importer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/picture"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/archive"
	"stonetop-bot/store"
)

// Every server's uploads take turns, so one upload's pictures get only so much of the bot's time and memory.
const (
	shrinkingTime = time.Minute
	shrunkBytes   = 16 << 20
)

// portrait is the giving of a picture to one being or member.
type portrait struct {
	Kind kind             `json:"kind"`
	Key  rules.PictureKey `json:"key"`
	Name string           `json:"name"`
	// Newcomer is the origin of a being that is in the same upload. Anyone else has a Who.
	Newcomer rules.Origin `json:"newcomer,omitzero"`
	Who      rules.Who    `json:"who,omitzero"`
	// Was is the picture that they had when this one was uploaded.
	Was string `json:"was,omitzero"`
}

// shrunk is an uploaded picture that someone is to have.
type shrunk struct {
	file      string
	data      []byte
	key       rules.PictureKey
	portraits []portrait
	// isLacked is set if the campaign names the picture and does not hold it, as after an import of its export.
	isLacked bool
}

// album is what became of an upload's pictures.
type album struct {
	shrunk []shrunk
	// unchanged names the pictures that are already where they belong, and strays those that are for nobody.
	unchanged, strays []string
	leftOut           []notice
}

// newAlbum finds whom each picture is for, and shrinks only those that are for someone.
func newAlbum(ctx context.Context, contents *archive.Contents, known sitters) (a album, err error) {
	inTime, cancel := context.WithTimeout(ctx, shrinkingTime)
	defer cancel()
	byFile, size := a.assign(contents, known), 0
	var unread []string
	for _, p := range contents.Pictures {
		isSpent := inTime.Err() != nil || size >= shrunkBytes || len(a.shrunk) >= store.MaxPictures
		switch {
		case len(byFile[p.File]) == 0 && !known.mayHold(p):
			a.addStray(p.File, byFile)
		case isSpent:
			unread = append(unread, p.File)
		default:
			added, err := a.add(inTime, p, byFile[p.File], known)
			size += added
			if refusal, isRefused := errors.AsType[rules.Refusal](err); isRefused {
				a.leftOut = append(a.leftOut, noticeOnFile(p.File, "Left out. "+refusal.Error()))
			} else if err != nil {
				unread = append(unread, p.File)
			}
		}
	}
	if unread != nil {
		const advice = "Left out, since that is more than I can shrink at once. Put what is left in a ZIP of its own"
		a.leftOut = append(a.leftOut, noticeOnMany(pictures, unread, advice))
	}
	return a, ctx.Err()
}

// mayHold reports whether a picture is one of the sitters' portraits byte for byte, whatever its name.
func (all sitters) mayHold(p archive.Picture) bool {
	if len(all.isStored) == 0 || p.Size > store.MaxPictureBytes {
		return false
	}
	data, err := p.Bytes()
	_, isNamed := all.isStored[store.PictureKeyOf(data)]
	return err == nil && isNamed
}

// addStray notes a picture that is for nobody, unless assign has already said why.
func (a *album) addStray(file string, byFile map[string][]portrait) {
	if _, isExplained := byFile[file]; !isExplained {
		a.strays = append(a.strays, file)
	}
}

const namesakeAdvice = "Left out, since several have that name. " +
	"Zip it in a folder called monster, npc, follower or pc, or in one named after its group."

// assign returns whom each picture is for, by its file. That is the upload's own creature that has it, or else whoever has
// its name, or else the name of a note that embeds it. Nobody gets two.
func (a *album) assign(contents *archive.Contents, known sitters) map[string][]portrait {
	byFile, served := map[string][]portrait{}, map[rules.Who]bool{}
	give := func(file string, s sitter) {
		if !served[s.Who] {
			byFile[file], served[s.Who] = append(byFile[file], known.portraitOf(s)), true
		}
	}
	isCreature := map[string]bool{}
	for _, creature := range contents.Creatures {
		isCreature[creature.File] = true
		switch s, isHere := known.byOrigin[creature.Origin]; {
		case creature.Picture == "":
		case isHere:
			give(creature.Picture, s)
		default:
			newcomer := portrait{Kind: pictures, Name: creature.Name, Newcomer: creature.Origin}
			byFile[creature.Picture] = append(byFile[creature.Picture], newcomer)
		}
	}
	for _, p := range contents.Pictures {
		switch found := known.named(p.File); {
		case byFile[p.File] != nil:
		case len(found) == 1:
			give(p.File, found[0])
		case len(found) > 1 && !known.mayHold(p):
			byFile[p.File], a.leftOut = nil, append(a.leftOut, noticeOnFile(p.File, namesakeAdvice))
		}
	}
	for _, p := range contents.Pictures {
		for _, note := range p.EmbeddedIn {
			if found := known.named(note); len(found) == 1 && !isCreature[note] {
				give(p.File, found[0])
			}
		}
	}
	return byFile
}

// add shrinks a picture, and returns how many bytes that keeps in memory.
func (a *album) add(ctx context.Context, p archive.Picture, portraits []portrait, known sitters) (size int, err error) {
	data, err := p.Bytes()
	if err == nil {
		data, err = picture.ShrinkOnce(ctx, data)
	}
	if err != nil {
		return 0, err
	}
	s := shrunk{file: p.File, data: slices.Clone(data), key: store.PictureKeyOf(data)}
	isStored, isNamed := known.isStored[s.key]
	s.isLacked = isNamed && !isStored
	for _, given := range portraits {
		given.Key = s.key
		if given.Was != given.picture() {
			s.portraits = append(s.portraits, given)
		}
	}
	if !s.isLacked && s.portraits == nil {
		a.unchanged = append(a.unchanged, p.File)
		return 0, nil
	}
	a.shrunk = append(a.shrunk, s)
	return len(data), nil
}

// picture returns the portrait as a card takes it.
func (p portrait) picture() string { return card.PictureOf(rules.Persona{Portrait: p.Key}) }

// byNeed orders pictures for a campaign that has no room for them all: those that it lacks first, and replacements last.
func byNeed(a, b shrunk) int {
	need := func(s shrunk) int {
		switch {
		case s.isLacked:
			return 2
		case slices.ContainsFunc(s.portraits, func(p portrait) bool { return p.Kind == pictures }):
			return 1
		}
		return 0
	}
	return cmp.Compare(need(b), need(a))
}
