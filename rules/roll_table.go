package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// MaxTables is how many tables to roll on a campaign can hold.
const MaxTables = 1000

// RollTable is a table for the GM to roll on. No player sees one.
type RollTable struct {
	ID   ID     `json:"id"`
	Name string `json:"name" validate:"required,name"`
	// Source is the region or the folder that it belongs to.
	Source string     `json:"source,omitzero" validate:"name"`
	Dice   dice.Expr  `json:"dice"`
	Rows   []TableRow `json:"rows" validate:"min=1,max=1000,dive"`
	Origin Origin     `json:"origin,omitzero" validate:"name"`
}

// TableRow is what the totals from Low to High give.
type TableRow struct {
	Low  int    `json:"from" validate:"signed"`
	High int    `json:"to" validate:"signed,gtefield=Low"`
	Text string `json:"text" validate:"prose"`
}

// Span writes the totals that give the row: "4", or "1-3".
func (r TableRow) Span() string {
	if r.Low == r.High {
		return strconv.Itoa(r.Low)
	}
	return fmt.Sprintf("%d-%d", r.Low, r.High)
}

// TableListing is the little of a table that lists and look-ups need.
type TableListing struct {
	ID                ID
	Name, Key, Source string
	Origin            Origin
}

// Listing sums the table up.
func (t *RollTable) Listing() TableListing {
	return TableListing{ID: t.ID, Name: t.Name, Key: names.Fold(t.Name), Source: t.Source, Origin: t.Origin}
}

// Roll rolls the table's dice, and returns each row that has the total. A table with a gap may have none.
func (t *RollTable) Roll(source dice.Source) (dice.Roll, []TableRow) {
	rolled := t.Dice.Roll(dice.Normal, source)
	return rolled, t.RowsFor(rolled.Total())
}

// RowsFor returns each row that has a total. A blank one, which an edited export may hold, is a gap.
func (t *RollTable) RowsFor(total int) []TableRow {
	return slices.DeleteFunc(slices.Clone(t.Rows), func(row TableRow) bool {
		return total < row.Low || total > row.High || strings.TrimSpace(row.Text) == ""
	})
}

func (t *RollTable) consistent() error {
	if t.Dice.IsZero() {
		return Refuse("dice cannot be empty.")
	}
	return nil
}
