package fight

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Group against group: each side fights as one member, and HP stands for headcount.

// battle is the GM's panel for one group against another.
type battle struct {
	Ours    rules.ID       `json:"ours"`
	Theirs  rules.ID       `json:"theirs"`
	TiedUp  *int           `json:"tied_up,omitzero" validate:"omitnil,min=0,max=100"`
	Strikes rules.Strikers `json:"strikes,omitzero"`
	// Attacks holds the attack picked for each side, by its being.
	Attacks map[rules.ID]string `json:"attacks,omitempty"`
	// Out is those whom the GM picks as the casualties.
	Out []rules.Who `json:"out,omitempty"`
	// Work is the arithmetic of the last exchange.
	Work card.Text `json:"work,omitzero"`

	fight        *rules.Fight
	ours, theirs rules.Unit
	state        rules.Battle
}

func exchange(c *command.Ctx, a widget.ExchangeArgs) (command.Reply, error) {
	fight := store.Fight.Get(c.Tx, 0)
	if fight == nil {
		return command.Reply{}, game.ErrNoFight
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
	groups, packs := battleGroups(c), battlePacks(c)
	sure := (d.Ours != 0 || len(groups) == 1) && (d.Theirs != 0 || len(packs) == 1)
	if d.Ours == 0 && len(groups) == 0 || len(packs) == 0 {
		return command.Reply{}, rules.Refuse("An exchange needs a group of followers, and two or more foes of a kind in the fight.")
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
	for _, l := range c.Game().InPlay(rules.MarkGroup, rules.RoleFollower) {
		options = append(options, form.Option(l.ID, l.Name, ""))
	}
	return options
}

func battlePacks(c *command.Ctx) (options []names.Choice) {
	sides := slices.DeleteFunc(c.Game().FoeUnits(), func(u rules.Unit) bool { return len(u.Bodies()) < 2 })
	slices.SortStableFunc(sides, func(a, b rules.Unit) int { return len(b.Bodies()) - len(a.Bodies()) })
	for _, u := range sides {
		options = append(options, form.Option(u.ID, u.Name, strconv.Itoa(len(rules.Able(u.Bodies())))+" standing"))
	}
	return options
}

func (d *battle) prepare(c *command.Ctx) error {
	d.fight = store.Fight.Get(c.Tx, 0)
	if d.fight == nil {
		return game.ErrNoFight
	}
	ours, err := game.Load(c, d.Ours, rules.RoleFollower)
	if err != nil {
		return err
	}
	theirs, err := game.Load(c, d.Theirs, rules.RoleMonster, rules.RoleNPC)
	if err != nil {
		return err
	}
	d.ours, d.theirs = c.Game().Unit(ours), c.Game().Unit(theirs)
	switch {
	case d.theirs.Fight == nil || theirs.Stats == nil:
		return rules.Refuse("%s is not in the fight. Add some with /fight add.", theirs.Name)
	case len(view.InSight(d.theirs)) == 0:
		return rules.Refuse("%s is still hidden, and an exchange is told to the table. Reveal them in /fight show.", theirs.Name)
	}
	d.state, err = c.Game().JoinBattle(d.ours, d.theirs, d.Work != "")
	for _, side := range []*rules.BattleSide{&d.state.Ours, &d.state.Theirs} {
		side.Attack = cmp.Or(d.Attacks[side.Being], side.Attack)
	}
	if err == nil && d.TiedUp != nil {
		d.state.Theirs.TieUp(*d.TiedUp)
	}
	return err
}

// battleForm is a function because saving opens the form again.
func battleForm() *form.Form[battle] {
	strikeAction := func(label string, who rules.Strikers) form.Action[battle] {
		return form.Action[battle]{
			Label: label, Saves: true, Apply: func(_ *command.Ctx, d *battle) error { d.Strikes = who; return nil },
			When: func(_ *command.Ctx, d *battle) bool { return !d.state.Decided() },
		}
	}
	return &form.Form[battle]{
		Name: "battle", Right: command.GM, Preview: previewBattle, Save: fightExchange,
		Prepare: func(c *command.Ctx, d *battle) error { return d.prepare(c) },
		Actions: []form.Action[battle]{
			strikeAction("Both strike", rules.BothStrike), strikeAction("Followers strike", rules.FollowersStrike),
			strikeAction("Foes strike", rules.FoesStrike),
			{Label: "Mark them out", Apply: markOut, When: func(_ *command.Ctx, d *battle) bool {
				return len(d.Out) > 0 ||
					d.state.Theirs.Unpicked > 0
			}},
			{Label: "Count afresh", Apply: countAfresh, When: func(_ *command.Ctx, d *battle) bool {
				return d.fight.BattleBetween(d.Ours, d.Theirs) != nil
			}},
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
				form.IfSeveral(form.Number("Which followers?", func(c *command.Ctx, _ *battle) []names.Choice { return battleGroups(c) },
					func(d *battle) *rules.ID { return &d.Ours })),
				form.IfSeveral(form.Number("Which foes?", func(c *command.Ctx, _ *battle) []names.Choice { return battlePacks(c) },
					func(d *battle) *rules.ID { return &d.Theirs })),
				weaponMenu,
				option.WhoMenu("Who is out?", func(c *command.Ctx, d *battle) (options []names.Choice) {
					if d.state.Ours.Unpicked > 0 {
						options = option.TargetOptions(c, d.ours, d.state.Ours.Remaining(d.ours.Bodies()))
					}
					if d.state.Theirs.Unpicked > 0 {
						options = append(options, option.TargetOptions(c, d.theirs, d.state.Theirs.Remaining(d.theirs.Bodies()))...)
					}
					return options
				}, func(d *battle) *[]rules.Who { return &d.Out }),
			},
		}},
	}
}

