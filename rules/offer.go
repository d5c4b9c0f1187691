package rules

import (
	"cmp"
	"slices"

	"stonetop-bot/rules/dice"
)

// Offer is something that a feature, a track or an improvement lets someone choose to do, at one moment and for a price.
type Offer struct {
	// Key is stored in buttons and rolls, so it never changes.
	Key   OfferKey
	Label string
	At    Moment
	// Needs is a feature that the giver must have, and Built the improvements of which the village must have one.
	Needs Move
	Built []Improvement
	From  Giver
	// Price is what the giver spends 1 of. Loyalty is the follower's own.
	Price string
	// When narrows the moment down.
	When func(Game, Scene, Offered) bool
	// Factor is what it does to a roll, Heals what it adds to a rest, and Gives anything else.
	Factor Factor
	Heals  func(giver *Being) dice.Expr
	Gives  func(*Accepted) error
	// Rolls is a move that the giver rolls instead, and PaysCost is set if it counts as paying the follower's cost.
	Rolls    Move
	PaysCost bool
	// ThroughFollower makes one offer for each of the giver's followers, who is its Doer.
	ThroughFollower bool
}

// OfferKey names an Offer.
type OfferKey string

// Moment is when an offer is made.
type Moment int

// The moments, each with the parts of a Scene that it has beside Being.
const (
	AtBalk Moment = iota + 1 // Balk
	AtRoll                   // Attempt, and Roll once it is rolled; Being may be nil
	AtBlow                   // Harm, which Being has dealt
	AtHarm                   // Harm, which waits to land on Being
	AtFate                   // Body
	AtCard                   // nothing more
	AtRest                   // Rest
)

// Giver is who must have an offer's feature, and pays its price.
type Giver int

// The givers.
const (
	FromNobody Giver = iota
	FromSelf
	// FromLeader is a follower's leader, or a character themself.
	FromLeader
	FromAnyCharacter
)

// Scene is what an offer is about.
type Scene struct {
	At      Moment
	Being   *Being
	Body    *Body
	Balk    *Balk
	Attempt *Attempt
	Roll    *MoveRoll
	Harm    *Harm
	Rest    Rest
}

// Offered is an offer that someone can take up now.
type Offered struct {
	*Offer
	// Giver is nil for the village's.
	Giver *Being
	// For is the being whose scene it is, if there is one.
	For  ID
	Doer Who
}

// OfferRef points at an Offered, for a draft or a button.
type OfferRef struct {
	Key   OfferKey `json:"key"`
	Giver ID       `json:"giver,omitzero"`
	For   ID       `json:"for,omitzero"`
	Doer  Who      `json:"doer,omitzero"`
}

// Ref points at the offer.
func (o Offered) Ref() OfferRef {
	ref := OfferRef{Key: o.Key, For: o.For, Doer: o.Doer}
	if o.Giver != nil {
		ref.Giver = o.Giver.ID
	}
	return ref
}

// IsFor reports whether an actor may take the offer up.
func (o Offered) IsFor(actor Actor) bool { return o.Giver == nil || actor.Leads(o.Giver) }

// Feature names what makes the offer: its feature, or else its price.
func (o *Offer) Feature() string {
	if o.Needs == "" {
		return o.Price
	}
	return o.Needs.Rule().Name
}

func (o Offered) payer(s Scene) *Being {
	if o.Price == Loyalty {
		return s.Being
	}
	return o.Giver
}

// Offers lists what can be taken up in a scene.
func (g Game) Offers(s Scene) (all []Offered) {
	if s.At == AtCard && s.Being.Gone() {
		return nil
	}
	var characters []*Being
	for _, l := range g.InPlay(MarkFeatured, RolePC) {
		characters = append(characters, g.Being(l.ID))
	}
	if len(characters) > 0 && g.isOutOfReach(s) {
		characters = nil
	}
	for i := range offers {
		offer := &offers[i]
		if offer.At != s.At || offer.Built != nil && !slices.ContainsFunc(offer.Built, g.Settings().Steading().Has) {
			continue
		}
		for _, giver := range offer.givers(s.Being, characters) {
			for _, o := range g.variants(Offered{Offer: offer, Giver: giver, For: cmp.Or(s.Being, &Being{}).ID}) {
				if g.isOpen(o, s) {
					all = append(all, o)
				}
			}
		}
	}
	return all
}

// isOutOfReach reports whether all whom a scene is about are on an errand, where no character can help them. The errand's
// own roll is for the order that sent them, and so can be helped.
func (g Game) isOutOfReach(s Scene) bool {
	switch {
	case s.Being == nil, s.At == AtFate: // the fallen are on no errand
		return false
	case s.At == AtRoll:
		return s.Attempt.Errand == "" && g.areOnErrand(g.makers(s.Attempt)...)
	case s.At == AtHarm:
		return g.areOnErrand(s.wards()...)
	case s.At == AtBalk:
		return g.areOnErrand(g.makers(&Attempt{Being: s.Being.ID, Members: s.Balk.Members})...)
	}
	return g.areOnErrand(Who{Being: s.Being.ID})
}

