package rules_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

// bookMoves has each published move that rolls, after its source and with what it adds. A ! marks one that earns no XP on a miss.
// Shield Wall is an order, so its CON is never added.
const bookMoves = `
basic = Clash +STR; Defend +CON; Defy Danger +any stat; Interfere +any stat; Know Things +INT; Let Fly +DEX; Persuade +CHA
basic = Persuade (vs. PCs) +CHA; Seek Insight +WIS
special = Death's Door +nothing; Loyal to the End +nothing
expedition = Forage +WIS; Requisition +Fortunes !; Struggle as One +any stat
homefront = Deploy +Defenses; Muster +Population; Pull Together +Population; Trade & Barter +Prosperity !
homefront = Seasons Change (spring) +Fortunes !; Seasons Change (summer) +Fortunes !; Seasons Change (autumn) +Fortunes !
homefront = Seasons Change (winter) +Fortunes !; Seasons Change +Fortunes !
improvement = Aurochs Hunting +Defenses; Heroic Reputation +Fortunes; Inn +Fortunes
post-death: Revenant = Undying +CON
post-death: Ghost = Bodysnatcher +CHA; Poltergeist (hurl) +DEX; Poltergeist (pin) +INT
post-death: Thrall = Dark Succor +Favor; Urges +WIS; Red Wrath +what is spent; Torment's Blessing +what is spent
playbook: Blessed = Amulets & Talismans +INT; Borrow Power +WIS; Danu's Grasp +WIS; Suck the Poison Out +WIS; Veil +INT
playbook: Blessed = Wards & Bindings +INT
playbook: Fox = Ambush +DEX; Burgle +INT; Danger Sense +INT !; Eye on the Door +INT; Light Fingers +DEX; Silver Tongued +CHA
playbook: Fox = The Prodigal Returned +CHA; Skill at Arms +DEX; The Natural +INT; Laugh at Danger +CHA
playbook: Heavy = Battle Joy +CON !; Formidable +CHA; Sheriff +CHA; Hard to Kill +CON; Guardian +CON; Blood-Soaked Past +STR
playbook: Judge = The Hammer and the Book +WIS; Prophet +WIS; Well-Read +WIS
playbook: Lightbearer = All is Illuminated +WIS; Guiding Light +CHA; Helior's Unblinking Eye +WIS; Invoke the Sun God +WIS
playbook: Lightbearer = Luminous Shield +CHA; Rise Like the Sun +CHA; Spring's First Thaw +CHA; Wielder of the White Flame +WIS
playbook: Lightbearer = Purifying Flames +WIS
playbook: Marshal = Prepare a Welcome +INT; Shake It Off +CHA; We Happy Few +CHA; Shield Wall +CON; Penitent +STR
playbook: Ranger = Alpha +WIS; Call the Shot +DEX; Expert Tracker +WIS; Wild Speech +WIS; Wide Wanderer +WIS
playbook: Seeker = Cryptologist +INT; Everything Burns +INT; Improvise +INT; Work With What You've Got +INT; Mind Over Magic +INT
playbook: Would-be Hero = Destined +Omens !
arcanum: Azure Hand = Azure Hand (gather energy) +CON !; Azure Hand (fling energy) +INT; Eye of the Storm +CON; Resonance +INT
arcanum: Blackwood Fetishes = Blackwood Fetishes (dream) +CON
arcanum: Blood-quenched Sword = A Flickering Flame +CON; Blood-quenched Sword (stay your hand) +WIS
arcanum: Demonhide Cloak = The Flesh Remembers +nothing; Unholy Visage +CON
arcanum: Hec'tumel Codex = Cast a Codex Spell +INT
arcanum: Hungering Maw of Hlad = Hungering Maw of Hlad (drain by touch) +CON; Siphon +CON; Maelstrom +CON; Dust to Dust +CON
arcanum: Ineffable Words = Ineffable Words (speak Truth) +CON; Ineffable Words (contemplate) +WIS; Speak the Unutterable +CON
arcanum: Mindgem = Mindgem (consult) +INT
arcanum: Noruba's Ice Sphere = Noruba's Ice Sphere (ponder) +INT; Mindwalking +INT
arcanum: Red Scepter = Inflame +CHA; Burning Hatred +CHA; Fanning the Flames +CHA
arcanum: Redwood Effigy = Suffering Unleashed +CON
arcanum: Ring of Daagon = Ring of Daagon (dismiss the servants) +CHA
arcanum: Rune-laden Scales = Rune-laden Scales (stand fast) +CON
arcanum: Shield of the Wisent Witch = Spirits of the Herd +CON
arcanum: Staff of the Lidless Orb = Staff of the Lidless Orb (see through it) +CON; Power of the Lidless Orb +CON
arcanum: Storm Markings = Storm Markings (keep your temper) +WIS; Storm's Fury +CON; Chosen of the Storm-bringer +CON
arcanum: Twisted Spear = Darkness Lingers +CON; Twisted Spear (dreams) +WIS
arcanum: Whispering Rocks = Whispering Rocks (listen) +INT; Shadow Magic +CON; Whispering Rocks (dreams) +WIS
arcanum: Whispering Rocks = Whispering Rocks (resist) +WIS
arcanum: A giant's dormitory = Aalz Galt's Sudden Sinkhole +INT
arcanum: A corroded spearhead = Aetherium Spear +STR
arcanum: A whispering... word? = Baleful Utterance +CON
arcanum: A humble broom = The Broom's Lullaby (begin) +CHA; The Broom's Lullaby (finish) +CHA
arcanum: A wolf pelt = Call of the Hunt +a number
arcanum: A stretched vellum = Chimeric Transmogrification +INT
arcanum: A sunken tablet = Convocation of the Soil +WIS
arcanum: A cracked flute = Dancing Wind Spirit (unlock) +CHA
arcanum: A strange pendant = The Drowning Scale +CON
arcanum: A disturbing mask = Fetch's Mask (pass as them) +CHA; Fetch's Mask (remove) +CON
arcanum: An oversized codex = Ice Weaving +CON
arcanum: A large wooden jar = Impudent Polymorph +CHA
arcanum: An old scroll case = Laoj Daveth's Galvanic Infusion +CON
arcanum: A makerglass chime = Make Pliant the Stone (unlock) +CON; Make Pliant the Stone +CON
arcanum: A time-worn missive = Opening the Way +INT
arcanum: A sealed cave = Peacebond +WIS
arcanum: A timeless vault = Preserving Runes +CON !
arcanum: A metal puzzle box = Runes of Creation (unlock) +INT; Runes of Creation +CON
arcanum: A crumbling arch = Sanctifying Mark (unlock) +WIS; Sanctifying Mark +INT
arcanum: A runic branding iron = Searing Touch +CON
arcanum: Rune-etched pillars = Shattering Words of Aalz Childric +CON
arcanum: Carvings in a cave = Shell Game of Souls +INT
arcanum: A treasure map = The Silver Branch +CHA
arcanum: A chain of rusty locks = The Six Locks of Sajua +CON
arcanum: A prospector's tale = Sublime Words +WIS
arcanum: A patch of rainbow moss = The Sylvan Web +WIS
arcanum: A half-buried plaque = Thunderous Bellow +CON
arcanum: A clear natural pool = Ward of Still Waters (unlock) +INT
`

