package archive

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/document"
)

// groupsByWord holds the words that a folder or a move's type has for each group.
var groupsByWord = map[string]rules.MoveGroup{
	"basic": rules.BasicMove, "special": rules.SpecialMove, "expedition": rules.ExpeditionMove, "follower": rules.FollowerMove,
	"homefront": rules.HomefrontMove, "seasons": rules.HomefrontMove, "improvement": rules.ImprovementMove,
	"playbook": rules.PlaybookMove, "playbooks": rules.PlaybookMove, "postdeath": rules.PostDeathMove,
	"arcanum": rules.ArcanumMove, "arcana": rules.ArcanumMove,
}

func groupNamed(word string) rules.MoveGroup {
	return groupsByWord[strings.TrimSuffix(document.FoldKey(word), "moves")]
}

// groupOf goes by the move's own type, and else by its folders: playbook/the-fox.
func groupOf(file string, record document.Value) (group rules.MoveGroup, source string) {
	folders := strings.Split(path.Dir(file), "/")
	for i, folder := range folders {
		if named := groupNamed(folder); named != "" {
			group, source = named, titleOf(strings.Join(folders[i+1:min(i+2, len(folders))], ""))
		}
	}
	if playbook := record.Get("system", "playbook").Text; playbook != "" {
		group, source = rules.PlaybookMove, titleOf(playbook)
	}
	group = cmp.Or(groupNamed(record.Get("system", "movetype").Text), group)
	switch group {
	case rules.PlaybookMove:
		return group, strings.TrimPrefix(source, "The ") // as rules.Playbook spells it
	case rules.ArcanumMove, rules.PostDeathMove:
		return group, source
	default:
		return group, ""
	}
}

// settleOutcomes drops the outcomes of a move that does not roll, since what it says of results is about some other move.
func settleOutcomes(rule rules.MoveRule) rules.MoveRule {
	if !rule.Rolls() {
		rule.Outcomes, rule.NoXP = [3]string{}, false
	}
	return rule
}

// moveOfSection reads a note's section that is a move: a trigger, a roll and what the results mean.
func moveOfSection(s section) (rule rules.MoveRule, isMove bool) {
	if len(s.lines) == 0 || !strings.HasPrefix(s.lines[0].Text, "When ") {
		return rule, false
	}
	rule = rules.ReadMove(s.title, document.PlainText(s.lines))
	return rule, rule.Rolls()
}

// foundryAdds holds Foundry VTT's own words for what a move adds.
var foundryAdds = map[string]rules.Adds{"ask": rules.AddsAnyStat, "prompt": rules.AddsNothing}

// moveOfRecord reads a move of Foundry VTT, whose fields count over its words.
func moveOfRecord(v document.Value) (rule rules.MoveRule, doubts []string) {
	system := v.Get("system")
	rule = rules.ReadMove(plainLine(v.Get("name").Text), plainText(system.Get("description").Text))
	word := strings.ToLower(cmp.Or(system.Get("rollstat").Text, system.Get("rolltype").Text))
	given := cmp.Or(foundryAdds[word], rules.ReadAdds(word))
	if isNamed(given) && isNamed(rule.Adds) && !strings.Contains(strings.ToLower(rule.Text), "+"+word) {
		doubts = append(doubts, fmt.Sprintf("It adds %s, though its text says %s.", given, rule.Adds))
	}
	rule.Adds = cmp.Or(given, rule.Adds)
	if results := system.Get("moveresults"); results.Get("success", "value").Text != "" {
		for tier, key := range [...]string{rules.Miss: "failure", rules.WeakHit: "partial", rules.StrongHit: "success"} {
			rule.Outcomes[tier] = plainText(results.Get(key, "value").Text)
		}
	}
	if marksXP := system.Get("xponmiss").Text; marksXP != "" {
		rule.NoXP = marksXP == "false"
	}
	return settleOutcomes(rule), doubts
}

// isNamed reports whether a move adds one stat or track in particular.
func isNamed(adds rules.Adds) bool { return adds.Stat() != "" || adds.Track() != "" }

// placeMoves lets the first move of each published name take that one's place, and hides those that are the GM's prep.
func (c *collector) placeMoves() {
	replaced := map[rules.Move]bool{}
	for i := range c.Moves {
		move := &c.Moves[i]
		placed := move.InPlaceOfPublished()
		// An arcanum's move and a playbook's may share a name, and the one must not give away the other.
		isNamesake := move.Group != "" && (move.Group == rules.ArcanumMove) != (placed.Group == rules.ArcanumMove)
		if placed.Move != "" && !replaced[placed.Move] && !isNamesake {
			c.doubts(move.Origin, placingDoubts(move.MoveRule, placed))
			move.MoveRule, replaced[placed.Move] = placed, true
		}
		move.Hidden = move.Group == "" || move.Group == rules.ArcanumMove
	}
}

// placingDoubts says what the writer of a move may not expect of its taking a published one's place.
func placingDoubts(read, placed rules.MoveRule) (doubts []string) {
	if read.Group == "" && placed.Group != rules.ArcanumMove {
		doubts = append(doubts, "It has a published move's name, so everyone can read it.")
	}
	if isNamed(read.Adds) && read.Adds != placed.Adds {
		doubts = append(doubts, fmt.Sprintf("It rolls as the published move does. Give it another name to roll +%s.", read.Adds))
	}
	return doubts
}
