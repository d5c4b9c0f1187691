package rules

import (
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/rules/dice"
)

// Stats are the numbers of a stat block.
type Stats struct {
	// HPVaries is set where the book gives no number, so that the GM is asked for one in each fight.
	HPVaries    bool             `json:"hp_varies,omitzero"`
	MaxHP       int              `json:"max_hp" validate:"min=1,count" label:"max HP"`
	Armor       int              `json:"armor" validate:"count"`
	ArmorSource string           `json:"armor_source,omitzero" validate:"note" label:"armor"`
	Exceptions  []ArmorException `json:"armor_exceptions,omitempty" validate:"max=10,dive"`
	Attacks     []Attack         `json:"attacks,omitempty" validate:"max=10,dive" label:"damage"`
}

// ArmorException is other armor against something in particular: 1 vs. bronze.
type ArmorException struct {
	Armor   int    `json:"armor" validate:"count"`
	Against string `json:"against" validate:"required,name"`
	Source  string `json:"source,omitzero" validate:"note"`
}

// Attack is one way of dealing damage. Some, such as a net, have no dice.
type Attack struct {
	Name string    `json:"name,omitzero" validate:"name"`
	Dice dice.Expr `json:"dice,omitzero"`
	Mode dice.Mode `json:"mode,omitzero" validate:"enum"`
	Tags []string  `json:"tags,omitempty" validate:"tags"`
}

// MaxHP returns the being's full HP, or 0 if it has no stats.
func (b *Being) MaxHP() int {
	if b.Stats == nil {
		return 0
	}
	return b.Stats.MaxHP
}

// FitHP follows a change of max HP from was: the unhurt stay unhurt, and nobody is left above it.
func FitHP(bodies []*Body, was, now int) {
	for _, body := range bodies {
		if body.HP == was || body.HP > now {
			body.HP = now
		}
	}
}

// String returns the book's notation: 1 vs. bronze (hide).
func (e ArmorException) String() string {
	return fmt.Sprintf("%d vs. %s%s", e.Armor, e.Against, bracketed(e.Source))
}

// ArmorText returns the book's notation: 4 (resilience), 1 vs. bronze.
func (s *Stats) ArmorText() string {
	parts := []string{fmt.Sprint(s.Armor, bracketed(s.ArmorSource))}
	for _, exception := range s.Exceptions {
		parts = append(parts, exception.String())
	}
	return strings.Join(parts, ", ")
}

// String returns the book's notation: claws d6 with advantage (hand, close).
func (a Attack) String() string {
	return strings.TrimSpace(strings.TrimSpace(a.Name+" "+a.Dice.String()) + a.Mode.Suffix() + bracketed(strings.Join(a.Tags, ", ")))
}

// Rollable returns the attacks that have dice.
func (s *Stats) Rollable() []Attack {
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Attacks), func(a Attack) bool { return a.Dice.IsZero() && !a.isLethal() })
}

// Strings returns each item's text.
func Strings[T fmt.Stringer](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return texts
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

// Shift is a number before and after a change.
type Shift struct {
	From int `json:"from"`
	To   int `json:"to"`
}

func (a Attack) isLethal() bool { return slices.Contains(a.Tags, CertainDeath) }
