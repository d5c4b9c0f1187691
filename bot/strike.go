package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// strike is an attack whose damage is about to be rolled, whoever deals it.
type strike struct {
	// Led is the being that the actor must lead, if any. Those who aid it may be anyone's.
	Led rules.ID `json:"led,omitzero"`
	// Able is everyone who could join in, and Attackers those who do. A kind that is not in the fight may repeat.
	Able      []rules.Who `json:"able,omitempty"`
	Attackers []rules.Who `json:"attackers,omitempty"`
	// Attack is the one picked to lead. Without it, the best of those that suit the Move leads.
	Attack  string      `json:"attack,omitzero"`
	Move    rules.Move  `json:"move,omitzero"`
	Targets []rules.Who `json:"targets,omitempty"`
	// Among is the beings that can be picked as targets. Without it, they are the other side of the fight.
	Among []rules.ID `json:"among,omitempty"`
	// Narrowed is set when the panel picked Among out of a crowd.
	Narrowed bool      `json:"narrowed,omitzero"`
	Mode     dice.Mode `json:"mode,omitzero"`
	Extra    dice.Expr `json:"extra,omitzero"`
	// Roll is the exchange that this belongs to. Choice makes it that roll's damage, and Answers the foe's reply.
	Roll    rules.ID     `json:"roll,omitzero"`
	Choice  rules.Choice `json:"choice,omitzero"`
	Answers bool         `json:"answers,omitzero"`

	sides   []side
	weapons []weapon
}

// weapon is one attack of one of the attackers.
type weapon struct {
	rules.Attack
	being rules.ID
	key   string
}

const errUnfit = rules.Refusal("None of them is still fit to deal damage.")

// bareDice stand in for an attacker with no damage on record.
var bareDice = []int{4, 6, 8, 10, 12}

func (d *strike) prepare(c *command.Ctx) error {
	if r := store.Rolls.Get(c.Tx, d.Roll); d.Roll != 0 {
		switch {
		case r == nil:
			return errOldRoll
		case d.Choice != "" && len(r.Harms) > 0, d.Answers && r.Answered:
			return errSettled
		case d.Choice != "" && !slices.Contains(r.Move.Offered(r.Tier()), d.Choice):
			return rules.Refuse("That roll has been amended since. Use the buttons on its newest card.")
		}
	}
	if err := d.muster(c); err != nil {
		return err
	}
	d.sides, d.weapons = nil, nil
	for _, id := range beingsIn(d.Attackers) {
		b, err := load(c, id)
		if err == nil && !b.Role.Open() {
			err = c.Require(command.GM)
		}
		if err != nil {
			return err
		}
		s := sideOf(c, b)
		d.sides = append(d.sides, s)
		for _, attack := range b.Weapons(rules.Among(d.Attackers, id, s.bodies)) {
			d.weapons = append(d.weapons, weapon{attack, id, weaponKey(id, attack)})
		}
	}
	for i := 0; i < len(bareDice) && !slices.ContainsFunc(d.weapons, func(w weapon) bool { return w.being != 0 }); i++ {
		d.weapons = append(d.weapons, weapon{Attack: rules.Attack{Dice: dice.Of(1, bareDice[i], 0)}, key: strconv.Itoa(bareDice[i])})
	}
	d.Targets = slices.DeleteFunc(d.Targets, func(who rules.Who) bool {
		s, body := bodyOf(c, who)
		return body == nil || s.Stats == nil || body.Status.Gone() || s.secret(body) && !c.Actor.GM
	})
	return nil
}

func weaponKey(being rules.ID, attack rules.Attack) string { return fmt.Sprint(being, " ", attack) }

// muster checks that the actor still speaks for the attackers, and drops any who have fallen since the panel opened.
// A foe's reply lands with the blow that felled it.
func (d *strike) muster(c *command.Ctx) error {
	if d.Led != 0 {
		if _, err := loadLed(c, d.Led); err != nil {
			return err
		}
	}
	fallen := func(who rules.Who) bool {
		_, body := bodyOf(c, who)
		return !d.Answers && body != nil && body.Status != rules.Ready
	}
	some := len(d.Able)+len(d.Attackers) > 0
	d.Able, d.Attackers = slices.DeleteFunc(d.Able, fallen), slices.DeleteFunc(slices.Clone(d.Attackers), fallen)
	if len(d.Attackers) == 0 {
		d.Attackers = d.Able
	}
	if some && len(d.Attackers) == 0 {
		return errUnfit
	}
	return nil
}

