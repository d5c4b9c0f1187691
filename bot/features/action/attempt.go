package action

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// attempt is the draft of a move, a follower's or a character's. Its panel asks one question at a time, and rolls at the
// last answer.
type attempt struct {
	rules.Attempt
	// AskMove is set until the move is picked, and Homefront if that is among the village's. Picked is one that has just been.
	AskMove   bool       `json:"ask_move,omitzero"`
	Homefront bool       `json:"homefront,omitzero"`
	Picked    rules.Move `json:"picked,omitzero"`
	// MoveAsked is set if the move was picked on this panel, which can then go back to that question.
	MoveAsked bool `json:"move_asked,omitzero"`
	// AskBase is set until the tag or the stat is picked. BaseGiven is set if the roller has given a number, or another stat.
	AskBase   bool `json:"quick,omitzero"`
	BaseGiven bool `json:"base_given,omitzero"`
	// TagGiven is set if the order came with its tag.
	TagGiven bool `json:"tag_given,omitzero"`
	// AskValue is set until an item's Value is picked, and AskFoe if an attack is to be aimed before it is rolled.
	AskValue bool `json:"ask_value,omitzero"`
	AskFoe   bool `json:"ask_foe,omitzero"`
	// Amends is the roll being adjusted, and Settles the balk or errand that this roll answers.
	Amends  rules.ID `json:"amends,omitzero"`
	Settles rules.ID `json:"settles,omitzero"`
	// Edges and Offers are what has been ticked of the aid, insight and features on offer.
	Edges  []rules.ID       `json:"edges,omitempty"`
	Offers []rules.OfferRef `json:"offers,omitempty"`
	// For is a player with no character whom the GM rolls for.
	For rules.Person `json:"for,omitzero"`
	// Season is the one that was current when Seasons Change was picked, so that it changes only once.
	Season string `json:"season,omitzero"`

	being  *rules.Being
	acting []*rules.Body
	// foes counts the ways to aim an attack.
	foes int
}

// launch rolls at once if nothing is left to ask, and otherwise opens the panel.
func (d attempt) launch(c *command.Ctx) (command.Reply, error) {
	if body := d.owingFate(); body != nil {
		return result.LeadToFate(c, d.being, body), nil
	}
	if err := d.prepare(c); err != nil {
		return command.Reply{}, err
	}
	if d.Ordered {
		return orderForm.SaveOrOpen(c, d, d.isComplete())
	}
	return moveForm.SaveOrOpen(c, d, d.isComplete())
}

// owingFate returns the body that waits to make a roll at 0 HP, if that is the move asked for.
func (d *attempt) owingFate() *rules.Body {
	if d.being == nil || d.Amends != 0 || !d.Move.IsFateRoll() {
		return nil
	}
	for _, body := range d.being.Bodies() {
		if d.being.FateMove(body) != "" && (len(d.Members) == 0 || slices.Contains(d.Members, body.Number)) {
			return body
		}
	}
	return nil
}

func (d *attempt) asksBase() bool  { return !d.AskMove && (d.AskBase || d.Amends != 0 && d.TakesBase()) }
func (d *attempt) asksValue() bool { return !d.AskMove && !d.AskBase && d.AskValue }

func (d *attempt) asksFoe() bool {
	return !d.AskMove && !d.AskBase && d.AskFoe && d.Move.Attacks() && len(d.Targets) == 0 && d.foes > 1
}

func (d *attempt) isAnswered() bool { return !d.AskMove && !d.AskBase && !d.AskValue && !d.asksFoe() }

// isComplete leaves a tap to confirm an amendment, and a change of season.
func (d *attempt) isComplete() bool {
	return d.isAnswered() && d.Amends == 0 && d.Move != rules.SeasonsChange
}

// setMove picks the move, and works out what that leaves to ask.
func (d *attempt) setMove(c *command.Ctx, rule rules.MoveRule) {
	d.AskBase = !c.Game().PickMove(&d.Attempt, rule) && !d.TagGiven
	d.AskMove, d.AskValue, d.Season = false, d.Key().TakesValue(), game.SeasonName(c.Game().Settings().Steading())
}

// unsetMove goes back to asking for the move, and forgets the answers that followed it.
func (d *attempt) unsetMove() {
	d.Move, d.Rule, d.Stat, d.Base = "", nil, "", 0
	d.AskMove, d.AskBase, d.BaseGiven, d.AskValue = true, false, false, false
	if !d.TagGiven {
		d.Tag = ""
	}
}

// lacksStat reports whether the actor is being asked for a stat that their own character's sheet could hold.
func (d *attempt) lacksStat(actor rules.Actor) bool {
	if d.AskMove || !d.AskBase || d.being == nil || d.being.PC == nil || d.being.Leader().ID != actor.ID {
		return false
	}
	_, known := d.being.Score(d.Stat)
	adds := d.MoveRule().Adds
	return adds != rules.AddsSpent && adds != rules.AddsNumber && (d.Stat != "" && !known || len(d.being.PC.Scores) == 0)
}

