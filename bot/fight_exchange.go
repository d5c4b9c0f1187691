package bot

import (
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// Group against group: each side fights as one member, and HP stands for headcount.

const exchangeButton command.Button[exchangeArgs] = "exchange"

// strikers is which sides deal damage in an exchange.
type strikers string

const (
	bothStrike      strikers = "both"
	followersStrike strikers = "followers"
	foesStrike      strikers = "foes"
)

func (strikers) Choices() []names.Choice {
	return names.Choices(string(bothStrike), string(followersStrike), string(foesStrike))
}

type exchangeArgs struct {
	Follower ref[follower] `help:"The group of followers"`
	Monster  ref[foe]      `help:"The foes that they face"`
	TiedUp   *int          `help:"How many of the foes are busy with PCs" min:"0" max:"100"`
	Strikes  strikers      `help:"Who deals damage; rolls at once"`
}

// battle is the GM's panel for one group against another.
type battle struct {
	Ours    rules.ID `json:"ours"`
	Theirs  rules.ID `json:"theirs"`
	TiedUp  *int     `json:"tied_up,omitzero" validate:"omitnil,min=0,max=100"`
	Strikes strikers `json:"strikes,omitzero"`
	// Out is those whom the GM picks as the casualties.
	Out []rules.Who `json:"out,omitempty"`
	// Work is the arithmetic of the last exchange.
	Work card.Text `json:"work,omitzero"`

	fight        *rules.Fight
	ours, theirs side
	state        rules.Battle
}

func exchange(c *command.Ctx, a exchangeArgs) (command.Reply, error) {
	fight := store.Fight.Get(c.Tx, 0)
	if fight == nil {
		return command.Reply{}, errNoFight
	}
	d := battle{TiedUp: a.TiedUp, Strikes: a.Strikes}
	for _, earlier := range fight.Battles { // the latest that fits
		if a.Follower.Being == nil || a.Follower.ID == earlier.Ours.Being {
			d.Ours, d.Theirs = earlier.Ours.Being, earlier.Theirs.Being
		}
	}
	if a.Follower.Being != nil {
		d.Ours = a.Follower.ID
	}
	if a.Monster.Being != nil {
		d.Theirs = a.Monster.ID
	}
	groups, packs := battleGroups(c), battlePacks(c, fight)
	sure := (d.Ours != 0 || len(groups) == 1) && (d.Theirs != 0 || len(packs) == 1)
	if d.Ours == 0 && len(groups) == 0 || len(packs) == 0 {
		return command.Reply{}, rules.Refuse("An exchange needs a group of followers, and foes in the fight.")
	}
	if d.Ours == 0 {
		d.Ours = form.HeldOrFirst(d.Ours, groups)
	}
	if d.Theirs == 0 {
		d.Theirs = form.HeldOrFirst(d.Theirs, packs)
	}
	return battleForm().SaveOrOpen(c, d, sure && a.Strikes != "")
}

func battleGroups(c *command.Ctx) (options []names.Choice) {
	for l := range store.Listings(c.Tx, rules.RoleFollower) {
		if l.IsGroup() && !l.Marks.Has(rules.MarkGone) {
			options = append(options, form.Option(l.ID, l.Name, ""))
		}
	}
	return options
}

func battlePacks(c *command.Ctx, fight *rules.Fight) (options []names.Choice) {
	sides := foeSides(c, fight)
	slices.SortStableFunc(sides, func(a, b side) int { return len(b.bodies) - len(a.bodies) })
	for _, s := range sides {
		options = append(options, form.Option(s.ID, s.Name, strconv.Itoa(len(rules.Able(s.bodies)))+" standing"))
	}
	return options
}

func (d *battle) prepare(c *command.Ctx) error {
	if d.fight = store.Fight.Get(c.Tx, 0); d.fight == nil {
		return errNoFight
	}
	ours, err := load(c, d.Ours, rules.RoleFollower)
	if err != nil {
		return err
	}
	theirs, err := load(c, d.Theirs, rules.RoleMonster, rules.RoleNPC)
	if err != nil {
		return err
	}
	d.ours, d.theirs = sideOf(c, ours), sideOf(c, theirs)
	switch {
	case d.theirs.fight == nil || theirs.Stats == nil:
		return rules.Refuse("%s is not in the fight. Add some with /fight add.", theirs.Name)
	case len(d.theirs.inSight()) == 0:
		return rules.Refuse("%s is still hidden, and an exchange is told to the table. Reveal them in /fight show.", theirs.Name)
	}
	fresh := rules.Battle{Ours: rules.NewBattleSide(ours, atHand(c, ours)), Theirs: rules.NewBattleSide(theirs, d.theirs.bodies)}
	d.state = fresh
	if i := d.place(); i >= 0 {
		d.state = d.fight.Battles[i]
	}
	d.state.Ours.Recount(d.ours.bodies)
	d.state.Theirs.Recount(d.theirs.bodies)
	if settled := d.state.Decided() && d.state.Ours.Unpicked+d.state.Theirs.Unpicked == 0; settled && d.Work == "" {
		d.state = fresh // whoever still stands starts a new battle
	}
	if d.state.Ours.Start == 0 || d.state.Theirs.Start == 0 {
		return rules.Refuse("One side has nobody standing.")
	}
	if d.TiedUp != nil {
		d.state.Theirs.TiedUp = min(*d.TiedUp, d.state.Theirs.Start)
	}
	return nil
}

func (d *battle) place() int {
	return slices.IndexFunc(d.fight.Battles, func(b rules.Battle) bool { return b.Ours.Being == d.Ours && b.Theirs.Being == d.Theirs })
}

func battleAttack(s side) (rules.Attack, error) {
	attacks := s.Stats.Rollable()
	if len(attacks) == 0 {
		return rules.Attack{}, rules.Refuse("%s has no damage die. Edit them to give one.", s.Name)
	}
	return attacks[0], nil
}

// sideArmor is the armor of one who is still standing.
func sideArmor(s side) int { return s.ArmorOf(append(rules.Able(s.bodies), s.bodies...)[0]) }

// battleForm is a function because saving opens the form again.
func battleForm() *form.Form[battle] {
	strikeAction := func(label string, who strikers) form.Action[battle] {
		return form.Action[battle]{
			Label: label, Saves: true, Apply: func(_ *command.Ctx, d *battle) error { d.Strikes = who; return nil },
			When: func(_ *command.Ctx, d *battle) bool { return !d.state.Decided() },
		}
	}
	return &form.Form[battle]{
		Name: "battle", Right: command.GM, Preview: previewBattle, Save: fightExchange,
		Prepare: func(c *command.Ctx, d *battle) error { return d.prepare(c) },
		Actions: []form.Action[battle]{
			strikeAction("Both strike", bothStrike), strikeAction("Followers strike", followersStrike), strikeAction("Foes strike", foesStrike),
			{Label: "Mark them out", Apply: markOut, When: func(_ *command.Ctx, d *battle) bool { return len(d.Out) > 0 || d.state.Theirs.Unpicked > 0 }},
			{Label: "Count afresh", Apply: countAfresh, When: func(_ *command.Ctx, d *battle) bool { return d.place() >= 0 }},
		},
		Steps: []form.Step[battle]{{
			Title: "Foes busy with PCs", TypeLabel: "Tied up…",
			Inputs: []form.Input[battle]{{
				Label: "How many foes are tied up?", Get: func(d *battle) string { return strconv.Itoa(d.state.Theirs.TiedUp) },
				Set: func(d *battle, typed string) error {
					n, err := rules.ReadNumber(typed)
					d.TiedUp = &n
					return err
				},
			}},
			Menus: []form.Menu[battle]{
				form.IfSeveral(form.Number("Which followers?", func(c *command.Ctx, _ *battle) []names.Choice { return battleGroups(c) }, func(d *battle) *rules.ID { return &d.Ours })),
				form.IfSeveral(form.Number("Which foes?", func(c *command.Ctx, d *battle) []names.Choice { return battlePacks(c, d.fight) }, func(d *battle) *rules.ID { return &d.Theirs })),
				whoMenu("Who is out?", func(c *command.Ctx, d *battle) (options []names.Choice) {
					if d.state.Ours.Unpicked > 0 {
						options = d.ours.options(c, d.state.Ours.Remaining(d.ours.bodies))
					}
					if d.state.Theirs.Unpicked > 0 {
						options = append(options, d.theirs.options(c, d.state.Theirs.Remaining(d.theirs.bodies))...)
					}
					return options
				}, func(d *battle) *[]rules.Who { return &d.Out }),
			},
		}},
	}
}

func previewBattle(_ *command.Ctx, d *battle) card.Card {
	shown := card.Card{Title: "Group against group", Body: d.Work, Color: card.Blood}
	describe := func(s side, own, other rules.BattleSide) {
		attack, _ := battleAttack(s) // one with no dice is refused when it strikes
		bonus, late := own.Bonus(other), len(rules.InBattle(s.bodies))-len(own.Remaining(s.bodies))
		shown.Add(s.Name, card.Lines(
			card.Dots(card.F("**%d** fighting", own.Fighting()), card.If(own.Out() > 0, card.F("%d of %d out", own.Out(), own.Start)),
				card.If(own.TiedUp > 0, card.F("%d tied up", own.TiedUp))),
			card.Dots(card.F("HP %d/%d", own.HP, own.MaxHP), card.F("Armor %d", sideArmor(s)), card.F("%s", attack.Dice)),
			card.If(bonus > 0, card.F("%d against %d: **+%d** damage and armor", own.Fighting(), other.Fighting(), bonus)),
			card.If(late > 0 && !s.Role.IsPublic(), card.F("%d more have come since. **Count afresh** brings them in.", late)),
			card.If(own.Unpicked > 0, card.F("Pick %d to mark as out.", own.Unpicked)),
		))
	}
	describe(d.ours, d.state.Ours, d.state.Theirs)
	describe(d.theirs, d.state.Theirs, d.state.Ours)
	if d.state.Theirs.Unpicked > 0 {
		shown.Footer = "With no foes picked, Mark them out takes the highest numbers"
	}
	return shown
}

func (d *battle) forget() {
	if i := d.place(); i >= 0 {
		d.fight.Battles = slices.Delete(d.fight.Battles, i, i+1)
	}
}

// keep stores the battle as the fight's latest.
func (d *battle) keep(c *command.Ctx) {
	d.forget()
	d.fight.Battles = append(d.fight.Battles, d.state)
	saveFight(c, d.fight)
}

func countAfresh(c *command.Ctx, d *battle) error {
	d.forget()
	d.Work = ""
	saveFight(c, d.fight)
	c.Log(rules.Changed, d.theirs.Being, card.F("%s: the battle is counted afresh", d.theirs.Name))
	return nil
}
