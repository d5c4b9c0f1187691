package rules

import (
	"cmp"
	"slices"
	"time"

	"stonetop-bot/rules/names"
)

// Follower is the part of a being that takes orders.
type Follower struct {
	// Leader is zero for a follower of the whole party.
	Leader  Person    `json:"leader,omitzero"`
	Cost    string    `json:"cost,omitzero" validate:"note"`
	Loyalty int       `json:"loyalty" validate:"loyalty"`
	Paid    time.Time `json:"paid,omitzero"`
	// Companion marks a Ranger's animal, which is Loyal to the End.
	Companion bool `json:"companion,omitzero"`
	Retired   bool `json:"retired,omitzero"`
	// Shares is a follower whose Loyalty is theirs too.
	Shares ID `json:"shares_loyalty_of,omitzero"`
	// Prepared is set until the GM introduces them.
	Prepared bool `json:"prepared,omitzero"`
}

// Reason is why a follower balks, and so what Loyalty buys.
type Reason string

// The reasons.
const (
	Fear        Reason = "fear"
	Instinct    Reason = "instinct"
	Unwilling   Reason = "unwilling"
	OtherReason Reason = "other"
)

var reasons = []names.Choice{
	{Value: "fear", Label: "fear", Hint: "to obey despite fear"},
	{Value: "instinct", Label: "instinct", Hint: "to hold back from instinct"},
	{Value: "unwilling", Label: "unwilling", Hint: "to do something unwelcome"},
	{Value: "other", Label: "something else", Hint: "on something else"},
}

// Choices lists the reasons, each with what 1 Loyalty buys.
func (Reason) Choices() []names.Choice { return reasons }

// Buys says what 1 Loyalty spent for this reason does.
func (r Reason) Buys() string { return names.Of(r).Hint }

// Deed is what changed a follower's Loyalty.
type Deed string

// The deeds.
const (
	Paid     Deed = "paid"
	Spent    Deed = "spent"
	Set      Deed = "set"
	Voided   Deed = "voided"
	Refunded Deed = "refunded"
)

var deeds = []names.Choice{
	{Value: "paid", Label: "cost paid"}, {Value: "spent", Label: "spent"}, {Value: "set", Label: "set"},
	{Value: "voided", Label: "didn't count"}, {Value: "refunded", Label: "refunded"},
}

// Choices lists the deeds.
func (Deed) Choices() []names.Choice { return deeds }

// LedgerLine is one change of Loyalty, kept for the life of the campaign.
type LedgerLine struct {
	ID    ID `json:"id"`
	Being ID `json:"being"`
	// Who is the follower's name at the time, which outlives the follower.
	Who     string    `json:"who" validate:"required,name"`
	At      time.Time `json:"at"`
	Session int       `json:"session,omitzero" validate:"count"`
	By      Person    `json:"by,omitzero"`
	Deed    Deed      `json:"deed" validate:"required,enum"`
	From    int       `json:"from" validate:"loyalty"`
	To      int       `json:"to" validate:"loyalty"`
	Reason  Reason    `json:"reason,omitzero" validate:"enum"`
	Members string    `json:"for,omitzero" validate:"note"`
	Note    string    `json:"note,omitzero" validate:"note"`
	// PaidBefore is the payment before this one, to go back to if this one does not count.
	PaidBefore time.Time `json:"paid_before,omitzero"`
	Overruled  bool      `json:"overruled,omitzero"`
}

// SceneWindow is how long after a payment play at the table starts to count as a scene.
const SceneWindow = 12 * time.Hour

// CheckPay says why Strengthen Your Bond does not trigger, if it does not.
func (b *Being) CheckPay() error {
	if feature := b.BentBy(NeverGainsLoyalty); feature != "" {
		return Refuse("%s gains no Loyalty by being paid (%s).", b.Name, feature)
	}
	if b.Follower.Loyalty >= MaxLoyalty {
		return Refuse("%s: Loyalty is already %d/%d, so Strengthen Your Bond does not trigger. Spend some first.",
			b.Name, MaxLoyalty, MaxLoyalty)
	}
	return nil
}

// Pay is Strengthen Your Bond.
func (b *Being) Pay(now time.Time) (LedgerLine, error) {
	if err := b.CheckPay(); err != nil {
		return LedgerLine{}, err
	}
	line := b.SetLoyalty(Paid, b.Follower.Loyalty+1)
	line.PaidBefore, b.Follower.Paid = b.Follower.Paid, now
	return line, nil
}

// CheckSpend says what to do instead when there is no Loyalty to spend.
func (b *Being) CheckSpend() error {
	if b.Follower.Loyalty > 0 {
		return nil
	}
	return PayCost.RefuseFor(b, "%s: no Loyalty to spend. You can Persuade them, have them Defy Danger if only fear holds them back, "+
		"or let it go. To earn Loyalty, pay their cost%s", b.Name, bracketed(b.Follower.Cost))
}