func previewBattle(c *command.Ctx, d *battle) card.Private {
	shown := card.Card{Title: "Group against group", Body: d.Work, Color: card.Blood}
	describe := func(u rules.Unit, own, other rules.BattleSide) {
		attack, _ := c.Game().BattleAttack(own) // one with no dice is refused when it strikes
		bonus, late := own.Bonus(other), own.Latecomers(u)
		shown.Add(u.Name, card.Lines(
			card.Dots(card.F("**%d** fighting", own.Fighting()), card.If(own.Out() > 0, card.F("%d of %d out", own.Out(), own.Start)),
				card.If(own.TiedUp > 0, card.F("%d tied up", own.TiedUp))),
			card.Dots(card.F("HP %d/%d", own.HP, own.MaxHP), card.F("Armor %d", u.BattleArmor()), card.F("%s", attack)),
			card.If(bonus > 0, card.F("%d against %d: **+%d** damage and armor", own.Fighting(), other.Fighting(), bonus)),
			card.If(late > 0 && !u.Role.IsPublic(), card.F("%d more have come since. **Count afresh** brings them in.", late)),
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

// keep stores the battle as the fight's latest.
func (d *battle) keep(c *command.Ctx) {
	d.fight.KeepBattle(d.state)
	game.SaveFight(c, d.fight)
}

func countAfresh(c *command.Ctx, d *battle) error {
	d.fight.EndBattle(d.Ours, d.Theirs)
	d.Work = ""
	game.SaveFight(c, d.fight)
	c.Log(rules.Changed, d.theirs.Being, card.F("%s: the battle is counted afresh", d.theirs.Name))
	return nil
}

// weaponMenu offers each side that has a choice its attacks. It gives way to the picking of casualties.
var weaponMenu = form.Menu[battle]{
	Prompt: "Fight with something else?",
	Options: func(c *command.Ctx, d *battle) (options []names.Choice) {
		for _, side := range []rules.BattleSide{d.state.Ours, d.state.Theirs} {
			attacks := c.Game().BattleAttacks(side)
			if len(attacks) < 2 || d.state.Ours.Unpicked+d.state.Theirs.Unpicked > 0 {
				continue
			}
			for _, attack := range attacks {
				options = append(options, names.Choice{Value: fmt.Sprint(side.Being, " ", attack), Label: attack.String(),
					Hint: c.Game().Being(side.Being).Name})
			}
		}
		return options
	},
	Get: func(*battle) []string { return nil },
	Set: func(d *battle, picked []string) {
		id, attack, _ := strings.Cut(picked[0], " ")
		being, _ := strconv.ParseUint(id, 10, 64) // the engine passes only values that were offered
		if d.Attacks == nil {
			d.Attacks = map[rules.ID]string{}
		}
		d.Attacks[rules.ID(being)] = attack
	},
}
