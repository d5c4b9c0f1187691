package rules

import (
	"slices"
	"time"

	"stonetop-bot/rules/dice"
)

// MoveRoll is a move that has been rolled, kept so that it can be amended and followed up.
type MoveRoll struct {
	ID ID        `json:"id"`
	By Person    `json:"by"`
	At time.Time `json:"at"`
	Attempt
	// Faces keeps a third die even when an amendment sets it aside, so that it is never rolled twice.
	Faces  []int `json:"faces"`
	Burned bool  `json:"burned,omitzero"`
	// PC is the character who earns or burns XP for the roll, and Marked is set while it has earned some.
	PC     ID   `json:"pc,omitzero"`
	Marked bool `json:"marked,omitzero"`
	// Held is the Readiness before a Defend, and Banked is what the roll added.
	Held   int `json:"held,omitzero"`
	Banked int `json:"banked,omitzero"`
	// Steadied is set while the roll has ended the doubt that an attack had put on that Readiness.
	Steadied bool `json:"steadied,omitzero"`
	// Harms is the damage that has followed, in order. Choice is what the roller picked with the first.
	Harms  []ID   `json:"harms,omitempty"`
	Choice Choice `json:"choice,omitzero"`
	// AmmoLeft is the mark that was made for it, if one was.
	AmmoLeft Ammo `json:"ammo_left,omitzero"`
	// Singled is the member of a group who bears the consequence, or comes to the rescue.
	Singled int `json:"singled,omitzero"`
	// Injured is set while a fateful roll has given that tag.
	Injured bool `json:"injured,omitzero"`
	// Afflicted is set while a miss has given its roller a feature.
	Afflicted bool `json:"afflicted,omitzero"`
	// Answered is set once the foe has struck back.
	Answered bool `json:"answered,omitzero"`
	// Paid is what the move and its offers cost, and Filled what it has put in tracks.
	Paid   []TrackShift `json:"paid,omitempty"`
	Filled []TrackShift `json:"filled,omitempty"`
	// Holdings is those tracks as they were, for an amendment to start from.
	Holdings []Holding `json:"holdings,omitempty"`
	// Reckonings is what it has done to the village, and Picked the upshots that have been taken.
	Reckonings []Reckoning   `json:"reckonings,omitempty"`
	Picked     []Pick        `json:"picked,omitempty"`
	Season     *SeasonChange `json:"season,omitzero"`
	// MadeIn is set if it has prices or gains for the village, which end with that season.
	MadeIn Date `json:"made_in,omitzero"`

	// DamageMode is what its damage will be rolled with.
	DamageMode dice.Mode `json:"damage_mode,omitzero" validate:"enum"`
	// Was is the total before the latest amendment, if there has been one.
	Was *int `json:"was,omitzero"`

	Rescued    bool `json:"rescued,omitzero"`
	HasRescued bool `json:"has_rescued,omitzero"`
}

// Throw rolls whichever dice the attempt needs and does not have yet.
func (r *MoveRoll) Throw(source dice.Source) {
	for len(r.Faces) < r.diceNeeded() {
		r.Faces = append(r.Faces, source(6))
	}
}

func (r *MoveRoll) diceNeeded() int {
	if r.Mode().Leans() {
		return 3
	}
	return 2
}

// Roll returns the dice as they now stand.
func (r *MoveRoll) Roll() dice.Roll {
	modifier := r.Modifier()
	if r.Burned {
		modifier++
	}
	return dice.Roll{Dice: dice.Of(2, 6, modifier), Mode: r.Mode(), Faces: r.Faces[:r.diceNeeded()]}
}

// Tier returns how well it went.
func (r *MoveRoll) Tier() Tier {
	tier := TierOf(r.Roll().Total())
	for _, factor := range r.Factors {
		tier = max(tier, factor.AtLeast)
	}
	return tier
}

// RollMove throws an attempt's dice and applies what follows. It returns the beings that changed.
func (g Game) RollMove(r *MoveRoll, source dice.Source) (changed []*Being) {
	if r.Move == SeasonsChange {
		g.beginSeason(r, source)
	}
	if r.Season != nil || homefronts[r.Key()].upshots != nil {
		r.MadeIn = g.Settings().Steading().date()
	}
	r.Throw(source)
	if r.Move == SeasonsChange {
		g.endSeason(r, source)
	}
	roller := g.Being(r.Being)
	if t, amount := g.cost(&r.Attempt); t != nil {
		paid, _ := roller.ChangeTrack(t.Name, TrackChange{By: -min(amount, t.Value)}) // it is within its bounds
		r.Paid, changed = append(r.Paid, paid), append(changed, roller)
	}
	r.Holdings = g.holdings(r)
	if pc := g.CharacterBehind(roller, r.By.ID); pc != nil {
		r.PC = pc.ID
	}
	if roller != nil {
		r.Held = roller.Readiness
		inDoubt := r.Move.Attacks() && roller.GoOnOffensive()
		if inDoubt {
			changed = append(changed, roller)
		}
	}
	return slices.Concat(changed, g.meetFate(r), g.Settle(r))
}

