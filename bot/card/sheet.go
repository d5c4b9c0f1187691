package card

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

var roleColors = map[rules.Role]Color{rules.RoleFollower: Moss, rules.RoleMonster: Blood, rules.RoleNPC: Dusk, rules.RolePC: Sky}

// Sheet draws a being's card, in the order of the book's stat blocks.
func Sheet(s view.Sheet) Card {
	c := Card{Title: s.Name, Color: roleColors[s.Role], Picture: s.Persona.Picture}
	switch {
	case s.Follower != nil:
		c.Author = "Follows " + LeaderName(s.Follower.Leader)
		if s.Follower.Retired {
			c.Author = "Retired; followed " + LeaderName(s.Follower.Leader)
		}
	case s.PC != nil:
		c.Author = "Played by " + cmp.Or(s.PC.Player.Name, "anyone")
	}
	c.Body = Paragraphs(
		Lines(Dots(Plain(s.Persona.Pronouns), Plain(s.Persona.Occupation)), Maybe("*%s*", Commas(s.Tags))),
		Lines(
			Dots(hitPoints(s), ArmorLine(s)), attacks(s.Attacks), Maybe("**Special qualities** %s", strings.Join(s.Qualities, "; ")),
			Maybe("**Instinct** %s", s.Instinct), Bullets(s.Moves), bond(s.Follower), character(s.PC),
			If(s.Readiness > 0, F("**Readiness %d**", s.Readiness)),
		),
		Lines(Maybe("**Traits** %s", Commas(s.Persona.Traits)), Maybe("**Impressions** %s", strings.Join(s.Persona.Impressions, "; "))),
		Prose(s.Description),
	)
	if isGroup(s) {
		c.Add("Members", Roster(s))
	}
	c.Add("Gear", Gear(s))
	c.Add("Tactics", Bullets(s.Lore.Tactics))
	c.Add("Something interesting", Prose(s.Lore.Interesting))
	c.Add("Something useful", Prose(s.Lore.Useful))
	c.Add("Custom player moves", Prose(s.Lore.PlayerMoves))
	return c
}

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
	c.Add("Only the GM sees", Lines(
		Maybe("**Hidden instinct** %s", d.Withheld.Instinct), Maybe("**Hidden tags** %s", Commas(d.Withheld.Tags)), dormant(d.Dormant), PrivateNotes(d.Private),
	))
	if t := d.Threat; t != nil {
		c.Add(strings.TrimSuffix("Threat: "+string(t.Type), ": "), cmp.Or(Lines(
			Maybe("**Instinct** %s", t.Instinct), Bullets(t.Moves), Maybe("**Grim portents**\n%s", Bullets(t.Portents)),
			Maybe("**Impending doom** %s", t.Doom), Maybe("**Stakes**\n%s", Bullets(t.Stakes)),
		), "Not written up yet."))
	}
	if !d.Role.IsPublic() {
		c.Footer = knowledge(d.Known)
	}
	return c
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

// LeaderName names a follower's leader.
func LeaderName(leader rules.Person) string { return cmp.Or(leader.Name, "the whole party") }

// Loyalty writes "Loyalty 2/3" and its pips.
func Loyalty(held int) Text {
	return F("**Loyalty %d/%d** %s", held, rules.MaxLoyalty, Pips(held))
}

// Pips draws Loyalty as the book's diamonds.
func Pips(held int) Text {
	return Text(strings.Repeat("◆", held) + strings.Repeat("◇", rules.MaxLoyalty-held))
}

// Change writes a change: "Loyalty 2 → 1".
func Change(what Text, from, to int) Text { return F("%s %d → %d", what, from, to) }

// Shift is Change for what a rule returned.
func Shift(what Text, shift rules.Shift) Text { return Change(what, shift.From, shift.To) }

// State writes a body's status and condition, if it has either.
func State(status rules.Status, condition string) Text {
	return Join(", ", If(status != rules.Ready, F("**%s**", names.Label(status))), Plain(condition))
}

func isGroup(s view.Sheet) bool { return len(s.Bodies) > 0 && s.Bodies[0].Number > 0 }

func hitPoints(s view.Sheet) Text {
	switch {
	case s.MaxHP == 0:
		return ""
	case isGroup(s):
		return F("**HP %d** each", s.MaxHP)
	case len(s.Bodies) == 1:
		return F("**HP %d/%d**%s", s.Bodies[0].HP, s.MaxHP, Maybe(" (%s)", State(s.Bodies[0].Status, s.Bodies[0].Condition)))
	}
	return F("**HP %d**", s.MaxHP)
}

