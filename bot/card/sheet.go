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

var roleColors = map[rules.Role]Color{
	rules.RoleFollower: Moss, rules.RolePC: Moss, rules.RoleMonster: Blood, rules.RoleThreat: Blood, rules.RoleNPC: Dusk,
}

// Sheet draws a being's card. What changes in play comes first, and then the order of the book's stat blocks.
func Sheet(s view.Sheet) Card {
	c := Card{Title: s.Name, Large: true, Color: roleColors[s.Role], Picture: PictureOf(s.Persona)}
	c.Body = Lines(
		Maybe("*%s*", Commas(s.Tags)), Small(Dots(Plain(s.Persona.Pronouns), Plain(s.Persona.Occupation), standing(s))),
		bond(s.Follower), Dots(hitPoints(s), ArmorLine(s), If(s.Readiness > 0, F("**Readiness %d**", s.Readiness))), attacks(s.Attacks),
		character(s.PC), Tracks(s.Tracks),
	)
	c.Write(
		Maybe("**Special qualities** %s", strings.Join(s.Qualities, "; ")), Maybe("**Instinct** %s", s.Instinct), Bullets(s.Moves),
		Maybe("**Cost** %s", cmp.Or(s.Follower, &rules.Follower{}).Cost), Maybe("**Features** %s", strings.Join(s.Features, "; ")),
		Maybe("**Traits** %s", Commas(s.Persona.Traits)), Maybe("**Impressions** %s", strings.Join(s.Persona.Impressions, "; ")),
		Quote(Prose(s.Description)),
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

// LeaderName names a follower's leader.
func LeaderName(leader rules.Person) string { return cmp.Or(leader.Name, "the whole party") }

// State writes a body's status and condition, if it has either.
func State(status rules.Status, condition string) Text {
	return Join(", ", If(status != rules.Ready, F("**%s**", names.Label(status))), Plain(condition))
}

func isGroup(s view.Sheet) bool { return len(s.Bodies) > 0 && s.Bodies[0].Number > 0 }

func hitPoints(s view.Sheet) Text {
	switch {
	case s.MaxHP == 0:
		return ""
	case s.HPVaries:
		return "**HP** varies"
	case isGroup(s):
		return F("**HP %d** each", s.MaxHP)
	case len(s.Bodies) == 1:
		return F("**HP %d/%d**%s", s.Bodies[0].HP, s.MaxHP, Maybe(" (%s)", State(s.Bodies[0].Status, s.Bodies[0].Condition)))
	}
	return F("**HP %d**", s.MaxHP)
}

// ArmorLine gives the stat block's armor or, where gear changes it, the armor that most bodies have now.
func ArmorLine(s view.Sheet) Text {
	if s.Armor == "" {
		return ""
	}
	end := len(s.Armor) - len(strings.TrimLeft(s.Armor, "0123456789"))
	if len(s.Bodies) > 0 && fmt.Sprint(commonArmor(s)) != s.Armor[:end] {
		return F("**Armor %d** with gear; %s without", commonArmor(s), s.Armor)
	}
	rest := Plain(s.Armor[end:])
	return F("**Armor %s**%s%s", s.Armor[:end], If(strings.HasPrefix(string(rest), "("), " "), rest)
}

// commonArmor is what most bodies have, so that the roster need mention only the others.
func commonArmor(s view.Sheet) (common int) {
	count := map[int]int{}
	for _, body := range s.Bodies {
		count[body.Armor]++
		if count[body.Armor] > count[common] {
			common = body.Armor
		}
	}
	return common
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
	return Dots(
		Loyalty(f.Loyalty), If(f.Shares != 0, "shared"), If(!f.Paid.IsZero(), "paid "+Ago(f.Paid)), If(f.Companion, "Loyal to the End"),
	)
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
	plain, common := 0, commonArmor(s)
	for _, m := range s.Bodies {
		name := (&rules.Body{Name: m.Name, Number: m.Number}).ShortName()
		about := Commas(slices.Concat(m.Tags, m.Persona.Traits))
		state := Dots(If(m.Armor != common, F("Armor %d", m.Armor)), State(m.Status, m.Condition), Maybe("*%s*", about))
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
		items = append(items, Join("\u00a0", Slots(item.Slots), Plain(item.Name))+Maybe(" (%s)",
			Join("; ", Commas(item.Tags), ammo(item.Ammo), Commas(carriers))))
	}
	return Lines(Join(", ", items...), Dots(
		If(s.Gear.Supplies > 0, "Supplies: "+Count(s.Gear.Supplies, "use")),
		If(s.Gear.Ammo != rules.Plenty, F("**%s**", map[rules.Ammo]Text{rules.LowAmmo: "Low ammo",
			rules.AllOut: "All out of ammo"}[s.Gear.Ammo])),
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

// Poster is Sheet with the picture large, for a monster that the table is shown.
func Poster(s view.Sheet) Card {
	c := Sheet(s)
	c.Blocks, c.Picture = slices.Insert(c.Blocks, 0, Block{Picture: c.Picture}), ""
	return c
}

// standing says whose an ally is, and where.
func standing(s view.Sheet) Text {
	switch f := s.Follower; {
	case f != nil && f.Retired:
		return F("Retired; followed %s", LeaderName(f.Leader))
	case f != nil:
		return Dots(F("Follows %s", LeaderName(f.Leader)), Plain(s.Elsewhere))
	case s.PC != nil:
		return Dots(Maybe("The %s", s.PC.Playbook), F("Played by %s", cmp.Or(s.PC.Player.Name, "anyone")), Plain(s.Elsewhere))
	}
	return ""
}
