package statblock

import (
	"cmp"
	"slices"
	"strings"
)

// Label names a part of a stat block, as Write spells it.
type Label string

// The labels.
const (
	Name        Label = "Name"
	Tags        Label = "Tags"
	HP          Label = "HP"
	ArmorLabel  Label = "Armor"
	Damage      Label = "Damage"
	Members     Label = "Members"
	weapon      Label = "Weapon"
	attackTags  Label = "Attack tags"
	qualities   Label = "Special qualities"
	instinct    Label = "Instinct"
	moves       Label = "Moves"
	cost        Label = "Cost"
	loyalty     Label = "Loyalty"
	pronouns    Label = "Pronouns"
	occupation  Label = "Occupation"
	home        Label = "Home"
	traits      Label = "Traits"
	description Label = "Description"
	tactics     Label = "Tactics"
	interesting Label = "Something interesting"
	useful      Label = "Something useful"
	playerMoves Label = "Custom player moves"
	notes       Label = "Notes"
	// variant is one of several instincts, each with a name and moves of its own.
	variant Label = "instinct"
	// tagLine is tags with no label, whose capitals mean nothing.
	tagLine Label = "tags"
	// category says whether it is a monster, a follower or an NPC.
	category Label = "Type"
	// aside is text for the GM that goes in the notes under its own title, and stray is the same under a title that is not known.
	aside Label = "Aside"
	stray Label = "Stray"
	// statsTitle is a heading over the stats, which names nobody.
	statsTitle Label = "Stats"
)

// printedSpellings are the labels as the book and Write print them.
var printedSpellings = map[Label]string{
	HP: "hp, max hp, max. hp, hit points", ArmorLabel: "armor, armour", Damage: "damage", instinct: "instinct, instincts",
	qualities: "special qualities, special quality, qualities", cost: "cost", loyalty: "loyalty", Tags: "tags", moves: "moves",
	description: "description", tactics: "tactics", interesting: "something interesting", useful: "something useful",
	playerMoves: "custom player moves", notes: "notes",
}

// otherSpellings are what people write in their own notes. Each is an ordinary word too, so it is a label only before
// a colon, in bold, or as a heading.
var otherSpellings = map[Label]string{
	Name: "name", HP: "health, hit point", Damage: "dmg", weapon: "weapon, weapons, attack, attacks",
	attackTags:  "attack tags, damage tags, weapon tags, range",
	qualities:   "special, specials, sq, abilities, special abilities",
	Tags:        "monster tags, keywords",
	moves:       "move, gm moves, monster moves, special moves",
	pronouns:    "pronouns, pronoun",
	occupation:  "occupation, job, profession, trade, role",
	home:        "home, hometown, residence, lives in, location, origin, steading",
	traits:      "traits, trait, personality traits, quirk, quirks",
	category:    "type, category",
	description: "appearance, look, looks",
	playerMoves: "custom move, custom moves, player moves",
	notes:       "note, gm notes, gm note, gm's notes, gm’s notes, dm notes",
	statsTitle:  "stats, stat block, statblock, statistics, game stats, combat, combat stats, in a fight, details, basics, general, info",
	aside: "gm, dm, gm only, for the gm, gm tip, tip, tips, secret, secrets, spoiler, spoilers, hook, hooks, plot hooks, lore, " +
		"background, backstory, history, overview, summary, personality, relations, relationships, connections, motivation, " +
		"motivations, goals, wants, impressions, voice, ecology, habitat, behavior, behaviour, treasure, loot, rumors, rumours, " +
		"questions, source, age, status, gender, gear",
}

// spelling is one way of writing a label.
type spelling struct {
	text    string
	label   Label
	printed bool
}

// spellings holds them by their first word, the longest first.
var spellings = func() map[string][]spelling {
	byWord := map[string][]spelling{}
	for printed, table := range map[bool]map[Label]string{true: printedSpellings, false: otherSpellings} {
		for label, texts := range table {
			for text := range strings.SplitSeq(texts, ", ") {
				byWord[firstWord(text)] = append(byWord[firstWord(text)], spelling{text, label, printed})
			}
		}
	}
	for _, alike := range byWord {
		slices.SortFunc(alike, func(a, b spelling) int { return cmp.Compare(len(b.text), len(a.text)) })
	}
	return byWord
}()

// spellingAt returns the label that the text starts with, if any.
func spellingAt(text string) spelling {
	for _, s := range spellings[strings.ToLower(firstWord(text))] {
		if !hasPrefixFold(text, s.text) {
			continue
		}
		// "Damage tags" is a label with its colon, and without one is Damage and its value.
		rest := text[len(s.text):]
		if firstWord(rest) == "" && (s.label != attackTags || rest == "" || rest[0] == ':') {
			return s
		}
	}
	return spelling{}
}

// labelOf returns the label that is the whole of a title.
func labelOf(title string) Label {
	if s := spellingAt(title); len(s.text) == len(strings.TrimRight(title, ": ")) {
		return s.label
	}
	return ""
}

// leadingLabel returns the label that starts the text and has a colon, and what follows that.
func leadingLabel(text string) (label Label, value string) {
	s := spellingAt(text)
	if value, hasColon := strings.CutPrefix(strings.TrimLeft(text[len(s.text):], " "), ":"); hasColon && s.label != "" {
		return s.label, strings.TrimLeft(value, ": ")
	}
	return "", text
}

func (l Label) isOneOf(labels ...Label) bool { return slices.Contains(labels, l) }

// isStat reports whether the book prints the label without a colon, and so it can be mistaken for an ordinary word.
func (l Label) isStat() bool {
	return l.isOneOf(HP, ArmorLabel, Damage, qualities, instinct, variant, cost, loyalty)
}

// isCombat reports whether the label belongs only to something that fights.
func (l Label) isCombat() bool { return l.isOneOf(HP, ArmorLabel, Damage, weapon, qualities) }

func (l Label) isPersonal() bool { return l.isOneOf(pronouns, occupation, home, traits) }

func (l Label) isProse() bool {
	return l.isOneOf(description, interesting, useful, playerMoves, notes, aside)
}

// The tags that tell a list of tags from other words, as alternatives for a pattern.
const (
	organizationWords = `solitary|group|horde`
	creatureTagWords  = organizationWords + `|tiny|small|large|huge|amorphous|cautious|construct|corrupted|devious|divine|fae|hoarder|` +
		`intelligent|magical|organized|planar|spirit|stealthy|terrifying|undead`
	rangeWords     = `hand|close|reach|near|far|thrown`
	attackTagWords = rangeWords + `|area|forceful|grabby|messy|reload|` + piercingWords + `|` + ignoresArmorWords

	piercingWords = `\+?[\dx] ?-? ?(?:piercing|pierce|pierc|ap|p)|(?:armou?r[- ])?(?:piercing|pierces?|ap)[-: ]*\+?\d|` +
		`(?:piercing|pierce) ?\(\d\)`
	ignoresArmorWords = `(?:ignor(?:es?|ing)|bypass(?:es)?)[- ]armou?r|armou?r[- ]ignoring`
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
