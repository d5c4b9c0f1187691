package rules_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

// take gives a being just some features, as an edit does.
func take(b *rules.Being, keys ...rules.Move) rules.Working {
	b.Take(keys)
	return b.Refit(b.MaxHP())
}

// facets describes, part by part, all that a feature can change of someone. Offers are tested apart.
func facets(w *World, b *rules.Being) []string {
	_, picks := b.Picks()
	all := []string{
		fmt.Sprint("HP ", b.MaxHP()), fmt.Sprint("armor ", b.ArmorOf(b.Bodies()[0])), b.Stats.Attacks[0].String(),
		fmt.Sprint("picks ", picks),
		fmt.Sprint("a tag adds ", b.OrderBonus(b.Bodies(), true)), "strikes back +" + b.CounterStrike(nil).Extra.String(),
		fmt.Sprint("Readiness ", b.DefendReadiness(w.RuleFor(b, rules.Defend.Rule()), b.Bodies(), rules.WeakHit)),
		"at 0 HP rolls " + w.RuleFor(b, rules.FaceDeath.Rule()).Name,
	}
	for _, bend := range []struct {
		rules.Bend
		words string
	}{
		{rules.DoesNotEat, "no meals"}, {rules.NoHealingByRest, "no rest"}, {rules.NeverGainsLoyalty, "no pay"},
		{rules.LeavesWithLastLoyalty, "leaves"}, {rules.TakesHitsFree, "free hits"},
	} {
		if b.BentBy(bend.Bend) != "" {
			all = append(all, bend.words)
		}
	}
	all = append(all, rules.Strings(b.Tracks)...)
	for _, occasion := range []struct {
		rules.Occasion
		words string
	}{
		{rules.OnBattle, "battle"}, {rules.OnCamp, "camp"}, {rules.OnDowntime, "downtime"}, {rules.OnSession, "session"},
		{rules.OnSeason, "season"},
	} {
		for i := range b.Tracks {
			b.Tracks[i].Value = 0
		}
		if b.Refill(occasion.Occasion) != nil {
			all = append(all, "fills in "+occasion.words)
		}
	}
	return all
}

const (
	byOffer   = "an offer"
	inFiction = "a line of text"
)

// featureEffects has what each feature changes: of a character with HP 18 and d6, of a crew, or of a bird (HP 5, armor 1, d4, 4 picks).
var featureEffects = map[string]string{
	"Sacred Pouch": "Stock 3/3; fills in downtime; an offer", "Big Magic": "Stock 0/2", "Big Magic: again": "Stock 0/2",
	"Rites of the Land": "Boon 0/4",
	"Barkskin":          byOffer, "Shared Souls": byOffer, "Healer's Arts": byOffer, "Lightning Rod": byOffer,

	"Silver Tongued": "Nerve 0/3", "All in the Wrist": "Blades 2/2", "Parry & Riposte": byOffer, "Second Intent": inFiction,

	"Guardian": "Readiness 2", "Steadfast Guardian": "free hits", "Hard to Kill": "at 0 HP rolls Hard to Kill",
	"Unstoppable":        "Unstoppable 0/5",
	"Carved Out of Wood": "HP 22", "Cut from Granite": "HP 20",

	"Chronicler of Stonetop": "Diligence 0/3", "Prophet": "Sanction 0/2",
	"Break Bread": byOffer, "Bulwark": byOffer, "A Mighty Rampart": byOffer, "Mirrorshield": byOffer,

	"Piety": "Blessing 0/1", "Itinerant Mystic": "Enigma 0/3",
	"Auspicious Birth":    "Auspicious Birth 1/1; fills in camp; fills in downtime",
	"Radiant Countenance": byOffer, "Keep the Home-Fires Burning": byOffer,

	"Stentorian": "Command 0/2; fills in battle; an offer", "Front Line Leader": "Presence 0/2; fills in battle; an offer",
	"Focus Fire": byOffer, "Shield Wall": byOffer, "Sir, Permission to Die, Sir": byOffer, "Personal Symbol": byOffer,
	"Prepare a Welcome": "Surprise 0/2", "Noble Mien": inFiction, "Veteran Crew": inFiction, "Heroes to the Last": inFiction,

	"A Safe Place": "Precaution 0/2; an offer", "Walk It Off": "Walk It Off 0/1", "Beast-Bonded": byOffer,
	"Magnificent Specimen": inFiction, "Beast of Legend": inFiction,

	"Logbook": "Logbook 2/2; fills in season", "Safety First": "Protection 0/2", "Conduit of Power": "Conduit of Power 0/3",

	"Anger is a Gift": "Resolve 0/2", "Destined": "Omens 0/3", "Up With People": "Rapport 0/2",
	"Never Gonna Keep Me Down":       "Never Gonna Keep Me Down 1/1; fills in session",
	"Potential for Greatness: +4 HP": "HP 22", "Potential for Greatness: d8": "d8",
	"Big Damn Hero": byOffer, "Something to Remember Me By": "strikes back +d4",

	"Magnet": byOffer, "Sigil of Authority": "Authority 0/3; an offer",

	"hardier": "HP 9", "hide": "armor 2", "agility": "armor 2", "talons": "d6 (hand)", "mighty": "d4+2 (hand, forceful)",
	"savage": "d4 (hand, messy, 1 piercing)",

	"Veteran Crew: +2 HP": "HP 8", "Veteran Crew: +2 HP again": "HP 8", "Veteran Crew: d8": "d8",
	"Veteran Crew: 2 tags": "picks 5", "Veteran Crew: 2 tags again": "picks 5",
	"Heroes to the Last: exceptional": "a tag adds 2", "Heroes to the Last: inured to terror": inFiction,
	"Heroes to the Last: +4 HP": "HP 10", "Heroes to the Last: +4 HP again": "HP 10",
	"Heroes to the Last: larger die": "d8", "Heroes to the Last: larger die again": "d8",

	"Magnificent Specimen: 2 picks": "picks 6", "Magnificent Specimen: 2 picks again": "picks 6",
	"Beast of Legend: exceptional": "a tag adds 2", "Beast of Legend: a unique trait": inFiction,
	"Beast of Legend: +4 HP, +1 armor": "HP 9; armor 2", "Beast of Legend: +4 HP, +1 armor again": "HP 9; armor 2",

	"Does not eat": "no meals", "Does not heal by rest": "no rest", "Steady guard": "Readiness 2", "Never gains Loyalty": "no pay",
	"Soul-shared": "no pay; leaves", "Bark-skinned": "armor 2; an offer",

	"Nagging doubts": byOffer,
}

