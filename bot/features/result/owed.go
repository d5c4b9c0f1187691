package result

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

const openRollButton command.Button[OnRoll] = "open-roll"

// latestRolls is how far back a fight is searched for exchanges left half done.
const latestRolls = 20

// Owed is one thing that is pending, and the button for it.
type Owed struct {
	Line   card.Text
	Button card.Button
	// By is who owes it. It is empty if that is the GM, and the zero Person is anyone.
	By []rules.Person
}

// IsOwedBy reports whether it waits on an actor.
func (o Owed) IsOwedBy(actor rules.Actor) bool {
	return len(o.By) == 0 && actor.GM || slices.ContainsFunc(o.By, func(p rules.Person) bool { return p.ID == actor.ID || p.ID == "" })
}

func byLeader(b *rules.Being) []rules.Person { return []rules.Person{b.Leader()} }

// sorted is how many of the first things owed are looked through for the viewer's own.
const sorted = 40

// AllOwed visits what a viewer may know is pending for one being or, for 0, for everyone. Their own come first, and
// then fates, the fight's loose ends, and the newest tasks.
func AllOwed(c *command.Ctx, being rules.ID, viewer rules.Actor) iter.Seq[Owed] {
	return func(yield func(Owed) bool) {
		next, stop := iter.Pull(inOrder(c, being, viewer))
		defer stop()
		var others []Owed
		for seen := 0; ; seen++ {
			item, more := next()
			if more && seen < sorted && viewer.ID != "" && !item.IsOwedBy(viewer) {
				others = append(others, item)
				continue
			}
			if !more || seen >= sorted {
				for ; len(others) > 0; others = others[1:] {
					if !yield(others[0]) {
						return
					}
				}
			}
			if !more || !yield(item) {
				return
			}
		}
	}
}