// bookHolds has the track that a move fills, and what someone who had 0 holds after a miss, a weak hit and a strong hit.
var bookHolds = map[string]string{
	"Defend": "Readiness 0 1 3", "Guardian": "Readiness 1 2 4", "Shield Wall": "Readiness 0 3 5",
	"Silver Tongued": "Nerve 0 1 3", "Prophet": "Sanction 0 0 2", "Prepare a Welcome": "Surprise 0 0 1", "Destined": "Omens 1 0 0",
	"We Happy Few": "Inspiration 1 1 2", "Dark Succor": "Favor 0 0 0",
	"A Flickering Flame": "Speed 2 2 3", "Unholy Visage": "Guise 1 1 3", "Noruba's Ice Sphere (ponder)": "Acumen 0 1 2",
	"Mindwalking": "Power 2 2 3", "Spirits of the Herd": "Might 3 3 3", "Storm's Fury": "Fury 2 2 3",
	"The Drowning Scale": "Breath 0 0 1", "Fetch's Mask (pass as them)": "Ken 0 1 3", "Impudent Polymorph": "Ire 0 0 0",
	"Shell Game of Souls": "Souls 0 1 1",
}

var bookCosts = map[string]string{
	"Danu's Grasp": "Stock", "Suck the Poison Out": "Stock", "Prepare a Welcome": "Surprise", "Inflame": "Charge",
	"Burning Hatred":     "Charge",
	"Poltergeist (hurl)": "Fury", "Poltergeist (pin)": "Fury", "Chosen of the Storm-bringer": "Fury",
	"Red Wrath": "Favor", "Torment's Blessing": "Favor",
}

var bookVariants = map[rules.Move][]string{
	rules.Clash:       {"Skill at Arms", "Purifying Flames"},
	rules.LetFly:      {"Azure Hand (fling energy)", "Chosen of the Storm-bringer", "Aetherium Spear"},
	rules.Defend:      {"Guardian", "Shield Wall"},
	rules.SeekInsight: {"The Natural"},
	rules.KnowThings:  {"Well-Read", "Penitent", "Wide Wanderer"},
	rules.Persuade:    {"Blood-Soaked Past", "Wild Speech"},
	rules.FaceDeath:   {"Hard to Kill"},
	rules.DealsDamage: {"Ambush", "Call the Shot", "Poltergeist (hurl)"},
	rules.SeasonsChange: {
		"Seasons Change (spring)", "Seasons Change (summer)", "Seasons Change (autumn)", "Seasons Change (winter)",
	},
}

