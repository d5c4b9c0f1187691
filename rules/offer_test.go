package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

// stage is a party with one foe. Olwen leads the crew, Bryn and the wolf, and Gwil leads nobody.
type stage struct {
	*World
	olwen, gwil, crew, bryn, wolf *rules.Being
	foe                           rules.Who
}

func newStage() *stage {
	s := &stage{World: New()}
	s.olwen, s.gwil = s.Character("Olwen", Anwen), s.Character("Gwil", Idris)
	s.crew, s.bryn, s.wolf = s.Follower("Crew", rules.Crew), s.Follower("Bryn", ""), s.Follower("Wolf", "predator")
	imp := s.Monster("Imp", 20, 1)
	s.foe = rules.Who{Being: imp.ID, Number: s.Foes(imp, 2)[0].Number}
	return s
}

func who(b *rules.Being) rules.Who { return rules.Who{Being: b.ID, Number: b.Bodies()[0].Number} }

// hold gives a being some of a track, of Readiness or of Loyalty.
func hold(b *rules.Being, name string, amount int) {
	switch name {
	case rules.Readiness:
		b.Readiness = amount
	case rules.Loyalty:
		b.Follower.Loyalty = amount
	default:
		if _, err := b.ChangeTrack(name, rules.TrackChange{To: &amount}); err != nil {
			panic(err)
		}
	}
}

func balking(b *rules.Being, reason rules.Reason) rules.Scene {
	return rules.Scene{At: rules.AtBalk, Being: b, Balk: &rules.Balk{Being: b.ID, Reason: reason}}
}

func onCard(b *rules.Being) rules.Scene { return rules.Scene{At: rules.AtCard, Being: b} }

func fallen(b *rules.Being, status rules.Status) rules.Scene {
	body := b.Bodies()[0]
	body.HP, body.Status = 0, status
	return rules.Scene{At: rules.AtFate, Being: b, Body: body}
}

func (s *stage) about(b *rules.Being, move rules.Move) rules.Scene {
	a := attempt(s.World, move, b)
	a.Targets = []rules.Who{s.foe}
	return rules.Scene{At: rules.AtRoll, Being: b, Attempt: &a}
}

func (s *stage) rolled(b *rules.Being, move rules.Move, tier rules.Tier) rules.Scene {
	r := rollAt(s.World, *s.about(b, move).Attempt, tier)
	return rules.Scene{At: rules.AtRoll, Being: b, Attempt: &r.Attempt, Roll: r}
}

// struck has the foe deal 5 to a being's first body, and to any others.
func (s *stage) struck(b *rules.Being, others ...rules.Who) rules.Scene {
	h := &rules.Harm{From: []rules.Who{s.foe}}
	for _, target := range append([]rules.Who{who(b)}, others...) {
		h.Hits = append(h.Hits, s.RollHit(rules.Attack{Dice: dice.Of(1, 6, 0)}, target, always(5)))
	}
	return rules.Scene{At: rules.AtHarm, Being: b, Harm: h}
}

func (s *stage) emptyPouch() *stage {
	hold(s.olwen, rules.Stock, 0)
	return s
}

func (s *stage) offered(key rules.OfferKey, scene rules.Scene) []rules.Offered {
	return slices.DeleteFunc(s.Offers(scene), func(o rules.Offered) bool { return o.Key != key })
}

func modeOf(_ *stage, a *rules.Accepted) any { return []any{a.Attempt.Mode(), a.Attempt.Modifier()} }

// landed says who is hit, for how much, and whether the giver strikes back at the foe.
func landed(s *stage, a *rules.Accepted) any {
	var all []any
	for _, hit := range a.Harm.Hits {
		all = append(all, s.Being(hit.Being).Name, hit.Amount())
	}
	if a.Strike != nil {
		all = append(all, s.Being(a.Strike.Attackers[0].Being).Name, s.Blows(*a.Strike), slices.Contains(a.Strike.Targets, s.foe))
	}
	return all
}

func nothingMore(*stage, *rules.Accepted) any { return "" }

type scenes = []rules.Scene

// offerCase has Olwen take a feature, and someone hold 2 of a price: the follower if it is Loyalty, and else Olwen.
type offerCase struct {
	feature rules.Move
	price   string
	built   rules.Improvement
	// open is a scene with the offer, and closed is some without it.
	open   func(*stage) rules.Scene
	closed func(*stage) scenes
	effect func(*stage, *rules.Accepted) any
	want   string
}

