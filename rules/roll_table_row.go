package rules

import (
	"fmt"
	"slices"
	"strconv"
)

// Span writes the totals that give the row: "4", or "1-3".
func (r TableRow) Span() string {
	if r.Low == r.High {
		return strconv.Itoa(r.Low)
	}
	return fmt.Sprintf("%d-%d", r.Low, r.High)
}

// RowsFor returns each row that has a total.
func (t *RollTable) RowsFor(total int) []TableRow {
	return slices.DeleteFunc(slices.Clone(t.Rows), func(row TableRow) bool { return total < row.Low || total > row.High })
}