// setBase takes a stat's name, a number, or both: "WIS +2".
func (d *attempt) setBase(typed string) (err error) {
	d.AskBase, d.BaseGiven = false, true
	number := typed
	for _, stat := range rules.AllStats {
		rest, found := strings.CutPrefix(strings.TrimPrefix(names.Fold(typed), "+"), names.Fold(string(stat)))
		if !found {
			continue
		}
		d.Stat, number = stat, strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz")
		if !strings.ContainsAny(number, "0123456789") {
			d.AskBase = !d.SetStat(d.being, stat)
			return nil
		}
	}
	d.Base, err = rules.ReadNumber(number)
	if err != nil {
		return rules.Refuse("“%s” is not a stat. Give STR, DEX, INT, WIS, CON or CHA, or a number such as +1.", typed)
	}
	return nil
}

func (d *attempt) prepare(c *command.Ctx) (err error) {
	if d.Being != 0 {
		d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower, rules.RolePC)
	}
	if err = cmp.Or(err, d.checkStillOpen(c), d.checkCall(c)); err != nil {
		return err
	}
	if d.Picked != "" {
		d.setMove(c, c.Game().Move(d.Picked))
		d.Picked = ""
	}
	d.acting, err = c.Game().Muster(&d.Attempt, store.Rolls.Get(c.Tx, d.Amends))
	if err != nil || d.Amends != 0 {
		return err
	}
	base := d.Base
	c.Game().Count(&d.Attempt)
	if d.BaseGiven {
		d.Base = base
	}
	open, _ := d.weigh(c)
	ticked := d.Offers
	d.Offers = nil
	for _, o := range open { // in the order in which they were weighed
		if slices.Contains(ticked, o.Ref()) {
			d.Offers = append(d.Offers, o.Ref())
		}
	}
	d.foes = len(view.Aims(c.Game(), d.volley(c)))
	if d.AskMove {
		return nil
	}
	return c.Game().CheckRoll(&d.Attempt)
}

// checkStillOpen refuses a draft whose roll has expired, or that someone else has got to first.
func (d *attempt) checkStillOpen(c *command.Ctx) error {
	amended, settled := store.Rolls.Get(c.Tx, d.Amends), store.Tasks.Get(c.Tx, d.Settles)
	switch {
	case d.AidsItself():
		return rules.Refuse("Nobody can aid their own roll. Leave them out of aid, or name who acts in members.")
	case d.Amends != 0 && amended == nil:
		return game.ErrOldRoll
	case d.Amends != 0:
		return amended.CheckAmend()
	case d.Settles != 0 && (settled == nil || settled.Errand != nil && settled.Errand.Rolled != nil):
		return rules.ErrSettled
	case d.Move == rules.SeasonsChange && d.Season != game.SeasonName(c.Game().Settings().Steading()):
		return rules.Refuse("The season has changed since this panel opened. /village shows it as it is now.")
	}
	return nil
}

// volley counts the attackers who could be spread over several foes.
func (d *attempt) volley(c *command.Ctx) int { return len(c.Game().Participants(&d.Attempt)) }

// weigh returns the offers that the actor can tick, and the attempt as all that is ticked would leave it.
func (d *attempt) weigh(c *command.Ctx) (open []rules.Offered, bent rules.Attempt) {
	bent = d.Attempt
	bent.Insight = bent.Insight || len(d.Edges) > 0 // any edge gives advantage
	if d.Amends != 0 {                              // its offers are on the roll's own card
		return nil, bent
	}
	open, bent = c.Game().Weigh(rules.Scene{At: rules.AtRoll, Being: d.being, Attempt: &bent}, d.Offers)
	return slices.DeleteFunc(open, func(o rules.Offered) bool { return !o.IsFor(c.Actor) }), bent
}

// setCircumstances takes the options that an order and a character's move share.
func (d *attempt) setCircumstances(c *command.Ctx, o widget.Circumstances) (err error) {
	d.SetMode(o.Mode)
	d.Bonus, d.GreaterEffect = o.Bonus, o.GreaterEffect
	if o.Target.Being != nil {
		d.Targets, err = option.TargetsOf(c, o.Target)
	}
	if err == nil {
		d.Aid, err = o.Aid.Of(c)
	}
	for _, helper := range d.Aid {
		if err == nil {
			err = c.Game().CheckAid(&d.Attempt, helper)
		}
	}
	return err
}

// checkTarget refuses an attack on a foe who is already out of the fight.
func (d *attempt) checkTarget(c *command.Ctx) error {
	if len(d.Targets) == 0 || !d.Move.Attacks() {
		return nil
	}
	if u, body := c.Game().Body(d.Targets[0]); body != nil && u.Fight != nil && body.Status != rules.Ready {
		return rules.Refuse("%s: already %s. /fight show says who is standing.", view.BodyName(u, body), body.Health(u.MaxHP()))
	}
	return nil
}