var offerCases = map[rules.OfferKey]offerCase{
	"presence": {
		feature: "front-line-leader", price: rules.Presence, effect: nothingMore,
		open: func(s *stage) rules.Scene { return balking(s.crew, rules.Unwilling) },
		closed: func(s *stage) scenes {
			standout, _ := s.crew.Leave(1)
			s.crew.Follower.Leader = Idris.Person
			return scenes{
				balking(s.bryn, rules.Fear), balking(s.Follower("Dogs", "hounds"), rules.Fear), balking(s.Add(*standout), rules.Fear),
				balking(s.crew, rules.Fear),
			}
		},
	},
	"fearless": {
		price: rules.Inspiration, effect: nothingMore,
		open:   func(s *stage) rules.Scene { return balking(s.olwen, rules.Fear) },
		closed: func(s *stage) scenes { return scenes{balking(s.olwen, rules.Instinct), balking(s.bryn, rules.Fear)} },
	},
	"shake-it-off": {
		feature: "shake-it-off", effect: func(_ *stage, a *rules.Accepted) any { return a.Rolls }, want: "shake-it-off",
		open:   func(s *stage) rules.Scene { s.bryn.Follower.Leader = Idris.Person; return balking(s.bryn, rules.Fear) },
		closed: func(s *stage) scenes { return scenes{balking(s.bryn, rules.Unwilling)} },
	},

	"shield-wall": {
		feature: rules.ShieldWall,
		open:    func(s *stage) rules.Scene { return s.about(s.crew, rules.Defend) },
		closed: func(s *stage) scenes {
			return scenes{s.about(s.crew, rules.Clash), s.about(s.bryn, rules.Defend), s.about(s.olwen, rules.Defend)}
		},
		effect: func(s *stage, a *rules.Accepted) any {
			s.crew.Gear.Items = []rules.Item{{Name: "shield", Shield: true}}
			rollAt(s.World, *a.Attempt, rules.StrongHit)
			rollAt(s.World, attempt(s.World, rules.Clash, s.crew), rules.StrongHit)
			kept := s.crew.Held(rules.Readiness)
			s.crew.SetReadiness(0)
			return []any{a.Attempt.Mode(), kept, s.crew.InFormation}
		},
		want: "[advantage 5 false]",
	},
	"command": {
		feature: "stentorian", price: rules.Command, effect: modeOf, want: "[advantage 0]",
		open: func(s *stage) rules.Scene { return s.about(s.bryn, rules.DefyDanger) },
		closed: func(s *stage) scenes {
			helped := s.about(s.bryn, rules.Clash)
			helped.Attempt.Advantage, s.wolf.Follower.Leader = true, Idris.Person
			return scenes{helped, s.about(s.bryn, rules.Aid), s.about(s.wolf, rules.Clash), s.about(s.olwen, rules.Clash),
				s.about(s.gwil, "deploy")}
		},
	},
	"focus-fire": {
		feature: "focus-fire", price: rules.Command,
		open: func(s *stage) rules.Scene { return s.rolled(s.gwil, rules.Clash, rules.WeakHit) },
		closed: func(s *stage) scenes {
			volley, brawl := s.rolled(s.gwil, rules.Clash, rules.WeakHit), s.rolled(s.gwil, rules.Clash, rules.WeakHit)
			volley.Attempt.Targets, brawl.Attempt.Targets = []rules.Who{s.foe, {Being: s.foe.Being, Number: 2}}, []rules.Who{who(s.bryn)}
			return scenes{
				volley, brawl, s.about(s.gwil, rules.Clash), s.rolled(s.gwil, rules.Clash, rules.Miss),
				s.rolled(s.gwil, rules.Persuade, rules.WeakHit),
			}
		},
		effect: func(s *stage, _ *rules.Accepted) any {
			var all []any
			other := rules.Who{Being: s.foe.Being, Number: 2}
			for _, blow := range [][2]rules.Who{
				{who(s.gwil), other}, {other, s.foe}, {who(s.gwil), s.foe}, {who(s.gwil), s.foe}, {who(s.bryn), s.foe},
			} {
				h, _ := s.RollStrike(rules.Strike{Attackers: blow[:1], Targets: blow[1:]}, always(1))
				all = append(all, h.Hits[0].Roll.Mode, h.Why)
			}
			return all
		},
		want: "[normal [] normal [] advantage [Focus Fire] normal [] advantage [Focus Fire]]",
	},
	"first-leap": {
		feature: "big-damn-hero", want: "[3 0]",
		open: func(s *stage) rules.Scene { return s.rolled(s.olwen, rules.Defend, rules.Miss) },
		closed: func(s *stage) scenes {
			return scenes{s.rolled(s.olwen, rules.Defend, rules.StrongHit), s.about(s.olwen, rules.Clash), s.about(s.bryn, rules.Defend)}
		},
		effect: func(s *stage, a *rules.Accepted) any {
			s.Settle(a.Roll)
			return []int{s.olwen.Readiness, s.olwen.PC.XP}
		},
	},
	"preparation": {
		price: "Preparation", effect: func(_ *stage, a *rules.Accepted) any { return a.Roll.Roll().Total() }, want: "9",
		open: func(s *stage) rules.Scene { return s.rolled(s.bryn, rules.Clash, rules.WeakHit) },
		closed: func(s *stage) scenes {
			return scenes{s.about(s.olwen, rules.Clash), s.rolled(s.olwen, rules.Clash, rules.StrongHit),
				s.rolled(s.gwil, rules.Clash, rules.Miss)}
		},
	},
	"forage-stock": {
		feature: "sacred-pouch", effect: func(s *stage, _ *rules.Accepted) any { return s.olwen.Tracks }, want: "[Stock 2/3]",
		open: func(s *stage) rules.Scene { return s.emptyPouch().rolled(s.gwil, "forage", rules.WeakHit) },
		closed: func(s *stage) scenes {
			s.emptyPouch()
			return scenes{s.about(s.olwen, "forage"), s.rolled(s.olwen, "forage", rules.Miss), s.rolled(s.olwen, rules.Clash, rules.StrongHit)}
		},
	},
	"walls": {
		built: "Stone Wall", effect: modeOf, want: "[advantage 0]",
		open:   func(s *stage) rules.Scene { return s.about(s.olwen, "deploy") },
		closed: func(s *stage) scenes { return scenes{s.about(s.olwen, "aurochs-hunting")} },
	},
	"watch": {
		built: "Standing Watch", effect: modeOf, want: "[normal 1]",
		open:   func(s *stage) rules.Scene { return s.about(s.olwen, "deploy") },
		closed: func(s *stage) scenes { return scenes{s.about(s.olwen, "muster")} },
	},
	"herd": {
		built: "Herd of Horses", effect: func(_ *stage, a *rules.Accepted) any { return a.Roll.Tier() }, want: "Weak hit (7-9)",
		open: func(s *stage) rules.Scene { return s.rolled(s.olwen, "requisition", rules.Miss) },
		closed: func(s *stage) scenes {
			return scenes{s.about(s.olwen, "requisition"), s.rolled(s.olwen, "requisition", rules.WeakHit),
				s.rolled(s.olwen, "muster", rules.Miss)}
		},
	},

	"inspired-blow": {
		price: rules.Inspiration, effect: landed, want: "[Imp 7]",
		open: func(s *stage) rules.Scene {
			h, _ := s.RollStrike(rules.Strike{Attackers: []rules.Who{who(s.olwen)}, Targets: []rules.Who{s.foe}}, always(5))
			return rules.Scene{At: rules.AtBlow, Being: s.olwen, Harm: h}
		},
		closed: func(s *stage) scenes { return scenes{s.struck(s.olwen)} },
	},

	"presence-halve": {
		feature: "front-line-leader", price: rules.Presence, effect: landed, want: "[Crew 3 Bryn 5]",
		open:   func(s *stage) rules.Scene { return s.struck(s.crew, who(s.bryn)) },
		closed: func(s *stage) scenes { return scenes{s.struck(s.bryn), guarded(s.struck(s.crew), rules.Halve)} },
	},
	"presence-take": {
		feature: "front-line-leader", price: rules.Presence, effect: landed, want: "[Olwen 5]",
		open: func(s *stage) rules.Scene { return s.struck(s.crew) },
		closed: func(s *stage) scenes {
			return scenes{s.struck(s.crew, rules.Who{Being: s.crew.ID, Number: 2}), guarded(s.struck(s.crew), rules.TakeHit)}
		},
	},
	"presence-strike": {
		feature: "front-line-leader", price: rules.Presence, effect: landed, want: "[Crew 5 Olwen [d8 with disadvantage] true]",
		open:   func(s *stage) rules.Scene { return guarded(s.struck(s.crew), rules.Halve) },
		closed: func(s *stage) scenes { return scenes{guarded(s.struck(s.crew), rules.StrikeBack)} },
	},
	"parry": {
		feature: "parry-riposte", price: rules.Readiness, effect: landed, want: "[Gwil 3 Olwen [d8+d4 with disadvantage] true]",
		open: func(s *stage) rules.Scene {
			s.olwen.Taken = append(s.olwen.Taken, "something-to-remember-me-by")
			return s.struck(s.gwil)
		},
		closed: func(s *stage) scenes {
			return scenes{guarded(s.struck(s.gwil), rules.Halve), guarded(s.struck(s.gwil), rules.StrikeBack)}
		},
	},
	"hero": {
		feature: "big-damn-hero", price: rules.Readiness, effect: landed, want: "[Bryn 2 Olwen 2 Gwil 5]",
		open:   func(s *stage) rules.Scene { return s.struck(s.bryn, who(s.olwen), who(s.gwil)) },
		closed: func(s *stage) scenes { s.olwen.GoOnOffensive(); return scenes{s.struck(s.bryn)} },
	},
	"rampart": {
		feature: "a-mighty-rampart", price: rules.Readiness, effect: landed, want: "[Olwen 0 Gwil 5]",
		open:   func(s *stage) rules.Scene { return s.struck(s.olwen, who(s.gwil)) },
		closed: func(s *stage) scenes { return scenes{s.struck(s.bryn)} },
	},
	"ground": {
		feature: "lightning-rod", price: rules.Readiness, effect: landed, want: "[Gwil 0]",
		open:   func(s *stage) rules.Scene { return s.struck(s.gwil) },
		closed: func(s *stage) scenes { s.gwil.Elsewhere = rules.AtHome; return scenes{s.struck(s.gwil)} },
	},
	"mirror": {
		feature: "mirrorshield", price: rules.Readiness, effect: landed, want: "[Gwil 0]",
		open: func(s *stage) rules.Scene {
			s.gwil.Elsewhere, s.olwen.Elsewhere = "the Ford", "the ford"
			return s.struck(s.gwil)
		},
		closed: func(s *stage) scenes {
			s.gwil.Elsewhere, s.olwen.Elsewhere = rules.AtHome, "the ford"
			return scenes{s.struck(s.gwil)}
		},
	},
	"magnet": {
		feature: "magnet", price: rules.Readiness, want: "[[Olwen 5] [take-hit]]",
		open:   func(s *stage) rules.Scene { return guarded(s.struck(s.gwil), rules.TakeHit) },
		closed: func(s *stage) scenes { return scenes{s.struck(s.olwen)} },
		effect: func(s *stage, a *rules.Accepted) any { return []any{landed(s, a), a.Harm.Used} },
	},
	"authority-hit": {
		feature: "sigil-of-authority", price: rules.Authority, effect: landed, want: "[Wolf 5]",
		open: func(s *stage) rules.Scene {
			s.crew.Elsewhere, s.bryn.Follower.Leader = rules.AtHome, Idris.Person
			return s.struck(s.olwen)
		},
		closed: func(s *stage) scenes { return scenes{s.struck(s.bryn)} },
	},

	"inspired-stand": {
		price: rules.Inspiration, want: "[1 true]",
		open:   func(s *stage) rules.Scene { s.olwen.Body.Condition = "limping"; return fallen(s.olwen, rules.Down) },
		closed: func(s *stage) scenes { return scenes{fallen(s.olwen, rules.Doomed)} },
		effect: func(_ *stage, a *rules.Accepted) any { return []any{a.Body.HP, a.Body.Status == rules.Ready} },
	},
	"they-live": {
		feature: "sir-permission-to-die-sir", price: rules.Loyalty, want: "[0 out spent Sir, Permission to Die, Sir]",
		open: func(s *stage) rules.Scene { return fallen(s.crew, rules.Dead) },
		closed: func(s *stage) scenes {
			s.crew.Members[0].Mourned, s.bryn.Follower.Loyalty = true, 1
			return scenes{fallen(s.crew, rules.Dead), fallen(s.bryn, rules.Out), fallen(s.gwil, rules.Down)}
		},
		effect: func(_ *stage, a *rules.Accepted) any {
			return []any{a.Body.HP, a.Body.Status, a.Ledger[0].Deed, a.Ledger[0].Note}
		},
	},
	"let-them-go": {
		feature: "sir-permission-to-die-sir", want: "[1 dead]",
		open:   func(s *stage) rules.Scene { return fallen(s.bryn, rules.Dead) },
		closed: func(s *stage) scenes { return scenes{fallen(s.bryn, rules.Dying), fallen(s.olwen, rules.Dead)} },
		effect: func(s *stage, a *rules.Accepted) any { return []any{s.olwen.PC.XP, a.Body.Status} },
	},

	"symbol": {
		feature: "personal-symbol", want: "[3 Personal Symbol]",
		open:   func(s *stage) rules.Scene { s.crew.Follower.Loyalty = 2; return onCard(s.crew) },
		closed: func(s *stage) scenes { s.crew.Follower.Loyalty = 3; return scenes{onCard(s.crew), onCard(s.bryn)} },
		effect: func(s *stage, a *rules.Accepted) any { return []any{s.crew.Follower.Loyalty, a.Ledger[0].Note} },
	},
	"fond-attention": {
		feature: "radiant-countenance", effect: func(_ *stage, a *rules.Accepted) any { return a.PaysCost }, want: "true",
		open: func(s *stage) rules.Scene { s.bryn.Follower.Leader = rules.Person{}; return onCard(s.bryn) },
		closed: func(s *stage) scenes {
			s.bryn.Follower.Loyalty, s.wolf.Follower.Retired = 3, true
			return scenes{onCard(s.bryn), onCard(s.wolf), onCard(s.olwen)}
		},
	},
	"authority": {
		feature: "sigil-of-authority", want: "[3 0]",
		open:   func(s *stage) rules.Scene { hold(s.olwen, rules.Authority, 2); return onCard(s.bryn) },
		closed: func(s *stage) scenes { return scenes{onCard(s.olwen)} },
		effect: func(s *stage, _ *rules.Accepted) any {
			return []int{s.olwen.Held(rules.Authority), s.bryn.Follower.Loyalty}
		},
	},
	"beast-bonded": {
		feature: "beast-bonded", want: "[{18 16} 8]",
		open: func(s *stage) rules.Scene { s.wolf.Body.HP = 6; return onCard(s.wolf) },
		closed: func(s *stage) scenes {
			down := s.Follower("Hawk", "bird")
			s.bryn.Body.HP, down.Body = 1, rules.Body{Status: rules.Down}
			return scenes{onCard(s.wolf), onCard(s.bryn), onCard(down), onCard(s.olwen)}
		},
		effect: func(s *stage, a *rules.Accepted) any { return []any{a.Hurt, s.wolf.Body.HP} },
	},
	"shared-souls": {
		feature: "shared-souls", price: rules.Stock, want: "[false false true]",
		open: func(s *stage) rules.Scene { return onCard(s.wolf) },
		closed: func(s *stage) scenes {
			return scenes{onCard(s.olwen), onCard(s.crew), onCard(s.Follower("Olwin", "olwin"))}
		},
		effect: func(s *stage, _ *rules.Accepted) any {
			var gone []bool
			for s.wolf.CheckSpend() == nil && s.wolf.CheckPay() != nil {
				_, _ = s.wolf.Spend(rules.Fear)
				gone = append(gone, s.wolf.Gone())
			}
			return gone
		},
	},
	"barkskin": {
		feature: "barkskin", price: rules.Stock, want: "2",
		effect: func(s *stage, _ *rules.Accepted) any { return s.gwil.ArmorOf(&s.gwil.Body) },
		open:   func(s *stage) rules.Scene { return onCard(s.gwil) },
		closed: func(s *stage) scenes {
			s.gwil.RemoveStats()
			return scenes{onCard(s.olwen), onCard(s.crew), onCard(s.gwil)}
		},
	},
	"barkskin-ends": {
		feature: "bark-skinned", effect: func(s *stage, _ *rules.Accepted) any { return s.olwen.Taken }, want: "[guardian]",
		open:   func(s *stage) rules.Scene { s.olwen.Taken = append(s.olwen.Taken, "guardian"); return onCard(s.olwen) },
		closed: func(s *stage) scenes { return scenes{onCard(s.bryn)} },
	},
	"confide": {
		feature: "nagging-doubts", effect: func(s *stage, _ *rules.Accepted) any { return s.olwen.Taken }, want: "[]",
		open:   func(s *stage) rules.Scene { return onCard(s.olwen) },
		closed: func(s *stage) scenes { return scenes{onCard(s.bryn)} },
	},
	"safe-place":    campCase("[Precaution 2/2]"),
	"strange-place": campCase("[Precaution 1/2]"),
	"bulwark": {
		feature: "bulwark", price: rules.Readiness, effect: nothingMore,
		open:   func(s *stage) rules.Scene { return onCard(s.olwen) },
		closed: func(s *stage) scenes { return scenes{onCard(s.bryn)} },
	},
	"inspired-courage": {
		price: rules.Inspiration, effect: nothingMore,
		open:   func(s *stage) rules.Scene { return onCard(s.olwen) },
		closed: func(s *stage) scenes { return scenes{onCard(s.bryn)} },
	},
}