// suited returns a being's attacks that suit the move, best first, or all of them if none does.
func (d *strike) suited(being rules.ID) []weapon {
	own := slices.DeleteFunc(slices.Clone(d.weapons), func(w weapon) bool { return w.being != being })
	slices.SortStableFunc(own, func(a, b weapon) int { return int(b.Fit(d.Move) - a.Fit(d.Move)) })
	if len(own) == 0 {
		return nil
	}
	best := own[0].Fit(d.Move)
	return slices.DeleteFunc(own, func(w weapon) bool {
		return w.Fit(d.Move) < best && (w.Fit(d.Move) == rules.WrongRange || w.Bare())
	})
}

// armed reports whether it is clear which attack to roll, or makes no difference.
func (d *strike) armed() bool {
	inDoubt := func(s side) bool {
		suited := d.suited(s.ID)
		return slices.ContainsFunc(suited, func(w weapon) bool { return !w.Alike(suited[0].Attack) })
	}
	return slices.ContainsFunc(d.weapons, func(w weapon) bool { return w.key == d.Attack }) || d.weapons[0].being != 0 && !slices.ContainsFunc(d.sides, inDoubt)
}

// blows returns the joined attack on each target, or on the one unnamed target.
func (d *strike) blows() (blows []rules.Attack) {
	picked := slices.IndexFunc(d.weapons, func(w weapon) bool { return w.key == d.Attack })
	attackers := d.Attackers
	if len(attackers) == 0 {
		attackers = []rules.Who{{}}
	}
	for _, share := range rules.Split(len(attackers), max(len(d.Targets), 1)) {
		attacks, lead := make([]rules.Attack, len(share)), -1
		for i, who := range names.Pick(attackers, share) {
			if own := d.suited(who.Being); picked >= 0 && (d.weapons[picked].being == who.Being || len(own) == 0) {
				attacks[i], lead = d.weapons[picked].Attack, i
			} else {
				attacks[i] = append(own, d.weapons[0])[0].Attack
			}
		}
		blow := rules.Together(attacks, lead)
		if d.Choice == rules.HitHard {
			blow.Dice = blow.Dice.And(rules.HardHit)
		}
		blow.Dice, blow.Mode = blow.Dice.And(d.Extra), dice.Combine(blow.Mode, d.Mode)
		blows = append(blows, blow)
	}
	return blows
}

func (d *strike) byFoes() bool { return len(d.sides) > 0 && !d.sides[0].Role.Open() }

// crowd lists the allies by name, if they are too many for one menu of all their bodies.
func (d *strike) crowd(c *command.Ctx) (options []names.Choice) {
	if !d.byFoes() || d.Among != nil && !d.Narrowed {
		return nil
	}
	allies := alliesInPlay(c)
	for i := 0; i < len(allies) && len(allies) > card.MenuSize; i++ {
		options = append(options, form.Option(allies[i].ID, allies[i].Name, card.LeaderName(allies[i].Leader)))
	}
	return options
}

func (d *strike) targetOptions(c *command.Ctx) (options []names.Choice) {
	among := d.Among
	if fight := store.Fight.Get(c.Tx, 0); among == nil && d.byFoes() && d.crowd(c) == nil {
		for _, l := range alliesInPlay(c) {
			among = append(among, l.ID)
		}
	} else if among == nil && !d.byFoes() && fight != nil {
		for _, pack := range fight.Packs {
			among = append(among, pack.Being)
		}
	}
	for _, id := range among {
		if b := store.Beings.Get(c.Tx, id); b != nil && b.Stats != nil {
			s := sideOf(c, b)
			options = append(options, s.options(c, rules.Where(s.seen(c), func(body *rules.Body) bool {
				return body.Status == rules.Ready || b.Role.Open() && !body.Status.Gone()
			}))...)
		}
	}
	return options
}

// alliesInPlay lists the characters, and then the followers, who have HP and are still with the party.
func alliesInPlay(c *command.Ctx) []rules.Listing {
	allies := slices.DeleteFunc(slices.Collect(store.Listings(c.Tx, rules.RolePC, rules.RoleFollower)), func(l rules.Listing) bool {
		return !l.Marks.Has(rules.MarkStats) || l.Marks.Has(rules.MarkGone)
	})
	slices.SortStableFunc(allies, func(a, b rules.Listing) int { return cmp.Compare(b.Role, a.Role) })
	return allies
}

// launch rolls at once if nothing is in doubt, and otherwise asks. The only possible target needs no asking.
func (d strike) launch(c *command.Ctx, attackersKnown bool) (command.Reply, error) {
	if err := d.prepare(c); err != nil {
		return command.Reply{}, err
	}
	aimed := len(d.Targets) > 0
	if !aimed {
		options := d.targetOptions(c)
		aimed = len(options) <= 1 && d.crowd(c) == nil
		if len(options) == 1 {
			only, _ := whoOf(options[0].Value)
			d.Targets = []rules.Who{only}
		}
	}
	return strikeForm.Ask(c, d, aimed && d.armed() && (attackersKnown || len(d.Able) <= 1))
}