func TestEachFeature(t *testing.T) {
	for _, f := range rules.AllFeatures {
		w := New()
		var b *rules.Being
		switch f.List {
		case "":
			b = w.Character("Olwen", Anwen)
			b.Stats.Attacks[0].Dice = dice.Of(1, 6, 0)
		case rules.InsertPicks, rules.CompanionFeatures:
			b = w.Follower("Bird", "bird")
		default:
			b = w.Follower("Crew", rules.Crew)
		}
		before := facets(w, b)
		take(b, f.Key)
		changes := slices.DeleteFunc(facets(w, b), func(facet string) bool { return slices.Contains(before, facet) })
		if slices.ContainsFunc(rules.AllOffers, func(o rules.Offer) bool { return o.Needs == f.Key }) {
			changes = append(changes, byOffer)
		}
		Same(t, f.Label(), cmp.Or(strings.Join(changes, "; "), inFiction), featureEffects[f.Label()])
		Same(t, f.Label()+" is named on the card", len(b.FeatureNames()) == 1, fmt.Sprint(f.List != rules.InsertPicks))
		if rule := f.Key.Rule(); rule.Name != f.Label() || rule.Text == "" && !rule.Rolls() {
			t.Errorf("%s cannot be looked up: %+v", f.Label(), rule)
		}
	}
	Same(t, "the cases", len(featureEffects), fmt.Sprint(len(rules.AllFeatures)))
}

func TestAFeatureIsListedWithItsPlaybookOrItsKind(t *testing.T) {
	for key, want := range map[rules.Move]string{
		"stentorian": "playbook Marshal", "magnet": "arcanum ", "does-not-eat": "follower ", "prophet": "playbook Judge",
	} {
		Same(t, string(key), fmt.Sprint(key.Rule().Group, " ", key.Rule().Source), want)
	}
	Same(t, "the qualities", len(rules.FeaturesIn(rules.FollowerQualities)), "6")
}

func TestTheCrewsDieIsTheSameInAnyOrder(t *testing.T) {
	const d8, larger, again = "veteran-crew-d8", "heroes-to-the-last-larger-die", "heroes-to-the-last-larger-die-again"
	for _, c := range []struct {
		danger rules.Danger
		keys   []rules.Move
		want   string
	}{
		{"", []rules.Move{larger, d8}, "d10"}, {"", []rules.Move{larger, again, d8}, "d10"}, {"", []rules.Move{larger, larger}, "d8"},
		{"harmless", []rules.Move{d8}, "d8"}, {"veteran", []rules.Move{d8}, "d8"}, {"veteran", []rules.Move{larger, again}, "d10"},
	} {
		crew := New().Follower("Crew", rules.Crew)
		crew.Build.Danger = c.danger
		take(crew, c.keys...)
		Same(t, fmt.Sprint(c), crew.Stats.Attacks[0], c.want)
	}
}

