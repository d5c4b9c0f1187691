package bot

import (
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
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
		s, body := hitBody(c, hit)
		switch {
		case body == nil, !s.Role.IsPublic() && !s.secret(body) && h.By.ID == c.Actor.ID:
		case !s.Role.IsPublic() && !c.Actor.GM:
			return rules.Refuse("Only whoever rolled that, or the GM, can settle it.")
		default:
			if err := c.MustLead(s.Being); err != nil {
				return err
			}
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
	h := task.Harm
	hurt := eachHit(c, h, func(s side, body *rules.Body, hit *rules.Hit) { s.ApplyHit(hit, body) })
	for _, s := range hurt {
		s.save(c)
		logHits(c, s, h)
	}
	store.Blows.Put(c.Tx, task.ID, task)
	reply := showHarm(c, task)
	if c.Actor.GM && !isSecret(c, h) && slices.ContainsFunc(hurt, func(s side) bool { return !s.Role.IsPublic() }) {
		reply = reply.AndTell(numbersCard(c, task))
	}
	return reply
}

// eachHit visits each hit whose body is still there, and returns the sides that they are on.
func eachHit(c *command.Ctx, h *rules.Harm, visit func(side, *rules.Body, *rules.Hit)) (sides []side) {
	for i := range h.Hits {
		if s, body := hitBody(c, h.Hits[i]); body != nil {
			visit(s, body, &h.Hits[i])
			if !slices.ContainsFunc(sides, func(other side) bool { return other.ID == s.ID }) {
				sides = append(sides, s)
			}
		}
	}
	return sides
}

// logHits records a side's wounds: in numbers for those who may know them, and for foes in words as well.
func logHits(c *command.Ctx, s side, h *rules.Harm) {
	var numbers, words []card.Text
	told := !s.Role.IsPublic() && !isSecret(c, h)
	for _, hit := range h.Hits {
		if _, body := hitBody(c, hit); body != nil && hit.Being == s.ID {
			numbers = append(numbers, card.F("%s: %s", s.label(body), card.Change("HP", hit.Left+hit.Lost, hit.Left)))
			words = append(words, card.If(told && !s.secret(body), card.F("%s: %d damage", s.called(body), hit.Amount())))
		}
	}
	c.LogRoutine(rules.Changed, s.Being, card.Join("; ", numbers...))
	if text := card.Join("; ", words...); text != "" {
		c.Tx.Log(rules.WholeTable, rules.Event{Kind: rules.Changed, Routine: true, Being: s.ID, Text: string(text)})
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

// exceptions lists the armor exceptions of those hit, if they pass a test, with the usual armor first.
func exceptions(c *command.Ctx, h *rules.Harm, known func(side) bool) (options []names.Choice) {
	for _, hit := range h.Hits {
		if s, body := hitBody(c, hit); body != nil && known(s) && !hit.IgnoresArmor {
			for _, exception := range s.Stats.Exceptions {
				if key := armorKey(exception.Against); !names.Has(options, key) {
					options = append(options, names.Choice{Value: key, Label: "Armor " + exception.String()})
				}
			}
		}
	}
	if options == nil {
		return nil
	}
	return slices.Insert(options[:min(len(options), card.MenuSize-1)], 0, names.Choice{Value: usualArmor, Label: "The usual armor"})
}

// armorOptions lists the exceptions that everyone who sees the damage's card may know of.
func armorOptions(c *command.Ctx, h *rules.Harm) []names.Choice {
	secret := isSecret(c, h)
	return exceptions(c, h, func(s side) bool { // an exception that holds a true name is the GM's to apply
		return secret || s.Knows(rules.FactArmor) && view.Public(s.Being).Armor == s.Stats.ArmorText()
	})
}

// useArmor makes each hit use the exception with this key, where its target has one.
func useArmor(c *command.Ctx, h *rules.Harm, key string) {
	eachHit(c, h, func(s side, _ *rules.Body, hit *rules.Hit) {
		hit.Against = ""
		for _, exception := range s.Stats.Exceptions {
			if armorKey(exception.Against) == key {
				hit.Against = exception.Against
			}
		}
	})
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
	return exceptions(c, h, func(s side) bool { return !s.Role.IsPublic() })
}

// numbersCard is the GM's private view of damage to foes.
func numbersCard(c *command.Ctx, task *rules.Task) card.Card {
	menu := correctButton.Menu(c, "Did other armor count?", foeExceptions(c, task.Harm), correctArgs{task.ID})
	menu.Picked = []string{armorKey(task.Harm.Hits[0].Against)}
	return card.Card{Title: "For the GM", Body: harmLines(c, task.Harm, false, true), Color: card.Blood, Menus: []card.Menu{menu}}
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
		shown := numbersCard(c, task)
		shown.Footer = "/harm and /heal change the numbers by hand"
		return command.Private(shown), nil
	}
	useArmor(c, h, key)
	sides := eachHit(c, h, func(s side, body *rules.Body, hit *rules.Hit) {
		if !s.Role.IsPublic() {
			s.ReapplyHit(hit, body)
		}
	})
	for _, s := range slices.DeleteFunc(sides, func(s side) bool { return s.Role.IsPublic() }) {
		s.save(c)
		c.LogRoutine(rules.Changed, s.Being, card.F("%s: damage corrected to armor %s", s.Name, key))
	}
	store.Blows.Put(c.Tx, task.ID, task)
	numbers := undoable(c, numbersCard(c, task))
	if c.Request.OnPrivate || isSecret(c, h) {
		return c.Show(numbers), nil
	}
	return c.Replace(harmCard(c, task)).AndTell(numbers), nil
}
