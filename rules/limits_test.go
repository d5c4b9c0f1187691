package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	. "stonetop-bot/rules/rulestest"
)

func TestCheckNamesWhatIsWrong(t *testing.T) {
	for want, spoil := range map[string]func(*rules.Being){
		"":                                      func(*rules.Being) {},
		"at most 80 characters, and this is 81": func(b *rules.Being) { b.Name = strings.Repeat("é", 81) },
		"at most 40 entries, and this is 41":    func(b *rules.Being) { b.Tags = slices.Repeat([]string{"brave"}, 41) },
		"at least 0, and this is -1":            func(b *rules.Being) { b.Readiness = -1 },
		"cannot be empty":                       func(b *rules.Being) { b.Name = "" },
		`must be "down", "out"`:                 func(b *rules.Being) { b.Members[0].Status = "asleep" },
		"one visible character":                 func(b *rules.Being) { b.Name = "\u200d" },
		"on one line":                           func(b *rules.Being) { b.Name = "Two\nlines" },
		"does not match the parts":              func(b *rules.Being) { b.Role = rules.RoleNPC },
		"stats cannot be empty":                 func(b *rules.Being) { b.Stats = nil },
		"only to a member":                      func(b *rules.Being) { b.Body.Number = 1 },
		"unlike the others":                     func(b *rules.Being) { b.Members[1].Number = 1 },
		"above the max_hp":                      func(b *rules.Being) { b.Members[1].HP = 7 },
	} {
		b := New().Follower("Crew", rules.Crew)
		spoil(b)
		Refused(t, want, rules.Check(b), want)
	}
}

func TestCheckingAFightAndATask(t *testing.T) {
	w := New()
	imp := w.Monster("Imp", 3, 0, "horde")
	w.Foes(imp, rules.MaxFoes)
	_, err := w.Fight().Add(imp, 1)
	Refused(t, "one foe too many", err, "would make 101")
	Refused(t, "a full fight", rules.Check(w.Fight()), "")
	w.Fight().Packs[0].Last--
	Refused(t, "a number not yet given", rules.Check(w.Fight()), "below a foe's number")
	task := &rules.Task{}
	Refused(t, "an empty task", rules.Check(task), "exactly one")
	task.Harm = blowOn(w, 1, rules.Who{Being: imp.ID, Number: 1})
	Refused(t, "damage", rules.Check(task), "")
	task.Harm.Hits[0].Roll = dice.Roll{Dice: dice.Of(1, 6, 0), Faces: []int{7}}
	Refused(t, "a 7 on a d6", rules.Check(task), "not allowed")
}

func TestReadNumber(t *testing.T) {
	for typed, want := range map[string]string{
		"": "0 true", "+2": "2 true", "− 1": "-1 true", "9999": "9999 true", "-9999": "-9999 true", "10000": "0 false",
		"-10000": "0 false", "two": "0 false",
	} {
		n, err := rules.ReadNumber(typed)
		Same(t, typed, fmt.Sprint(n, err == nil), want)
	}
}

func TestRosters(t *testing.T) {
	for typed, want := range map[string]string{
		"2": `["" ""] true`, "Eira, Lowri and 1 more": `["Eira" "Lowri" ""] true`, "0": "[] false", "101": "[] false", "--": "[] false",
	} {
		roster, err := rules.ReadRoster(typed)
		Same(t, typed, fmt.Sprintf("%q %t", roster, err == nil), want)
	}
	crew := New().Follower("Crew", rules.Crew)
	crew.Members[0].Name, crew.Members[1].Name = "Eira", "Lowri"
	for want, numbers := range map[string][]int{
		"Crew": nil, "Eira": {1}, "Crew 3": {3}, "Eira and Lowri": {1, 2}, "Crew (3 of them)": {1, 2, 3},
	} {
		Same(t, "named", crew.MembersName(numbers), want)
	}
	Same(t, "all of them", crew.MembersName([]int{1, 2, 3, 4, 5, 6}), "Crew")
	Refused(t, "another's name", crew.CheckMemberName(2, "eira"), "already has a member")
	Refused(t, "her own", crew.CheckMemberName(1, "eira"), "")
	Refused(t, "no name", crew.CheckMemberName(1, ""), "")
	Refused(t, "too many", crew.AddMembers(make([]string, 95)...), "would make 101")
}

func TestARefusalNamesAFieldAsItsReaderKnowsIt(t *testing.T) {
	b := New().Follower("Bryn", "")
	b.Persona.Impressions = []string{"a", "b", "c", "d"}
	Same(t, "in a form", rules.Check(b), "Impressions can be at most 3 entries, and this is 4.")
	Same(t, "in a file", rules.CheckJSON(b), "persona.impressions can be at most 3 entries, and this is 4.")
}

func TestNoMenuRepeatsAValueOrLacksALabel(t *testing.T) {
	for _, enum := range []names.Enum{
		rules.Answer(""), rules.Strikers(""), rules.Severity(""), rules.HazardTrait(""), rules.Reason(""), rules.Deed(""), rules.Stat(""),
		rules.Familiarity(""), rules.Use(""), rules.Rest(""), rules.Choice(""), rules.ThreatType(""), rules.Nearness(""),
		rules.VillageMark(""), rules.VillageSize(""), rules.Improvement(""), rules.Preset(""), rules.Status(""), rules.Fact(""),
	} {
		seen := map[string]bool{}
		for _, choice := range enum.Choices() {
			if seen[choice.Value] || choice.Label == "" {
				t.Errorf("%T offers %+v", enum, choice)
			}
			seen[choice.Value] = true
		}
	}
}

func TestARefusalSaysWhatToTypeInstead(t *testing.T) {
	_, err := rules.MonsterTraits.Read("tough, vicous")
	Refused(t, "a misspelt trait", err, "“vicous” is not a trait. Did you mean vicious?")
	Refused(t, "a picture", rules.Check(&rules.Persona{Picture: "hagr.png"}), "Picture must be a link")
	Refused(t, "one of a list", rules.Check(&rules.Persona{Traits: []string{""}}), "Each of the traits must be at least 1")
	Refused(t, "a balk", rules.Check(&rules.Task{Balk: &rules.Balk{}}), "reason cannot be empty")
	_, isForUsers := errors.AsType[rules.Refusal](rules.ErrSettled)
	Same(t, "one with a remedy is still a refusal", isForUsers, "true")
}