// givers returns those who could make the offer for a being, out of the characters who have any feature or track.
func (o *Offer) givers(b *Being, characters []*Being) []*Being {
	switch {
	case o.From == FromNobody:
		return []*Being{nil}
	case b == nil:
		return nil
	case o.From == FromSelf, o.From == FromLeader && b.PC != nil:
		return []*Being{b}
	}
	return slices.DeleteFunc(slices.Clone(characters), func(pc *Being) bool {
		leads := b.Leader().ID == pc.PC.Player.ID || b.Leader().ID == ""
		return o.From == FromLeader && !leads || !pc.isWith(b) || pc.Body.Status != Ready
	})
}

func (g Game) variants(o Offered) (all []Offered) {
	if !o.ThroughFollower {
		return []Offered{o}
	}
	if o.Giver.Held(o.Price) == 0 {
		return nil
	}
	for _, l := range g.AlliesWith(o.Giver, MarkStats) {
		if l.Role == RoleFollower && l.Leader.ID == o.Giver.Leader().ID {
			for _, o.Doer = range Each(l.ID, g.AtHand(g.Being(l.ID))) {
				all = append(all, o)
			}
		}
	}
	return all
}

func (g Game) isOpen(o Offered, s Scene) bool {
	switch {
	case o.Needs != "" && !o.Giver.HasTaken(o.Needs), o.Price != "" && o.payer(s).Held(o.Price) == 0:
		return false
	case s.Attempt != nil && s.Attempt.HasFactor(o.Key), s.Harm != nil && slices.Contains(s.Harm.Offers, o.Key):
		return false
	}
	return o.When == nil || o.When(g, s, o)
}

// FindOffer returns an offer that is still open in a scene.
func (g Game) FindOffer(ref OfferRef, s Scene) (Offered, error) {
	for _, o := range g.Offers(s) {
		if o.Ref() == ref {
			return o, nil
		}
	}
	return Offered{}, Refuse("That is no longer on offer: it has been used, or there is nothing left to pay for it with.")
}

// Accepted is what taking up an offer did.
type Accepted struct {
	Offered
	Scene
	// Tracks, Ledger, Healed and XP are what changed, the price included. Hurt is the HP that the giver lost.
	Tracks []TrackShift
	Ledger []LedgerLine
	Healed []Healing
	XP     Shift
	Hurt   Shift
	// Strike is a blow that the giver now gets to roll.
	Strike *Strike
	// Fight is set if that has changed.
	Fight *Fight

	game   Game
	source dice.Source
}

// Accept pays an offer's price, and gives what it gives. The scene's records, the giver and the fight may have changed.
func (g Game) Accept(o Offered, s Scene, source dice.Source) (*Accepted, error) {
	a := &Accepted{Offered: o, Scene: s, game: g, source: source}
	if err := a.pay(); err != nil {
		return nil, err
	}
	if s.Attempt != nil {
		g.Bend(s.Attempt, o.Offer)
	}
	if s.Harm != nil {
		s.Harm.Offers = append(s.Harm.Offers, o.Key)
	}
	if o.Gives == nil {
		return a, nil
	}
	return a, o.Gives(a)
}

func (a *Accepted) pay() error {
	switch payer := a.payer(a.Scene); a.Price {
	case "":
	case Loyalty:
		line, err := payer.Spend(OtherReason)
		line.Note = a.Feature()
		a.Ledger = append(a.Ledger, line)
		return err
	case Readiness:
		shift := payer.SetReadiness(payer.Readiness - 1)
		a.Tracks = append(a.Tracks, TrackShift{Track{Name: Readiness, Value: shift.To}, shift.From, payer.ID})
	default:
		return a.changeTrack(payer, a.Price, -1)
	}
	return nil
}

func (a *Accepted) changeTrack(b *Being, name string, by int) error {
	shift, err := b.ChangeTrack(name, TrackChange{By: by})
	a.Tracks = append(a.Tracks, shift)
	return err
}

// Bend gives an attempt an offer's factor, without paying for it.
func (g Game) Bend(a *Attempt, o *Offer) {
	factor := o.Factor
	factor.Offer, factor.Name = o.Key, cmp.Or(factor.Name, o.Feature())
	a.Factors = append(slices.Clip(a.Factors), factor)
	if factor.Becomes != "" {
		a.SetRule(g.Move(factor.Becomes))
		g.Count(a)
	}
}

// Weigh returns the offers on a roll that is yet to be made, and its attempt as those that are ticked would leave it.
// One that an earlier tick has made pointless is no longer open.
func (g Game) Weigh(s Scene, ticked []OfferRef) (open []Offered, bent Attempt) {
	all := g.Offers(s)
	bent, s.Attempt = *s.Attempt, &bent
	for _, o := range all {
		if !g.isOpen(o, s) {
			continue
		}
		open = append(open, o)
		if slices.Contains(ticked, o.Ref()) {
			g.Bend(&bent, o.Offer)
		}
	}
	return open, bent
}

// ComesByOffer reports whether a move is one that an offer turns another into, and so is not for just anyone to pick.
func (m Move) ComesByOffer() bool {
	return m != "" && slices.ContainsFunc(offers, func(o Offer) bool { return o.Factor.Becomes == m })
}

// Moment returns when the offer with a key is made. It is 0 for a key that names none.
func (k OfferKey) Moment() Moment {
	if i := slices.IndexFunc(offers, func(o Offer) bool { return o.Key == k }); i >= 0 {
		return offers[i].At
	}
	return 0
}

// Key returns what a button carries.
func (k OfferKey) Key() string { return string(k) }
