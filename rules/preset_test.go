package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	. "stonetop-bot/rules/rulestest"
)

func TestACompanionsPicksAreSummed(t *testing.T) {
	for _, c := range []struct {
		preset  rules.Preset
		options []rules.Move
		tags    []string
		want    string
	}{
		{"brute", []rules.Move{"hide", "mighty"}, []string{"large"}, "[16 1 d6+3 (hand, close, forceful) 3 3]"},
		{"brute", []rules.Move{"savage"}, nil, "[12 0 d6 (hand, messy, 1 piercing) 1 3]"},
		{"bird", []rules.Move{"talons", "hardier", "agility"}, []string{"fast"}, "[9 2 d6 (hand) 4 4]"},
		{"critter", []rules.Move{"hardier", "agility"}, []string{"Injured", "Exceptional"}, "[9 2 d4 (hand) 2 5]"},
		{"predator", []rules.Move{"hardier", "hide", "savage"}, nil, "[12 1 d8 (hand, grabby, messy, 1 piercing) 3 3]"},
		{"steed", []rules.Move{"hardier", "hide", "mighty"}, []string{"swift"}, "[16 1 d6+3 (hand, close, forceful) 4 4]"},
		{"steed", []rules.Move{"magnificent-specimen-2-picks", "beast-of-legend-4-hp-1-armor"}, nil, "[16 1 d6+1 (hand, close) 0 6]"},
		{rules.Crew, nil, []string{"respected", "archers", "large"}, "[10 0 d6 3 3]"},
	} {
		b := New().Follower("Pet", c.preset)
		b.SetTags(append(b.Tags, c.tags...))
		take(b, c.options...)
		made, allowed := b.Picks()
		Same(t, fmt.Sprint(c.preset, c.options), []any{b.Bodies()[0].HP, b.Stats.Armor, b.Stats.Attacks[0], made, allowed}, c.want)
	}
}

func TestTheInsertsAreThePlaybooks(t *testing.T) {
	for preset, want := range map[rules.Preset]string{
		rules.Crew: "[] archers athletic brave cunning devoted hardy intimidating observant patient respected stealthy warriors",
		"bird":     "[talons hardier agility] attack-bird cautious clever fast mimic sharp-eyed stealthy thieving tireless",
		"critter": "[hardier agility] agile adorable annoying burrowing cautious clever climber dextrous keen-eared keen-eyed " +
			"keen-nosed quick stealthy stinky thieving",
		"brute": "[hide mighty savage] large easy-going fearless gluttonous keen-nosed powerful protective quick terrifying",
		"predator": "[hardier hide savage] agile climber clever enduring fast keen-eared keen-eyed pack-hunter keen-nosed " +
			"patient powerful stealthy terrifying",
		"steed": "[hardier hide mighty] aggressive agile beautiful calm clever hardy keen-nosed powerful swift",
	} {
		b := New().Follower("Pet", preset)
		insert, lists := b.Insert(), "[7 3 true]"
		if preset == rules.Crew {
			lists = "[6 5 false]"
		}
		Same(t, string(preset), fmt.Sprint(insert.Options, " ", strings.Join(insert.Tags, " ")), want)
		Same(t, string(preset)+": instincts, costs, Loyal to the End",
			[]any{len(insert.Instincts), len(insert.Costs), b.Follower.Companion}, lists)
	}
	gear, err := rules.ReadItems(strings.Join(New().Follower("Crew", rules.Crew).Insert().Gear, ", "))
	var slots []string
	for _, item := range gear {
		slots = append(slots, fmt.Sprint(item.Name, " ", item.Slots))
	}
	Same(t, "the crew's gear", []any{slots, err}, "[[hatchet 1 spear 1 bow 1 shield 2 thick hides 2 cloak 1 supplies 1] <nil>]")
}

func TestAFollowerIsOwedAPickFromTheirLeadersMove(t *testing.T) {
	for _, tc := range []struct {
		preset            rules.Preset
		leaders, follower []rules.Move
		want              int
	}{
		{rules.Crew, nil, nil, 0},
		{rules.Crew, []rules.Move{"veteran-crew"}, nil, 5},
		{rules.Crew, []rules.Move{"veteran-crew"}, []rules.Move{rules.KeyOf("Veteran Crew: d8")}, 0},
		{rules.Crew, []rules.Move{"veteran-crew", "heroes-to-the-last"}, []rules.Move{rules.KeyOf("Veteran Crew: d8")}, 6},
		{"brute", []rules.Move{"veteran-crew", "magnificent-specimen"}, nil, 2},
		{"dog", []rules.Move{"veteran-crew"}, nil, 0},
	} {
		w := New()
		b := w.Follower("Pet", tc.preset)
		b.Take(tc.follower)
		w.Character("Olwen", Anwen).Take(tc.leaders)
		Same(t, fmt.Sprint(tc), len(w.OwedFeatures(b)), fmt.Sprint(tc.want))
	}
}

func TestWhoseListOfFeaturesAFollowerHas(t *testing.T) {
	w := New()
	band, pet := w.Follower("Band", ""), w.Follower("Pet", "dog")
	_ = band.SetRoster("3")
	pet.Follower.Companion = true
	var lists []rules.FeatureList
	for _, b := range []*rules.Being{band, pet, w.Follower("Bryn", ""), w.Follower("Dogs", "mastiffs"), w.Character("Olwen", Anwen)} {
		lists = append(lists, b.Insert().Features)
	}
	Same(t, "a band, a pet, a person, dogs and a character", fmt.Sprintf("%q", lists), `["crew" "companion" "" "" ""]`)
}

