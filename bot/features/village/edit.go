package village

import (
	"cmp"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

const editButton command.Button[struct{}] = "edit-village"

type villageArgs struct {
	Live       *bool        `help:"True pins a card that keeps itself current; False stops it"`
	Fortunes   *int         `help:"-1 to +3" min:"-1" max:"3"`
	Surplus    *int         `help:"How much is in store" min:"0"`
	Population *int         `help:"-1 to +3" min:"-1" max:"3"`
	Prosperity *int         `help:"-1 to +3" min:"-1" max:"3"`
	Defenses   *int         `help:"-1 to +3" min:"-1" max:"3"`
	Season     rules.Season `help:"Sets the season, with no roll"`
}

func village(c *command.Ctx, a villageArgs) (command.Reply, error) {
	switch {
	case a == (villageArgs{}):
		return command.Public(villageCard(c, cardArgs{})), nil
	case a == (villageArgs{Live: a.Live}):
		return widget.SetLive(c, liveVillage, *a.Live, "/village")
	case a.Live != nil:
		return command.Reply{}, rules.Refuse("Give live by itself, and set the numbers in another /village.")
	}
	before, err := draftOf(c)
	if err != nil {
		return command.Reply{}, err
	}
	return editForm.SaveEdit(c, before, func(d *steading) (err error) {
		d.Village.Season = cmp.Or(a.Season, d.Village.Season)
		for i, to := range []*int{a.Fortunes, a.Surplus, a.Population, a.Prosperity, a.Defenses} {
			if to != nil && err == nil {
				_, err = d.ChangeTrack(rules.VillageNumbers[i], rules.TrackChange{To: to})
			}
		}
		return err
	})
}

// steading is the draft of the village. Improvements are counted last, so that ticking one twice changes nothing.
type steading struct {
	rules.Settings
	Wanted []rules.Improvement `json:"wanted,omitempty" validate:"max=40,dive,enum"`
}

func draftOf(c *command.Ctx) (steading, error) {
	s, err := rules.Clone(*c.Game().Settings())
	wanted := slices.Clone(s.EnsureVillage().Improvements)
	return steading{s, wanted}, err
}

func (d *steading) improved() rules.Settings {
	s, _ := rules.Clone(d.Settings) // it has come through JSON already
	s.Improve(d.Wanted)
	return s
}

func edit(c *command.Ctx, _ struct{}) (command.Reply, error) {
	d, err := draftOf(c)
	if err != nil {
		return command.Reply{}, err
	}
	return editForm.Open(c, d)
}

func numberInput(name string) form.Input[steading] {
	return form.Input[steading]{
		Label: name,
		Get: func(d *steading) string {
			t, _ := d.Number(name)
			return strconv.Itoa(t.Value)
		},
		Set: func(d *steading, typed string) error {
			to, err := rules.ReadNumber(typed)
			if err == nil {
				_, err = d.ChangeTrack(name, rules.TrackChange{To: &to})
			}
			return err
		},
	}
}

func numberInputs() (inputs []form.Input[steading]) {
	for _, name := range rules.VillageNumbers {
		inputs = append(inputs, numberInput(name))
	}
	return inputs
}

var editForm = &form.Form[steading]{
	Name: "steading", Right: command.Anyone, Save: save,
	Steps: []form.Step[steading]{{
		Title: "Numbers and improvements", TypeLabel: "Numbers…", Inputs: numberInputs(),
		Hint: form.Says[steading]("What has changed? Ticking an improvement adds what it gives to these numbers."),
		Menus: []form.Menu[steading]{
			form.Many("Debilities, and this season's marks", rules.Diminished.Choices(), func(d *steading) *[]rules.VillageMark {
				return &d.Village.Marks
			}),
			form.Many("Improvements", rules.Improvement("").Choices(), func(d *steading) *[]rules.Improvement { return &d.Wanted }),
		},
	}, {
		Title: "Size, season and year", TypeLabel: "Year…",
		Hint:   form.Says[steading]("Does your game start elsewhere? Nothing is rolled for this."),
		Inputs: []form.Input[steading]{form.Integer("Year", "", func(d *steading) *int { return &d.Village.Year })},
		Menus: []form.Menu[steading]{
			form.One("Size", rules.VillageSize("").Choices(), func(d *steading) *rules.VillageSize { return &d.Village.Size }),
			form.One("Season", rules.Spring.Choices(), func(d *steading) *rules.Season { return &d.Village.Season }),
		},
	}},
	Preview: func(_ *command.Ctx, d *steading) card.Private {
		shown := sheet(new(d.improved()))
		shown.Footer = "Not saved yet"
		return shown
	},
}

func save(c *command.Ctx, draft form.Draft[steading]) (command.Reply, error) {
	was, err := draftOf(c)
	s := c.Game().Settings()
	s.EnsureVillage()
	if err = cmp.Or(err, form.ApplyEdit(s, draft.Before.Settings, draft.Now.improved(), draft.Overwrite)); err != nil {
		return command.Reply{}, err
	}
	changes := differences(&was.Settings, s)
	if len(changes) == 0 {
		return command.Public(villageCard(c, cardArgs{})), nil
	}
	game.SaveSettings(c)
	c.Log(rules.Changed, nil, "The village: "+card.Dots(changes...))
	return command.Public(news(c, changes...)), nil
}

func differences(was, now *rules.Settings) (changes []card.Text) {
	for _, t := range now.Numbers() {
		from := was.Numbers().Value(t.Name)
		changes = append(changes, card.If(from != t.Value, card.TrackShift(rules.TrackShift{Track: t, From: from})))
	}
	before, after := was.Village, now.Village
	changes = append(changes,
		card.If(before.Size != after.Size, card.F("A %s → a %s", before.Size, after.Size)),
		card.If(game.SeasonName(before) != game.SeasonName(after), card.F("%s → %s", game.SeasonName(before), game.SeasonName(after))),
		card.Maybe("Marked: %s", added(before.Marks, after.Marks)),
		card.Maybe("Cleared: %s", added(after.Marks, before.Marks)),
		card.Maybe("Gains %s", added(before.Improvements, after.Improvements)),
		card.Maybe("Loses %s", added(after.Improvements, before.Improvements)),
	)
	return slices.DeleteFunc(changes, func(change card.Text) bool { return change == "" })
}

// added names what a list has gained.
func added[T names.Value](before, after []T) string {
	var gained []string
	for _, entry := range after {
		if !slices.Contains(before, entry) {
			gained = append(gained, names.Label(entry))
		}
	}
	return names.Join(gained, "and")
}
