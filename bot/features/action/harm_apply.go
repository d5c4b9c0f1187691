package action

import (
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Applying damage, choosing the armor that counts, and correcting it afterwards.

const (
	applyButton   command.Button[onTask]      = "apply"
	armorMenu     command.Button[onTask]      = "armor"
	correctButton command.Button[correctArgs] = "correct"
)

// mayApply lets through the GM, the leader of everyone hit, and the roller of damage to foes that the table can see.
func mayApply(c *command.Ctx, h *rules.Harm) error {
	for _, hit := range h.Hits {
		u, body := c.Game().HitBody(hit)
		switch {
		case body == nil:
		case u.Role.IsPublic():
			if err := c.MustLead(u.Being); err != nil {
				return err
			}
		case !c.Actor.GM && (h.By.ID != c.Actor.ID || !view.CanTarget(u, body, c.Actor)):
			return rules.Refuse("Only whoever rolled that, or the GM, can settle it.")
		}
	}
	return nil
}

func applyHarm(c *command.Ctx, a onTask) (command.Reply, error) {
	if err := a.Task.mustOwn(c); err != nil || a.Task.Harm == nil {
		return command.Reply{}, orSettled(err)
	}
	store.Tasks.Delete(c.Tx, a.Task.ID)
	return land(c, a.Task.Task), nil
}

// land applies each hit, and answers with the result. A GM is also told the numbers that the table is not.
func land(c *command.Ctx, task *rules.Task) command.Reply {
	hurt := c.Game().Land(task.Harm)
	for _, u := range hurt {
		game.SaveUnit(c, u)
		logHits(c, u, task.Harm)
	}
	store.Blows.Put(c.Tx, task.ID, task)
	reply := showHarm(c, task)
	hitsFoes := slices.ContainsFunc(hurt, func(u rules.Unit) bool { return !u.Role.IsPublic() })
	if c.Actor.GM && hitsFoes && view.AudienceOfTask(c.Game(), task) == rules.WholeTable {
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
			words = append(words, card.If(change.Name != "", card.F("%s: %d damage", change.Name, hit.Amount())))
		}
	}
	c.LogRoutine(rules.Changed, u.Being, card.Join("; ", numbers...))
	if text := card.Join("; ", words...); text != "" {
		c.LogRoutineFor(rules.WholeTable, rules.Changed, u.ID, text)
	}
}

const usualArmor = "usual"

// armorKey stands for an exception in a menu. Its words may be a secret, but then so is the menu.
func armorKey(against string) string {
	if against == "" {
		return usualArmor
	}
	return card.OptionLabel("vs. " + against)
}

// armorOptions lists the exceptions that everyone who sees the damage's card may know of.
func armorOptions(c *command.Ctx, h *rules.Harm) []names.Choice {
	return exceptionOptions(view.ArmorExceptions(c.Game(), h))
}

func pickArmor(c *command.Ctx, a onTask) (command.Reply, error) {
	key := strings.Join(c.Request.Picked, "")
	if err := a.Task.mustOwn(c); err != nil || a.Task.Harm == nil || !names.Has(armorOptions(c, a.Task.Harm), key) {
		return command.Reply{}, orSettled(err)
	}
	useArmor(c, a.Task.Harm, key)
	store.Tasks.Put(c.Tx, a.Task.ID, a.Task.Task)
	return showHarm(c, a.Task.Task), nil
}

type correctArgs struct{ Blow rules.ID }

func foeExceptions(c *command.Ctx, h *rules.Harm) []names.Choice {
	return exceptionOptions(view.FoeArmorExceptions(c.Game(), h))
}

// numbersCard is the GM's private view of damage to foes.
func numbersCard(c *command.Ctx, task *rules.Task) card.Secret {
	menu := correctButton.Menu(c, "Did other armor count?", foeExceptions(c, task.Harm), correctArgs{task.ID})
	menu.Picked = []string{armorKey(task.Harm.Hits[0].Against)}
	return card.DrawSecret(view.GMBlow(c.Game(), task.Harm, false), func(blow view.Blow) card.Card {
		return card.Card{Title: "For the GM", Body: blowLines(blow, false), Color: card.Blood, Menus: []card.Menu{menu}}
	})
}

// correctHarm applies damage again with other armor. With just one exception, a tap switches to it and back.
func correctHarm(c *command.Ctx, a correctArgs) (command.Reply, error) {
	task := store.Blows.Get(c.Tx, a.Blow)
	if task == nil {
		return command.Reply{}, rules.Refuse("That damage has been undone, or is too old to correct.")
	}
	h, key := task.Harm, strings.Join(c.Request.Picked, "")
	options := foeExceptions(c, h)
	if key == "" && len(options) == 2 {
		key = options[1].Value
		if slices.ContainsFunc(h.Hits, func(hit rules.Hit) bool { return hit.Against != "" }) {
			key = usualArmor
		}
	}
	if !names.Has(options, key) {
		advise := func(shown *card.Card) { shown.Footer = "/harm and /heal change the numbers by hand" }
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
		return c.Show(numbers), nil
	}
	return c.Replace(harmCard(c, task)).AndTell(numbers), nil
}

// exceptionOptions offers armor exceptions, with the usual armor first. It is empty if there are none.
func exceptionOptions(exceptions []rules.ArmorException) (options []names.Choice) {
	for _, exception := range exceptions {
		if key := armorKey(exception.Against); !names.Has(options, key) {
			options = append(options, names.Choice{Value: key, Label: "Armor " + exception.String()})
		}
	}
	if options == nil {
		return nil
	}
	return slices.Insert(options[:min(len(options), card.MenuSize-1)], 0, names.Choice{Value: usualArmor, Label: "The usual armor"})
}

func useArmor(c *command.Ctx, h *rules.Harm, key string) {
	c.Game().UseArmor(h, func(exception rules.ArmorException) bool { return armorKey(exception.Against) == key })
}