func TestFeaturesShowInTheArithmetic(t *testing.T) {
	w := New()
	crew := take(w.Follower("Crew", rules.Crew), "veteran-crew-2-hp", "veteran-crew-d8")
	Same(t, "a crew", crew, "{crew 6 + Veteran Crew 2  [crew d6, Veteran Crew d8]}")
	Same(t, "a bird", take(w.Follower("Bird", "bird"), "agility", "mighty"), "{bird 5 tiny 1 + agility 1 [bird d4, mighty +2 damage]}")
}

func TestSwappingAFeatureHealsNobody(t *testing.T) {
	pc := New().Character("Olwen", Anwen)
	take(pc, "carved-out-of-wood")
	Same(t, "the unhurt stay unhurt", pc.Body.HP, "22")
	pc.Body.HP = 20
	take(pc, "potential-for-greatness-4-hp")
	Same(t, "the hurt stay hurt", pc.Body.HP, "20")
}

func TestATagStaysWhileAnyFeatureGivesIt(t *testing.T) {
	pack := New().Follower("Pack", "hounds")
	take(pack, "heroes-to-the-last-exceptional", "beast-of-legend-exceptional")
	take(pack, "beast-of-legend-exceptional")
	Same(t, "with one dropped", pack.Tags, "[group keen-nosed trackers fast exceptional]")
	take(pack)
	Same(t, "with both", pack.Tags, "[group keen-nosed trackers fast]")
}

func TestATypedStatCountsTheFeaturesThatTheyHave(t *testing.T) {
	for typed, want := range map[int]string{4: "d4+1 d4-1", 8: "d8+1 d6-1", 10: "d10+1 d8-1", 12: "d12+1 d12-1", 20: "d20+1 d20-1"} {
		crew := New().Follower("Crew", rules.Crew)
		take(crew, "heroes-to-the-last-larger-die", "mighty")
		crew.Build.Printed.Damage, crew.Stats.Attacks = true, []rules.Attack{{Dice: dice.Of(1, typed, 1)}, {Name: "net"}}
		take(crew, append(crew.Taken, "steady-guard")...)
		with := crew.Stats.Attacks[0].Dice
		take(crew)
		Same(t, "as typed, and without the features", fmt.Sprint(with, crew.Stats.Attacks[0].Dice), want)
		Same(t, "an attack with no dice", crew.Stats.Attacks[1], "net")
	}
}

func drawFeatures(t *rapid.T) (keys []rules.Move) {
	onStats := slices.DeleteFunc(slices.Clone(rules.AllFeatures), func(f rules.Feature) bool { return f.Effect.String() == "" })
	pool := rapid.OneOf(rapid.SampledFrom(onStats), rapid.SampledFrom(onStats), rapid.SampledFrom(rules.AllFeatures))
	for _, f := range rapid.SliceOfN(pool, 0, 6).Draw(t, "features") {
		keys = append(keys, f.Key)
	}
	return keys
}

func drawFollower(t *rapid.T) *rules.Being {
	b := new(rules.NewFollower("Tam", rules.Person{}, rules.Preset(rapid.SampledFrom(rules.Crew.Choices()).Draw(t, "preset").Value)))
	if rapid.Bool().Draw(t, "with answers") {
		b.Build.Danger, b.Build.Protection = drawAnswer[rules.Danger](t, rules.Dangers), drawAnswer[rules.Protection](t, rules.Protections)
		b.Build.AddTraits(rapid.SliceOfN(rapid.SampledFrom([]rules.Trait{"ancient", "strong", "slicing", "shield", "large"}), 0,
			3).Draw(t, "traits")...)
	}
	b.Refit(b.MaxHP())
	return b
}

// inArmor is a stat block, with the armor that it comes to under a hauberk.
func inArmor(b *rules.Being) string {
	worn := *b
	worn.Gear.Items = []rules.Item{{Name: "hauberk", Armor: 2}}
	return fmt.Sprint(statLine(b), b.Bodies()[0].HP, worn.ArmorOf(b.Bodies()[0]))
}

