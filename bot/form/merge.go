package form

import (
	"encoding/json"
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store/merge"
)

// Clash is an edit that would overwrite what someone else has changed since it was opened.
// A form whose Save returns one saves nothing, and asks whether to go ahead.
type Clash struct {
	// Fields names each, in users' words.
	Fields []string
}

func (c Clash) Error() string {
	return "The " + names.Join(c.Fields, "and") + " changed while you were editing."
}

// Unwrap makes it a refusal where there is no panel to ask on.
func (c Clash) Unwrap() error { return rules.Refusal(c.Error()) }

// ApplyEdit applies to a record only what changed between before and now, so that an edit left open for an hour keeps what
// happened meanwhile. Lists are merged by entry, and tallies by difference. If both changed any other value, it returns a
// Clash and leaves the record alone, unless each such field is among the draft's Overwrite.
func ApplyEdit[T any](record *T, before, now T, overwrite []string) error {
	var versions [3][]byte
	for i, version := range []T{before, now, *record} {
		var err error
		if versions[i], err = json.Marshal(version); err != nil {
			return fmt.Errorf("encode an edit: %w", err)
		}
	}
	merged, clashes := merge.ShapeOf[T]().Merge(versions[0], versions[1], versions[2])
	var fields []string
	for _, clash := range clashes {
		fields = append(fields, clash.Label)
	}
	if slices.ContainsFunc(fields, func(field string) bool { return !slices.Contains(overwrite, field) }) {
		return Clash{names.Unique(fields)}
	}
	var blank T
	*record = blank
	return json.Unmarshal(merged, record)
}

// showClash keeps the draft in place of anything that saving had begun.
func (f *Form[D]) showClash(c *command.Ctx, s *state[D], clash Clash) (command.Reply, error) {
	c.Tx.Discard()
	s.Clashing = clash.Fields
	question := card.Card{Title: "Save over another change?", Color: card.Amber, Footer: "Not saved yet", Body: card.Lines(
		card.Plain(clash.Error()), "**Save anyway** puts yours in its place there, and keeps every other change.",
	)}
	return c.Show(question.With(
		f.button().New(c, "Save anyway", control{Draft: s.id, Do: doOverwrite, Step: s.Step}).Danger(),
		f.button().New(c, "Back", control{Draft: s.id, Do: doNext, Step: s.Step}),
	)), f.put(c, s)
}
