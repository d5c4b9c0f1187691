package rules

import (
	"stonetop-bot/rules/dice"
)

// ShieldWall is the one move that only a crew can be ordered to make.
const ShieldWall Move = "shield-wall"

const (
	frontLineLeader Move = "front-line-leader"
	sirPermission   Move = "sir-permission-to-die-sir"
	focusFire       Move = "focus-fire"
	safePlace       Move = "a-safe-place"
	sigil           Move = "sigil-of-authority"
)

var offers = []Offer{
	{Key: "presence", At: AtBalk, Label: "Spend 1 Presence", Needs: frontLineLeader, From: FromLeader, Price: Presence, When: forCrew},
	{Key: "fearless", At: AtBalk, Label: "Spend 1 Inspiration", From: FromSelf, Price: Inspiration, When: afraid},
	{Key: "shake-it-off", At: AtBalk, Label: "Shake It Off", Needs: "shake-it-off", From: FromAnyCharacter, When: afraid,
		Rolls: "shake-it-off"},

	{Key: "shield-wall", At: AtRoll, Label: "Shield Wall", Needs: ShieldWall, From: FromLeader, Factor: Factor{Becomes: ShieldWall},
		When: func(_ Game, s Scene, _ Offered) bool { return s.Being.isCrew() && s.Attempt.Key() == Defend }},
	{Key: "command", At: AtRoll, Label: "Command: advantage", Needs: "stentorian", From: FromAnyCharacter, Price: Command,
		Factor: Factor{Name: Command, Mode: dice.Advantage}, When: commanded},
	{Key: "focus-fire", At: AtRoll, Label: "Focus Fire: 1 Command", Needs: focusFire, From: FromAnyCharacter, Price: Command,
		When: canFocus, Gives: focus},
	{Key: "first-leap", At: AtRoll, Label: "Big Damn Hero: 10+", Needs: "big-damn-hero", From: FromSelf,
		Factor: Factor{AtLeast: StrongHit},
		When:   func(_ Game, s Scene, _ Offered) bool { return s.Attempt.Move == Defend && isBelow(s.Roll, StrongHit) }},
	{Key: "preparation", At: AtRoll, Label: "Spend 1 Preparation: +1", From: FromLeader, Price: "Preparation", Factor: Factor{Bonus: 1},
		When: func(_ Game, s Scene, _ Offered) bool { return s.Roll != nil && s.Roll.Tier() < StrongHit }},
	{Key: "forage-stock", At: AtRoll, Label: "1d6 Stock, in place of provisions", Needs: "sacred-pouch", From: FromAnyCharacter,
		When: func(_ Game, s Scene, o Offered) bool {
			return s.Attempt.Key() == "forage" && !isBelow(s.Roll, WeakHit) && hasRoom(o.Giver, Stock)
		},
		Gives: func(a *Accepted) error { return a.hold(Stock, a.Giver.Held(Stock)+a.source(6)) }},
	{Key: "walls", At: AtRoll, Label: "From the walls: advantage", Built: []Improvement{"Palisade", "Stone Wall"},
		Factor: Factor{Name: "the walls", Mode: dice.Advantage}, When: rolling("deploy")},
	{Key: "watch", At: AtRoll, Label: "With the watch: +1", Built: []Improvement{"Standing Watch"},
		Factor: Factor{Name: "the watch", Bonus: 1},
		When:   func(_ Game, s Scene, _ Offered) bool { return s.Attempt.MoveRule().Adds == Defenses }},
	{Key: "herd", At: AtRoll, Label: "Half the herd or less: 7-9", Built: []Improvement{herdOfHorses},
		Factor: Factor{Name: "the herd", AtLeast: WeakHit},
		When: func(_ Game, s Scene, _ Offered) bool {
			return s.Attempt.Key() == "requisition" && s.Roll != nil && s.Roll.Tier() == Miss
		}},

	{Key: "inspired-blow", At: AtBlow, Label: "Spend 1 Inspiration: +1d6", From: FromSelf, Price: Inspiration,
		Gives: func(a *Accepted) error { return a.Harm.Hits[0].Add(Addition{Dice: dice.Of(1, 6, 0)}, a.source) }},

	{Key: "presence-halve", At: AtHarm, Label: "Presence: halve", Needs: frontLineLeader, From: FromLeader, Price: Presence,
		When: guardsCrew(Halve), Gives: guarding(Halve)},
	{Key: "presence-take", At: AtHarm, Label: "Presence: take the hit", Needs: frontLineLeader, From: FromLeader, Price: Presence,
		When: guardsCrew(TakeHit), Gives: guarding(TakeHit)},
	{Key: "presence-strike", At: AtHarm, Label: "Presence: strike back", Needs: frontLineLeader, From: FromLeader, Price: Presence,
		When: guardsCrew(StrikeBack), Gives: guarding(StrikeBack)},
	{Key: "parry", At: AtHarm, Label: "Parry & Riposte", Needs: "parry-riposte", From: FromAnyCharacter, Price: Readiness,
		When: unused(Halve, StrikeBack), Gives: guarding(Halve, StrikeBack)},
	{Key: "hero", At: AtHarm, Label: "Big Damn Hero: disadvantage", Needs: "big-damn-hero", From: FromAnyCharacter, Price: Readiness,
		When: survivable, Gives: hinderHarm},
	{Key: "rampart", At: AtHarm, Label: "A Mighty Rampart: ignore it", Needs: "a-mighty-rampart", From: FromSelf, Price: Readiness,
		Gives: ignoreHarm},
	{Key: "ground", At: AtHarm, Label: "Lightning Rod: ground magic", Needs: "lightning-rod", From: FromAnyCharacter, Price: Readiness,
		Gives: ignoreHarm},
	{Key: "mirror", At: AtHarm, Label: "Mirrorshield: turn magic", Needs: "mirrorshield", From: FromAnyCharacter, Price: Readiness,
		Gives: ignoreHarm},
	{Key: "magnet", At: AtHarm, Label: "Magnet: draw magic", Needs: "magnet", From: FromAnyCharacter, Price: Readiness,
		When: forAnother, Gives: guarding(TakeHit)},
	{Key: "authority-hit", At: AtHarm, Label: "Authority: your hit goes to", Needs: sigil, From: FromSelf, Price: Authority,
		ThroughFollower: true, Gives: guarding(TakeHit)},

	{Key: "inspired-stand", At: AtFate, Label: "Spend 1 Inspiration: 1 HP", From: FromSelf, Price: Inspiration,
		When:  func(_ Game, s Scene, _ Offered) bool { return s.Body.Status == Down },
		Gives: stayStanding},
	{Key: "they-live", At: AtFate, Label: "Spend 1 Loyalty: they live", Needs: sirPermission, From: FromLeader, Price: Loyalty,
		When:  func(_ Game, s Scene, _ Offered) bool { return s.Body.Status.Undecided() || isUnmourned(s) },
		Gives: func(a *Accepted) error { a.Body.Status = Out; return nil }},
	{Key: "let-them-go", At: AtFate, Label: "Let them go: mark XP", Needs: sirPermission, From: FromLeader,
		When:  func(_ Game, s Scene, _ Offered) bool { return isUnmourned(s) },
		Gives: func(a *Accepted) error { a.Body.Mourned, a.XP = true, a.Giver.ChangeXP(+1); return nil }},

	{Key: "symbol", At: AtCard, Label: "Show your symbol: +1 Loyalty", Needs: "personal-symbol", From: FromLeader,
		When:  func(_ Game, s Scene, _ Offered) bool { return s.Being.isCrew() && s.Being.CheckPay() == nil },
		Gives: func(a *Accepted) error { return a.setLoyalty(a.Being.Follower.Loyalty + 1) }},
	{Key: "fond-attention", At: AtCard, Label: "Pay with fond attention", Needs: "radiant-countenance", From: FromLeader,
		When:     func(_ Game, s Scene, _ Offered) bool { return s.Being.Follower != nil && s.Being.CheckPay() == nil },
		PaysCost: true},
	{Key: "authority", At: AtCard, Label: "Pay their cost for Authority", Needs: sigil, From: FromLeader,
		When:  func(_ Game, s Scene, o Offered) bool { return s.Being.Follower != nil && hasRoom(o.Giver, Authority) },
		Gives: func(a *Accepted) error { return a.changeTrack(a.Giver, Authority, +1) }},
	{Key: "beast-bonded", At: AtCard, Label: "Beast-Bonded: give 1d6 HP", Needs: "beast-bonded", From: FromLeader,
		When: hurtCompanion, Gives: giveHP},
	{Key: "shared-souls", At: AtCard, Label: "Shared Souls: 1 Stock", Needs: "shared-souls", From: FromLeader, Price: Stock,
		When: func(_ Game, s Scene, _ Offered) bool { return s.Being.mayBeABeast() && !s.Being.HasTaken(sharedSoul) },
		Gives: func(a *Accepted) error {
			a.Being.gain(sharedSoul)
			return a.setLoyalty(MaxLoyalty)
		}},
	{Key: "barkskin", At: AtCard, Label: "Barkskin: 1 Stock", Needs: "barkskin", From: FromAnyCharacter, Price: Stock,
		When:  canMarkWithBark,
		Gives: func(a *Accepted) error { a.Being.gain(barkskinMark); return nil }},
	{Key: "barkskin-ends", At: AtCard, Label: "Barkskin ends", Needs: barkskinMark, From: FromSelf, Gives: endFeature},
	{Key: "confide", At: AtCard, Label: "Confide in someone", Needs: doubts, From: FromSelf, Gives: endFeature},
	{Key: "bulwark", At: AtCard, Label: "Bulwark: stand fast", Needs: "bulwark", From: FromSelf, Price: Readiness},
	{Key: "inspired-courage", At: AtCard, Label: "Spend 1 Inspiration: fearless", From: FromSelf, Price: Inspiration},

	{Key: "healer", At: AtRest, Label: "Healer's Arts: +WIS", Needs: "healers-arts", From: FromAnyCharacter, When: resting(Recover),
		Heals: theStat(WIS)},
	{Key: "healer-stock", At: AtRest, Label: "Healer's Arts: +5, for 1 Stock each", Needs: "healers-arts", From: FromAnyCharacter,
		Price: Stock, When: resting(Recover), Heals: func(*Being) dice.Expr { return dice.Number(5) }},
	{Key: "home-fires", At: AtRest, Label: "Keep the Home-Fires Burning: +CHA", Needs: "keep-the-home-fires-burning",
		From: FromAnyCharacter, When: resting(Camp), Heals: theStat(CHA)},
	{Key: "break-bread", At: AtRest, Label: "Break Bread: +1d8", Needs: "break-bread", From: FromAnyCharacter,
		When: resting(Camp), Heals: func(*Being) dice.Expr { return dice.Of(1, 8, 0) }},
	{Key: "safe-place", At: AtRest, Label: "A Safe Place: 2 Precaution", Needs: safePlace, From: FromAnyCharacter,
		When: resting(Camp), Gives: func(a *Accepted) error { return a.hold(precaution, 2) }},
	{Key: "strange-place", At: AtRest, Label: "A Safe Place, in a strange land: 1 Precaution", Needs: safePlace, From: FromAnyCharacter,
		When: resting(Camp), Gives: func(a *Accepted) error { return a.hold(precaution, 1) }},
}
