package result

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

// ShowHarm shows those who may know of it damage that has changed: on the card of its whole exchange, if it has one.
func ShowHarm(c *command.Ctx, task *rules.Task, news ...card.Text) command.Reply {
	if view.IsSecret(c.Game(), task.Harm) {
		return c.Show(secretHarmCard(c, task, false))
	}
	if r := exchangeOf(c, task); r != nil {
		return ShowRoll(c, r, news...)
	}
	shown := TaskCard(c, task)
	shown.Write(news...)
	return c.Update(shown, taskButton.New(c, "", redrawArgs{ID: task.ID}))
}

// exchangeOf returns the roll on whose card a task is shown, or nil.
func exchangeOf(c *command.Ctx, task *rules.Task) *rules.MoveRoll {
	if task.Harm == nil {
		return nil
	}
	if r := store.Rolls.Get(c.Tx, task.Harm.Roll); r != nil && slices.Contains(r.Harms, task.ID) {
		return r
	}
	return nil
}

func harmCard(c *command.Ctx, task *rules.Task, more card.Button) card.Card {
	_, waiting := FindTask(c, task.ID)
	shown := card.Card{Title: "Damage", Large: true, Color: card.Blood}
	if hits := view.PublicBlow(c.Game(), task.Harm, waiting).Hits; len(hits) == 1 {
		shown.Title = names.Capital(hits[0].Amount.String()) + " damage"
	}
	buttons := drawHarms(c, &shown, []rules.ID{task.ID})
	shown.Blocks = shown.Blocks[1:] // there is nothing to divide it from
	return buttons.onto(shown, more)
}

// secretHarmCard draws damage that is the GM's affair.
func secretHarmCard(c *command.Ctx, task *rules.Task, unfolded bool) card.Secret {
	_, waiting := FindTask(c, task.ID)
	return card.DrawSecret(view.GMBlow(c.Game(), task.Harm, waiting), func(blow view.Blow) card.Card {
		shown := taskCard(c, task, unfolded)
		shown.Body, shown.Blocks = BlowLines(blow, waiting), nil
		if task.Harm.Hits[0].Fight == 0 {
			return shown
		}
		fight := widget.FightButton.New(c, "Fight", widget.FightArgs{}) // whose screen this may have taken the place of
		return shown.Unmarked().From(fight).With(fight.From(command.NoScreen))
	})
}

// drawHarms adds each harm to a card, and returns the buttons: those of the newest that waits, or else those for what has landed.
func drawHarms(c *command.Ctx, shown *card.Card, ids []rules.ID) (buttons controls) {
	var open, landed []*rules.Task
	shown.Divide()
	for _, id := range ids {
		task, waiting := FindTask(c, id)
		switch {
		case task == nil:
			shown.Write(card.Small("That damage was dismissed."))
			continue
		case waiting:
			open = append(open, task)
		default:
			landed = append(landed, task)
		}
		shown.Write(BlowLines(view.PublicBlow(c.Game(), task.Harm, waiting), waiting))
	}
	if len(open) > 0 {
		return waitingControls(c, shown, open)
	}
	if b, body := FirstFallen(c, landed...); body != nil {
		shown.Write(card.F("⏳ **%s is down.** %s", body.FullName(b.Name), fateQuestion(b, body)))
		buttons = fateControls(c, b, body)
	}
	for i, task := range landed {
		buttons.add(landedControls(c, task, len(landed) > 1, i == len(landed)-1))
	}
	return buttons
}

// FirstFallen returns the first ally whom some damage has left down, if there is one.
func FirstFallen(c *command.Ctx, landed ...*rules.Task) (*rules.Being, *rules.Body) {
	for _, task := range landed {
		if b, body := firstDown(c, task.Harm.Hits); body != nil {
			return b, body
		}
	}
	return nil, nil
}

func firstDown(c *command.Ctx, hits []rules.Hit) (*rules.Being, *rules.Body) {
	for _, hit := range hits {
		if u, body := c.Game().HitBody(hit); body != nil && u.Role.IsPublic() && body.Status == rules.Down {
			return u.Being, body
		}
	}
	return nil, nil
}

func landedControls(c *command.Ctx, task *rules.Task, amongOthers, isLatest bool) (b controls) {
	h, this := task.Harm, OnBlow{task.ID}
	add := "Add to it"
	if amongOthers {
		add = "Add to " + cmp.Or(h.Cause, "it")
	}
	hitsFoe := view.IsSecret(c.Game(), h) || view.PublicBlow(c.Game(), h, false).HitsFoe
	byFoe := len(h.From) > 0 && BlowScene(c, h).Being == nil
	mayAim := !byFoe || view.AnyFoeInSight(c.Game()) // the party's blow may come before the GM has added its foe
	b.offered = Offers(c, BlowScene(c, h), task.ID)
	b.handy = []card.Button{
		AimButton.New(c, "Apply to…", this).If(h.Hits[0].Being == 0 && h.Bystander.ID == "" && mayAim),
		widget.UndoButton.New(c, "Undo", widget.UndoArgs{Entry: h.Landing}).If(h.Landing != 0 && isLatest),
	}
	// It is offered for every foe, so that it does not give away which have an exception.
	b.rest = []card.Button{AddButton.New(c, add, this), CorrectButton.New(c, "Correct armor (GM)", this).If(hitsFoe)}
	return b
}

// BlowScene is the scene for the offers to whoever dealt some damage.
func BlowScene(c *command.Ctx, h *rules.Harm) rules.Scene {
	scene := rules.Scene{At: rules.AtBlow, Harm: h}
	if len(h.From) > 0 {
		scene.Being = c.Game().Ally(h.From[0].Being)
	}
	return scene
}

