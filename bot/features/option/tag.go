package option

import (
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// NoTag is the word for an order to which no tag applies.
const NoTag = "none"

// Tag is an option that names one of a follower's tags or moves.
type Tag string

// Complete offers the tags of the follower, or the member, already chosen.
func (Tag) Complete(c *command.Ctx, typed string) []names.Choice {
	f, found := Sibling[Follower](c, "follower")
	if !found {
		return nil
	}
	// Members that are half typed give the group's tags.
	acting, _, _ := Members(c.Request.Options["members"].Text).Of(f.Name, f.Bodies(), f.Number, rules.Able)
	return Suggest(typed, TagOptions(f.Being, acting))
}

// TagOptions lists what an order can name, with NoTag last.
func TagOptions(b *rules.Being, acting []*rules.Body) []names.Choice {
	return names.Choices(names.Unique(slices.Concat(b.OrderTags(acting), b.OrderMoves(acting), []string{NoTag}))...)
}

// Of returns the tag or move that is meant, or nothing for NoTag.
func (t Tag) Of(b *rules.Being, acting []*rules.Body) (string, error) {
	if t == "" {
		return "", nil
	}
	if names.Same(string(t), rules.Exceptional) {
		return "", rules.Refuse("Exceptional is never the relevant tag. Name another that applies, and it makes the +1 a +2; or use none.")
	}
	options := TagOptions(b, acting)
	i, err := Choose("tag of "+b.Name, string(t), options)
	if err != nil || options[i].Value == NoTag {
		return "", err
	}
	return options[i].Value, nil
}