// Spend spends 1 Loyalty.
func (b *Being) Spend(reason Reason) (LedgerLine, error) {
	if err := b.CheckSpend(); err != nil {
		return LedgerLine{}, err
	}
	line := b.SetLoyalty(Spent, b.Follower.Loyalty-1)
	line.Reason = reason
	return line, nil
}

// Overrule takes back a payment that did not count, or refunds a spend that was not needed. It works once.
func (b *Being) Overrule(earlier *LedgerLine) (LedgerLine, error) {
	if earlier.Overruled {
		return LedgerLine{}, Refuse("That has already been taken back.")
	}
	earlier.Overruled = true
	if earlier.Deed == Spent {
		return b.SetLoyalty(Refunded, b.Follower.Loyalty+1), nil
	}
	if b.Follower.Paid.Equal(earlier.At) {
		b.Follower.Paid = earlier.PaidBefore
	}
	return b.SetLoyalty(Voided, b.Follower.Loyalty-1), nil
}

// SetLoyalty moves Loyalty as near to a value as its bounds allow, and returns the line for the ledger.
func (b *Being) SetLoyalty(deed Deed, to int) LedgerLine {
	line := LedgerLine{Being: b.ID, Who: b.Name, Deed: deed, From: b.Follower.Loyalty, To: min(max(to, 0), MaxLoyalty)}
	b.Follower.Loyalty = line.To
	if b.BentBy(LeavesWithLastLoyalty) != "" {
		b.Follower.Retired = line.To == 0
	}
	return line
}

// OpeningLine returns the ledger's line for the Loyalty that a new follower starts with.
func (b *Being) OpeningLine() LedgerLine {
	return LedgerLine{Being: b.ID, Who: b.Name, Deed: Set, To: b.Follower.Loyalty, Note: "to start"}
}

// ClosingLine returns the ledger's line for the Loyalty that is lost when someone stops following.
func (b *Being) ClosingLine(why string) LedgerLine {
	return LedgerLine{Being: b.ID, Who: b.Name, Deed: Set, From: b.Follower.Loyalty, Note: why}
}

// NeedsScene reports whether to ask if a scene has passed since the last payment. A session's end always counts as one,
// and time alone never does.
func (f *Follower) NeedsScene(now, sessionEnded time.Time, rolledSince bool) bool {
	playedSince := rolledSince && now.Sub(f.Paid) >= SceneWindow
	return !f.Paid.IsZero() && sessionEnded.Before(f.Paid) && !playedSince
}

// Bond returns the follower's part of a being, whether or not they follow now. It is nil for someone who never has.
func (b *Being) Bond() *Follower { return cmp.Or(b.Follower, b.Dormant) }

// ShareLoyalty gives a follower's Loyalty, and the time of its last payment, to all who share it. It returns each of
// them whose Loyalty changed, as a line for the ledger.
func (g Game) ShareLoyalty(b *Being) (lines []LedgerLine) {
	if b == nil || b.Follower == nil {
		return nil
	}
	pool := cmp.Or(b.Follower.Shares, b.ID)
	for _, l := range append(g.InPlay(MarkSharing, RoleFollower), Listing{ID: pool}) {
		other := g.Being(l.ID)
		shares := other != nil && other.Follower != nil && cmp.Or(other.Follower.Shares, other.ID) == pool
		if !shares || other.Leader().ID != b.Leader().ID || other.Follower.Loyalty == b.Follower.Loyalty {
			continue
		}
		line := other.SetLoyalty(Set, b.Follower.Loyalty)
		line.Note, other.Follower.Paid = "shared with "+b.Name, b.Follower.Paid
		lines = append(lines, line)
	}
	return lines
}

// MayShareLoyalty lists the followers whose Loyalty one could share: those of the same leader who have their own.
// Someone whose own is shared already can share nobody's.
func (g Game) MayShareLoyalty(b *Being) []Listing {
	for _, l := range g.InPlay(MarkSharing, RoleFollower) {
		if b.ID != 0 && g.Being(l.ID).Follower.Shares == b.ID {
			return nil
		}
	}
	return slices.DeleteFunc(g.InPlay(0, RoleFollower), func(l Listing) bool {
		return l.ID == b.ID || l.Marks.Has(MarkSharing) || l.Leader.ID != b.Leader().ID
	})
}

// Transfer gives a follower another leader, which ends any sharing of Loyalty. It returns all whom that changed.
func (g Game) Transfer(b *Being, leader Person) (changed []*Being) {
	b.Follower.Leader, b.Follower.Shares = leader, 0
	for _, l := range g.InPlay(MarkSharing, RoleFollower) {
		if other := g.Being(l.ID); other.Follower.Shares == b.ID {
			other.Follower.Shares, changed = 0, append(changed, other)
		}
	}
	return append(changed, b)
}
