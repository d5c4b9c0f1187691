package archive

import (
	"cmp"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// arcana is what the arcana say of moves and followers, which are in files of their own and may be read first.
type arcana struct {
	// names holds each arcanum's name by its slug, and granting by the slug of each move that it grants.
	names, granting map[string]string
	// moveSlugs holds each move's slug, and claimed the slug of each follower's arcanum, by the entry's origin.
	moveSlugs, claimed map[rules.Origin]string
	// printed are the moves that older files print on the arcanum itself.
	printed []printedMove
}

type printedMove struct {
	file string
	rule rules.MoveRule
}

func newArcana() arcana {
	return arcana{
		names: map[string]string{}, granting: map[string]string{},
		moveSlugs: map[rules.Origin]string{}, claimed: map[rules.Origin]string{},
	}
}

func (a *arcana) claim(slug string, follower rules.Origin) {
	if slug != "" {
		a.claimed[follower] = slug
	}
}

func (a *arcana) add(file string, arcanum document.Value) {
	name := names.Clip(plainLine(arcanum.Get("name").Text), rules.MaxName)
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
				rule := settleOutcomes(rules.ReadMove(plainLine(entry.Get("name").Text), plainText(text)))
				rule.Group, rule.Source = rules.ArcanumMove, name
				a.printed = append(a.printed, printedMove{file, rule})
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
		if arcanum := a.granting[a.moveSlugs[move.Origin]]; arcanum != "" && (move.Group == rules.ArcanumMove || move.Group == "") {
			move.Group, move.Source = rules.ArcanumMove, arcanum
		}
		if move.Group == rules.ArcanumMove {
			read[names.Fold(move.Name)] = true
		}
	}
	for _, p := range a.printed {
		if !read[names.Fold(p.rule.Name)] {
			c.addMove(p.file, document.Value{}, p.rule, nil)
		}
	}
	a.printed = nil
	for i := range c.Creatures {
		creature := &c.Creatures[i]
		if slug := a.claimed[creature.Origin]; slug != "" {
			creature.Source = cmp.Or(a.names[slug], titleOf(slug))
		}
	}
}