// CheckAmend refuses to change a roll whose damage has been rolled.
func (r *MoveRoll) CheckAmend() error {
	if len(r.Harms) > 0 {
		return FixByHand.Refuse("Damage has been rolled for that, so the move stands.")
	}
	if len(r.Picked) > 0 {
		return Refuse("A price or a gain has been taken for that, so the move stands.")
	}
	return nil
}

// Amendment is what amending a roll did.
type Amendment struct {
	// Was is the total before.
	Was int
	// MetFate is set if the roll decided a fate anew.
	MetFate bool
	Changed []*Being
}

// Amend changes a roll. Its dice stay, and a third is thrown only if it has never had one.
func (g Game) Amend(r *MoveRoll, source dice.Source, change func() error) (Amendment, error) {
	done := Amendment{Was: r.Roll().Total(), MetFate: g.fateStands(r)}
	if err := r.CheckAmend(); err != nil {
		return done, err
	}
	if err := change(); err != nil {
		return done, err
	}
	r.Throw(source)
	r.Was = &done.Was
	if done.MetFate {
		done.Changed = g.meetFate(r)
	}
	done.Changed = append(done.Changed, g.Settle(r)...)
	return done, nil
}

// AddAdvantage is the amendment for ganging up.
func (r *MoveRoll) AddAdvantage() error {
	if r.Advantage {
		return Refuse("That roll already has advantage.")
	}
	r.Advantage = true
	return nil
}

// Settle brings XP, Readiness, tracks and the season into line with a roll's tier, and returns the beings that changed.
// It can be repeated.
func (g Game) Settle(r *MoveRoll) (changed []*Being) {
	changed = g.settleXP(r)
	if defender := g.Being(r.Being); defender != nil && r.Move == Defend {
		defender.bankReadiness(r)
		changed = append(changed, defender)
	}
	if r.Season != nil {
		g.settleSeason(r)
	}
	return slices.Concat(changed, g.fillTracks(r), g.afflict(r))
}

// afflict gives the roller the feature that a miss brings, or takes it back from a roll that is no longer one.
func (g Game) afflict(r *MoveRoll) (changed []*Being) {
	roller, missed := g.Ally(r.Being), r.Tier() == Miss
	i := slices.IndexFunc(features, func(f Feature) bool { return f.MissOn != "" && f.MissOn == r.Key() })
	switch {
	case roller == nil || i < 0 || missed == r.Afflicted, missed && (roller.HasTaken(features[i].Key) || len(roller.Taken) >= MaxTaken):
		return nil
	case missed:
		roller.gain(features[i].Key)
	default:
		roller.lose(features[i].Key)
	}
	r.Afflicted = missed
	return []*Being{roller}
}

// EarnsXP reports whether the roll is a miss that earns XP, from which nobody has rescued the roller.
func (r *MoveRoll) EarnsXP() bool { return r.Tier() == Miss && !r.Rescued && !r.MoveRule().NoXP }

// settleXP marks the XP that a roll earns, or takes back what it no longer does.
func (g Game) settleXP(r *MoveRoll) (changed []*Being) {
	pc := g.Earner(r)
	if pc == nil || r.EarnsXP() == r.Marked {
		return nil
	}
	r.Marked = !r.Marked
	if r.Marked {
		pc.ChangeXP(+1)
	} else {
		pc.ChangeXP(-1)
	}
	return []*Being{pc}
}

// Earner returns the character who earns or burns XP for a roll, or nil.
func (g Game) Earner(r *MoveRoll) *Being {
	if b := g.Being(r.PC); b != nil && b.PC != nil {
		return b
	}
	return nil
}

// CanBurn reports whether the roll's character can Burn Brightly on it. XP from the roll itself does not count.
func (g Game) CanBurn(r *MoveRoll) bool {
	earner := g.Earner(r)
	if earner == nil || r.Burned {
		return false
	}
	before := *earner.PC
	if r.Marked {
		before.XP--
	}
	return before.CanLevelUp()
}

// BurnBrightly is the amendment that pays XP for +1.
func (g Game) BurnBrightly(r *MoveRoll) (TrackShift, error) {
	if !g.CanBurn(r) {
		return TrackShift{}, Refuse("Burn Brightly works once for a roll, and needs 6 + twice your level in XP.")
	}
	r.Burned = true
	g.settleXP(r) // first, so that what is paid ends on the XP that they are left with
	paid := g.Earner(r).ChangeXP(-BurnCost)
	return TrackShift{Track{Name: "XP", Value: paid.To}, paid.From, r.PC}, nil
}

