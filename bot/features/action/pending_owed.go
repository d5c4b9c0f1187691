package action

import (
	"iter"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// All that is owed, wherever it is kept.

const openRollButton command.Button[onRoll] = "open-roll"

// latestRolls is how far back a fight is searched for exchanges left half done.
const latestRolls = 20

// owed is one thing that is pending, and the button for it.
type owed struct {
	line   card.Text
	button card.Button
}

// allOwed visits what is pending for one being, or for everyone: fates first, then the fight's loose ends, then the newest tasks.
func allOwed(c *command.Ctx, being rules.ID, viewer rules.Actor) iter.Seq[owed] {
	return func(yield func(owed) bool) {
		for b, body := range c.Game().OpenFates(being) {
			line := card.F("%s: %s", body.FullName(b.Name), names.Label(body.Status))
			if !yield(owed{line, openFateButton.New(c, "Fate", fateArgs{Who: option.Ref[option.Ally]{Being: b, Number: body.Number}})}) {
				return
			}
		}
		for _, item := range append(owedGround(c, being), looseEnds(c, being)...) {
			if !yield(item) {
				return
			}
		}
		for task := range store.Tasks.About(c.Tx, being, 0) {
			if view.KnowsOfTask(c.Game(), task, viewer) && !yield(owedTask(c, task)) {
				return
			}
		}
	}
}

func owedTask(c *command.Ctx, task *rules.Task) owed {
	button := openTaskButton.New(c, "Damage", onTask{taskRef{task}})
	if task.Errand != nil && task.Errand.Rolled != nil {
		button = tellButton.New(c, "Tell (GM)", onTask{taskRef{task}})
	} else if task.Errand != nil {
		button = errandButton.New(c, "Roll errand", errandArgs{Task: taskRef{task}})
	} else if task.Balk != nil {
		button.Label = "Answer"
	}
	return owed{taskLine(c, task) + " · " + card.Ago(task.At), button}
}

// looseEnds lists what the fight still owes: casualties to pick, damage to roll, and foes' replies. They end with it.
func looseEnds(c *command.Ctx, being rules.ID) []owed {
	fight := store.Fight.Get(c.Tx, 0)
	if fight == nil || game.IsAmbush(c, fight) {
		return nil
	}
	return append(owedCasualties(c, being), owedBlows(c, fight, being)...)
}

func owedCasualties(c *command.Ctx, being rules.ID) (all []owed) {
	for _, unpicked := range c.Game().UnpickedCasualties() {
		ours, theirs := store.Beings.Get(c.Tx, unpicked.Battle.Ours.Being), store.Beings.Get(c.Tx, unpicked.Battle.Theirs.Being)
		pick := widget.ExchangeButton.New(c, "Pick (GM)", widget.ExchangeArgs{Follower: option.Ref[option.Follower]{Being: ours}, Monster: option.Ref[option.Foe]{Being: theirs}})
		if (being == 0 || being == unpicked.Unit.ID) && !slices.ContainsFunc(all, func(item owed) bool { return item.button.ID == pick.ID }) {
			all = append(all, owed{card.F("%s: %d out of action, and the GM has yet to say who", unpicked.Unit.PublicName(), unpicked.Count), pick})
		}
	}
	return all
}

func owedBlows(c *command.Ctx, fight *rules.Fight, being rules.ID) (all []owed) {
	stillThere := func(foe rules.Who) bool {
		_, body := c.Game().Body(foe)
		return body != nil && !body.Status.Gone()
	}
	read := 0
	for r := range store.Rolls.Newest(c.Tx, 0) {
		if read++; read > latestRolls || r.ID < fight.ID {
			break
		}
		if being != 0 && being != r.Being {
			continue
		}
		if len(r.Harms) == 0 && r.Move.Offered(r.Tier()) != nil && !c.Game().RollerFell(r) {
			line := card.F("%s: hit with %s, and has damage to roll", rollerName(c, r), r.Move.Rule().Name)
			all = append(all, owed{line, openRollButton.New(c, "Roll damage", onRoll{rollRef{r}})})
		} else if r.Choice.Exposes() && foeMayReply(c, r) && slices.ContainsFunc(foesOf(c, r), stillThere) {
			reply := strikeBackButton.New(c, "Foe strikes back (GM)", onRoll{rollRef{r}}).Danger()
			all = append(all, owed{card.F("%s: has yet to strike back at %s", view.Names(c.Game(), foesOf(c, r)), rollerName(c, r)), reply})
		}
	}
	return all
}

func openRoll(c *command.Ctx, a onRoll) (command.Reply, error) {
	return command.Private(rollCard(c, a.Roll.MoveRoll)), nil
}

// owedGround lists those who have attacked while holding Readiness, and have yet to say whether they keep it.
func owedGround(c *command.Ctx, being rules.ID) (all []owed) {
	for _, l := range c.Game().Allies(rules.MarkReady) {
		if b := c.Game().Being(l.ID); b.Attacked && (being == 0 || being == l.ID) {
			ask := groundButton.New(c, "Answer", groundArgs{Who: option.Ref[option.Ally]{Being: b}})
			all = append(all, owed{card.F("%s: attacked, so did they hold their ground?", b.Name), ask})
		}
	}
	return all
}
