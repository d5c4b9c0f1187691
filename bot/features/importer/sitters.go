package importer

import (
	"path"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/archive"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// sitter is someone who can be given a picture: a being, or a member of a group.
type sitter struct {
	rules.Who
	name string
	// folder is the key of the folder that tells them from a namesake: their role, or a member's group.
	folder  string
	persona rules.Persona
}

// sitters is everyone in a campaign to whom an actor may give a picture.
type sitters struct {
	byName   map[string][]sitter
	byOrigin map[rules.Origin]sitter
	// isStored has the key of each of their portraits, and says whether the campaign holds it.
	isStored map[rules.PictureKey]bool
}

func sittersFor(c *command.Ctx) sitters {
	all := sitters{map[string][]sitter{}, map[rules.Origin]sitter{}, map[rules.PictureKey]bool{}}
	for l := range view.Listings(c.Game(), c.Actor) {
		if c.Actor.LeadsListed(l.Role, l.Leader.ID) {
			all.add(c, store.Beings.Get(c.Tx, l.ID))
		}
	}
	return all
}

func (all sitters) add(c *command.Ctx, b *rules.Being) {
	for number, persona := range b.Personas() {
		s := sitter{Who: rules.Who{Being: b.ID, Number: number}, name: b.Name, folder: archive.NameKey(string(b.Role))}
		s.persona.Picture, s.persona.Portrait = persona.Picture, persona.Portrait
		if number != 0 {
			s.name, s.folder = b.Numbered(number).FullName(b.Name), archive.NameKey(b.Name)
		} else if _, isCopy := all.byOrigin[b.Origin]; !isCopy {
			all.byOrigin[b.Origin] = s
		}
		if persona.Portrait != "" {
			all.isStored[persona.Portrait] = store.HasPicture(c.Tx, persona.Portrait)
		}
		key := archive.NameKey(s.name)
		all.byName[key] = append(all.byName[key], s)
	}
}

// named returns whom a file is named after. Of several, it keeps those whom its folder names, and then whole beings.
func (all sitters) named(file string) []sitter {
	found, folder := all.byName[archive.StemKey(file)], archive.NameKey(path.Base(path.Dir(file)))
	found = prefer(found, func(s sitter) bool { return s.folder == folder })
	return prefer(found, func(s sitter) bool { return s.Number == 0 })
}

// prefer returns those who pass a test, or everyone if nobody does.
func prefer(all []sitter, test func(sitter) bool) []sitter {
	if !slices.ContainsFunc(all, test) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(s sitter) bool { return !test(s) })
}

// portraitOf returns the change that gives a sitter a picture, but for the picture's key.
func (all sitters) portraitOf(s sitter) portrait {
	p := portrait{Kind: pictures, Name: s.name, Who: s.Who, Was: card.PictureOf(s.persona)}
	if s.persona.Picture != "" || all.isStored[s.persona.Portrait] {
		p.Kind = replacements
	}
	return p
}
