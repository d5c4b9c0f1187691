package card

import (
	"cmp"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// Dossier draws the GM's card: the whole sheet, and what no player sees.
func Dossier(whole view.Secret[view.Dossier]) Secret { return DrawSecret(whole, dossier) }

// SheetFor draws a being as a viewer may see it.
func SheetFor(b *rules.Being, viewer rules.Actor) Secret {
	if whole, allowed := view.DossierFor(b, viewer); allowed {
		return Dossier(whole)
	}
	return Seal(Sheet(view.Public(b)))
}

// WholeSheet draws all of a being's stat block for the GM, without their notes.
func WholeSheet(b *rules.Being) Secret {
	return DrawSecret(view.Whole(b), func(d view.Dossier) Card { return Sheet(d.Sheet) })
}

func dossier(d view.Dossier) Card {
	c := Sheet(d.Sheet)
	c.Add("🔒 Only the GM sees", Lines(
		Maybe("**Hidden instinct** %s", d.Withheld.Instinct), Maybe("**Hidden tags** %s", Commas(d.Withheld.Tags)),
		dormant(d.Dormant), PrivateNotes(d.Private),
	))
	if t := d.Threat; t != nil {
		c.Add(string(Dots("🔒 Threat", Text(t.Type), Text(t.Tracker))), cmp.Or(threat(t), "Not written up yet."))
	}
	if !d.Role.IsPublic() {
		c.Footer = knowledge(d.Known)
	}
	return c
}

func threat(t *rules.Threat) Text {
	var steps []Text
	for i, step := range t.Steps() {
		box := cmp.Or(If(i < t.Passed, "☑"), "☐")
		steps = append(steps, F("%s %s%s", box, If(i == len(t.Portents), "**Doom** "), step))
	}
	return Lines(
		Maybe("**Instinct** %s", t.Instinct), Bullets(t.Moves), attacks(t.Attacks()),
		Maybe("**Grim portents**\n%s", Lines(steps...)), Maybe("**Stakes**\n%s", Bullets(t.Stakes)),
	)
}

// PrivateNotes draws the GM's prep for a being or a member.
func PrivateNotes(p rules.Private) Text {
	return Lines(
		Maybe("**Concept** %s", p.Concept), Maybe("**Home** %s", p.Home), Maybe("**Connections** %s", Prose(p.Connections)),
		Maybe("**Motivations** %s", Prose(p.Motivations)), Maybe("**Embodiment** %s", p.Embodiment), Maybe("**Notes** %s", Prose(p.Notes)),
	)
}

func knowledge(k rules.Known) string {
	if !k.Seen {
		return "Hidden from the table"
	}
	known := []string{"name"}
	if k.Alias != "" {
		known[0] = "only as “" + k.Alias + "”"
	}
	for _, fact := range k.Facts {
		known = append(known, strings.ToLower(names.Label(fact)))
	}
	return "The table knows: " + strings.Join(known, ", ")
}

// dormant says what someone's cost and Loyalty will be if they follow.
func dormant(f *rules.Follower) Text {
	if f == nil {
		return ""
	}
	return Maybe("**As a follower** %s", Dots(Maybe("cost: %s", f.Cost), If(f.Loyalty > 0, F("Loyalty %d", f.Loyalty))))
}