func waitingControls(c *command.Ctx, shown *card.Card, open []*rules.Task) (b controls) {
	task, apply := open[len(open)-1], "Apply"
	if len(open) > 1 {
		apply = "Apply to " + cmp.Or(view.PublicBlow(c.Game(), task.Harm, true).Targets, "the last")
	}
	if c.Game().AwaitsFoe(task.Harm) {
		apply = "Apply to…"
		shown.Write(card.Small("⏳ It waits until its target is in the fight."))
	}
	this := OnTask{TaskRef{task}}
	menu := ArmorMenu.Menu(c, "Which armor counts?", ExceptionOptions(view.ArmorExceptions(c.Game(), task.Harm)), this)
	menu.Picked = []string{ArmorKey(task.Harm.Hits[0].Against)}
	shown.Menus = append(shown.Menus, menu)
	b.waiting, b.owed = true, []card.Button{ApplyButton.New(c, apply, this).Primary()}
	for _, use := range c.Game().UsesAgainst(task.Harm) {
		b.owed = append(b.owed, GuardButton.New(c, names.Label(use), GuardArgs{this.Task, use}))
	}
	for _, o := range c.Game().HarmOffers(task.Harm) {
		b.owed = append(b.owed, Offer(c, o, task.ID, 0))
	}
	b.handy = []card.Button{dismissButton.New(c, "Dismiss", this)}
	b.rest = append(Offers(c, BlowScene(c, task.Harm), task.ID), AddButton.New(c, "Add to it", OnBlow{task.ID}))
	return b
}

// UsualArmor is the option for no exception.
const UsualArmor = "usual"

// ArmorKey stands for an exception in a menu. Its words may be a secret, but then so is the menu.
func ArmorKey(against string) string {
	if against == "" {
		return UsualArmor
	}
	return card.OptionLabel("vs. " + against)
}

// ExceptionOptions offers armor exceptions, with the usual armor first. It is empty if there are none.
func ExceptionOptions(exceptions []rules.ArmorException) (options []names.Choice) {
	for _, exception := range exceptions {
		if key := ArmorKey(exception.Against); !names.Has(options, key) {
			options = append(options, names.Choice{Value: key, Label: "Armor " + exception.String()})
		}
	}
	if options == nil {
		return nil
	}
	return slices.Insert(options[:min(len(options), card.MenuSize-1)], 0, names.Choice{Value: UsualArmor, Label: "The usual armor"})
}

// BlowLines gives each hit of a blow, and below them the working.
func BlowLines(blow view.Blow, waiting bool) card.Text {
	var lines []card.Text
	for _, hit := range blow.Hits {
		lines = append(lines, hitLine(blow, hit, waiting))
	}
	tags := card.Maybe("*%s*", cmp.Or(card.Commas(blow.Tags), card.Commas(blow.Penetration.Tags())))
	return card.Lines(append(lines, card.Small(card.Dots(blowWorking(blow.Hits), tags, card.Commas(names.Unique(blow.Features)))))...)
}

func hitLine(blow view.Blow, hit view.Hit, waiting bool) card.Text {
	target := cmp.Or(hit.Target, blow.Bystander)
	if target == "" {
		return card.F("**%s** damage%s", hit.Amount, card.Maybe(" by %s", blow.Cause))
	}
	health := card.If(hit.Health != "", card.F(", %s %s", cmp.Or(card.If(hit.Unhurt, "still"), "now"), hit.Health))
	unarmored := card.If(blow.Bystander != "" && !blow.IgnoresArmor, ", less their armor")
	who := card.Join(" → ", card.Plain(blow.Cause), card.Plain(target))
	return card.F("%s: **%s**", who, hit.Amount) + health + unarmored + woundWords(hit.Wound, waiting)
}

// blowWorking gives each hit's dice, and what was taken off: once, if that is the same for all of them.
func blowWorking(hits []view.Hit) card.Text {
	var rolls, cuts []card.Text
	for _, hit := range hits {
		isShown := hit.Roll.Dice.HasDice() || hit.Halved || hit.Ignored
		rolls, cuts = append(rolls, card.If(isShown, card.Text(hit.Roll.Work("~~")))), append(cuts, cutWords(hit))
	}
	if len(hits) > 1 && len(slices.Compact(slices.Clone(cuts))) == 1 {
		return card.Dots(append(rolls, card.Maybe("each %s", cuts[0]))...)
	}
	for i, hit := range hits {
		whose := card.If(len(hits) > 1 && rolls[i] == "" && cuts[i] != "", card.Maybe("%s: ", hit.Target))
		rolls[i] = whose + card.Join(", ", rolls[i], cuts[i])
	}
	return card.Dots(rolls...)
}

func cutWords(hit view.Hit) card.Text {
	if hit.Ignored {
		return "ignored"
	}
	var armor card.Text
	if w := hit.Wound; w != nil && (w.Armor > 0 || w.Against != "") {
		armor = card.F("less %d armor%s", w.Armor, card.Maybe(" vs. %s", w.Against))
	}
	return card.Join(", ", card.If(hit.Halved, "halved"), armor)
}

func woundWords(wound *view.Wound, waiting bool) card.Text {
	switch {
	case wound == nil:
		return ""
	case wound.Lost == 0:
		return " · no HP lost"
	case waiting:
		return card.F(" · would lose %d of %d HP", wound.Lost, wound.HP.From)
	}
	return " · " + card.Shift("HP", wound.HP)
}