func campCase(want string) offerCase {
	resting := func(s *stage, kind rules.Rest) rules.Scene {
		return rules.Scene{At: rules.AtRest, Being: s.gwil, Rest: kind}
	}
	return offerCase{
		feature: "a-safe-place", effect: func(s *stage, _ *rules.Accepted) any { return s.olwen.Tracks }, want: want,
		open:   func(s *stage) rules.Scene { return resting(s, rules.Camp) },
		closed: func(s *stage) scenes { return scenes{resting(s, rules.Recover), resting(s, rules.Convalesce)} },
	}
}

func guarded(scene rules.Scene, use rules.Use) rules.Scene {
	scene.Harm.Used = []rules.Use{use}
	return scene
}

// setUp returns the stage for a case, and whoever pays.
func (c offerCase) setUp() (*stage, *rules.Being) {
	s := newStage()
	payer := s.olwen
	if c.price == rules.Loyalty {
		payer = s.crew
	}
	if c.feature != "" {
		take(s.olwen, c.feature)
	}
	if c.price != "" {
		hold(payer, c.price, 2)
	}
	if c.built != "" {
		s.Settings().Improve([]rules.Improvement{c.built})
	}
	return s, payer
}

// repeatable is the offers that stay open in their scene, for as long as there is something to pay with.
var repeatable = []rules.OfferKey{
	"presence", "fearless", "shake-it-off", "fond-attention", "bulwark", "inspired-courage", "safe-place", "strange-place",
}

