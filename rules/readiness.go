package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Use is one of the four ways to spend Readiness.
type Use string

// The uses.
const (
	Halve      Use = "halve"
	TakeHit    Use = "take-hit"
	DrawEyes   Use = "draw-attention"
	StrikeBack Use = "strike-back"
)

var uses = []names.Choice{
	{Value: "halve", Label: "Halve", Hint: "halve an attack, before armor"},
	{Value: "take-hit", Label: "Take the hit", Hint: "take a hit meant for their ward"},
	{Value: "draw-attention", Label: "Draw attention", Hint: "draw every eye from their ward"},
	{Value: "strike-back", Label: "Strike back", Hint: "deal damage, with disadvantage"},
}

// Choices lists the uses.
func (Use) Choices() []names.Choice { return uses }

// DefendReadiness returns what a roll of Defend, or of a move like it, is worth to these defenders.
func (b *Being) DefendReadiness(rule MoveRule, defenders []*Body, tier Tier) int {
	if rule.Holds.Track != Readiness {
		rule = Defend.Rule()
	}
	held := rule.Holds.Amounts[tier]
	if tier == Miss {
		return held
	}
	switch shielded := b.allHaveShields(defenders); {
	case shielded && !rule.Holds.WithShields:
		held++
	case !shielded && rule.Holds.WithShields:
		held = max(held-formationShields, 0)
	}
	for _, f := range b.Features() {
		held += f.Readiness
	}
	return held
}

// formationShields is what shields are worth in a move whose amounts count them in.
const formationShields = 2

func (b *Being) allHaveShields(bodies []*Body) bool {
	return len(Where(bodies, b.HasShield)) == len(bodies)
}

// defenders returns the bodies that made a Defend roll.
func (b *Being) defenders(r *MoveRoll) []*Body {
	if named := Numbered(b.Bodies(), r.Members...); len(named) > 0 {
		return named
	}
	return Able(b.Bodies())
}

// LackedShields reports whether a roll held less than its move says, for want of shields.
func (g Game) LackedShields(r *MoveRoll) bool {
	b := g.Being(r.Being)
	return b != nil && r.MoveRule().Holds.WithShields && r.Tier() != Miss && !b.allHaveShields(b.defenders(r))
}

// ReadinessFeatures lists the features that added to what a roll holds.
func (g Game) ReadinessFeatures(r *MoveRoll) []Feature {
	if r.Move != Defend || r.Tier() == Miss {
		return nil
	}
	return slices.DeleteFunc(g.Being(r.Being).Features(), func(f Feature) bool { return f.Readiness == 0 })
}

// SpendReadiness spends 1, against an attack if there is one. Each use works once against an attack.
func (b *Being) SpendReadiness(guard Guard, attack *Harm) (Shift, error) {
	if attack != nil && slices.Contains(attack.Used, guard.Use) {
		return Shift{}, Refuse("Readiness has already been spent that way against this attack. Each way works once.")
	}
	if err := b.CheckGuard(); err != nil {
		return Shift{}, err
	}
	if attack != nil {
		attack.applyGuard(guard)
	}
	if guard.Use == TakeHit && b.BentBy(TakesHitsFree) != "" {
		return Shift{b.Readiness, b.Readiness}, nil
	}
	return b.SetReadiness(b.Readiness - 1), nil
}

// bankReadiness gives what a Defend roll is worth. The higher of the old and new amounts stands.
// Banking an amended roll again replaces what it gave before.
func (b *Being) bankReadiness(r *MoveRoll) {
	banked := max(b.DefendReadiness(r.MoveRule(), b.defenders(r), r.Tier())-r.Held, 0)
	b.Readiness = max(b.Readiness+banked-r.Banked, 0)
	r.Banked = banked
	switch hit := r.Tier() != Miss; {
	case hit && b.Attacked:
		b.Attacked, r.Steadied = false, true
	case !hit && r.Steadied:
		b.Attacked, r.Steadied = b.Readiness > 0, false
	}
	b.InFormation = r.MoveRule().Holds.WithShields && b.Readiness > 0
	if b.PC != nil {
		b.PC.Aiders = r.Aid
	}
}

// SetReadiness sets Readiness by hand, or with 0 clears it.
func (b *Being) SetReadiness(to int) Shift {
	shift := Shift{b.Readiness, to}
	b.Readiness, b.Attacked, b.InFormation = to, false, b.InFormation && to > 0
	return shift
}

// CheckGuard says why a being cannot spend Readiness, if it cannot.
func (b *Being) CheckGuard() error {
	if b.Readiness == 0 {
		return Refuse("%s: no Readiness to spend. A 7+ on Defend gives some.", b.Name)
	}
	if b.Attacked {
		return AnswerGround.Refuse("%s has attacked since Defending. First say whether they held their ground.", b.Name)
	}
	_, err := b.Acting(nil)
	return err
}

// Guard is one use of Readiness.
type Guard struct {
	Use Use `json:"use,omitzero"`
	// Doer is the body that does it, if that is known: one of the defender's, or a follower who aids them.
	Doer []Who `json:"doer,omitempty"`
	// Wards are those whom it protects.
	Wards []Who `json:"wards,omitempty"`
}