// CanRescue reports whether a roll in a Struggle as One may still rescue someone.
func (r *MoveRoll) CanRescue() bool { return r.Tier() == StrongHit && !r.HasRescued }

// Rescue spends one roll's 10+ on another's miss, which then earns no XP. It returns the beings that changed.
func (g Game) Rescue(rescuer, missed *MoveRoll) ([]*Being, error) {
	if !rescuer.CanRescue() || !missed.EarnsXP() {
		return nil, ErrNoRescue
	}
	rescuer.HasRescued, missed.Rescued = true, true
	return g.Settle(missed), nil
}

// ErrNoRescue refuses a rescue that lacks a rescuer, or anyone to rescue.
const ErrNoRescue = Refusal("A rescue takes an unspent 10+ of yours, and someone who is still in a spot.")

// LoreEarned returns what a hit on Know Things tells of a monster.
func (r *MoveRoll) LoreEarned() []Fact {
	switch {
	case r.Move != KnowThings || r.Tier() == Miss:
		return nil
	case r.Tier() == WeakHit:
		return []Fact{FactInteresting}
	}
	return []Fact{FactInteresting, FactUseful}
}

// InvitesReply reports whether a roll has left its roller open to an attack that has not come yet.
func (r *MoveRoll) InvitesReply() bool {
	exposed := r.Choice.Exposes() || r.Move.Attacks() && r.Tier() == Miss
	return exposed && !r.Answered
}

// RollerFell reports whether nobody who made a roll is still fit to deal its damage.
func (g Game) RollerFell(r *MoveRoll) bool {
	return r.Being != 0 && len(g.Participants(&r.Attempt)) == 0
}

// Readiness returns what a Defend roll did to its roller's Readiness.
func (r *MoveRoll) Readiness() Shift { return Shift{r.Held, r.Held + r.Banked} }

// MaySingleOut returns the members of a group who made a roll together, if one of them is yet to bear its consequence.
func (g Game) MaySingleOut(r *MoveRoll) []*Body {
	if r.Singled != 0 || r.Tier() == StrongHit || r.Tier() == WeakHit && r.Move != DefyDanger && r.Move != Interfere {
		return nil
	}
	return g.Together(r)
}

// Together returns the members of a group who made a roll together. It is empty for a roll that one body made.
func (g Game) Together(r *MoveRoll) []*Body {
	b := g.Ally(r.Being)
	if b == nil {
		return nil
	}
	together := Among(g.Participants(&Attempt{Being: r.Being, Members: r.Members}), b.ID, b.Bodies())
	if len(together) < 2 {
		return nil
	}
	return together
}

// Repeat returns the attempt that makes a roll's move again, as that move now stands. Aid, insight and offers were for
// that roll alone, and members and foes who have fallen since are left out.
func (g Game) Repeat(r *MoveRoll) Attempt {
	a := Attempt{
		Being: r.Being, Ordered: r.Ordered, Tag: r.Tag, Stat: r.Stat, Base: r.Base, Hindrance: r.Hindrance,
		Advantage: r.Advantage, Disadvantage: r.Disadvantage, Bonus: r.Bonus, Value: r.Value, Members: r.Members,
	}
	a.SetRule(r.MoveRule())
	if now := g.Move(r.Key()); now.Rolls() {
		a.SetRule(now)
	}
	if b := g.Being(r.Being); b != nil {
		if able := Numbers(Able(Numbered(b.Bodies(), r.Members...))); able != nil {
			a.Members = able
		}
	}
	a.Targets = slices.DeleteFunc(slices.Clone(r.Targets), func(who Who) bool {
		u, body := g.Body(who)
		return u.Being == nil || who.Number != 0 && (body == nil || body.Status != Ready || body.Hidden)
	})
	return a
}

// CanRepeat reports whether a roll is one that could simply be made again: not a fate, a season, an errand or a call.
func (r *MoveRoll) CanRepeat() bool {
	return !r.Move.IsFateRoll() && r.Season == nil && r.Errand == "" && r.Call == 0
}

// Prospect is how much good a factor could do a roll that has been seen.
type Prospect int

// The prospects, worst first.
const (
	NoUse Prospect = iota
	// FallsShort is a bonus that would not reach the next tier by itself.
	FallsShort
	MayHelp
	WillHelp
)

// Prospect judges a factor. One that leaves the dice and the total alone is for something else, which may help.
func (r *MoveRoll) Prospect(f Factor) Prospect {
	hasAdvantage, _ := r.ModeSources()
	switch {
	case f.AtLeast > r.Tier(), TierOf(r.Roll().Total()+f.Bonus) > r.Tier(), f.Becomes != "":
		return WillHelp
	case f.Bonus == 0 && f.Mode == "":
		return MayHelp
	case r.Tier() == StrongHit, f.Bonus == 0 && hasAdvantage:
		return NoUse
	case f.Bonus == 0:
		return MayHelp
	}
	return FallsShort
}