func TestEachOffer(t *testing.T) {
	for key, c := range offerCases {
		t.Run(string(key), func(t *testing.T) {
			s, payer := c.setUp()
			scene := c.open(s)
			open := s.offered(key, scene)
			if len(open) != 1 {
				t.Fatalf("it is offered %d times", len(open))
			}
			found, err := s.FindOffer(open[0].Ref(), scene)
			Refused(t, "finding it", err, "")
			accepted, err := s.Accept(found, scene, always(2))
			Refused(t, "accepting it", err, "")
			if c.price != "" {
				Same(t, "what is left of the price", []int{payer.Held(c.price), min(len(accepted.Tracks)+len(accepted.Ledger), 1)},
					"[1 1]")
			}
			_, err = s.FindOffer(open[0].Ref(), scene)
			Same(t, "it is still open", err == nil, fmt.Sprint(slices.Contains(repeatable, key)))
			Same(t, "its effect", c.effect(s, accepted), c.want)

			s, _ = c.setUp()
			for i, scene := range c.closed(s) {
				Same(t, fmt.Sprint("offers in closed scene ", i), len(s.offered(key, scene)), "0")
			}
		})
	}
}

func TestAnOfferNeedsItsFeatureItsPriceAndItsImprovement(t *testing.T) {
	for key, c := range offerCases {
		for lacking, without := range map[string]offerCase{
			string(c.feature): {price: c.price, built: c.built}, c.price: {feature: c.feature, built: c.built},
			string(c.built): {feature: c.feature, price: c.price},
		} {
			if s, _ := without.setUp(); lacking != "" {
				Same(t, fmt.Sprint(key, " without ", lacking), len(s.offered(key, c.open(s))), "0")
			}
		}
	}
}

