package bot

import (
	"iter"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Who is out, after an exchange. Their own HP is untouched.

func markOut(c *command.Ctx, d *battle) error {
	if able := d.state.Theirs.Left(d.theirs.bodies); !slices.Contains(beingsIn(d.Out), d.Theirs) {
		d.Out = append(d.Out, rules.Each(d.Theirs, able[len(able)-d.state.Theirs.Unpicked():])...)
	}
	for _, s := range []side{d.ours, d.theirs} {
		putOut(c, s, rules.Among(d.Out, s.ID, rules.Able(s.bodies)))
	}
	d.Out = nil
	return nil
}

func putOut(c *command.Ctx, s side, casualties []*rules.Body) {
	for _, body := range casualties {
		body.Status = rules.Out
	}
	if len(casualties) > 0 {
		s.save(c)
		c.Tally(rules.Changed, s.Being, card.F("%s: out of action", rules.Party(s.Name, casualties, len(s.bodies))))
	}
}

// unpickedCasualties visits each side of a battle whose casualties the GM has yet to name, with how many they are.
func unpickedCasualties(c *command.Ctx, fight *rules.Fight) iter.Seq2[side, int] {
	return func(yield func(side, int) bool) {
		if fight == nil {
			return
		}
		for _, battle := range fight.Battles {
			for _, state := range []rules.Side{battle.Ours, battle.Theirs} {
				if b := store.Beings.Get(c.Tx, state.Being); b != nil {
					s := sideOf(c, b)
					if state.Recount(s.bodies); state.Unpicked() > 0 && !yield(s, state.Unpicked()) {
						return
					}
				}
			}
		}
	}
}