// ArmorLine gives the stat block's armor or, where gear changes it, the armor that the first body has now.
func ArmorLine(s view.Sheet) Text {
	if s.Armor == "" {
		return ""
	}
	end := len(s.Armor) - len(strings.TrimLeft(s.Armor, "0123456789"))
	if len(s.Bodies) > 0 && fmt.Sprint(s.Bodies[0].Armor) != s.Armor[:end] {
		return F("**Armor %d** with gear; %s without", s.Bodies[0].Armor, s.Armor)
	}
	rest := Plain(s.Armor[end:])
	return F("**Armor %s**%s%s", s.Armor[:end], If(strings.HasPrefix(string(rest), "("), " "), rest)
}

func attacks(all []rules.Attack) Text {
	if len(all) > 1 {
		return Lines("**Damage**", Bullets(rules.Strings(all)))
	}
	return Maybe("**Damage** %s", strings.Join(rules.Strings(all), ""))
}

func bond(f *rules.Follower) Text {
	if f == nil {
		return ""
	}
	return Lines(Maybe("**Cost** %s", f.Cost), Dots(Loyalty(f.Loyalty), If(!f.Paid.IsZero(), "paid "+Ago(f.Paid)), If(f.Companion, "Loyal to the End")))
}

func character(pc *rules.PC) Text {
	if pc == nil {
		return ""
	}
	var scores, debilities []Text
	for _, stat := range rules.AllStats {
		if score, ok := pc.Scores[stat]; ok {
			scores = append(scores, F("%s\u00a0%+d", stat, score))
		}
	}
	for _, debility := range pc.Debilities {
		debilities = append(debilities, F("**%s**", debility))
	}
	return Lines(Dots(scores...), Dots(F("**Level %d**", pc.Level), F("**XP %d**", pc.XP), Join(", ", debilities...)))
}

// Roster gives a line to each member who stands out, and counts the rest.
func Roster(s view.Sheet) Text {
	var lines, gone []Text
	plain := 0
	for _, m := range s.Bodies {
		name := (&rules.Body{Name: m.Name, Number: m.Number}).ShortName()
		about := Commas(slices.Concat(m.Tags, m.Persona.Traits))
		state := Dots(If(m.Armor != s.Bodies[0].Armor, F("Armor %d", m.Armor)), State(m.Status, m.Condition), Maybe("*%s*", about))
		switch {
		case m.Status.Gone():
			gone = append(gone, F("%s (%s)", name, m.Status))
		case m.Name == "" && m.HP == s.MaxHP && state == "":
			plain++
		default:
			lines = append(lines, Dots(F("%s: HP %d/%d", name, m.HP, s.MaxHP), state))
		}
	}
	return Lines(append(lines, If(plain > 0, F("%d unnamed, at HP %d/%d", plain, s.MaxHP, s.MaxHP)), Join(", ", gone...))...)
}

// Gear lists what is carried, with a diamond for each slot.
func Gear(s view.Sheet) Text {
	var items []Text
	for _, item := range s.Gear.Items {
		var carriers []string
		for _, m := range s.Bodies {
			if slices.Contains(item.Carriers, m.Number) {
				carriers = append(carriers, (&rules.Body{Name: m.Name, Number: m.Number}).ShortName())
			}
		}
		if len(carriers) > 3 {
			carriers = []string{fmt.Sprint(len(carriers), " of them")}
		}
		items = append(items, Join("\u00a0", Slots(item.Slots), Plain(item.Name))+Maybe(" (%s)", Join("; ", Commas(item.Tags), ammo(item.Ammo), Commas(carriers))))
	}
	return Lines(Join(", ", items...), Dots(
		If(s.Gear.Supplies > 0, "Supplies: "+Count(s.Gear.Supplies, "use")),
		If(s.Gear.Ammo != rules.Plenty, F("**%s**", map[rules.Ammo]Text{rules.LowAmmo: "Low ammo", rules.AllOut: "All out of ammo"}[s.Gear.Ammo])),
	))
}

// Slots draws a weight as the book's diamonds, or as a number when there would be too many to count.
func Slots(n int) Text {
	if n > 4 {
		return F("%d◇", n)
	}
	return Text(strings.Repeat("◇", n))
}

func ammo(mark rules.Ammo) Text { return If(mark != rules.Plenty, F("**%s**", names.Label(mark))) }

// dormant says what someone's cost and Loyalty will be if they follow.
func dormant(f *rules.Follower) Text {
	if f == nil {
		return ""
	}
	return Maybe("**As a follower** %s", Dots(Maybe("cost: %s", f.Cost), If(f.Loyalty > 0, F("Loyalty %d", f.Loyalty))))
}