func TestFeaturesCountAlikeOnPrintedStatsAndOnTheTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		built := drawFollower(t)
		plain := inArmor(built)
		take(built, drawFeatures(t)...)
		printed, err := rules.Clone(built)
		if err != nil {
			t.Fatal(err)
		}
		printed.SetRole(rules.RoleMonster) // which prints the stats
		printed.SetRole(rules.RoleFollower)
		for _, keys := range append(rapid.SliceOfN(rapid.Custom(drawFeatures), 1, 3).Draw(t, "edits"), nil) {
			take(built, keys...)
			take(printed, keys...)
			if err := rules.Check(printed); err != nil || inArmor(printed) != inArmor(built) {
				t.Fatalf("with %v, printed is %s and built is %s (%v)", keys, inArmor(printed), inArmor(built), err)
			}
		}
		if inArmor(built) != plain || len(built.Tracks) > 0 || printed.Build.PlainAttacks != nil {
			t.Fatalf("with all dropped, %s is now %s, with %v", plain, inArmor(built), built.Tracks)
		}
	})
}

func TestWornArmorAddsToAFeaturesAndAPrintedShields(t *testing.T) {
	b := New().Follower("Bryn", "")
	b.Build.Printed, b.Stats.Armor, b.Stats.ArmorSource = rules.AllPrinted, 1, "shield"
	b.Gear.Items = []rules.Item{{Name: "hauberk", Armor: 2}}
	take(b, "hide")
	Same(t, "with hide", []any{b.Stats.ArmorText(), b.ArmorOf(&b.Body)}, "[2 (shield, hide) 4]")
	take(b, "bark-skinned")
	Same(t, "bark counts as worn", []any{b.Stats.ArmorText(), b.ArmorOf(&b.Body)}, "[1 (shield) 3]")
}

func TestAMemberLeavesWithTheCrewsFeatures(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	take(crew, "veteran-crew-2-hp", "veteran-crew-d8")
	crew.Elsewhere = "Marshedge"
	lone, _ := crew.Leave(1)
	lone.Refit(lone.MaxHP())
	Same(t, "alone", []any{lone.Body.HP, lone.Stats.Attacks, lone.Elsewhere}, "[8 [d8] Marshedge]")
	take(lone)
	Same(t, "dropping them leaves the crew's", []any{lone.MaxHP(), crew.MaxHP(), crew.Taken}, "[6 8 [veteran-crew-2-hp veteran-crew-d8]]")
	take(lone, "does-not-eat")
	lone.Tracks = rules.Tracks{{Name: rules.Inspiration, Value: 1}}
	member, _ := crew.Join(lone)
	Same(t, "joining again", []any{member.HP, member.Private.Notes}, "[8 Features: Does not eat\nTracks: Inspiration 1]")
}

func TestTracksFollowTheirFeatures(t *testing.T) {
	pc := New().Character("Olwen", Anwen)
	pc.Tracks = rules.Tracks{{Name: "command", Value: 5}, {Name: rules.Presence, Value: 1, Max: 3}}
	take(pc, "big-magic", "sacred-pouch", "stentorian", "front-line-leader")
	Same(t, "only a maximum set by hand stands", pc.Tracks, "[Command 2/2 Presence 1/3 Stock 5/5]")
	pc.Tracks.Find(rules.Stock).Value = 4
	take(pc, "sacred-pouch", "big-magic", "big-magic-again")
	Same(t, "a larger pouch is no fuller", pc.Tracks, "[Presence 1/3 Stock 4/7]")
	take(pc, "sacred-pouch")
	Same(t, "a smaller one", pc.Tracks, "[Presence 1/3 Stock 3/3]")
}

func TestOnlyThoseWhoAreThereGoIntoBattle(t *testing.T) {
	w := New()
	here, away := w.Character("Olwen", Anwen), w.Character("Gwil", Idris)
	away.Elsewhere = rules.AtHome
	for _, pc := range []*rules.Being{here, away} {
		take(pc, "stentorian", "logbook")
		pc.Tracks.Find("Logbook").Value = 0
	}
	Same(t, "what fills", []any{w.Refill(rules.OnBattle), w.Refill(rules.OnBattle), len(w.Refill(rules.OnSeason))}, "[[Command 2/2] [] 2]")
	Same(t, "Command", []int{here.Held(rules.Command), away.Held(rules.Command)}, "[2 0]")
}

