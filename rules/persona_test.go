package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestALinkTakesThePlaceOfAnUpload(t *testing.T) {
	for typed, c := range map[string]struct{ want, refusal string }{
		"https://example.com/new.png": {want: "[https://example.com/new.png ]"},
		"":                            {want: "[ pic1]"},
		"new.png":                     {"[https://example.com/old.png pic1]", "must be a link"},
	} {
		p := rules.Persona{Picture: "https://example.com/old.png", Portrait: "pic1"}
		Refused(t, typed, p.SetLink(typed), c.refusal)
		Same(t, typed, []any{p.Picture, p.Portrait}, c.want)
	}
}

func TestAGroupAndEachMemberHaveAPersona(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	crew.RemoveMember(1)
	crew.PersonaOf(0).Portrait, crew.PersonaOf(3).Portrait = "all", "third"
	var portraits []any
	for number, persona := range crew.Personas() {
		portraits = append(portraits, fmt.Sprint(number, persona.Portrait))
	}
	Same(t, "the portraits", portraits, "[0all 2 3third 4 5 6]")
	Same(t, "one who has left", crew.PersonaOf(1), "<nil>")
}
