package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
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

// hitBody finds the body that a hit is on. It is nil if that has gone, or its fight has ended.
func hitBody(c *command.Ctx, hit rules.Hit) (side, *rules.Body) {
	s, body := bodyOf(c, hit.Who)
	if body == nil || s.fightID() != hit.Fight || s.Stats == nil {
		return s, nil
	}
	return s, body
}

// isSecret reports whether damage is only to those whom the table cannot see in a fight, and so is the GM's affair.
func isSecret(c *command.Ctx, h *rules.Harm) bool {
	return h.Roll == 0 && len(h.From) == 0 && !slices.ContainsFunc(h.Hits, func(hit rules.Hit) bool {
		s, body := hitBody(c, hit)
		return body != nil && (s.Role.IsPublic() || s.fight != nil && !s.secret(body))
	})
}

// showHarm answers with the damage's card: that of its whole exchange, if it has one.
func showHarm(c *command.Ctx, task *rules.Task) command.Reply {
	shown := undoable(c, harmCard(c, task))
	if isSecret(c, task.Harm) {
		return c.Show(shown)
	}
	return c.Replace(shown)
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
		shown.Add(harmTitle(c, task.Harm), harmLines(c, task.Harm, waiting, isSecret(c, task.Harm) && c.Actor.GM))
		if waiting {
			if open != nil { // two are waiting, so the button says which it is for
				apply = "Apply to " + cmp.Or(targetNames(c, inSight(c, task.Harm.Targets())), "the last")
			}
			open = task
			continue
		}
		for _, hit := range task.Harm.Hits {
			if s, body := hitBody(c, hit); body != nil && !s.Role.IsPublic() {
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
		s, body := bodyOf(c, fallen[0])
		shown.Add(s.called(body)+" is down", fateQuestion(s.Being, body))
		*shown = shown.With(fateButtons(c, s.Being, body)...)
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
	for _, use := range readinessUses(c, task.Harm) {
		shown = shown.With(guardButton.New(c, names.Label(use), guardArgs{this, use}))
	}
	return shown.With(dismissButton.New(c, "Dismiss", onTask{this}))
}

func harmTitle(c *command.Ctx, h *rules.Harm) string {
	title := "Damage"
	if h.Cause != "" {
		title += " by " + h.Cause
	} else if whom := targetNames(c, inSight(c, h.Targets())); whom != "" && !isSecret(c, h) {
		title += " to " + whom
	}
	return title
}

// harmLines shows each hit. Only with numbers set, which is for the GM alone, does it show a foe's.
func harmLines(c *command.Ctx, h *rules.Harm, waiting, numbers bool) card.Text {
	tags := card.Commas(h.Tags)
	if edge := h.Hits[0].Penetration; tags == "" {
		tags = card.Join(", ", card.If(edge.Piercing > 0, card.F("%d piercing", edge.Piercing)), card.If(edge.IgnoresArmor, "ignores armor"))
	}
	lines := []card.Text{card.Maybe("*%s*", tags)}
	for _, hit := range h.Hits {
		amount := card.F("**%d**", hit.Roll.Total())
		if hit.Roll.Dice.HasDice() {
			amount = card.F("%s", hit.Roll)
		}
		amount += card.If(hit.Halved, card.F(", halved to **%d**", hit.Amount()))
		s, body := hitBody(c, hit)
		switch {
		case body == nil:
			lines = append(lines, amount)
		case s.Role.IsPublic() || numbers:
			if waiting {
				s.ApplyHit(&hit, new(*body))
			}
			lines = append(lines, card.F("%s: %s%s%s", s.label(body), amount, armorWords(hit), hpWords(hit, waiting)))
		case s.secret(body): // an attack is rolled in the open, but says nothing of what it hit
			lines = append(lines, card.If(len(h.From) > 0 || h.Roll != 0, amount))
		default:
			health := card.F(" → %s%s", card.If(hit.Left == s.MaxHP(), "still "), rules.Health(hit.Left, s.MaxHP()))
			lines = append(lines, card.F("%s: %s%s", s.called(body), amount, card.If(!waiting, health)))
		}
	}
	return card.Lines(lines...)
}

func armorWords(hit rules.Hit) card.Text {
	return card.If(hit.Armor > 0 || hit.Against != "", card.F(", less %d armor%s", hit.Armor, card.Maybe(" vs. %s", hit.Against)))
}

func hpWords(hit rules.Hit, waiting bool) card.Text {
	switch {
	case hit.Lost == 0:
		return " · no HP lost"
	case waiting:
		return card.F(" · would lose %d of %d HP", hit.Lost, hit.Left+hit.Lost)
	}
	return card.F(" · **%s**", card.Change("HP", hit.Left+hit.Lost, hit.Left))
}