// restHelp has what an offer adds to a rest, given by someone with WIS +2 and CHA +1, and the Stock that it takes for two.
var restHelp = map[rules.OfferKey]struct {
	feature      rules.Move
	kind         rules.Rest
	heals, stock int
}{
	"healer": {"healers-arts", rules.Recover, 2, 0}, "healer-stock": {"healers-arts", rules.Recover, 5, 2},
	"home-fires": {"keep-the-home-fires-burning", rules.Camp, 1, 0}, "break-bread": {"break-bread", rules.Camp, 7, 0},
}

func TestHelpAtARest(t *testing.T) {
	for key, c := range restHelp {
		for kind, plain := range map[rules.Rest]int{rules.Recover: 4, rules.Camp: 9} {
			s := newStage()
			healers := []*rules.Being{s.olwen, s.gwil}
			plan := rules.RestPlan{Kind: kind, Who: everyone(healers...), From: rules.SuppliesOnPaper}
			for _, pc := range healers {
				take(pc, c.feature)
				hold(pc, rules.Stock, 3)
				pc.Body.HP, pc.PC.Scores = 1, map[rules.Stat]int{rules.WIS: 2, rules.CHA: 1}
				plan.Helps = append(plan.Helps, rules.OfferRef{Key: key, Giver: pc.ID})
			}
			want := []int{1 + plain, 3, 3}
			if kind == c.kind { // only the first of the two helps
				want = []int{1 + plain + c.heals, 3 - c.stock, 3}
			}
			_, _, err := s.TakeRest(plan, always(7))
			Refused(t, string(key), err, "")
			Same(t, fmt.Sprint(key, " at ", kind), []int{s.gwil.Body.HP, s.olwen.Held(rules.Stock), s.gwil.Held(rules.Stock)},
				fmt.Sprint(want))
		}
	}
}

