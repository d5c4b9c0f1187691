package card

import (
	"cmp"
	"strings"

	"stonetop-bot/rules"
)

// The game's numbers, as every card writes them.

// Loyalty writes "Loyalty 2/3" and its pips.
func Loyalty(held int) Text { return F("**Loyalty %d/%d** %s", held, rules.MaxLoyalty, Pips(held)) }

// Pips draws Loyalty as the book's diamonds.
func Pips(held int) Text { return gauge("◆", "◇", held, rules.MaxLoyalty) }

func gauge(full, empty string, held, most int) Text {
	return Text(strings.Repeat(full, held) + strings.Repeat(empty, most-held))
}

// Bar draws how much is left of something, such as HP. It is empty only at 0, and full only at the most.
func Bar(left, most int) Text {
	const cells = 5
	filled := min(max(left*cells/max(most, 1), min(left, 1)), cells)
	return gauge("▰", "▱", filled, cells)
}

// Change writes a change: "Loyalty 2 → 1".
func Change(what Text, from, to int) Text { return F("%s %d → %d", what, from, to) }

// Shift is Change for what a rule returned.
func Shift(what Text, shift rules.Shift) Text { return Change(what, shift.From, shift.To) }

// mostPips is the longest track that is still taken in at a glance.
const mostPips = 10

// Track writes "Stock 2/3" and its pips, or "Fortunes +1" for a number that can be below 0.
func Track(t rules.Track) Text {
	if t.Min < 0 {
		return F("**%s %+d**", t.Name, t.Value)
	}
	return Join(" ", F("**%s**", t), pips(t))
}

// Gauge writes how full a track is: its pips, or else its maximum.
func Gauge(t rules.Track) Text {
	return cmp.Or(pips(t), If(t.Max > 0 && t.Min == 0, F("of %d", t.Max)))
}

func pips(t rules.Track) Text {
	most := cmp.Or(t.Max, t.Value)
	if t.Min < 0 || most > mostPips || t.Value < 0 || t.Value > most {
		return ""
	}
	return gauge("●", "○", t.Value, most)
}

// Tracks writes some tracks on one line.
func Tracks(all rules.Tracks) Text {
	var parts []Text
	for _, t := range all {
		parts = append(parts, Track(t))
	}
	return Dots(parts...)
}

// TrackShift writes a change to a track: "Stock 2 → 1".
func TrackShift(shift rules.TrackShift) Text {
	if shift.Min < 0 {
		return F("%s %+d → %+d", shift.Name, shift.From, shift.Value)
	}
	return Change(Plain(shift.Name), shift.From, shift.Value)
}

// Reckoning writes a change to one of the village's numbers, and returns its arithmetic apart.
func Reckoning(sum rules.Reckoning) (change, working Text) {
	shift := rules.TrackShift{Track: rules.Track{Name: sum.What, Value: sum.To}, From: sum.From}
	unchanged := F("%s still %d", sum.What, sum.To)
	if sum.What == rules.Fortunes || sum.What == rules.Population {
		shift.Min, unchanged = -1, F("%s still %+d", sum.What, sum.To)
	}
	change = TrackShift(shift)
	if sum.From == sum.To {
		change = unchanged
	}
	var terms []Text
	for _, term := range sum.Terms {
		var thrown Text
		if term.Roll != nil {
			thrown = Text(term.Roll.Work("~~"))
		}
		if why := Join(", ", Plain(term.Why), thrown); why != "" {
			terms = append(terms, F("%+d %s", term.Amount, why))
		}
	}
	return change + If(sum.Short > 0, F(", and %d short", sum.Short)), Dots(terms...)
}
