package action

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Damage as the table sees it. A foe's HP and armor never appear here.

// harmOf finds damage that is waiting or has been applied. It is nil if it was dismissed or has expired.
func harmOf(c *command.Ctx, id rules.ID) (task *rules.Task, waiting bool) {
	if task := store.Tasks.Get(c.Tx, id); task != nil && task.Harm != nil {
		return task, true
	}
	return store.Blows.Get(c.Tx, id), false
}

// showHarm answers with the damage's card: that of its whole exchange, if it has one.
func showHarm(c *command.Ctx, task *rules.Task) command.Reply {
	if view.IsSecret(c.Game(), task.Harm) {
		return c.Show(widget.Undoable(c, secretHarmCard(c, task)))
	}
	return c.Replace(widget.Undoable(c, harmCard(c, task)))
}

func harmCard(c *command.Ctx, task *rules.Task) card.Card {
	if r := store.Rolls.Get(c.Tx, task.Harm.Roll); r != nil && slices.Contains(r.Harms, task.ID) {
		return rollCard(c, r)
	}
	return taskCard(c, task)
}

// drawHarms adds each harm to a card, and the buttons for the newest that is waiting. It reports whether one is.
func drawHarms(c *command.Ctx, shown *card.Card, ids []rules.ID) (anyWaiting bool) {
	var open, correctable *rules.Task
	var fallen []rules.Who
	apply := "Apply"
	for _, id := range ids {
		task, waiting := harmOf(c, id)
		if task == nil {
			shown.Add("Damage", "Dismissed.")
			continue
		}
		blow := view.PublicBlow(c.Game(), task.Harm, waiting)
		shown.Add(blowTitle(blow), blowLines(blow, waiting))
		if waiting {
			if open != nil { // two are waiting, so the button says which it is for
				apply = "Apply to " + cmp.Or(blow.Targets, "the last")
			}
			open = task
			continue
		}
		for _, hit := range task.Harm.Hits {
			if u, body := c.Game().HitBody(hit); body != nil && !u.Role.IsPublic() {
				correctable = task
			} else if body != nil && body.Status == rules.Down {
				fallen = append(fallen, hit.Who)
			}
		}
	}
	if open != nil {
		*shown = waitingControls(c, *shown, open, apply)
		return true
	}
	if len(fallen) > 0 {
		u, body := c.Game().Body(fallen[0])
		shown.Add(view.BodyName(u, body)+" is down", fateQuestion(u.Being, body))
		*shown = shown.With(fateButtons(c, u.Being, body)...)
	}
	if correctable != nil { // offered for every foe, so that it does not give away which have an exception
		*shown = shown.With(correctButton.New(c, "Correct armor (GM)", correctArgs{correctable.ID}))
	}
	return false
}

func waitingControls(c *command.Ctx, shown card.Card, task *rules.Task, apply string) card.Card {
	this := taskRef{task}
	menu := armorMenu.Menu(c, "Which armor counts?", armorOptions(c, task.Harm), onTask{this})
	menu.Picked = []string{armorKey(task.Harm.Hits[0].Against)}
	shown.Menus = append(shown.Menus, menu)
	shown = shown.With(applyButton.New(c, apply, onTask{this}).Primary())
	for _, use := range c.Game().UsesAgainst(task.Harm) {
		shown = shown.With(guardButton.New(c, names.Label(use), guardArgs{this, use}))
	}
	return shown.With(dismissButton.New(c, "Dismiss", onTask{this}))
}

// secretHarmCard draws damage that is the GM's affair.
func secretHarmCard(c *command.Ctx, task *rules.Task) card.Secret {
	_, waiting := harmOf(c, task.ID)
	return card.DrawSecret(view.GMBlow(c.Game(), task.Harm, waiting), func(blow view.Blow) card.Card {
		shown := taskCard(c, task)
		shown.Body = blowLines(blow, waiting)
		return shown
	})
}

func blowTitle(blow view.Blow) string {
	switch {
	case blow.Cause != "":
		return "Damage by " + blow.Cause
	case blow.Targets != "":
		return "Damage to " + blow.Targets
	}
	return "Damage"
}

func blowLines(blow view.Blow, waiting bool) card.Text {
	lines := []card.Text{card.Maybe("*%s*", cmp.Or(card.Commas(blow.Tags), card.Commas(blow.Penetration.Tags())))}
	for _, hit := range blow.Hits {
		amount := card.Damage(hit.Roll) + card.If(hit.Halved, card.F(", halved to **%d**", hit.Amount))
		health := card.If(hit.Health != "", card.F(" → %s%s", card.If(hit.Unhurt, "still "), hit.Health))
		lines = append(lines, card.Maybe("%s: ", hit.Target)+amount+health+woundWords(hit.Wound, waiting))
	}
	return card.Lines(lines...)
}

func woundWords(wound *view.Wound, waiting bool) card.Text {
	if wound == nil {
		return ""
	}
	armor := card.If(wound.Armor > 0 || wound.Against != "", card.F(", less %d armor%s", wound.Armor, card.Maybe(" vs. %s", wound.Against)))
	switch {
	case wound.Lost == 0:
		return armor + " · no HP lost"
	case waiting:
		return armor + card.F(" · would lose %d of %d HP", wound.Lost, wound.HP.From)
	}
	return armor + card.F(" · **%s**", card.Shift("HP", wound.HP))
}