func TestAHealerShortOfStockChangesNothing(t *testing.T) {
	s := newStage()
	take(s.olwen, "healers-arts")
	hold(s.olwen, rules.Stock, 1)
	s.olwen.PC.Scores, s.crew.Members[0].HP, s.crew.Members[1].HP, s.crew.Gear.Supplies = map[rules.Stat]int{rules.WIS: -1}, 1, 1, 2
	plan := rules.RestPlan{Kind: rules.Recover, Who: everyone(s.crew), Helps: []rules.OfferRef{{Key: "healer-stock", Giver: s.olwen.ID}}}
	_, _, err := s.TakeRest(plan, nil)
	Refused(t, "for two", err, "Healer's Arts takes 2 Stock for this, and Olwen has 1")
	plan.Helps[0].Key = "healer"
	_, _, err = s.TakeRest(plan, nil)
	Same(t, "a poor WIS takes nothing away", []any{err, s.crew.Members[0].HP, s.olwen.Held(rules.Stock)}, "[<nil> 5 1]")
}

func TestEveryOfferHasACase(t *testing.T) {
	for _, o := range rules.AllOffers {
		_, inScene := offerCases[o.Key]
		_, atRest := restHelp[o.Key]
		if !inScene && !atRest || o.Feature() == "" && o.Factor.Name == "" {
			t.Errorf("%s has no case, or nothing to name it in the working", o.Key)
		}
	}
	Same(t, "the cases", len(offerCases)+len(restHelp), fmt.Sprint(len(rules.AllOffers)))
}

