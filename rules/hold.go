package rules

import "slices"

// What a roll puts in tracks.

// Holding is how much someone had in the track that a roll fills, before it did.
type Holding struct {
	Being ID  `json:"being"`
	Had   int `json:"had,omitzero"`
}

// hold returns what a roll does to a track. Readiness is banked instead, and surviving Death's Door clears Unstoppable.
func (r *MoveRoll) hold() Hold {
	switch hold := r.MoveRule().Holds; {
	case r.Move == FaceDeath:
		return Hold{Track: unstoppable, Clears: [3]bool{WeakHit: true, StrongHit: true}}
	case !hasOwnPlace(hold.Track):
		return hold
	}
	return Hold{}
}

// holdings lists those whose tracks a roll is about to fill.
func (g Game) holdings(r *MoveRoll) (all []Holding) {
	hold, holders := r.hold(), []Listing{{ID: r.Being}}
	if hold.ForAllies {
		holders = slices.DeleteFunc(g.AlliesWith(g.Ally(r.Being), 0), func(l Listing) bool { return l.ID == r.Being })
	}
	for _, l := range holders {
		if b := g.Ally(l.ID); b != nil && hold.Track != "" {
			all = append(all, Holding{Being: b.ID, Had: b.Tracks.Value(hold.Track)})
		}
	}
	return all
}

// fillTracks brings what a roll holds into line with its tier, and returns the beings that changed. It can be repeated:
// only the difference is given or taken, so what has been spent since stays spent.
func (g Game) fillTracks(r *MoveRoll) (changed []*Being) {
	hold, given := r.hold(), map[ID]int{}
	for _, shift := range r.Filled {
		given[shift.Holder] = shift.Value - shift.From
	}
	r.Filled = nil
	for _, holding := range r.Holdings {
		b := g.Ally(holding.Being)
		if b == nil {
			continue
		}
		t := Track{Name: hold.Track, Max: hold.Max, Kept: UntilSpent}
		if kept := b.Tracks.Find(hold.Track); kept != nil {
			t = *kept
		}
		shift := TrackShift{Track: t, From: holding.Had, Holder: b.ID}
		shift.Value = t.Bounded(hold.after(holding.Had, r.Tier()))
		if owed := shift.Value - shift.From - given[b.ID]; owed != 0 {
			t.Value = t.Bounded(t.Value + owed)
			if err := b.Tracks.put(t); err != nil { // they have no room for it
				continue
			}
			changed = append(changed, b)
		}
		if shift.Value != shift.From {
			r.Filled = append(r.Filled, shift)
		}
	}
	return changed
}

// FilledSince returns how each track has moved since the roll had filled some otherwise, or not at all.
func (r *MoveRoll) FilledSince(before []TrackShift) (moved []TrackShift) {
	for _, holding := range r.Holdings {
		isTheirs := func(shift TrackShift) bool { return shift.Holder == holding.Being }
		shift := TrackShift{Track{Value: holding.Had}, holding.Had, holding.Being}
		if i := slices.IndexFunc(before, isTheirs); i >= 0 {
			shift.Name, shift.Max, shift.From = before[i].Name, before[i].Max, before[i].Value
		}
		if i := slices.IndexFunc(r.Filled, isTheirs); i >= 0 {
			shift.Track = r.Filled[i].Track
		}
		if shift.Value != shift.From {
			moved = append(moved, shift)
		}
	}
	return moved
}

// after returns what a track would hold after a tier, were it unbounded.
func (h Hold) after(had int, tier Tier) int {
	switch {
	case h.Clears[tier]:
		return 0
	case h.Stacks:
		return had + h.Amounts[tier]
	}
	return max(had, h.Amounts[tier])
}
