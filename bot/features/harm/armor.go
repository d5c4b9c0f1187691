package harm

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Choosing the armor that counts, before damage lands or afterwards.

func useArmor(c *command.Ctx, h *rules.Harm, key string) {
	c.Game().UseArmor(h, func(exception rules.ArmorException) bool { return result.ArmorKey(exception.Against) == key })
}

func pickArmor(c *command.Ctx, a result.OnTask) (command.Reply, error) {
	key, h := c.Request.Pick(), a.Task.Harm
	if err := a.Task.MustOwn(c); err != nil || h == nil || !names.Has(result.ExceptionOptions(view.ArmorExceptions(c.Game(), h)), key) {
		return command.Reply{}, result.OrSettled(err)
	}
	useArmor(c, h, key)
	return Redo(c, a.Task.Task, ""), nil
}

func foeExceptions(c *command.Ctx, h *rules.Harm) []names.Choice {
	return result.ExceptionOptions(view.FoeArmorExceptions(c.Game(), h))
}

// numbersCard is the GM's private view of damage to foes.
func numbersCard(c *command.Ctx, task *rules.Task) card.Secret {
	menu := result.CorrectButton.Menu(c, "Did other armor count?", foeExceptions(c, task.Harm), result.OnBlow{Blow: task.ID})
	menu.Picked = []string{result.ArmorKey(task.Harm.Hits[0].Against)}
	return card.DrawSecret(view.GMBlow(c.Game(), task.Harm, false), func(blow view.Blow) card.Card {
		return card.Card{Body: "🔒 " + result.BlowLines(blow, false), Color: card.Blood, Menus: []card.Menu{menu}}
	})
}

// correct lands damage again with other armor. With just one exception, a tap switches to it and back.
func correct(c *command.Ctx, a result.OnBlow) (command.Reply, error) {
	task := store.Blows.Get(c.Tx, a.Blow)
	if task == nil || task.Harm == nil {
		return command.Reply{}, errOldBlow
	}
	h, key := task.Harm, c.Request.Pick()
	options := foeExceptions(c, h)
	if key == "" && len(options) == 2 {
		key = options[1].Value
		if slices.ContainsFunc(h.Hits, func(hit rules.Hit) bool { return hit.Against != "" }) {
			key = result.UsualArmor
		}
	}
	if !names.Has(options, key) {
		advise := func(shown *card.Card) {
			shown.Write(card.If(len(options) == 0, "It has no other armor on record."))
			shown.Row("If less armor counted, add piercing.", result.AddButton.New(c, "Add to it", a))
			shown.Row("If more did, give HP back.", Heal(c, c.Game().Being(h.Hits[0].Being)))
		}
		return command.Private(numbersCard(c, task).Edit(advise)), nil
	}
	useArmor(c, h, key)
	for _, u := range c.Game().LandAgain(h) {
		game.SaveUnit(c, u)
		c.LogRoutine(rules.Changed, u.Being, card.F("%s: damage corrected to armor %s", u.Name, key))
	}
	store.Blows.Put(c.Tx, task.ID, task)
	numbers := widget.Undoable(c, numbersCard(c, task))
	if c.Request.OnPrivate || view.IsSecret(c.Game(), h) {
		return c.Show(numbers.With(c.BackButton())), nil
	}
	return result.ShowHarm(c, task).AndTell(numbers), nil
}
