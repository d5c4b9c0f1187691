package statblock

import (
	"regexp"
	"strings"
)

var (
	// pageNumber has two digits or more, since a single one is more likely the wrapped end of a stat.
	pageNumber  = regexp.MustCompile(`^(?:\d{2,3}(?: · \p{Lu}[\pL ’'&:]*)?|\p{Lu}[\pL ’'&:]* · \d{2,3}|Page \d+(?: of \d+)?)$`)
	runningHead = regexp.MustCompile(`^\p{Lu}[\p{Lu} ’'&:]{2,}$`)
	awaitsValue = regexp.MustCompile(`(?:(?:^|[;,·] )(?:Armou?r|ARMOU?R)|^(?i:max\.? hp|hit points)):?$|^HP:$`)
)

// liftFurniture takes page numbers and running heads out of the flow, so that what a page break parted joins up again.
func liftFurniture(lines []line) (flow []line) {
	flow = make([]line, 0, len(lines))
	var lifted []string
	for i, l := range lines {
		if isPageNumber(lines, i) || isRunningHead(lines, i) {
			lifted = append(lifted, l.text)
			continue
		}
		if lifted != nil {
			l.furniture, l.gap = strings.Join(lifted, " "), len(flow) == 0 || endsSentence(flow[len(flow)-1].text)
		}
		flow, lifted = append(flow, l), nil
	}
	if last := len(flow) - 1; last >= 0 && lifted != nil {
		flow[last].furniture = strings.TrimSpace(flow[last].furniture + " " + strings.Join(lifted, " "))
	}
	return flow
}

func isPageNumber(lines []line, i int) bool {
	if i < 0 || i >= len(lines) || !strings.ContainsAny(lines[i].text, digits) {
		return false
	}
	return pageNumber.MatchString(lines[i].text) && isLoose(lines[i]) && (i == 0 || !awaitsValue.MatchString(lines[i-1].text))
}

// isRunningHead reports whether a line in capitals goes with a page number, and is not the name of a block.
func isRunningHead(lines []line, i int) bool {
	if !runningHead.MatchString(lines[i].text) || !isLoose(lines[i]) || !isPageNumber(lines, i-1) && !isPageNumber(lines, i+1) {
		return false
	}
	below := lines[i+1 : min(i+4, len(lines))]
	for j, l := range below {
		if hpStart.MatchString(l.text) && !isLoose(l) {
			return j > 0 && !organized.MatchString(below[0].text) && (j > 1 || !isTagLine(below[0].text))
		}
	}
	return true
}

// longestAside is the most lines that the text in a pair of brackets wraps onto.
const longestAside = 3

// markBrackets marks the lines that start inside brackets. One that is never closed encloses nothing.
func markBrackets(lines []line) []line {
	var opened []int
	for i, l := range lines {
		if l.gap || l.bullet || l.heading {
			opened = nil
		}
		for _, c := range []byte(l.text) {
			if last := len(opened) - 1; c == '(' {
				opened = append(opened, i)
			} else if c == ')' && last >= 0 {
				for j := i; j > opened[last] && i-opened[last] <= longestAside; j-- {
					lines[j].open++
				}
				opened = opened[:last]
			}
		}
	}
	return lines
}
