package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestWhoLeadsWhom(t *testing.T) {
	w := New()
	w.Character("Olwen", Anwen)
	w.Follower("Bryn", "")
	w.Follower("Mule", "").Follower.Leader = rules.Person{}
	w.Follower("Moss", "").Follower.Leader = Idris.Person
	imp := w.Monster("Imp", 3, 0)
	for actor, want := range map[rules.Actor]string{Anwen: "[Olwen Bryn Mule]", Idris: "[Mule Moss]", GM: "[Olwen Bryn Mule Moss]"} {
		var led []string
		for _, l := range w.LedBy(actor, 0) {
			led = append(led, l.Name)
		}
		Same(t, actor.Name, led, want)
		Same(t, "a monster", actor.Leads(imp), fmt.Sprint(actor.GM))
	}
	Same(t, "players", w.Players(), "[{1 Anwen} {2 Idris}]")
}

func TestWhoIsGM(t *testing.T) {
	named, byRole := rules.Campaign{GMs: []rules.Person{Anwen.Person}}, rules.Campaign{GMRole: "7"}
	for name, c := range map[string]struct {
		campaign    rules.Campaign
		who         rules.Actor
		roles       []rules.RoleID
		manager, gm bool
	}{
		"a manager, until one is named": {rules.Campaign{}, Idris, nil, true, true},
		"anyone else":                   {rules.Campaign{}, Idris, nil, false, false},
		"the one named":                 {named, Anwen, nil, false, true},
		"a manager, after that":         {named, Idris, nil, true, false},
		"the role":                      {byRole, Idris, []rules.RoleID{"7"}, false, true},
		"a manager without the role":    {byRole, Idris, []rules.RoleID{"8"}, true, false},
	} {
		Same(t, name, c.campaign.Actor(c.who.Person, c.roles, c.manager).GM, fmt.Sprint(c.gm))
	}
}

func TestWhoReadsAnEvent(t *testing.T) {
	for audience, want := range map[rules.Audience]string{
		rules.WholeTable: "[true true true true]", rules.GMOnly: "[false false true false]",
		rules.AuthorOnly: "[true false false false]", "": "[false false false false]",
	} {
		reads := func(reader rules.Actor) bool { return audience.Includes(reader, Anwen.ID) }
		news := rules.Event{Kind: rules.Changed, Audience: audience}.IsNews()
		Same(t, string(audience), []bool{reads(Anwen), reads(Idris), reads(GM), news}, want)
	}
	for _, event := range []rules.Event{{Kind: rules.Rolled}, {Kind: rules.Changed, Routine: true}} {
		event.Audience = rules.WholeTable
		Same(t, "dice and routine changes are no news", event.IsNews(), "false")
	}
}

func TestTurningPingsOff(t *testing.T) {
	c := &rules.Campaign{}
	c.SetQuiet(Anwen.ID, true)
	c.SetQuiet(Anwen.ID, true)
	Same(t, "off", []any{c.IsQuiet(Anwen.ID), c.IsQuiet(Idris.ID), len(c.Quiet)}, "[true false 1]")
	c.SetQuiet(Idris.ID, true)
	c.SetQuiet(Anwen.ID, false)
	Same(t, "on again", []bool{c.IsQuiet(Anwen.ID), c.IsQuiet(Idris.ID)}, "[false true]")
}

func TestAnEventNamesPeopleByReference(t *testing.T) {
	event := rules.Event{Text: "Anwen heals Idris"}
	event.ReferTo(Idris.ID, 12, 17)
	event.ReferTo(Anwen.ID, 0, 5)
	Same(t, "as written", event.Words(), "Anwen heals Idris")
	event.People[0].Name = ""
	Same(t, "with one forgotten", event.Words(), "Someone heals Idris")
}