func inOrder(c *command.Ctx, being rules.ID, viewer rules.Actor) iter.Seq[Owed] {
	return func(yield func(Owed) bool) {
		for b, body := range c.Game().OpenFates(being) {
			if !yield(owedFate(c, b, body)) {
				return
			}
		}
		for _, item := range slices.Concat(owedGround(c, being), looseEnds(c, being), owedByVillage(c, being)) {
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

func owedFate(c *command.Ctx, b *rules.Being, body *rules.Body) Owed {
	item := Owed{
		Line:   card.F("%s: %s", body.FullName(b.Name), names.Label(body.Status)),
		Button: openFateButton.New(c, "Fate", FateArgs{Who: option.Ref[option.Ally]{Being: b, Number: body.Number}}),
	}
	if b.FateMove(body) != "" {
		item.By = byLeader(b)
	}
	return item
}

func owedTask(c *command.Ctx, task *rules.Task) Owed {
	this := TaskRef{task}
	item := Owed{Line: TaskLine(c, task) + " · " + card.Ago(task.At), Button: openTaskButton.New(c, "Damage", OnTask{this}),
		By: Owers(c, task)}
	switch {
	case task.Errand != nil && task.Errand.Rolled != nil:
		item.Button = TellButton.New(c, "Tell (GM)", OnTask{this})
	case task.Errand != nil:
		item.Button = ErrandButton.New(c, "Roll errand", ErrandArgs{Task: this})
	case task.Call != nil:
		item.Button = CallButton.New(c, "Roll", CallArgs{Call: task.ID})
	case task.Balk != nil:
		item.Button.Label = "Answer"
	}
	return item
}

// Owers returns the players whom a task waits on. Damage to foes waits on whoever rolled it.
func Owers(c *command.Ctx, task *rules.Task) (owers []rules.Person) {
	switch {
	case task.Errand != nil && task.Errand.Rolled != nil:
		return nil
	case task.Call != nil:
		for _, asked := range task.Call.Awaited() {
			owers = append(owers, asked.Player)
		}
		return owers
	}
	for _, id := range task.Beings() {
		if b := c.Game().Ally(id); b != nil {
			owers = append(owers, b.Leader())
		}
	}
	if owers == nil && task.Harm != nil && task.Harm.Roll != 0 {
		return []rules.Person{task.Harm.By}
	}
	return owers
}

// looseEnds lists what the fight still owes: casualties to pick, damage to roll, and foes' replies. They end with it.
func looseEnds(c *command.Ctx, being rules.ID) []Owed {
	fight := c.Game().Fight()
	if fight == nil || game.IsAmbush(c, fight) {
		return nil
	}
	return append(owedCasualties(c, being), owedBlows(c, fight, being)...)
}

func owedCasualties(c *command.Ctx, being rules.ID) (all []Owed) {
	for _, unpicked := range c.Game().UnpickedCasualties() {
		pick := widget.ExchangeButton.New(c, "Pick (GM)", widget.ExchangeArgs{
			Follower: option.Ref[option.Follower]{Being: c.Game().Being(unpicked.Battle.Ours.Being)},
			Monster:  option.Ref[option.Foe]{Being: c.Game().Being(unpicked.Battle.Theirs.Being)},
		})
		isListed := slices.ContainsFunc(all, func(item Owed) bool { return item.Button.ID == pick.ID })
		if (being == 0 || being == unpicked.Unit.ID) && !isListed {
			line := card.F("%s: %d out of action, and the GM has yet to say who", unpicked.Unit.PublicName(), unpicked.Count)
			all = append(all, Owed{Line: line, Button: pick})
		}
	}
	return all
}

func owedBlows(c *command.Ctx, fight *rules.Fight, being rules.ID) (all []Owed) {
	stillThere := func(foe rules.Who) bool {
		_, body := c.Game().Body(foe)
		return body != nil && !body.Status.Gone()
	}
	read := 0
	for r := range store.Rolls.Newest(c.Tx, 0) {
		read++
		switch {
		case read > latestRolls || r.ID < fight.ID:
			return all
		case being != 0 && being != r.Being:
		case len(r.Harms) == 0 && r.Move.Offered(r.Tier()) != nil && !c.Game().RollerFell(r):
			line := card.F("%s: hit with %s, and has damage to roll", RollerName(c, r), r.MoveRule().Name)
			all = append(all, Owed{line, openRollButton.New(c, "Roll damage", OnRoll{RollRef{r}}), []rules.Person{r.By}})
		case r.Choice.Exposes() && FoeMayReply(c, r) && slices.ContainsFunc(FoesOf(c, r), stillThere):
			line := card.F("%s: has yet to strike back at %s", view.Names(c.Game(), FoesOf(c, r)), RollerName(c, r))
			all = append(all, Owed{Line: line, Button: foeReplyButton(c, r)})
		}
	}
	return all
}

func openRoll(c *command.Ctx, a OnRoll) (command.Reply, error) {
	return c.Lead(c.Onward(rollCard(c, a.Roll.MoveRoll, true).Unmarked())), nil
}

// owedGround lists those who have attacked while holding Readiness, and have yet to say whether they keep it.
func owedGround(c *command.Ctx, being rules.ID) (all []Owed) {
	for _, l := range c.Game().Allies(rules.MarkReady) {
		if b := c.Game().Being(l.ID); b.Attacked && (being == 0 || being == l.ID) {
			ask := GroundButton.New(c, "Answer", GroundArgs{Who: option.Ref[option.Ally]{Being: b}})
			all = append(all, Owed{card.F("%s: attacked, so did they hold their ground?", b.Name), ask, byLeader(b)})
		}
	}
	return all
}

func owedByVillage(c *command.Ctx, being rules.ID) (all []Owed) {
	if being != 0 {
		return nil
	}
	v := c.Game().Settings().Steading()
	if v.Calamities > 0 {
		all = append(all, Owed{Line: "The village: Fortunes can fall no further", Button: CalamityButton.New(c, "Pick (GM)", struct{}{})})
	}
	if v.Famines > 0 {
		pick := FamineButton.New(c, "Choose the loss", struct{}{})
		all = append(all, Owed{"The village: a famine has yet to take its toll", pick, []rules.Person{{}}})
	}
	return all
}
