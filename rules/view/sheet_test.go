package view_test

import (
	"fmt"
	"slices"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
	"stonetop-bot/rules/view"
)

func TestTheTableSeesOnlyWhatItHasLearnt(t *testing.T) {
	w := New()
	hagr := w.Monster("Hagr", 16, 1, "large")
	hagr.Instinct, hagr.Description, hagr.Lore.Useful, hagr.Private.Notes = "to hoard", "A hagr's stink", "Fears fire", "secret"
	seen := func() string {
		s := view.Public(hagr)
		return fmt.Sprintf("%s|%s|%v|%d|%s|%s|%d", s.Name, s.Description, s.Tags, s.MaxHP, s.Instinct, s.Lore.Useful, len(s.Bodies))
	}
	for _, c := range []struct {
		alias string
		facts []rules.Fact
		want  string
	}{
		{"the giant", nil, "the giant||[]|0|||0"},
		{"", []rules.Fact{rules.FactLooks, rules.FactUseful}, "the giant|A ???'s stink|[]|0||Fears fire|0"},
		{"", []rules.Fact{rules.FactName}, "Hagr|A hagr's stink|[]|0||Fears fire|0"},
		{"", rules.StatBlock, "Hagr|A hagr's stink|[large]|16|to hoard|Fears fire|0"},
	} {
		hagr.Reveal(c.alias, c.facts...)
		Same(t, fmt.Sprint(c.facts), seen(), c.want)
	}
	Same(t, "a glimpse", []any{view.Glimpse(hagr).Description, view.Glimpse(hagr).MaxHP, view.FirstSight(hagr).Description},
		"[A hagr's stink 0 ]")
	_, allowed := view.DossierFor(hagr, Anwen)
	notes := func(viewer rules.Actor) string { return view.NotesFor(hagr.Private, viewer).Unseal().Notes }
	Same(t, "the GM's notes", []any{allowed, notes(Anwen), notes(GM)}, "[false  secret]")
}

func TestAHiddenBeingReadsAsAMissingOne(t *testing.T) {
	w := New()
	bryn, hagr, imp := w.Follower("Bryn", ""), w.Monster("Hagr", 16, 1, "large"), w.Monster("Imp", 3, 0)
	bryn.Threat = &rules.Threat{}
	hagr.Reveal("the giant")
	for viewer, want := range map[rules.Actor]string{
		Anwen: "[Bryn , false the giant  false]", GM: "[Bryn , true Hagr ,large, false Imp , false]",
	} {
		var seen []any
		for l := range view.Listings(w.Game, viewer) {
			seen = append(seen, l.Name, l.Tags, l.Marks.Has(rules.MarkThreat))
		}
		Same(t, viewer.Name, seen, want)
		_, clashes := view.Census(w.Game, viewer, hagr.ID).Namesake(rules.RoleMonster, "Imp")
		Same(t, "knows of the imp", []bool{clashes, view.KnownTo(imp, viewer), view.NamingTells(imp, viewer)},
			fmt.Sprint(slices.Repeat([]bool{viewer.GM}, 3)))
	}
	Same(t, "names", []any{view.Public(imp).Name, view.NameFor(hagr, Anwen), view.NameFor(hagr, GM), view.NamingTells(bryn, GM)},
		"[Something the giant Hagr false]")
}

func TestWhatMakesTheGMsCardOfAFollowerLonger(t *testing.T) {
	for name, write := range map[string]func(*rules.Being){
		"notes":   func(b *rules.Being) { b.Private.Home = "Marshedge" },
		"threat":  func(b *rules.Being) { b.Threat = &rules.Threat{} },
		"tactics": func(b *rules.Being) { b.Lore.Tactics = []string{"Hide"} },
		"lore":    func(b *rules.Being) { b.Lore.Useful = "Fears fire" },
	} {
		bryn := New().Follower("Bryn", "")
		before, had := view.Public(bryn), view.HasSecrets(bryn)
		write(bryn)
		Same(t, name, []any{had, view.HasSecrets(bryn), view.AudienceOfEdit(before, bryn, GM), view.AudienceOfEdit(before, bryn, Anwen)},
			"[false true gm table]")
		bryn.Instinct = "to wander"
		Same(t, "with a public change too", view.AudienceOfEdit(before, bryn, GM), "table")
	}
}

