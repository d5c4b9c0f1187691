package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
	"stonetop-bot/rules/view"
)

func TestAHiddenMoveReadsAsAMissingOne(t *testing.T) {
	w := New()
	for i, own := range []*rules.OwnMove{
		{MoveRule: rules.MoveRule{Name: "Curse", Text: "secret"}, Hidden: true},
		{MoveRule: rules.MoveRule{Move: rules.Clash, Name: "Clash", Text: "secret"}, Hidden: true},
		{MoveRule: rules.MoveRule{Move: rules.Defend, Name: "Defend", Text: "ours"}, Origin: "secret.md"},
	} {
		own.Enroll(rules.ID(i + 1))
		w.OwnMoves = append(w.OwnMoves, own)
	}
	for viewer, want := range map[rules.Actor]string{
		Anwen: "[Defend 3  Clash 0 ]", GM: "[Curse 1  Clash 2  Defend 3 secret.md]",
	} {
		var listed []any
		for l := range view.Moves(w.Game, viewer) {
			if slices.Contains([]string{"Curse", "Clash", "Defend"}, l.Name) {
				listed = append(listed, l.Name, l.ID, l.Origin)
			}
		}
		Same(t, viewer.Name, listed, want)
	}
	var texts []string
	for _, own := range w.OwnMoves {
		texts = append(texts, w.Move(own.Move).Text)
	}
	Same(t, "what the table reads", texts, "[  ours]")
	Same(t, "a player's list", len(slices.Collect(view.Moves(w.Game, Anwen))), fmt.Sprint(len(rules.PublishedMoves)))
}

func TestAnArcanumsMoveIsNotSuggestedUntilItIsTaken(t *testing.T) {
	siphon, ambush := rules.Move("siphon").Rule().Listing(), rules.Move("ambush").Rule().Listing()
	Same(t, "to a player, to its bearer, to the GM; and a playbook's", []bool{
		view.IsSuggested(siphon, Anwen, nil), view.IsSuggested(siphon, Anwen, []rules.Move{"siphon"}), view.IsSuggested(siphon, GM, nil),
		view.IsSuggested(ambush, Anwen, nil),
	}, "[false true true true]")
}

func TestACalledMoveTellsNoTrueName(t *testing.T) {
	hagr := New().Monster("Hagr", 16, 1)
	hagr.Lore.PlayerMoves = "Hagr's Grip: When the hagr grabs you, roll +Hagr: on a 10+, flee the hagr; on a 6-, hagrs come."
	called := func() rules.MoveRule { return view.CalledMove(hagr, hagr.PlayerMoves()[0]) }
	for _, alias := range []string{"", "the giant"} {
		if alias != "" {
			hagr.Reveal(alias)
		}
		if all := fmt.Sprintf("%+v", called()); strings.Contains(strings.ToLower(all), "hagr") {
			t.Errorf("known as %q, it gives %s", alias, all)
		}
		Same(t, "its name and source", called().Name+"|"+called().Source, "???'s Grip|"+alias)
	}
	hagr.Reveal("", rules.FactName)
	Same(t, "once named", []any{called().Name, called().Adds, called().Outcome(rules.Miss)}, "[Hagr's Grip Hagr hagrs come.]")
	for _, adds := range []rules.Adds{"WIS", rules.Fortunes} {
		namesake := New().Monster(string(adds), 3, 0)
		Same(t, "a stat or a number is no name", view.CalledMove(namesake, rules.MoveRule{Adds: adds}).Adds, string(adds))
	}
}

func TestAListingTellsAPlayerNoPrep(t *testing.T) {
	w := New()
	bryn, huw := w.Follower("Bryn", ""), w.Monster("Huw", 6, 0, "secret")
	huw.SetRole(rules.RoleNPC)
	huw.Reveal("")
	for b, want := range map[*rules.Being]rules.Marks{bryn: rules.MarkStats | rules.MarkFeatured, huw: rules.MarkResident} {
		b.Private.Home, b.Origin, b.Lore.PlayerMoves = rules.HomeVillage, "secret.md", "When its secret is out, roll +WIS."
		b.Threat, b.Taken = &rules.Threat{Doom: "ruin"}, []rules.Move{"does-not-eat"}
		l, visible := view.Listed(b.Listing(), Anwen)
		Same(t, b.Name, []any{visible, l.Home, l.Marks, strings.Contains(fmt.Sprint(l), "secret")},
			fmt.Sprint([]any{true, "", want, false}))
		l, _ = view.Listed(b.Listing(), GM)
		Same(t, b.Name+", to the GM", l.PlayerMoves, "When its secret is out")
	}
	var seen []string
	w.Add(rules.Being{Name: "Blight", Role: rules.RoleThreat, Threat: &rules.Threat{}})
	for l := range view.Listings(w.Game, Anwen, rules.RoleThreat, rules.RoleNPC) {
		seen = append(seen, l.Name)
	}
	Same(t, "a threat is not listed", seen, "[Huw]")
}

func TestOnlyAnAllysSheetHasFeaturesAndTracks(t *testing.T) {
	bryn := New().Follower("Bryn", "")
	bryn.Taken, bryn.Tracks = []rules.Move{"does-not-eat"}, rules.Tracks{{Name: "Grudge", Value: 2}}
	Same(t, "as a follower", []any{view.Public(bryn).Features, view.Public(bryn).Tracks}, "[[Does not eat] [Grudge 2]]")
	bryn.SetRole(rules.RoleMonster)
	Same(t, "as a monster", []any{view.Public(bryn).Features, view.Public(bryn).Tracks}, "[[] []]")
}
