package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Who points at one body: a lone being, a member, or a foe in the fight.
type Who struct {
	Being  ID  `json:"being"`
	Number int `json:"number,omitzero" validate:"count"`
}

// Each points at each of a being's bodies.
func Each(being ID, bodies []*Body) []Who {
	all := make([]Who, len(bodies))
	for i, body := range bodies {
		all[i] = Who{being, body.Number}
	}
	return all
}

// Among returns those of a being's bodies that a list points at, singly or as a whole.
func Among(list []Who, being ID, bodies []*Body) []*Body {
	return Where(bodies, func(body *Body) bool {
		return slices.Contains(list, Who{Being: being}) || slices.Contains(list, Who{being, body.Number})
	})
}

// Attempt is a move about to be rolled, by a follower under orders or by a PC.
type Attempt struct {
	// Move is the one whose rules it follows. Rule is the move itself, if that is another or the campaign's own.
	Move Move      `json:"move"`
	Rule *MoveRule `json:"rule,omitzero"`
	// Being is zero for a player with no character.
	Being   ID    `json:"being,omitzero"`
	Members []int `json:"members,omitempty"`
	Ordered bool  `json:"ordered,omitzero"`
	// Tag is the relevant tag or move of a follower, and Stat that of a PC. Base is what either adds.
	Tag  string `json:"tag,omitzero"`
	Stat Stat   `json:"stat,omitzero"`
	Base int    `json:"base,omitzero" validate:"signed"`
	// Hindrance is a follower's tag or a PC's debility.
	Hindrance    string `json:"hindrance,omitzero"`
	Advantage    bool   `json:"advantage,omitzero"`
	Disadvantage bool   `json:"disadvantage,omitzero"`
	Bonus        int    `json:"bonus,omitzero" validate:"signed"`
	// Value is that of an item which is traded for, and comes off the roll.
	Value int `json:"value,omitzero" validate:"count"`
	// Factors is what features, the village and offers do to the roll.
	Factors []Factor `json:"factors,omitempty"`
	// Aid is the followers who help. They give advantage unless the GM picks GreaterEffect.
	Aid           []Who `json:"aid,omitempty"`
	GreaterEffect bool  `json:"greater_effect,omitzero"`
	// Insight is set when it acts on the answers to Seek Insight.
	Insight bool   `json:"insight,omitzero"`
	Targets []Who  `json:"targets,omitempty"`
	Errand  string `json:"errand,omitzero"`
	// Task is the errand that it is for. TellLater keeps that open, for the GM to tell how it went.
	Task      ID   `json:"task,omitzero"`
	TellLater bool `json:"tell_later,omitzero"`
	// Call is the one that it answers, or has joined.
	Call ID `json:"call,omitzero"`
}

// SetMode records advantage or disadvantage from the fiction.
func (a *Attempt) SetMode(mode dice.Mode) {
	a.Advantage, a.Disadvantage = mode == dice.Advantage, mode == dice.Disadvantage
}

// ModeSources reports whether anything gives advantage, and whether anything gives disadvantage.
func (a *Attempt) ModeSources() (up, down bool) {
	up, down = a.Advantage || a.Insight || len(a.Aid) > 0 && !a.GreaterEffect, a.Disadvantage || a.Hindrance != ""
	for _, factor := range a.Factors {
		up, down = up || factor.Mode == dice.Advantage, down || factor.Mode == dice.Disadvantage
	}
	return up, down
}

// Mode settles advantage against disadvantage.
func (a *Attempt) Mode() dice.Mode {
	var sources []dice.Mode
	up, down := a.ModeSources()
	if up {
		sources = append(sources, dice.Advantage)
	}
	if down {
		sources = append(sources, dice.Disadvantage)
	}
	return dice.Combine(sources...)
}

// AidsItself reports whether a helper is also among those who make the move.
func (a *Attempt) AidsItself() bool {
	return slices.ContainsFunc(a.Aid, func(helper Who) bool {
		return helper.Being == a.Being && (len(a.Members) == 0 || slices.Contains(a.Members, helper.Number))
	})
}

// Modifier returns all that is added to the dice.
func (a *Attempt) Modifier() int {
	modifier := a.Base + a.Bonus - a.Value
	for _, factor := range a.Factors {
		modifier += factor.Bonus
	}
	return modifier
}

// OrderTags returns the tags that these bodies roll with: the being's, and a member's own when they act alone.
// Exceptional is left out, since it is never the relevant tag.
func (b *Being) OrderTags(acting []*Body) []string {
	tags := slices.Clone(b.Tags)
	if len(acting) == 1 {
		tags = append(tags, acting[0].Tags...)
	}
	tags = slices.DeleteFunc(names.Unique(tags), isExceptional)
	if len(tags) > 0 && tags[0] == groupTag { // it seldom applies
		tags = append(tags[1:], groupTag)
	}
	return tags
}

// OrderMoves is OrderTags for moves.
func (b *Being) OrderMoves(acting []*Body) []string {
	if len(acting) == 1 {
		return names.Unique(slices.Concat(b.Moves, acting[0].Moves))
	}
	return names.Unique(b.Moves)
}

// OrderBonus is what Order Followers adds in place of a stat.
func (b *Being) OrderBonus(acting []*Body, relevant bool) int {
	switch {
	case !relevant:
		return 0
	case b.HasTag(Exceptional), len(acting) == 1 && slices.ContainsFunc(acting[0].Tags, isExceptional):
		return 2
	}
	return 1
}

func isExceptional(tag string) bool { return names.Same(tag, Exceptional) }

// Members returns the member that is pointed at, or none for a whole being.
func (w Who) Members() []int {
	if w.Number == 0 {
		return nil
	}
	return []int{w.Number}
}

// covers reports whether a foe is the one pointed at, or of that kind. Pointing at nobody covers them all.
func (w Who) covers(foe Who) bool { return w == foe || w == Who{Being: foe.Being} || w == Who{} }

// BeingsIn lists the beings that are pointed at, each once.
func BeingsIn(all []Who) (ids []ID) {
	for _, who := range all {
		if !slices.Contains(ids, who.Being) {
			ids = append(ids, who.Being)
		}
	}
	return ids
}

// GangsUp reports whether several attack one foe together without advantage, which the GM may well grant.
func (g Game) GangsUp(a *Attempt) bool {
	advantage, _ := a.ModeSources()
	return a.Move.Attacks() && !advantage && len(a.Targets) <= 1 && len(g.Participants(a)) > 1
}