type bookMove struct {
	name, source, adds string
	noXP               bool
}

func readBookMoves() (all []bookMove) {
	for line := range strings.Lines(strings.TrimSpace(bookMoves)) {
		source, moves, _ := strings.Cut(strings.TrimSpace(line), " = ")
		for entry := range strings.SplitSeq(moves, "; ") {
			entry, noXP := strings.CutSuffix(entry, " !")
			name, adds, _ := strings.Cut(entry, " +")
			all = append(all, bookMove{name, source, adds, noXP})
		}
	}
	return all
}

var tiers = []rules.Tier{rules.Miss, rules.WeakHit, rules.StrongHit}

// always returns dice that all show one face, or their highest if that is lower.
func always(face int) func(int) int { return func(sides int) int { return min(face, sides) } }

// bonusFor returns the bonus that brings a roll of all threes to a tier.
func bonusFor(a rules.Attempt, tier rules.Tier) int {
	return []int{4, 8, 12}[tier] - 6 - a.Modifier() + a.Bonus
}

// attempt returns a move for a being, with all that is counted without asking.
func attempt(w *World, key rules.Move, b *rules.Being) rules.Attempt {
	a := rules.Attempt{Being: b.ID, Ordered: b.Follower != nil}
	a.SetRule(w.RuleFor(b, w.Move(key)))
	w.Count(&a)
	return a
}

// rollAt rolls an attempt so that it reaches a tier. Every die shows 3.
func rollAt(w *World, a rules.Attempt, tier rules.Tier) *rules.MoveRoll {
	a.Bonus = bonusFor(a, tier)
	r := &rules.MoveRoll{ID: 200, By: Anwen.Person, Attempt: a}
	w.RollMove(r, always(3))
	return r
}

