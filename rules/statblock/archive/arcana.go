package archive

import (
	"cmp"
	"strings"

	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// arcana is what the arcana say of moves and followers, which are in files of their own and may be read first.
type arcana struct {
	// names holds each arcanum's name by its slug, and granting by the slug of each move that it grants.
	names, granting map[string]string
	// moveSlugs holds each move's slug, and claimed the slug of each follower's arcanum, by the entry's key.
	moveSlugs, claimed map[string]string
	// printed are the moves that older files print on the arcanum itself.
	printed []printedMove
}

type printedMove struct {
	file, arcanum string
	move          Move
}

func newArcana() arcana {
	return arcana{names: map[string]string{}, granting: map[string]string{}, moveSlugs: map[string]string{}, claimed: map[string]string{}}
}

func (a *arcana) claim(slug, key string) {
	if slug != "" {
		a.claimed[key] = slug
	}
}

func (a *arcana) add(file string, arcanum document.Value) {
	name := plainLine(arcanum.Get("name").Text)
	a.names[cmp.Or(arcanum.Get("system", "slug").Text, arcanum.Get("flags", "stonetop", "slug").Text)] = name
	for v := range arcanum.All() {
		if v.Get("type").Text == "move" {
			a.granting[v.Get("slug").Text] = name
		}
		if !strings.Contains(strings.ToLower(v.Key), "move") {
			continue
		}
		entries := []document.Value{v}
		if v.Kind == document.List {
			entries = v.Parts
		}
		for _, entry := range entries {
			a.granting[cmp.Or(entry.Text, entry.Get("slug").Text, entry.Get("id").Text)] = name
			if text := cmp.Or(entry.Get("text").Text, entry.Get("description").Text); text != "" && entry.Get("name").Text != "" {
				a.printed = append(a.printed, printedMove{file, name, moveOfText(plainLine(entry.Get("name").Text), linesOf(text))})
			}
		}
	}
	delete(a.granting, "")
}

// linkArcana makes each arcanum the source of its moves and followers.
func (c *collector) linkArcana() {
	a, read := &c.arcana, map[string]bool{}
	for i := range c.Moves {
		move := &c.Moves[i]
		if arcanum := a.granting[a.moveSlugs[move.Origin.Key]]; arcanum != "" && (move.Group == Arcanum || move.Group == Other) {
			move.Group, move.Origin.Source = Arcanum, arcanum
		}
		read[names.Fold(move.Name)] = read[names.Fold(move.Name)] || move.Group == Arcanum
	}
	for _, p := range a.printed {
		before := len(c.Moves)
		if !read[names.Fold(p.move.Name)] {
			c.addMove(p.file, document.Value{}, p.move, nil)
		}
		if len(c.Moves) > before {
			c.Moves[before].Group, c.Moves[before].Origin.Source = Arcanum, p.arcanum
		}
	}
	a.printed = nil
	for i := range c.Creatures {
		if origin := &c.Creatures[i].Origin; a.claimed[origin.Key] != "" {
			origin.Source = cmp.Or(a.names[a.claimed[origin.Key]], titleOf(a.claimed[origin.Key]))
		}
	}
}
