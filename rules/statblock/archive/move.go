package archive

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// Move is a player's move. Its texts have no markup but a dash for each bullet.
type Move struct {
	Origin Origin
	Name   string
	Group  Group
	Adds   Adds
	// Trigger is the clause that the description starts with, "When you ...", if it does.
	Trigger     string
	Description string
	// The outcomes of 10+, 7-9 and 6-. Each is empty where the move gives none.
	StrongHit, WeakHit, Miss string
	NoXPOnMiss               bool
	// Track is what the move holds or spends. It may have a maximum and no name.
	Track    string
	TrackMax int
}

// Group is the part of the game that a move is from. Origin.Source says which playbook, arcanum or insert, if that is known.
type Group string

// The groups.
const (
	Basic       Group = "basic"
	Special     Group = "special"
	Expedition  Group = "expedition"
	Homefront   Group = "homefront"
	Follower    Group = "follower"
	Playbook    Group = "playbook"
	Arcanum     Group = "arcanum"
	PostDeath   Group = "post-death"
	Improvement Group = "improvement"
	Other       Group = "other"
)

// Adds is what a move adds to its roll.
type Adds struct {
	Kind AddsKind
	// Name is the stat ("STR"), the village's number ("Fortunes") or the track ("Favor").
	Name string
}

// AddsKind is the kind of thing that a move adds.
type AddsKind string

// The kinds. A move that does not roll has none.
const (
	NoRoll      AddsKind = ""
	AddsStat    AddsKind = "stat"
	AddsAnyStat AddsKind = "any"
	AddsNothing AddsKind = "nothing"
	AddsVillage AddsKind = "village"
	AddsTrack   AddsKind = "track"
)

var villageNumbers = []string{"Fortunes", "Surplus", "Population", "Prosperity", "Defenses"}

// addsOf reads the word after "roll +", or Foundry VTT's word for it.
func addsOf(word string) Adds {
	title := titleOf(strings.ToLower(word))
	switch {
	case slices.Contains(rules.AllStats, rules.Stat(strings.ToUpper(word))):
		return Adds{AddsStat, strings.ToUpper(word)}
	case slices.Contains(villageNumbers, title):
		return Adds{AddsVillage, title}
	case title == "Ask", title == "Stat":
		return Adds{Kind: AddsAnyStat}
	case title == "Prompt", title == "Nothing":
		return Adds{Kind: AddsNothing}
	case title == "":
		return Adds{}
	}
	return Adds{AddsTrack, shorten(title, rules.MaxName)}
}

// groupsByWord holds the words that a folder or a move's type has for each group.
var groupsByWord = map[string]Group{
	"basic": Basic, "special": Special, "expedition": Expedition, "homefront": Homefront, "seasons": Homefront, "follower": Follower,
	"playbook": Playbook, "playbooks": Playbook, "arcanum": Arcanum, "arcana": Arcanum, "postdeath": PostDeath, "improvement": Improvement,
}

func groupNamed(word string) Group {
	return groupsByWord[strings.TrimSuffix(document.FoldKey(word), "moves")]
}

// groupOf goes by the move's own type, and else by its folders: playbook/the-fox.
func groupOf(file string, record document.Value) (group Group, source string) {
	folders := strings.Split(path.Dir(file), "/")
	for i, folder := range folders {
		if named := groupNamed(folder); named != "" {
			group, source = named, titleOf(strings.Join(folders[i+1:min(i+2, len(folders))], ""))
		}
	}
	if playbook := record.Get("system", "playbook").Text; playbook != "" {
		group, source = Playbook, titleOf(playbook)
	}
	group = cmp.Or(groupNamed(record.Get("system", "movetype").Text), group, Other)
	switch group {
	case Playbook, Arcanum, PostDeath:
		return group, source
	case Other:
		return group, folderOf(file)
	default:
		return group, ""
	}
}

var (
	rollsPlus = regexp.MustCompile(`(?i)\broll ?(?:2d6 ?)?\+ ?(\pL+)`)
	// outcome brings in what a result means. Its groups are 10+, 7-9, 7+ and 6-.
	outcome = regexp.MustCompile(`(?im)(?:\bon an? |^(?:- )?)(?:(10 ?\+)|(7 ?[-–—] ?9)|(7 ?\+)|(6 ?[-–—−]|6 or less|miss\b))[,:]? *`)
	noXP    = regexp.MustCompile(`(?i)\b(?:don[’']t|do not) mark XP`)
)