func TestDefendingWithFeatures(t *testing.T) {
	for feature, want := range map[rules.Move]string{"guardian": "[1 3 5]", "steady-guard": "[0 3 5]"} {
		var held []int
		for _, tier := range tiers {
			w := New()
			pc := w.Character("Olwen", Anwen)
			pc.Gear.Items = []rules.Item{{Name: "shield", Shield: true}}
			take(pc, feature)
			rollAt(w, attempt(w, rules.Defend, pc), tier)
			held = append(held, pc.Readiness)
		}
		Same(t, string(feature)+", with a shield", held, want)
	}
	pc := New().Character("Olwen", Anwen)
	take(pc, "steadfast-guardian")
	pc.Readiness = 1
	for _, c := range []struct {
		use           rules.Use
		refusal, left string
	}{{rules.TakeHit, "", "1"}, {rules.Halve, "", "0"}, {rules.TakeHit, "no Readiness", "0"}} {
		_, err := pc.SpendReadiness(rules.Guard{Use: c.use}, nil)
		Refused(t, string(c.use), err, c.refusal)
		Same(t, "a Steadfast Guardian after "+string(c.use), pc.Readiness, c.left)
	}
}

func TestHardToKillAddsCONUnlessThatIsWorse(t *testing.T) {
	for con, want := range map[int]string{2: "[Hard to Kill 1 disadvantage]", 0: "[Hard to Kill -1 normal]",
		-1: "[Hard to Kill -1 normal]"} {
		w := New()
		pc := w.Character("Olwen", Anwen)
		take(pc, "hard-to-kill", "unstoppable")
		pc.PC.Scores, pc.PC.Debilities, pc.Tracks[0].Value = map[rules.Stat]int{rules.CON: con}, []rules.Debility{"miserable"}, 1
		pc.Body.Hurt(99, 0)
		a, _ := w.FateAttempt(pc, &pc.Body)
		Same(t, fmt.Sprint("CON ", con, ", with a mark of Unstoppable"), []any{a.MoveRule().Name, a.Modifier(), a.Mode()}, want)
		rollAt(w, a, rules.StrongHit)
		Same(t, "on a 10+", []any{pc.Body.HP, pc.Tracks}, "[1 [Unstoppable 0/5]]")
	}
}

func TestAuthorityHelpsToPersuadeOnlyFollowers(t *testing.T) {
	w := New()
	pc, bryn, gwil := w.Character("Olwen", Anwen), w.Follower("Bryn", ""), w.Character("Gwil", Idris)
	for _, c := range []struct {
		held   int
		move   rules.Move
		target rules.ID
		want   dice.Mode
	}{
		{1, rules.Persuade, bryn.ID, dice.Advantage}, {0, rules.Persuade, bryn.ID, dice.Normal}, {1, rules.Persuade, gwil.ID, dice.Normal},
		{1, rules.Persuade, 99, dice.Normal}, {1, rules.Clash, bryn.ID, dice.Normal},
	} {
		pc.Tracks = rules.Tracks{{Name: rules.Authority, Value: c.held}}
		a := rules.Attempt{Move: c.move, Being: pc.ID, Targets: []rules.Who{{Being: c.target}}}
		w.Count(&a)
		Same(t, fmt.Sprint(c), a.Mode(), string(c.want))
	}
}

func TestTheTablesArmorCountsAFeatureOnce(t *testing.T) {
	b := New().Follower("Pet", "brute")
	b.Take([]rules.Move{"hide", "hardier"})
	Same(t, "before the refit", []int{b.MaxHP(), b.Stats.Armor, b.Build.Stacking}, "[12 0 0]")
	b.Refit(b.MaxHP())
	Same(t, "after it", []int{b.MaxHP(), b.Stats.Armor}, "[16 1]")
}

func TestTooManyPicks(t *testing.T) {
	for _, c := range []struct {
		preset rules.Preset
		picks  []rules.Move
		tags   []string
		want   string
	}{
		{"bird", []rules.Move{"talons", "hardier"}, []string{"fast", "mimic"}, "[]"},
		{"bird", []rules.Move{"talons", "hardier", "agility"}, []string{"fast", "mimic"}, "[{ 5 4}]"},
		{"bird", []rules.Move{"talons", "hardier", "agility", "magnificent-specimen-2-picks"}, []string{"fast", "mimic"}, "[]"},
		{rules.Crew, []rules.Move{"veteran-crew-2-hp", "veteran-crew-d8", "heroes-to-the-last-4-hp"}, nil, "[]"},
		{rules.Crew, []rules.Move{"veteran-crew-2-hp", "veteran-crew-d8", "veteran-crew-2-tags"}, nil, "[{Veteran Crew 3 2}]"},
		{"", nil, []string{"brave", "big", "old", "kind", "wise"}, "[]"},
	} {
		b := New().Follower("Pip", c.preset)
		b.Tags = c.tags
		take(b, c.picks...)
		Same(t, fmt.Sprint(c.preset, c.picks), b.ExcessPicks(), c.want)
	}
}
