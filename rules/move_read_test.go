package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

// outline gives what a move adds, and its outcomes in the book's order.
func outline(r rules.MoveRule) string {
	return strings.Join([]string{string(r.Adds), r.Outcomes[rules.StrongHit], r.Outcomes[rules.WeakHit], r.Outcomes[rules.Miss]}, "|")
}

func TestReadingAMove(t *testing.T) {
	for _, c := range [][2]string{
		{
			"When you sing, roll +CHA: on a 10+, they weep; on a 7-9, they nod; on a 6-, they leave.",
			"CHA|they weep|they nod|they leave.",
		},
		{
			"Roll 2d6+wis. On a 10+ you see it. On a 7–9 you glimpse it. On a miss, it sees you.",
			"WIS|you see it.|you glimpse it.|it sees you.",
		},
		{
			"Roll + Wisdom. 10+: you see it. 7 to 9: you glimpse it. 6 or less: it sees you.",
			"WIS|you see it.|you glimpse it.|it sees you.",
		},
		{"roll +CON: **on a 7+**, it glows; **_on a 10+_**, it flames", "CON|it glows\nit flames|it glows|"},
		{
			"Roll +STR or +DEX.\n• 10+ you cross\n* On a 7-9: you slip\n- Miss: you fall\n\nIt is cold.",
			"any stat|you cross|you slip|you fall",
		},
		{"Roll plus Fortunes: on a hit, it comes.", "Fortunes|it comes.|it comes.|"},
		{"Roll +glow. On 10+, stay.\n6-8 of them come.\nMiss Ada is there.", "Glow|stay.\n6-8 of them come.\nMiss Ada is there.||"},
		{"Roll +nothing: on a 10+, you live. 7-9 days later it ends.", "nothing|you live. 7-9 days later it ends.||"},
		{"When you Forage, roll +CON instead.", "|||"},
		{"On a 10+ to Clash, you may shove them.", "|to Clash, you may shove them.||"},
	} {
		text, want := c[0], c[1]
		rule := rules.ReadMove("Try", text)
		Same(t, text, outline(rule), want)
		Same(t, "its text is kept, and its misses earn XP", []bool{rule.Text == text, rule.NoXP}, "[true false]")
	}
	Same(t, "no XP", rules.ReadMove("Try", "Roll +INT: on a 6-, don’t mark XP.").NoXP, "true")
}

func TestReadingWhatAMoveAdds(t *testing.T) {
	for typed, want := range map[string]rules.Adds{
		"+dex": "DEX", "+ Charisma": "CHA", "defenses": rules.Defenses, "STAT": rules.AddsAnyStat, "any": rules.AddsAnyStat,
		"Nothing": rules.AddsNothing, "+0": rules.AddsNothing, "a number": rules.AddsNumber, "OMENS": "Omens", "": rules.NoRoll,
	} {
		Same(t, typed, rules.ReadAdds(typed), string(want))
	}
}

func playerMoves(text string) []rules.MoveRule {
	return (&rules.Being{Lore: rules.Lore{PlayerMoves: text}}).PlayerMoves()
}

func TestAMonstersMovesAsPeopleWriteThem(t *testing.T) {
	const gaze, gazed = "When you meet its gaze, roll +WIS: on a 10+, look away; on a 7-9, freeze.", "|WIS|look away|freeze.|"
	for text, want := range map[string][]string{
		gaze:                                                    {"When you meet its gaze" + gazed},
		"Stone Gaze: " + gaze:                                   {"Stone Gaze" + gazed},
		"Stone Gaze. " + gaze:                                   {"Stone Gaze" + gazed},
		"- **Stone Gaze** — " + gaze:                            {"Stone Gaze" + gazed},
		"## Stone Gaze\r\n\r\n" + gaze:                          {"Stone Gaze" + gazed},
		"It is slow to anger, and old. " + gaze:                 {"When you meet its gaze" + gazed},
		"Gaze: roll +WIS. On a 10+, look away.":                 {"Gaze|WIS|look away.||"},
		"Roll +CON to shake off its venom.":                     {"Roll +CON to shake off its venom|CON|||"},
		"whenever it bites you, roll+con":                       {"whenever it bites you|CON|||"},
		"It stinks. If you go near: roll +CON.":                 {"It stinks|CON|||"},
		"When it dies, it bursts.":                              nil,
		"When it dies, it bursts.\n\nIf you eat it, roll +CON.": {"If you eat it|CON|||"},

		"When you listen to its song or let\nyour gaze linger, your heart aches. If you go, mark XP.\nIf you turn away,\n" +
			"roll +WIS: on a 10+, you can\nthink; on a 7-9, mark dazed.": {
			"When you listen to its song or let your gaze linger|WIS|you can\nthink|mark dazed.|",
		},
		"Venom\nWhen it bites you, roll +CON.\nOn a 10+, you are well. If you rest, heal.\n7-9: pick 1:\n- Weakened\n- Dazed\n" + gaze: {
			"Venom|CON|you are well. If you rest, heal.|pick 1:\n- Weakened\n- Dazed|", "When you meet its gaze" + gazed,
		},
		"Venom: When it bites, roll +CON.\n\n10+: you are well\n\n6-: you sleep; roll +WIS to wake\n\nStone Gaze\n" + gaze: {
			"Venom|CON|you are well||you sleep; roll +WIS to wake", "Stone Gaze" + gazed,
		},
		gaze + " When it bites you, roll +CON: on a 6-, you sleep.": {"When you meet its gaze" + gazed,
			"When it bites you|CON|||you sleep."},
	} {
		var got []string
		for _, move := range playerMoves(text) {
			got = append(got, move.Name+"|"+outline(move))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestAMonstersMoveLeavesOutWhatIsAroundIt(t *testing.T) {
	const move = "When you wade in, roll +STR: on a 7-9, pick 1:\n\n- lose a boot\n- lose an hour"
	for _, text := range []string{
		"The ford is a trap, laid by the elder.\n\n" + move, move + "\n\nThe elder is watching.",
		move + "\nWhen they sleep, the elder strikes.",
	} {
		Same(t, text, playerMoves(text)[0].Text, move)
	}
}

func TestAnyCustomMovesCanBeCalledFor(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"When you look", "If so", "Gaze", "roll +WIS", "on a 10+", "7-9", "6-", ": ", ", ", ". ", " — ", "\n", "\n\n", "- ", "**", " ",
		"é",
		strings.Repeat("long ", 20),
	})
	rapid.Check(t, func(t *rapid.T) {
		for _, move := range playerMoves(strings.Join(rapid.SliceOfN(pieces, 1, 30).Draw(t, "text"), "")) {
			call, err := rules.NewCall(move, "", nil)
			if err == nil {
				err = rules.Check(&rules.Task{Call: call})
			}
			if err != nil || call.MoveRule() != move {
				t.Fatalf("%+v: %v", move, err)
			}
		}
	})
	Same(t, "the most that are read", len(playerMoves(strings.Repeat("When it bites, roll +CON.\n", 60))), fmt.Sprint(rules.MaxMoves))
}