func amendTo(t interface{ Fatal(...any) }, w *World, r *rules.MoveRoll, tier rules.Tier) {
	_, err := w.Amend(r, always(3), func() error { r.Bonus = bonusFor(r.Attempt, tier); return nil })
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheMoveTableIsTheBooks(t *testing.T) {
	listed := map[rules.Move]bool{}
	for _, want := range readBookMoves() {
		rule := rules.KeyOf(want.name).Rule()
		listed[rule.Move] = true
		source := strings.TrimSuffix(fmt.Sprint(rule.Group, ": ", rule.Source), ": ")
		Same(t, want.name, bookMove{rule.Name, source, string(rule.Adds), rule.NoXP}, fmt.Sprint(want))
		Same(t, want.name+" costs", rule.Costs, bookCosts[want.name])
		if rule.Like != "" && !slices.Contains(bookVariants[rule.Like], rule.Name) {
			t.Errorf("%s is not a variant of %s", rule.Name, rule.Like)
		}
	}
	for like, variants := range bookVariants {
		for _, name := range variants {
			Same(t, name+" follows", rules.KeyOf(name).Rule().Mechanics(), string(like))
		}
	}
	keys := map[rules.Move]bool{}
	for _, rule := range rules.PublishedMoves {
		if keys[rule.Move] || rule.Rolls() && !listed[rule.Move] {
			t.Errorf("%s shares a key, or is not in bookMoves", rule.Name)
		}
		keys[rule.Move] = true
		Refused(t, rule.Name, rules.Check(&rule), "")
	}
}

func TestEveryMoveRollsAtEachTier(t *testing.T) {
	for _, want := range readBookMoves() {
		var track string
		var held []any
		for _, tier := range tiers {
			w := New()
			pc, ally := w.Character("Olwen", Anwen), w.Follower("Bryn", "")
			if want.name == "Shield Wall" { // the book's amounts count shields in
				pc.Gear.Items = []rules.Item{{Name: "shield", Shield: true}}
			}
			r := rollAt(w, attempt(w, rules.KeyOf(want.name), pc), tier)
			rule, holder := r.MoveRule(), pc
			if want.name == "We Happy Few" {
				holder = ally
			}
			track, held = rule.Holds.Track, append(held, holder.Held(rule.Holds.Track))
			earned := tier == rules.Miss && !want.noXP
			Same(t, want.name+": the tier, and XP", []any{r.Tier(), pc.PC.XP == 1}, fmt.Sprint([]any{tier, earned}))
			isWorded := slices.Contains([]string{"basic", "special", "expedition", "homefront", "improvement"}, want.source)
			if rule.Outcome(tier) == "" && (isWorded || tier == rules.Miss) {
				t.Errorf("%s has no words for a %s", want.name, tier)
			}
			Refused(t, want.name, cmp.Or(rules.Check(r), rules.Check(pc), rules.Check(w.Settings())), "")
		}
		Same(t, want.name+" holds", track+" "+fmt.Sprint(held...), cmp.Or(bookHolds[want.name], " 0 0 0"))
	}
}

func TestAMovesNameGivesItsKeyHoweverItIsSpelt(t *testing.T) {
	for typed, want := range map[string]string{
		"defy-danger": "Defy Danger", "DEATH’S DOOR": "Death's Door", "Trade and Barter": "Trade & Barter",
		"seasons change (Winter)": "Seasons Change (winter)",
		"Persuade (vs. NPCs)":     "Persuade", "Persuade (PCs)": "Persuade (vs. PCs)", "Sing": "",
	} {
		Same(t, typed, rules.KeyOf(typed).Rule().Name, want)
	}
	Same(t, "digits and other scripts", rules.KeyOf("Zap 0-9: 風 a/z"), "zap-0-9-風-a-z")
}

func TestWhatAMoveAddsWithoutAsking(t *testing.T) {
	w := New()
	pc, bryn := w.Character("Olwen", Anwen), w.Follower("Bryn", "")
	pc.Tracks, w.Settings().Tracks = rules.Tracks{{Name: "Omens", Value: 2}}, rules.Tracks{{Name: "Omens", Value: 1},
		{Name: "Favor", Value: 3}}
	w.Settings().Prosperity = 2
	for _, c := range []struct {
		move   rules.Move
		roller *rules.Being
		want   string
	}{
		{"requisition", pc, "[true 1]"}, {"trade-barter", pc, "[true 2]"}, {"trade-barter", bryn, "[true 2]"},
		{"destined", pc, "[true 2]"}, {"destined", &rules.Being{}, "[true 1]"}, {"dark-succor", pc, "[true 3]"},
		{"destined", bryn, "[false 0]"},
		{"the-flesh-remembers", pc, "[true 0]"}, {rules.Aid, pc, "[true 0]"},
		{rules.Clash, pc, "[false 0]"}, {rules.DefyDanger, pc, "[false 0]"}, {"red-wrath", pc, "[false 0]"},
		{"call-of-the-hunt", pc, "[false 0]"},
	} {
		a := rules.Attempt{Being: c.roller.ID, Ordered: c.roller == bryn}
		a.SetRule(c.move.Rule())
		known := w.Count(&a)
		Same(t, fmt.Sprint(c.move, " by ", c.roller.Name), []any{known, a.Base}, c.want)
	}
}

func TestWhatCannotBeRolledAfresh(t *testing.T) {
	w := New()
	pc, crew, dogs, bryn := w.Character("Olwen", Anwen), w.Follower("Crew", rules.Crew), w.Follower("Dogs", "hounds"), w.Follower("Bryn",
		"")
	pc.Tracks = rules.Tracks{{Name: rules.Stock}, {Name: "Fury", Value: 1}}
	Refused(t, "without the move", w.CheckRoll(new(attempt(w, rules.ShieldWall, crew))), "needs their leader at hand, with that move")
	pc.Taken = []rules.Move{rules.ShieldWall}
	for _, c := range []struct {
		move    rules.Move
		roller  *rules.Being
		refusal string
	}{
		{"stentorian", pc, "has no roll"}, {rules.Aid, bryn, ""}, {rules.FaceDeath, pc, "rolled at 0 HP"},
		{"hard-to-kill", pc, "rolled at 0 HP"},
		{rules.ShieldWall, crew, ""}, {rules.ShieldWall, pc, "the crew's roll"}, {rules.ShieldWall, dogs, "the crew's roll"},
		{rules.ShieldWall, bryn, "the crew's roll"},
		{"danus-grasp", pc, "takes 1 Stock, and Olwen has 0"}, {"poltergeist-pin", pc, ""}, {"inflame", pc, ""},
	} {
		Refused(t, fmt.Sprint(c.move, " by ", c.roller.Name), w.CheckRoll(new(attempt(w, c.move, c.roller))), c.refusal)
	}
	season, aid := attempt(w, rules.SeasonsChange, pc), &rules.Edge{Move: rules.Aid, From: []rules.Who{{Being: bryn.ID}}}
	Refused(t, "Seasons Change", w.CheckRoll(&season), "")
	Same(t, "aid is offered for it", w.Helps(aid, &season, Anwen.Person, 0), "false")
	aid.Use(&season)
	Refused(t, "with aid", w.CheckRoll(&season), "Nobody can Aid")
}
