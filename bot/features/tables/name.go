package tables

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const (
	errGone     = rules.Refusal("That table has been deleted. /tables lists those that are left.")
	errNoTables = rules.Refusal("This campaign has no tables yet. Paste one in /tables, or bring many in with /import.")
)

// Name is an option that names a table. Any route may take one, since it checks for itself that the caller is the GM.
type Name struct{ table *rules.RollTable }

// IsGiven reports whether the option was filled in.
func (n Name) IsGiven() bool { return n.table != nil }

// Key returns what a button or an autocomplete carries.
func (n Name) Key() string { return keyOf(n.table.ID) }

func keyOf(id rules.ID) string { return option.Key(rules.Who{Being: id}) }

// nameOf stands for a listed table in a button, without loading it.
func nameOf(l rules.TableListing) Name { return Name{&rules.RollTable{ID: l.ID}} }

// Resolve takes a key, a name, or the start of a name or of a later word in it.
func (n *Name) Resolve(c *command.Ctx, typed string) error {
	if !c.Actor.GM {
		return rules.Refuse("Only the GM can roll on a table. Leave table out to roll dice.")
	}
	key, isKey := option.ParseKey(typed)
	if !isKey {
		all := listings(c)
		if len(all) == 0 {
			return errNoTables
		}
		i, err := option.Choose("table", typed, choicesOf(all))
		if err != nil {
			return err
		}
		key.Being = all[i].ID
	}
	n.table = store.RollTables.Get(c.Tx, key.Being)
	if n.table == nil {
		return errGone
	}
	return nil
}

// Complete suggests tables to the GM, and nothing to anyone else.
func (Name) Complete(c *command.Ctx, typed string) []names.Choice {
	if !c.Actor.GM {
		return nil
	}
	return option.Suggest(typed, choicesOf(listings(c)))
}

// listings returns every table, in the order of their names.
func listings(c *command.Ctx) []rules.TableListing {
	return slices.SortedFunc(store.RollTables.Listings(c.Tx), func(a, b rules.TableListing) int {
		return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.ID, b.ID))
	})
}

func choicesOf(tables []rules.TableListing) []names.Choice {
	choices := make([]names.Choice, len(tables))
	for i, l := range tables {
		choices[i] = names.Choice{Value: keyOf(l.ID), Label: l.Name}
	}
	return choices
}
