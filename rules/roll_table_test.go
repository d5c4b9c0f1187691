package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

func TestRollingOnATable(t *testing.T) {
	table := &rules.RollTable{Name: "Weather", Dice: dice.Of(1, 6, 0), Rows: []rules.TableRow{
		{Low: 1, High: 2, Text: "rain"}, {Low: 2, High: 3, Text: "wind"}, {Low: 6, High: 6, Text: "sun"},
	}}
	for face, want := range map[int]string{1: "[{1 2 rain}]", 2: "[{1 2 rain} {2 3 wind}]", 3: "[{2 3 wind}]", 4: "[]", 6: "[{6 6 sun}]"} {
		_, rows := table.Roll(Faces(face))
		Same(t, fmt.Sprint("a ", face), rows, want)
	}
	Refused(t, "as it is", rules.Check(table), "")
	table.Dice = dice.Expr{}
	Refused(t, "with no dice", rules.Check(table), "dice cannot be empty")
}

func TestARowsSpan(t *testing.T) {
	Same(t, "one total, and several", []string{rules.TableRow{Low: 4, High: 4}.Span(), rules.TableRow{Low: 1, High: 3}.Span()}, "[4 1-3]")
}

func TestABlankRowIsAGap(t *testing.T) {
	table := rules.RollTable{Rows: []rules.TableRow{{Low: 1, High: 1, Text: "rain"}, {Low: 2, High: 2}}}
	Same(t, "rows for 1 and 2", []int{len(table.RowsFor(1)), len(table.RowsFor(2))}, "[1 0]")
}