func (h *Harm) applyGuard(guard Guard) {
	if !slices.Contains(h.Used, guard.Use) { // a feature may take a hit that Readiness has already moved
		h.Used = append(h.Used, guard.Use)
	}
	for i := range h.Hits {
		hit := &h.Hits[i]
		switch {
		case !slices.Contains(guard.Wards, hit.Who):
		case guard.Use == Halve:
			hit.Halved = true
		case guard.Use == TakeHit:
			hit.Who, hit.Against = guard.Doer[0], ""
		}
	}
}

// Wards lists the followers and characters whom damage would hit.
func (g Game) Wards(h *Harm) (all []Who) {
	for _, hit := range h.Hits {
		if u, body := g.HitBody(hit); body != nil && u.Role.IsPublic() {
			all = append(all, hit.Who)
		}
	}
	return all
}

// threatens reports whether damage has a hit for someone that is not being ignored.
func (h *Harm) threatens(who Who) bool {
	return slices.ContainsFunc(h.Hits, func(hit Hit) bool { return hit.Who == who && !hit.Ignored })
}

// UsesAgainst lists what anyone's Readiness could still do about damage.
func (g Game) UsesAgainst(h *Harm) []Use {
	wards, holders := g.Wards(h), g.DefendersAgainst(h)
	if len(holders) == 0 {
		return nil
	}
	canTakeHit := slices.ContainsFunc(holders, func(l Listing) bool { return len(g.HitTakers(g.Being(l.ID), wards)) > 0 })
	isIgnored := !slices.ContainsFunc(wards, h.threatens)
	return slices.DeleteFunc([]Use{Halve, TakeHit, StrikeBack}, func(use Use) bool {
		return g.CheckUse(h, use) != nil || slices.Contains(h.Used, use) || use == TakeHit && !canTakeHit || use != StrikeBack && isIgnored
	})
}

// DefendersAgainst lists those who could spend Readiness, and are where damage would hit an ally.
func (g Game) DefendersAgainst(h *Harm) []Listing {
	wards := g.Wards(h)
	if len(wards) == 0 {
		return nil
	}
	return g.Defenders(g.alliesAt(g.placesOf(wards...), MarkReady))
}

// CheckUse refuses a use of Readiness that could do nothing about this kind of damage.
func (g Game) CheckUse(h *Harm, use Use) error {
	hasNoHP := func(who Who) bool { return g.Being(who.Being) != nil && g.Being(who.Being).Stats == nil }
	switch {
	case use == Halve && h.isLethal():
		return Refuse("Certain death cannot be halved. It goes straight to 0 HP.")
	case use == StrikeBack && len(h.From) > 0 && hasNoHP(h.From[0]):
		return Refuse("A hazard has no HP, so there is nothing to strike back at.")
	}
	return nil
}

// Guards lists the bodies that a defender's Readiness can act through.
func (g Game) Guards(defender *Being) []Who {
	defense := Attempt{Being: defender.ID}
	if defender.PC != nil {
		defense.Aid = defender.PC.Aiders
	}
	return slices.DeleteFunc(g.Participants(&defense), func(who Who) bool {
		guard := g.Being(who.Being)
		return !guard.isWith(defender) || len(Numbered(g.OnErrand(guard), who.Number)) > 0
	})
}

// HitTakers lists the guards who have HP to take a hit for some wards. One of several wards can take a second hit, for another.
func (g Game) HitTakers(defender *Being, wards []Who) []Who {
	return slices.DeleteFunc(g.Guards(defender), func(who Who) bool {
		return g.Being(who.Being).Stats == nil || len(wards) == 1 && wards[0] == who
	})
}

// Defenders leaves out those holders of Readiness who cannot spend it now.
func (g Game) Defenders(holders []Listing) []Listing {
	return slices.DeleteFunc(holders, func(l Listing) bool { return g.Being(l.ID).CheckGuard() != nil })
}

// GoOnOffensive puts any Readiness in doubt, and reports whether there was some.
func (b *Being) GoOnOffensive() bool {
	b.Attacked = b.Readiness > 0 && !b.InFormation
	return b.Attacked
}

// SayGround settles whether an attack was made while holding ground, which keeps Readiness.
func (b *Being) SayGround(held bool) (Shift, error) {
	switch {
	case !b.Attacked:
		return Shift{}, ErrSettled
	case held:
		return b.SetReadiness(b.Readiness), nil
	}
	return b.SetReadiness(0), nil
}

// LeaveOnErrand clears Readiness, unless some of a group stay behind to hold it. No members means all of them.
func (b *Being) LeaveOnErrand(members []int) Shift {
	if len(members) > 0 && len(members) < len(Able(b.Bodies())) {
		return Shift{b.Readiness, b.Readiness}
	}
	return b.SetReadiness(0)
}

// CounterStrike returns the blow that a being's Readiness buys, before it has an attacker. It is aimed at whoever dealt
// some harm, which may be nil.
func (b *Being) CounterStrike(against *Harm) Strike {
	strike := Strike{Move: Clash, Mode: dice.Disadvantage}
	for _, f := range b.Features() {
		if !f.CounterStrike.IsZero() {
			strike.Extra, strike.Why = strike.Extra.And(f.CounterStrike), append(strike.Why, f.Name)
		}
	}
	strike.Counters = against != nil && len(against.From) > 0
	if strike.Counters && len(slices.Compact(slices.Clone(against.From))) == 1 {
		strike.Targets = slices.Clone(against.From[:1])
	}
	return strike
}