// moveOfText reads a move from its words alone. One that only speaks of a roll, with no outcome, does not roll itself.
func moveOfText(name string, lines []document.Line) Move {
	m := Move{Name: name, Description: document.PlainText(lines)}
	if len(lines) > 0 {
		m.Trigger = triggerIn(lines[0])
	}
	if roll := rollsPlus.FindStringSubmatch(m.Description); roll != nil && outcome.MatchString(m.Description) {
		m.Adds = addsOf(roll[1])
	}
	m.readOutcomes()
	m.NoXPOnMiss = noXP.MatchString(m.Miss)
	return m
}

// triggerIn returns a line's opening "When you ...". The book sets it in bold, since it may have commas of its own.
func triggerIn(l document.Line) string {
	const clauseEnds = ",.:"
	end := strings.IndexAny(l.Text, clauseEnds)
	if !strings.HasPrefix(l.Text, "When") || end < 0 {
		return ""
	}
	if l.Emphasis.Start < end && l.Emphasis.End > end+1 {
		end = l.Emphasis.End - 1 + strings.IndexAny(l.Text[l.Emphasis.End-1:]+".", clauseEnds)
	}
	return names.Line(document.Unshield(l.Text[:end]))
}

// readOutcomes cuts the description at each result. An outcome runs to the next, or to the end of its paragraph.
func (m *Move) readOutcomes() {
	const most = 12
	found := outcome.FindAllStringSubmatchIndex(m.Description, most)
	for i, at := range found {
		end := len(m.Description)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		text, _, _ := strings.Cut(m.Description[at[1]:end], "\n\n")
		text = strings.Trim(text, ";, \n")
		for group, outcomes := range [][]*string{{&m.StrongHit}, {&m.WeakHit}, {&m.StrongHit, &m.WeakHit}, {&m.Miss}} {
			for _, o := range outcomes {
				if at[2+2*group] >= 0 {
					*o = strings.TrimSpace(*o + "\n" + text)
				}
			}
		}
	}
}

// moveOfSection reads a note's section that is a move: a trigger, a roll and what the results mean.
func moveOfSection(s section) (move Move, isMove bool) {
	if len(s.lines) == 0 || !strings.HasPrefix(s.lines[0].Text, "When ") {
		return Move{}, false
	}
	move = moveOfText(s.title, s.lines)
	return move, move.Adds.Kind != NoRoll
}

// moveOfRecord reads a move of Foundry VTT, whose fields count over its words.
func moveOfRecord(v document.Value) (m Move, doubts []string) {
	system := v.Get("system")
	m = moveOfText(plainLine(v.Get("name").Text), linesOf(system.Get("description").Text))
	if given := addsOf(cmp.Or(system.Get("rollstat").Text, system.Get("rolltype").Text)); given.Kind != NoRoll {
		if given.Name != "" && m.Adds.Name != "" && !strings.Contains(strings.ToLower(m.Description), "+"+strings.ToLower(given.Name)) {
			doubts = append(doubts, fmt.Sprintf("It adds %s, though its text says %s.", given.Name, m.Adds.Name))
		}
		m.Adds = given
	}
	if results := system.Get("moveresults"); results.Get("success", "value").Text != "" {
		m.StrongHit, m.WeakHit = plainText(results.Get("success", "value").Text), plainText(results.Get("partial", "value").Text)
		m.Miss = plainText(results.Get("failure", "value").Text)
	}
	if m.Adds.Kind == NoRoll { // what it says of results is about some other move's roll
		m.StrongHit, m.WeakHit, m.Miss = "", "", ""
	}
	if given := system.Get("xponmiss").Text; given != "" {
		m.NoXPOnMiss = given == "false"
	}
	m.Track = shorten(plainLine(system.Get("resource", "title").Text), rules.MaxName)
	if most, err := strconv.Atoi(system.Get("resource", "max").Text); err == nil && most > 0 && most <= rules.MaxNumber {
		m.TrackMax = most
	}
	return m, doubts
}

func (m *Move) check() error {
	if err := checkName(m.Name); err != nil {
		return err
	}
	for _, text := range []string{m.Description, m.StrongHit, m.WeakHit, m.Miss} {
		if size := utf8.RuneCountInString(text); size > rules.MaxDescription {
			return rules.Refuse("Its text can be at most %d characters, and this is %d.", rules.MaxDescription, size)
		}
	}
	return nil
}

func checkName(name string) error {
	if names.Fold(name) == "" {
		return rules.Refuse("It has no name.")
	}
	return nil
}
