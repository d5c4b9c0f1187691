package store

import (
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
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
		{Beings, giveItemsTheirAmmo},
		{Beings, markImportsUnvetted},
		{Rolls, func(roll object) { // a Struggle as One is now a call, which format1Campaign makes under the same id
			if first, struggled := roll["struggle"]; struggled {
				roll["call"] = first
			}
			delete(roll, "struggle")
			delete(roll, "joined")
		}},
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

// giveItemsTheirAmmo moves a being's one mark of ammo to each item that shoots. It stays only for an attack in the
// stat block that uses it: one that shoots or, if no item does, a bare damage die.
func giveItemsTheirAmmo(being object) {
	for _, gear := range being.each("gear") {
		mark, itemShoots := gear.text("ammo"), false
		if mark != string(rules.LowAmmo) && mark != string(rules.AllOut) {
			continue
		}
		for _, item := range gear.each("items") {
			if takesMark(item.texts("item_tags"), mark) {
				item["ammo"], itemShoots = mark, true
			}
		}
		usesIt := func(attack object) bool {
			isBare := attack.text("name") == "" && attack.texts("tags") == nil
			return attack.text("dice") != "" && (takesMark(attack.texts("tags"), mark) || isBare && !itemShoots)
		}
		if !slices.ContainsFunc(being.each("stats", "attacks"), usesIt) {
			delete(gear, "ammo")
		}
	}
}

// takesMark reports whether a weapon with some tags has a mark of ammo. Whatever shoots has both.
func takesMark(tags []string, mark string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool {
		tag = names.Fold(tag)
		return tag == "near" || tag == "far" || tag == "low ammo" || tag == "all out" && mark == string(rules.AllOut)
	})
}

// markImportsUnvetted has the GM read an imported description before the table does. Format 1 did not record what
// was imported, but such a monster has all of its stats printed.
func markImportsUnvetted(being object) {
	allPrinted := slices.ContainsFunc(being.each("build", "printed"), func(printed object) bool {
		return printed["hit_points"] == true && printed["protection"] == true && printed["damage"] == true
	})
	if being.text("role") != string(rules.RoleMonster) || being.text("description") == "" || !allPrinted {
		return
	}
	if being["known"] == nil {
		being["known"] = map[string]any{}
	}
	for _, known := range being.each("known") {
		if !slices.Contains(known.texts("facts"), string(rules.FactLooks)) {
			known["unvetted"] = true
		}
	}
}
