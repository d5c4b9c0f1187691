package harm

import (
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Damage from its roll to its landing.

func newBlow(c *command.Ctx, h *rules.Harm) *rules.Task {
	return &rules.Task{ID: c.Tx.NewID(), At: c.Now, Harm: h}
}

// deliver lands damage that has just been rolled, unless someone has a choice to make first, and shows it.
func deliver(c *command.Ctx, task *rules.Task) command.Reply {
	h := task.Harm
	aimed, waits := h.Hits[0].Being != 0, leavesChoice(c, h)
	if !aimed || waits || h.Hits[0].Roll.Dice.HasDice() {
		logRoll(c, task)
		result.KeepTask(c, task, aimed)
	}
	switch {
	case !aimed:
		return game.Notify(c, result.ShowHarm(c, task), card.Note("You have been hit."), h.Bystander.ID)
	case waits:
		return Show(c, task)
	}
	c.Tx.Checkpoint() // so that Undo takes back the wounds, and offers the same dice again
	return notifyOfWounds(c, land(c, task), h)
}

// notifyOfWounds tells those whose characters or followers were hit, when nothing was asked of them first.
func notifyOfWounds(c *command.Ctx, reply command.Reply, h *rules.Harm) command.Reply {
	if view.IsSecret(c.Game(), h) {
		return reply
	}
	hit := c.Game().Wards(h)
	var leaders []rules.UserID
	for _, id := range rules.BeingsIn(hit) {
		leaders = append(leaders, c.Game().Being(id).Leader().ID)
	}
	return game.Notify(c, reply, card.Note(card.F("%s took a hit.", card.Clip(view.Names(c.Game(), hit), rules.MaxNote))), leaders...)
}

func leavesChoice(c *command.Ctx, h *rules.Harm) bool {
	g := c.Game()
	return g.AwaitsFoe(h) || len(view.ArmorExceptions(g, h))+len(g.UsesAgainst(h))+len(g.HarmOffers(h)) > 0 || result.MayApply(c, h) != nil
}

func logRoll(c *command.Ctx, task *rules.Task) {
	blow, first := view.PublicBlow(c.Game(), task.Harm, true), task.Harm.Hits[0]
	var totals []string
	for _, hit := range blow.Hits {
		totals = append(totals, hit.Amount.String())
	}
	if len(totals) == 0 { // all are out of sight, and so the line is the GM's
		for _, hit := range task.Harm.Hits {
			totals = append(totals, view.AmountOf(hit).String())
		}
	}
	text := card.F("Damage%s%s: %s", card.Maybe(" by %s", blow.Cause), card.Maybe(" to %s", blow.Targets), strings.Join(totals, ", "))
	c.LogRoutineFor(view.AudienceOfTask(c.Game(), task), widget.KindOf(first.Roll.Dice), first.Being, text)
}

// Show shows damage that waits, and tells those who must answer it.
func Show(c *command.Ctx, task *rules.Task) command.Reply {
	reply := result.ShowHarm(c, task)
	if view.IsSecret(c.Game(), task.Harm) {
		return reply
	}
	var owers []rules.UserID
	for _, person := range result.Owers(c, task) {
		owers = append(owers, person.ID)
	}
	if len(c.Game().UsesAgainst(task.Harm)) > 0 {
		for _, l := range c.Game().DefendersAgainst(task.Harm) {
			owers = append(owers, l.Leader.ID)
		}
	}
	return game.Notify(c, reply, result.Wanted(c, result.TaskLine(c, task)), owers...)
}

func apply(c *command.Ctx, a result.OnTask) (command.Reply, error) {
	if err := a.Task.MustOwn(c); err != nil || a.Task.Harm == nil {
		return command.Reply{}, result.OrSettled(err)
	}
	if c.Game().AwaitsFoe(a.Task.Harm) {
		return aimBlow(c, result.OnBlow{Blow: a.Task.ID})
	}
	return land(c, a.Task.Task), nil
}

func land(c *command.Ctx, task *rules.Task) command.Reply {
	task.Harm.Landing = c.Tx.NextEntry()
	return notifyOfFate(c, showLanded(c, task, c.Game().Land(task.Harm)), task)
}

// Redo follows a change to damage that waits, or that has landed, and shows it.
func Redo(c *command.Ctx, task *rules.Task, news card.Text) command.Reply {
	if _, waiting := result.FindTask(c, task.ID); waiting {
		store.Tasks.Put(c.Tx, task.ID, task)
		return result.ShowHarm(c, task, card.Small(news))
	}
	_, alreadyDown := result.FirstFallen(c, task)
	if !c.Tx.Reversible() {
		setDiceApart(c, task)
	}
	hurt := c.Game().LandAgain(task.Harm)
	task.Harm.Landing = c.Tx.NextEntry()
	reply := showLanded(c, task, hurt, card.Small(news))
	if alreadyDown != nil { // that fate has been asked for
		return reply
	}
	return notifyOfFate(c, reply, task)
}

// setDiceApart records further dice with the damage still waiting, so that Undo takes back all of its wounds and keeps them.
func setDiceApart(c *command.Ctx, task *rules.Task) {
	lifted, putBack := c.Game().Lift(task.Harm)
	result.KeepTask(c, task, true)
	for _, u := range lifted {
		game.SaveUnit(c, u)
	}
	c.Tx.Checkpoint()
	putBack()
}

// notifyOfFate tells whoever owes the fate of an ally whom damage has left down.
func notifyOfFate(c *command.Ctx, reply command.Reply, task *rules.Task) command.Reply {
	b, body := result.FirstFallen(c, task)
	if body == nil {
		return reply
	}
	return game.Notify(c, reply, result.Wanted(c, card.F("%s is down.", body.FullName(b.Name))), result.FateOwers(c, b, body)...)
}

// showLanded saves damage that has landed, and shows it. A GM is also told the numbers that the table is not.
func showLanded(c *command.Ctx, task *rules.Task, hurt []rules.Unit, news ...card.Text) command.Reply {
	result.KeepTask(c, task, false)
	for _, u := range hurt {
		game.SaveUnit(c, u)
		logHits(c, u, task.Harm)
	}
	onScreen := c.Origin.IsPrivateScreen() // which has the numbers
	reply := result.ShowHarm(c, task, news...)
	hitsFoes := slices.ContainsFunc(hurt, func(u rules.Unit) bool { return !u.Role.IsPublic() })
	if c.Actor.GM && hitsFoes && !onScreen && !view.IsSecret(c.Game(), task.Harm) {
		reply = reply.AndTell(numbersCard(c, task))
	}
	return reply
}

// logHits records a unit's wounds: in numbers for those who may know them, and for foes in words as well.
func logHits(c *command.Ctx, u rules.Unit, h *rules.Harm) {
	var numbers, words []card.Text
	for _, hit := range h.Hits {
		if _, body := c.Game().HitBody(hit); body != nil && hit.Being == u.ID {
			change := view.ChangeOf(u, body, hit.HP())
			numbers = append(numbers, card.F("%s: %s", change.TrueName, card.Shift("HP", change.HP)))
			if change.Name == "" && h.Counters && !u.Role.IsPublic() {
				change.Name = view.BodyName(u, body)
			}
			words = append(words, card.If(change.Name != "", card.F("%s: %s damage", change.Name, view.AmountOf(hit))))
		}
	}
	c.LogRoutine(rules.Changed, u.Being, card.Join("; ", numbers...))
	if text := card.Join("; ", words...); text != "" {
		c.LogRoutineFor(rules.WholeTable, rules.Changed, u.ID, text)
	}
}
