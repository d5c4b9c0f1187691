package playtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/google/go-cmp/cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// state is all that a refusal must leave alone: the list of campaigns, and each one's game and journal.
func (tb *Driver) state() (state string) {
	tb.t.Helper()
	tb.Read(func(tx *store.Tx) error {
		list, err := json.Marshal(tx.Server())
		if err != nil {
			return err
		}
		state = string(list)
		for _, campaign := range tx.Server().InPlay() {
			tx.Enter(campaign.ID)
			game, err := Game(tx)
			if err != nil {
				return err
			}
			state += fmt.Sprintln(game, "next entry:", tx.NextEntry())
		}
		return nil
	})
	return state
}

func (tb *Driver) checkInvariants(before string, reply command.Reply) {
	tb.t.Helper()
	if err := checkControls(reply); err != nil {
		tb.Fatalf("%v", err)
	}
	if err := checkWire(reply); err != nil {
		tb.Fatalf("Discord would refuse this: %v", err)
	}
	if Refused(reply) {
		if after := tb.state(); after != before {
			tb.Fatalf("a refusal changed something (-before +after):\n%s", cmp.Diff(before, after))
		}
		return
	}
	tb.Read(func(tx *store.Tx) error {
		if tx.Server().Campaign(tx.Server().Default) == nil {
			return fmt.Errorf("the default campaign, %d, is not in play", tx.Server().Default)
		}
		for _, campaign := range tx.Server().InPlay() {
			tx.Enter(campaign.ID)
			for b := range store.Beings.All(tx) {
				if err := checkBeing(b, store.Fight.Get(tx, 0).Foes(b.ID)); err != nil {
					return fmt.Errorf("%s: %w", b.Name, err)
				}
			}
		}
		return nil
	})
}

// checkBeing states the game's bounds afresh, rather than trust the check that the store makes.
func checkBeing(b *rules.Being, foes []*rules.Body) error {
	if f := b.Follower; f != nil && (f.Loyalty < 0 || f.Loyalty > 3) {
		return fmt.Errorf("has Loyalty %d", f.Loyalty)
	}
	counts := map[string]int{"Readiness": b.Readiness, "supplies": b.Gear.Supplies}
	if b.PC != nil {
		counts["XP"] = b.PC.XP
	}
	for _, body := range append(b.Bodies(), foes...) {
		if body.HP < 0 || body.HP > b.MaxHP() {
			return fmt.Errorf("body %d has HP %d/%d", body.Number, body.HP, b.MaxHP())
		}
		counts["armor"], counts["undefined slots"] = min(counts["armor"], b.ArmorOf(body)), min(counts["undefined slots"], body.Undefined)
	}
	for name, n := range counts {
		if n < 0 {
			return fmt.Errorf("has %s %d", name, n)
		}
	}
	return nil
}

// checkControls holds a reply to Discord's limits on controls.
func checkControls(reply command.Reply) error {
	cards := []card.Card{reply.Card}
	for _, aside := range reply.FollowUps {
		cards = append(cards, aside.Card)
	}
	for _, shown := range cards {
		if pages := len(shown.Pages()); pages > 1 {
			return fmt.Errorf("%q is sent as one message, and needs %d", shown.Title, pages)
		}
		seen := map[string]bool{}
		for _, button := range shown.AllButtons() {
			if len(button.ID) > 100 || seen[button.ID] {
				return fmt.Errorf("%q has a button whose id is too long or repeated: %s", shown.Title, button.ID)
			}
			seen[button.ID] = true
		}
		for _, menu := range shown.Menus {
			if len(menu.Options) > card.MenuSize {
				return fmt.Errorf("%q has a menu of %d options", shown.Title, len(menu.Options))
			}
		}
	}
	return nil
}

// checkWire has the stand-in judge each of a reply's messages, and its modal, as they would be sent.
func checkWire(reply command.Reply) (faults error) {
	var cards []card.Card
	switch reply.Delivery {
	case command.AsModal:
		reply.Modal.ID = card.TagID(reply.Modal.ID, math.MaxUint64)
		body, err := json.Marshal(reply.Modal.Data())
		faults = errors.Join(err, sandbox.JudgeModal(body))
	case command.Publicly, command.Privately, command.InPlace:
		cards = append(cards, reply.Card)
	case command.Silently, command.Vanishing, command.AsChoices:
	}
	for _, aside := range reply.FollowUps {
		cards = append(cards, aside.Card)
	}
	for _, shown := range cards {
		files := map[string][]byte{}
		for _, file := range shown.Files() {
			files[file.Name] = file.Data
		}
		body, err := json.Marshal(shown.Message())
		faults = errors.Join(faults, err, sandbox.JudgeMessage(body, files))
	}
	return faults
}
