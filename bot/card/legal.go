package card

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/names"
)

// Discord refuses a whole message or modal for one flaw in one control. What a game's own names and numbers could
// cause is mended here, so that no feature needs to.

// tagMark parts an id from the number that makes it unique. No feature's id holds one.
const tagMark = "#"

// TagID makes an id unique, with a number that UntagID takes off again.
func TagID(id string, n uint64) string {
	tag := tagMark + strconv.FormatUint(n, 36)
	if len(id)+len(tag) > idSize {
		id, _ = SplitID(id)
	}
	return id + tag
}

// UntagID returns an id as its feature made it.
func UntagID(id string) string {
	id, _, _ = strings.Cut(id, tagMark)
	return id
}

// withUniqueIDs lets two controls of one card do the same thing, as Back and Home may.
func (c Card) withUniqueIDs() Card {
	uses := map[string]uint64{}
	return c.mapIDs(func(id string) string {
		uses[id]++
		if id == "" || uses[id] == 1 {
			return id
		}
		return TagID(id, uses[id])
	})
}

// optionsOf offers each value once, and as many as a list holds. Unless it takes many, at most one starts picked.
func optionsOf(choices []names.Choice, picked []string, many bool) (options []option) {
	for _, choice := range choices {
		if len(options) == MenuSize || slices.ContainsFunc(options, func(o option) bool { return o.Value == choice.Value }) {
			continue
		}
		isPicked := slices.Contains(picked, choice.Value)
		if isPicked && !many {
			picked = nil
		}
		options = append(options, option{
			Label: OptionLabel(choice.Label), Value: choice.Value, Description: Clip(names.Line(choice.Hint), optionSize), Default: isPicked,
		})
	}
	return options
}

// messageBytes is about where Discord fails, with a 500. It publishes no such limit, and counts controls as well as text.
const messageBytes = 10000

// lighten shortens the options of a container that is too heavy: their hints go first, and then the ends of their labels.
func (c component) lighten() {
	for _, size := range []int{optionSize, optionSize / 2, optionSize / 4, optionSize / 8} {
		if c.bytes() <= messageBytes {
			return
		}
		for _, row := range c.Components {
			for _, control := range row.Components {
				for i, o := range control.Options {
					control.Options[i].Label, control.Options[i].Description = Clip(o.Label, size), ""
				}
			}
		}
	}
}

// bytes weighs all the strings in a component.
func (c component) bytes() int {
	const framing = 12 // what Discord adds to each part
	n := framing + len(c.Content) + len(c.CustomID) + len(c.Label) + len(c.Placeholder) + len(c.Media.URL) + len(c.File.URL)
	for _, o := range c.Options {
		n += framing + len(o.Label) + len(o.Value) + len(o.Description)
	}
	for _, item := range c.Items {
		n += len(item.Media.URL)
	}
	for _, inner := range c.Components {
		n += inner.bytes()
	}
	if c.Accessory != nil {
		n += c.Accessory.bytes()
	}
	return n
}
