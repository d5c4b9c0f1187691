package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Who is out, after an exchange.

func markOut(c *command.Ctx, d *battle) error {
	if left := d.state.Theirs.Remaining(d.theirs.bodies); !slices.Contains(beingsIn(d.Out), d.Theirs) {
		d.Out = append(d.Out, rules.Each(d.Theirs, left[len(left)-d.state.Theirs.Unpicked:])...)
	}
	putOut(c, d.ours, &d.state.Ours, rules.Among(d.Out, d.Ours, d.state.Ours.Remaining(d.ours.bodies)))
	putOut(c, d.theirs, &d.state.Theirs, rules.Among(d.Out, d.Theirs, d.state.Theirs.Remaining(d.theirs.bodies)))
	d.Out = nil
	d.keep(c)
	return nil
}

func putOut(c *command.Ctx, s side, state *rules.BattleSide, out []*rules.Body) {
	if len(out) > 0 {
		state.PutOut(out)
		s.save(c)
		c.LogRoutine(rules.Changed, s.Being, card.F("%s: out of action", rules.GroupName(s.Name, out, len(s.bodies))))
	}
}

// casualties is how many of one side of a battle the GM has yet to name.
type casualties struct {
	battle rules.Battle
	side   side
	count  int
}

func unpickedCasualties(c *command.Ctx, fight *rules.Fight) (all []casualties) {
	for _, battle := range fight.Battles {
		for _, state := range []rules.BattleSide{battle.Ours, battle.Theirs} {
			if state.Unpicked == 0 {
				continue
			}
			if b := store.Beings.Get(c.Tx, state.Being); b != nil {
				s := sideOf(c, b)
				if state.Recount(s.bodies); state.Unpicked > 0 && len(s.inSight()) > 0 {
					all = append(all, casualties{battle, s, state.Unpicked})
				}
			}
		}
	}
	return all
}
