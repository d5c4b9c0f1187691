package store

import (
	"strings"

	"stonetop-bot/rules"
)

// migrations lists, for each format, the rewrites that bring a record up to it from the one before, in order.
//
// A rewrite sees one record's JSON: a stored one, one kept for undo, or one in an export that is being imported.
// The beings in builders' drafts get the rewrites of Beings. Heads are made afresh afterwards.
var migrations = map[int][]rewrite{
	2: {
		{Journal, func(entry object) { // an event for the whole table named no audience
			for _, event := range entry.each("events") {
				if event.text("audience") == "" {
					event["audience"] = string(rules.WholeTable)
				}
			}
		}},
		{Journal, convertFormat1Entry},
	},
}

// rewrite changes the records of one table in place. It must put up with any JSON, since exports are edited by hand.
type rewrite struct {
	table anyTable
	apply func(record object)
}

// upgrade brings a record's JSON from an older format to today's.
func upgrade(table tag, body []byte, format int) ([]byte, error) {
	var steps []func(object)
	for next := format + 1; next <= Format; next++ {
		for _, r := range migrations[next] {
			if r.table.policy().tag == table {
				steps = append(steps, r.apply)
			} else if r.table.policy() == Beings.policy() && table == Drafts.declared.tag {
				steps = append(steps, inBuilderDraft(r.apply))
			}
		}
	}
	if steps == nil {
		return body, nil
	}
	return editJSON(body, func(root any) {
		if record, isObject := root.(map[string]any); isObject {
			for _, step := range steps {
				step(record)
			}
		}
	})
}

// inBuilderDraft applies a being's rewrite to the two versions of it that a builder's draft holds.
func inBuilderDraft(apply func(being object)) func(draft object) {
	return func(draft object) {
		if strings.HasPrefix(draft.text("form"), "build-") {
			for _, being := range append(draft.each("data", "before"), draft.each("data", "now")...) {
				apply(being)
			}
		}
	}
}