func TestThePresetsInstinctsAndCosts(t *testing.T) {
	for preset, want := range map[rules.Preset]string{
		"enfys":    "Enfys|to get distracted|knowledge, secret lore|0|0",
		"afon":     "Afon|to act impulsively|wonder, joy|2, 0 vs. iron|0",
		"gwendyl":  "Gwendyl|to take offense|consideration, affection|0|0",
		"olwin":    "Olwin|to lack discretion|tenderness, respect|1 (shield)|0",
		"seren":    "Seren|to hew to tradition|deference, good sense shown|0|0",
		"hounds":   "|to give chase|training|0|2",
		"mastiffs": "|||0|2",
		"horse":    "|to panic|care and grooming|0|0",
		rules.Crew: "|||0|6",
	} {
		b := rules.NewFollower("", rules.Person{}, preset)
		Same(t, string(preset), fmt.Sprintf("%s|%s|%s|%s|%d", b.Name, b.Instinct, b.Follower.Cost, b.Stats.ArmorText(), len(b.Members)),
			want)
	}
	New().Follower("", "afon").Stats.Exceptions[0].Against = "salt"
	Same(t, "another Afon, after an edit of the first", New().Follower("", "afon").Stats.ArmorText(), "2, 0 vs. iron")
}

func TestPickingFromAnInsert(t *testing.T) {
	b := New().Follower("Pet", "brute")
	b.Tags, b.Taken = append(b.Tags, "scarred"), []rules.Move{"does-not-eat"}
	for _, step := range []struct {
		picks []string
		want  string
	}{
		{[]string{"hide", "mighty", "large"}, "[16 1 d6+3 (hand, close, forceful) [large tough scarred] [does-not-eat hide mighty]]"},
		{[]string{"savage", "quick"}, "[12 0 d6 (hand, messy, 1 piercing) [tough scarred quick] [does-not-eat savage]]"},
		{nil, "[12 0 d6 (hand) [tough scarred] [does-not-eat]]"},
	} {
		b.Pick(step.picks)
		b.Refit(b.MaxHP())
		Same(t, fmt.Sprint(step.picks), []any{b.Body.HP, b.Stats.Armor, b.Stats.Attacks[0], b.Tags, b.Taken}, step.want)
		Same(t, "what is ticked", b.Picked(), fmt.Sprint(step.picks))
	}
}

func TestWhatTheListsOffer(t *testing.T) {
	Same(t, "a bird's", names.Labels(New().Follower("Pet", "bird").Insert().Choices())[:4], "[d6 damage +4 HP +1 armor attack-bird]")
	Same(t, "a crew's", rules.CrewFeatures.Choices()[0], "{veteran-crew-2-hp Veteran Crew: +2 HP +2 HP}")
	Same(t, "a person's", New().Follower("Bryn", "").Insert().Features.Choices(), "[]")
	tags := rules.PresetTags()
	Same(t, "the presets' tags", []bool{slices.Contains(tags, "sure-footed"), len(tags) == len(names.Unique(tags))}, "[true true]")
}

func TestAChangeOfKindDropsWhatTheOldKindGave(t *testing.T) {
	for _, c := range []struct {
		from, to rules.Preset
		want     string
	}{
		{"enfys", "horse", "[ 10 [large powerful keen-nosed] to panic care and grooming 0]"},
		{"horse", "seren",
			"[Seren 3 [magical exceptional story-wise insightful frail] to hew to tradition deference, good sense shown 0]"},
		{rules.Crew, "", "[ 6 []   0]"},
		{rules.Crew, "mastiffs", "[ 6 [group keen-nosed]   2]"},
	} {
		b := rules.NewFollower("", Anwen.Person, c.from)
		b.SetPreset(c.to)
		Same(t, fmt.Sprint(c.from, " to ", c.to), []any{b.Name, b.MaxHP(), b.Tags, b.Instinct, b.Follower.Cost, len(b.Members)}, c.want)
	}
}

func TestAChangeOfKindKeepsWhatWasTyped(t *testing.T) {
	for kind, roster := range map[rules.Preset]string{"hounds": "Eira, 2", "horse": ""} {
		b := rules.NewFollower("Band", Anwen.Person, "seren")
		b.Tags, b.Instinct, b.Follower.Cost, b.Follower.Loyalty = append(b.Tags, "lame"), "to stray", "apples", 2
		b.Private.Notes, b.Withheld.Tags = "stolen", []string{"spy"}
		Refused(t, "the roster", b.SetRoster("Eira, 2"), "")
		b.SetPreset(kind)
		Same(t, string(kind), []any{
			b.Name, b.HasTag("lame"), b.HasTag("frail"), b.Instinct, b.Follower.Cost, b.Follower.Loyalty, b.Leader().Name, b.Private.Notes,
			b.Withheld.Tags,
		}, "[Band true false to stray apples 2 Anwen stolen [spy]]")
		Same(t, string(kind)+": the roster", rules.RosterText(b.MemberNames()), roster)
		Same(t, string(kind)+": HP", b.Bodies()[0].HP, fmt.Sprint(b.MaxHP()))
	}
}