func TestOffersBeyondTheirFirstCase(t *testing.T) {
	s := newStage()
	take(s.olwen, "stentorian", "sir-permission-to-die-sir", "beast-bonded", "big-damn-hero", "front-line-leader")
	s.Refill(rules.OnBattle)
	s.Settings().Improve([]rules.Improvement{"Palisade"})
	s.crew.Follower.Loyalty, s.wolf.Follower.Leader = 1, rules.Person{}
	nobody := s.about(&rules.Being{}, "deploy")
	nobody.Being = nil
	for name, count := range map[string]int{
		"Command for her own Deploy":        len(s.offered("command", s.about(s.olwen, "deploy"))),
		"Command for the party's follower":  len(s.offered("command", s.about(s.wolf, rules.Clash))),
		"a first leap before the dice":      len(s.offered("first-leap", s.about(s.olwen, rules.Defend))),
		"life before the fate is picked":    len(s.offered("they-live", fallen(s.crew, rules.Down))),
		"a palisade, for no character":      len(s.Offers(nobody)),
		"of two who are hit, only the crew": len(s.HarmOffers(s.struck(s.bryn, who(s.crew)).Harm)) / 3,
	} {
		Same(t, name, count, "1")
	}
	s.olwen.Body.HP, s.wolf.Body.HP = 2, 1
	accepted, _ := s.Accept(s.offered("beast-bonded", onCard(s.wolf))[0], onCard(s.wolf), always(6))
	Same(t, "a Ranger gives no more than they have", []any{accepted.Hurt, s.olwen.Body.Status, s.wolf.Body.HP}, "[{2 0} down 3]")
	Same(t, "a fallen leader offers nothing", len(s.Offers(s.about(s.crew, rules.Clash))), "0")
}

func TestShieldWallAfterTheDiceCountsAsBefore(t *testing.T) {
	s := newStage()
	take(s.olwen, rules.ShieldWall)
	s.crew.Gear.Items = []rules.Item{{Name: "shield", Shield: true}}
	r := s.Roll(attempt(s.World, rules.Defend, s.crew), 2, 5)
	scene := rules.Scene{At: rules.AtRoll, Being: s.crew, Attempt: &r.Attempt, Roll: r}
	_, err := s.Amend(r, Faces(5), func() error { _, err := s.Accept(s.Offers(scene)[0], scene, nil); return err })
	Same(t, "a 7 made a 10", []any{err, r.Roll().Total(), s.crew.Readiness, s.crew.InFormation}, "[<nil> 10 5 true]")
}

func TestAnOffersKeyFindsItsMoment(t *testing.T) {
	for _, o := range rules.AllOffers {
		Same(t, o.Key.Key(), o.Key.Moment(), fmt.Sprint(o.At))
	}
	Same(t, "an unknown key", rules.OfferKey("gone").Moment(), "0")
}

