package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestEachPlaybook(t *testing.T) {
	want := map[rules.Playbook]string{
		rules.Blessed: "[18 [d6] [Stock 3/3] [enfys afon gwendyl olwin seren mastiffs]]", rules.Fox: "[16 [d8] [] []]",
		rules.Heavy: "[20 [d10] [] []]", rules.Judge: "[20 [d6] [] []]", rules.Lightbearer: "[18 [d4] [] []]",
		rules.Marshal: "[20 [d8] [] [crew]]", rules.Ranger: "[18 [d8] [] [bird critter brute predator steed hounds]]",
		rules.Seeker: "[16 [d6] [] []]", rules.WouldBeHero: "[16 [d6] [] [dog]]",
	}
	for _, choice := range rules.Fox.Choices() {
		playbook, pc := rules.Playbook(choice.Value), &rules.Being{Name: "Olwen", Role: rules.RolePC, PC: &rules.PC{Level: 1}}
		pc.SetPlaybook(playbook)
		pc.Refit(pc.MaxHP())
		Same(t, choice.Value, []any{pc.Body.HP, pc.Stats.Attacks, pc.Tracks, playbook.Followers()}, want[playbook])
		Refused(t, choice.Value, rules.Check(pc), "")
	}
}

func TestChangingPlaybook(t *testing.T) {
	pc := New().Character("Olwen", Anwen)
	state := func() []any { return []any{pc.PC.Playbook, pc.Body.HP, pc.MaxHP(), pc.Stats.Attacks, pc.Tracks} }
	pc.SetPlaybook(rules.Blessed)
	take(pc, append(pc.Taken, "carved-out-of-wood", "potential-for-greatness-d8", "logbook")...)
	pc.Body.HP, pc.Tracks.Find("Logbook").Value = 19, 1
	pc.SetPlaybook(rules.Fox)
	Same(t, "wounds and other moves stay", state(), "[Fox 19 20 [d8] [Logbook 1/2]]")
	pc.PrintHP(25)
	pc.SetPlaybook(rules.Fox)
	pc.SetPlaybook("")
	take(pc)
	Same(t, "the same one again, and then none, change nothing", state(), "[ 19 21 [d8] []]")
}

func TestWhichMovesAreAPlaybooks(t *testing.T) {
	var has []bool
	for _, l := range []rules.MoveListing{
		rules.Move("ambush").Rule().Listing(), {Group: rules.PlaybookMove, Source: "the fox"},
		rules.Move("alpha").Rule().Listing(), {Group: rules.MonsterMove, Source: "Fox"},
	} {
		has = append(has, rules.Fox.Has(l))
	}
	Same(t, "the Fox's", has, "[true true false false]")
}

func TestLevelUp(t *testing.T) {
	pc := New().Character("Olwen", Anwen)
	take(pc, "sacred-pouch", "invoke-the-sun-god")
	pc.PC.XP = 8 + 10 + 12 + 13
	for _, want := range []string{"[2 35 [Stock 3/4] true]", "[3 25 [Stock 3/4] false]", "[4 13 [Stock 3/5] true]"} {
		_, err := pc.LevelUp()
		Refused(t, want, err, "")
		Same(t, "level, XP, Stock and an Invocation",
			[]any{pc.PC.Level, pc.PC.XP, pc.Tracks, slices.Contains(pc.LevelGains(), "an Invocation")}, want)
	}
	_, err := pc.LevelUp()
	Refused(t, "one short", err, "Olwen has 13 XP, and level 5 takes 14")
	take(pc)
	Same(t, "no Invocation without the move, and no XP below 0", []any{pc.LevelGains(), pc.ChangeXP(-20)}, "[[a new move] {13 0}]")
}

func TestEndOfSessionCountsEachYesOnce(t *testing.T) {
	w, session := New(), &rules.Session{Number: 1}
	olwen, gwil, dead := w.Character("Olwen", Anwen), w.Character("Gwil", Idris), w.Character("Huw", Idris)
	gwil.Elsewhere, dead.Body.Status = rules.AtHome, rules.Dead
	for _, c := range []struct {
		question    rules.SessionQuestion
		by          *rules.Being
		refusal, xp string
	}{
		{"instinct", olwen, "", "[1 0 0]"}, {"instinct", olwen, "counted already", "[1 0 0]"}, {"instinct", gwil, "", "[1 1 0]"},
		{"relationship", nil, "no character", "[1 1 0]"}, {"relationship", olwen, "", "[2 1 0]"},
		{"learned", nil, "", "[3 2 0]"}, {"learned", gwil, "counted already", "[3 2 0]"},
		{"beat", olwen, "", "[4 3 0]"}, {"regard", olwen, "", "[5 4 0]"}, {"improved", olwen, "", "[6 5 0]"},
	} {
		_, err := w.Earn(session, c.question, c.by)
		Refused(t, string(c.question), err, c.refusal)
		Same(t, fmt.Sprint(c.question, c.refusal), []int{olwen.PC.XP, gwil.PC.XP, dead.PC.XP}, c.xp)
	}
	Refused(t, "the session", rules.Check(session), "")
}
