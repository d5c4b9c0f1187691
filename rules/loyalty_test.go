package rules_test

import (
	"errors"
	"fmt"
	"strconv"
	"testing"
	"time"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

var gameNight = time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)

func TestPayingAndSpending(t *testing.T) {
	for _, c := range []struct {
		held, paid, spent int
		noPay, noSpend    string
	}{
		{0, 1, 0, "", "no Loyalty to spend"},
		{1, 2, 0, "", ""},
		{2, 3, 1, "", ""},
		{3, 3, 2, "does not trigger", ""},
	} {
		b := New().Follower("Bryn", "")
		b.Follower.Loyalty = c.held
		line, err := b.Pay(gameNight)
		Refused(t, "paying", err, c.noPay)
		if b.Follower.Loyalty != c.paid || err == nil && (line.From != c.held || line.To != c.paid || !b.Follower.Paid.Equal(gameNight)) {
			t.Errorf("paying at %d left %+v, with the line %+v", c.held, b.Follower, line)
		}
		b.Follower.Loyalty = c.held
		_, err = b.Spend(rules.Fear)
		Refused(t, "spending", err, c.noSpend)
		Same(t, "after spending", b.Follower.Loyalty, strconv.Itoa(c.spent))
	}
}

func TestTheGMOverrulesOnce(t *testing.T) {
	b := New().Follower("Bryn", "")
	first, _ := b.Pay(gameNight)
	second, _ := b.Pay(gameNight.Add(time.Hour))
	second.At = b.Follower.Paid
	voided, err := b.Overrule(&second)
	Refused(t, "a payment", err, "")
	Same(t, "voided", []any{voided.Deed, b.Follower.Loyalty, b.Follower.Paid.Equal(gameNight), first.Overruled}, "[voided 1 true false]")
	_, err = b.Overrule(&second)
	Refused(t, "again", err, "already been taken back")
	spent, _ := b.Spend(rules.Fear)
	refund, _ := b.Overrule(&spent)
	Same(t, "refunded", []any{refund.Deed, b.Follower.Loyalty}, "[refunded 1]")
	Same(t, "bounds", []int{b.SetLoyalty(rules.Set, 9).To, b.SetLoyalty(rules.Set, -1).To}, "[3 0]")
}

func TestTimeAloneIsNoScene(t *testing.T) {
	for name, c := range map[string]struct {
		later, sessionEnded time.Duration
		rolled, asks        bool
	}{
		"at once":              {time.Minute, -time.Hour, true, true},
		"a week of nothing":    {7 * 24 * time.Hour, -time.Hour, false, true},
		"half a day, and dice": {12 * time.Hour, -time.Hour, true, false},
		"a session has ended":  {time.Hour, time.Minute, false, false},
	} {
		f := rules.Follower{Paid: gameNight}
		Same(t, name, f.NeedsScene(gameNight.Add(c.later), gameNight.Add(c.sessionEnded), c.rolled), fmt.Sprint(c.asks))
	}
	Same(t, "never paid", new(rules.Follower).NeedsScene(gameNight, time.Time{}, false), "false")
}

func TestTheBooksAnswersToABalk(t *testing.T) {
	Same(t, "afraid, but willing", rules.Fear.UsualAnswers(true), "[spend they-defy let-go]")
	Same(t, "afraid, and unwilling", rules.Fear.UsualAnswers(false), "[spend persuade let-go]")
	Same(t, "resisting", rules.Unwilling.UsualAnswers(true), "[spend persuade let-go]")
}

func TestSharedLoyaltyIsOnePool(t *testing.T) {
	s := newStage()
	offered := func(b *rules.Being) (all []string) {
		for _, l := range s.MayShareLoyalty(b) {
			all = append(all, l.Name)
		}
		return all
	}
	s.Follower("Moss", "").Follower.Leader = Idris.Person
	Same(t, "whose Bryn may share", offered(s.bryn), "[Crew Wolf]")
	ring := s.Follower("Ring", "")
	s.bryn.Follower.Shares, s.wolf.Follower.Shares = ring.ID, ring.ID
	Same(t, "no chains", []any{offered(ring), offered(s.crew)}, "[[] [Ring]]")

	pool := func() []int {
		return []int{ring.Held(rules.Loyalty), s.bryn.Held(rules.Loyalty), s.wolf.Held(rules.Loyalty), s.crew.Held(rules.Loyalty)}
	}
	_, _ = s.bryn.Pay(time.Unix(1, 0))
	lines := s.ShareLoyalty(s.bryn)
	Same(t, "one is paid", []any{pool(), len(lines), lines[0].Note, ring.Follower.Paid.Unix()}, "[[1 1 1 0] 2 shared with Bryn 1]")
	Same(t, "again, or for a character", []int{len(s.ShareLoyalty(s.bryn)), len(s.ShareLoyalty(s.olwen)), len(s.ShareLoyalty(nil))},
		"[0 0 0]")
	s.wolf.SetRole(rules.RoleMonster)
	s.wolf.SetRole(rules.RoleFollower)
	_, _ = ring.Spend(rules.Fear)
	s.ShareLoyalty(ring)
	Same(t, "spent, after one has left and come back", pool(), "[0 0 1 0]")
}

func TestTheLedgerOpensAndClosesWithWhatIsHeld(t *testing.T) {
	b := New().Follower("Bryn", "")
	b.Follower.Loyalty = 2
	opening, closing := b.OpeningLine(), b.ClosingLine("turned on them")
	Same(t, "opening", []any{opening.Who, opening.From, opening.To}, "[Bryn 0 2]")
	Same(t, "closing", []any{closing.Who, closing.From, closing.To, closing.Note}, "[Bryn 2 0 turned on them]")
	Refused(t, "as records", errors.Join(rules.Check(&opening), rules.Check(&closing)), "")
}

func TestATransferEndsTheSharingOfLoyalty(t *testing.T) {
	for _, leaving := range []string{"Bryn", "Wolf"} {
		s := newStage()
		s.bryn.Follower.Shares = s.wolf.ID
		s.Transfer(map[string]*rules.Being{"Bryn": s.bryn, "Wolf": s.wolf}[leaving], Idris.Person)
		s.bryn.SetLoyalty(rules.Set, 3)
		Same(t, leaving+" leaves", []any{s.bryn.Follower.Shares, len(s.ShareLoyalty(s.bryn))}, "[0 0]")
	}
}