func TestShieldWallCountsShieldsOnlyIfAllHaveOne(t *testing.T) {
	for want, items := range map[string][]rules.Item{
		"[5 false]": {{Name: "shield", Shield: true}}, "[3 true]": {{Name: "shield", Shield: true, Carriers: []int{1}}},
	} {
		s := newStage()
		s.crew.Gear.Items = items
		r := rollAt(s.World, attempt(s.World, rules.ShieldWall, s.crew), rules.StrongHit)
		Same(t, "a 10+", []any{s.crew.Readiness, s.LackedShields(r)}, want)
	}
}

func TestATickClosesTheOffersThatItMakesPointless(t *testing.T) {
	s := newStage()
	take(s.olwen, "stentorian", rules.ShieldWall)
	s.Refill(rules.OnBattle)
	scene := s.about(s.crew, rules.Defend)
	both, _ := s.Weigh(scene, nil)
	open, bent := s.Weigh(scene, []rules.OfferRef{both[1].Ref(), both[0].Ref()})
	Same(t, "with both ticked", []any{len(both), len(open), bent.Key(), bent.HasFactor("command"), scene.Attempt.Key()},
		"[2 1 shield-wall false defend]")
}

func TestTheFirstBlowSettlesWhichFoeIsTheFocus(t *testing.T) {
	for _, namesKind := range []bool{true, false} {
		s, _ := offerCases["focus-fire"].setUp()
		scene, other := s.rolled(s.gwil, rules.LetFly, rules.StrongHit), rules.Who{Being: s.foe.Being, Number: 2}
		scene.Attempt.Targets = nil
		if namesKind {
			scene.Attempt.Targets = []rules.Who{{Being: s.foe.Being}}
		}
		_, err := s.Accept(s.offered("focus-fire", scene)[0], scene, nil)
		all := []any{err}
		for _, blow := range [][]rules.Who{{who(s.gwil), other, s.foe}, {who(s.bryn), s.foe}, {who(s.bryn), other}} {
			h, _ := s.RollStrike(rules.Strike{Attackers: blow[:1], Targets: blow[1:]}, always(1))
			for _, hit := range h.Hits {
				all = append(all, hit.Roll.Mode)
			}
		}
		Same(t, "each hit", all, "[<nil> advantage normal normal advantage]")
	}
}

func TestWhatIsWornOutlastsAnArmorException(t *testing.T) {
	s := newStage()
	afon := s.Follower("Afon", "afon")
	armor := func() []int { return []int{afon.ArmorAgainst(&afon.Body, ""), afon.ArmorAgainst(&afon.Body, "iron")} }
	Same(t, "bare", armor(), "[2 0]")
	take(afon, "bark-skinned")
	Same(t, "with Barkskin", armor(), "[2 2]")
	afon.Gear.Items = []rules.Item{{Name: "shield", Shield: true}}
	Same(t, "and a shield", armor(), "[3 3]")
}

func TestLiftedDamageIsPutBackExactly(t *testing.T) {
	s := newStage()
	h := s.struck(s.bryn, who(s.bryn)).Harm
	s.Land(h)
	lifted, putBack := s.Lift(h)
	Same(t, "lifted", []any{len(lifted), s.bryn.Body.HP, s.bryn.Body.Status == rules.Ready}, "[1 6 true]")
	putBack()
	Same(t, "put back", []any{s.bryn.Body.HP, s.bryn.Body.Status, h.Hits[0].Lost}, "[0 down 5]")
}

func TestFeaturesDoNotReachThoseOnAnErrand(t *testing.T) {
	for want, sent := range map[string][]int{"[0 0 0 0 1 0]": nil, "[0 1 1 1 1 2]": {1}, "[1 1 1 1 1 2]": {2}} {
		s := newStage()
		take(s.olwen, "stentorian", "front-line-leader", "personal-symbol")
		s.Refill(rules.OnBattle)
		s.Tasks = []*rules.Task{{Errand: &rules.Errand{Being: s.crew.ID, Members: sent}}}
		errand := s.about(s.crew, rules.DefyDanger)
		errand.Attempt.Errand = "scout the ford"
		rollAt(s.World, attempt(s.World, "we-happy-few", s.olwen), rules.StrongHit)
		Same(t, fmt.Sprint("Presence twice, the symbol, Command twice and Inspiration, having sent ", sent), []int{
			len(s.offered("presence-take", s.struck(s.crew))), len(s.offered("presence", balking(s.crew, rules.Unwilling))),
			len(s.offered("symbol", onCard(s.crew))), len(s.offered("command", s.about(s.crew, rules.Clash))),
			len(s.offered("command", errand)), s.crew.Held(rules.Inspiration),
		}, want)
	}
}