func TestHistory(t *testing.T) {
	events := []rules.Event{{Audience: rules.GMOnly, Text: "prep"}, {Audience: rules.AuthorOnly, Text: "own"},
		{Audience: rules.WholeTable, Text: "open"}}
	for reader, want := range map[rules.Actor]string{
		Anwen: "{[{0 own} {0 open}] false}", Idris: "{[{0 open}] false}", GM: "{[{0 prep} {0 open}] false}",
	} {
		Same(t, reader.Name, view.HistoryFor(events, Anwen.ID, reader).Unseal(), want)
	}
	Same(t, "all secret", view.HistoryFor(events[:2], Anwen.ID, GM).Unseal().Secret, "true")
	w := New()
	crew, hagr := w.Follower("Crew", rules.Crew), w.Monster("Hagr", 16, 1)
	crew.Members[0].Was = 9
	hagr.Reveal("the giant")
	Same(t, "subjects", []view.Subject{
		view.SubjectOf(nil, 0, Anwen), view.SubjectOf(crew, 1, Anwen), view.SubjectOf(crew, 2, Anwen), view.SubjectOf(hagr, 0, Anwen),
		view.SubjectOf(hagr, 0, GM),
	}, "[{ [] } {No. 1 and Crew [1 9] } {Crew [1] } {the giant [2] the giant} {Hagr [2] }]")
	Same(t, "audiences", []rules.Audience{view.AudienceOf(nil), view.AudienceOf(crew), view.AudienceOf(hagr)}, "[table table gm]")
}

func TestRenamingBlanksTheTrueName(t *testing.T) {
	hagr := New().Monster("Hagr", 16, 1)
	hagr.Instinct, hagr.Persona.Picture = "to be a hagr", "https://example.com/hagr.png"
	hagr.Reveal("the giant")
	view.Rename(hagr, "Tiny")
	Same(t, "renamed", []string{hagr.PublicName(), hagr.Instinct, hagr.Persona.Picture, hagr.Private.Notes},
		"[Tiny to be a ???  True name: Hagr\nPicture: https://example.com/hagr.png]")
}

func TestATurncoatPassesForAnNPC(t *testing.T) {
	w := New()
	bryn := w.Follower("Bryn", "")
	bryn.SetRole(rules.RoleMonster)
	count := func(viewer rules.Actor, role rules.Role) int {
		return len(slices.Collect(view.Listings(w.Game, viewer, role)))
	}
	seen := func() []any {
		return []any{view.Public(bryn).Role, count(Anwen, rules.RoleNPC), count(Anwen, rules.RoleMonster), count(GM, rules.RoleMonster)}
	}
	Same(t, "until it is sprung", seen(), "[npc 1 0 1]")
	bryn.Declare()
	Same(t, "after", seen(), "[monster 0 1 1]")
}

func TestTheGMSeesAMonstersWoundsAndGear(t *testing.T) {
	bear := New().Monster("Bear", 16, 0)
	bodies := func() int { return len(view.Whole(bear).Unseal().Bodies) }
	fresh := bodies()
	bear.Body.HP--
	hurt := bodies()
	bear.Body.HP, bear.Gear.Items = 16, rules.OutfitGear[:1]
	Same(t, "bodies shown", []int{fresh, hurt, bodies()}, "[0 1 1]")
}

func TestSearchingHistoryFindsOnlyWhatTheReaderMaySee(t *testing.T) {
	events := []rules.Event{{Audience: rules.GMOnly, Being: 1}, {Audience: rules.WholeTable, Being: 2}}
	for reader, want := range map[rules.Actor]string{Anwen: "[false true false]", GM: "[true true false]"} {
		var found []bool
		for _, being := range []rules.ID{1, 2, 3} {
			found = append(found, view.CanRead(events, GM.ID, reader, func(e view.Event) bool { return e.Being == being }))
		}
		Same(t, reader.Name, found, want)
	}
}

func TestAThreatsCardHasPlayerMovesOnlyIfItStandsAlone(t *testing.T) {
	for role, want := range map[rules.Role]string{rules.RoleThreat: "[Blight famine Roll +CON]", rules.RoleMonster: "[Blight famine ]"} {
		b := &rules.Being{Name: "Blight", Role: role, Lore: rules.Lore{PlayerMoves: "Roll +CON"}}
		shown := view.ThreatOf(b, &rules.Threat{Doom: "famine"}).Unseal()
		Same(t, string(role), []string{shown.Name, shown.Threat.Doom, shown.Lore.PlayerMoves}, want)
	}
}

func TestOnlyTheGMGetsADossier(t *testing.T) {
	hagr := New().Monster("Hagr", 16, 1)
	for viewer, want := range map[rules.Actor]string{Anwen: "[false 0]", GM: "[true 16]"} {
		whole, allowed := view.DossierFor(hagr, viewer)
		Same(t, viewer.Name, []any{allowed, whole.Unseal().MaxHP}, want)
	}
}

func TestRenamingBlanksATrueNameInAnArmorException(t *testing.T) {
	hagr := New().Monster("Hagr", 16, 1)
	hagr.Stats.Exceptions = []rules.ArmorException{{Against: "hagr bone"}}
	hagr.Reveal("the giant")
	view.Rename(hagr, "Tam")
	Same(t, "its armor", hagr.Stats.ArmorText(), "1, 0 vs. ??? bone")
}

func TestTheTableLearnsThatHPVariesOnlyWithTheHP(t *testing.T) {
	wisp := New().Monster("Wisp", 1, 0)
	wisp.Stats.HPVaries = true
	wisp.Reveal("")
	Same(t, "seen", view.Public(wisp).HPVaries, "false")
	wisp.Reveal("", rules.FactHP)
	Same(t, "revealed", view.Public(wisp).HPVaries, "true")
}
