package rules

import (
	"maps"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

// Choices offers a list's features. The empty list has none.
func (list FeatureList) Choices() (choices []names.Choice) {
	for _, f := range FeaturesIn(list) {
		if list != "" {
			choices = append(choices, f.choice())
		}
	}
	return choices
}

func (f Feature) choice() names.Choice {
	return names.Choice{Value: string(f.Key), Label: f.Label(), Hint: f.Hint()}
}

// Choices offers all that the insert has to pick from: what changes the stats, and then the tags.
func (i Insert) Choices() (choices []names.Choice) {
	for _, key := range i.Options {
		f := featureByKey[key]
		choices = append(choices, names.Choice{Value: string(key), Label: f.Hint(), Hint: f.Name})
	}
	return append(choices, names.Choices(i.Tags...)...)
}

// Picked returns the values of those of its insert's choices that a follower has.
func (b *Being) Picked() (values []string) {
	for _, choice := range b.Insert().Choices() {
		if b.HasTaken(Move(choice.Value)) || b.HasTag(choice.Value) {
			values = append(values, choice.Value)
		}
	}
	return values
}

// Pick gives a follower just these of its insert's choices. Their other tags and features stay.
func (b *Being) Pick(values []string) {
	insert := b.Insert()
	taken := slices.DeleteFunc(slices.Clone(b.Taken), func(key Move) bool { return slices.Contains(insert.Options, key) })
	tags := slices.DeleteFunc(slices.Clone(b.Tags), func(tag string) bool {
		return slices.ContainsFunc(insert.Tags, func(offered string) bool { return names.Same(offered, tag) })
	})
	for _, value := range values {
		if slices.Contains(insert.Options, Move(value)) {
			taken = append(taken, Move(value))
		} else {
			tags = append(tags, value)
		}
	}
	b.SetTags(tags)
	b.Take(taken)
}

// OwedFeatures lists what a follower can pick from the moves that their leader has taken, and has yet to pick for.
func (g Game) OwedFeatures(b *Being) (choices []names.Choice) {
	list, leader := b.Insert().Features, g.CharacterOf(b.Leader().ID)
	if list == "" || leader == nil {
		return nil
	}
	for _, f := range FeaturesIn(list) {
		isPicked := slices.ContainsFunc(b.Features(), func(own Feature) bool { return own.Name == f.Name })
		if leader.HasTaken(KeyOf(f.Name)) && !isPicked {
			choices = append(choices, f.choice())
		}
	}
	return choices
}

// picksPerMove is how often a leader can take a move that gives a follower a pick.
const picksPerMove = 2

// Excess is more picks than are allowed: from a leader's move or, if that is empty, from the insert.
type Excess struct {
	Move          string
	Made, Allowed int
}

// ExcessPicks lists where a follower has picked too much. Nothing is refused, since play can add to any list.
func (b *Being) ExcessPicks() (all []Excess) {
	if made, allowed := b.Picks(); b.Insert().Picks > 0 && made > allowed {
		all = append(all, Excess{Made: made, Allowed: allowed})
	}
	made := map[string]int{}
	for _, f := range b.Features() {
		if f.List == CrewFeatures || f.List == CompanionFeatures {
			made[f.Name]++
		}
	}
	for _, move := range slices.Sorted(maps.Keys(made)) {
		if made[move] > picksPerMove {
			all = append(all, Excess{move, made[move], picksPerMove})
		}
	}
	return all
}

// HintedFeatures names the features that a being's special qualities seem to describe, and that it does not have.
func (b *Being) HintedFeatures() (hinted []string) {
	written := strings.NewReplacer("n't", " not", "n’t", " not").Replace(strings.ToLower(strings.Join(b.Qualities, "; ")))
	for _, f := range FeaturesIn(FollowerQualities) {
		if !b.HasTaken(f.Key) && slices.ContainsFunc(names.List(f.Signs), func(sign string) bool { return strings.Contains(written, sign) }) {
			hinted = append(hinted, f.Name)
		}
	}
	return hinted
}
