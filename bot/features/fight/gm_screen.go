package fight

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

// The GM's private view of the fight, from which it is run.

const (
	showFightButton command.Button[struct{}] = "show-fight"
	revealButton    command.Button[kindArgs] = "reveal-foes"
)

type kindArgs struct{ Kind option.Ref[option.Foe] }

// Screen is the GM's button that opens the fight.
func Screen(c *command.Ctx, label string) card.Button {
	return widget.FightButton.New(c, label, widget.FightArgs{})
}

// Act leads a player to their next move, and the GM to their screen.
func Act(c *command.Ctx) card.Button { return widget.ActButton.New(c, "Act", struct{}{}) }

func act(c *command.Ctx, _ struct{}) (command.Reply, error) {
	if c.Actor.GM {
		return showScreen(c, widget.FightArgs{})
	}
	return action.WhoActs(c)
}

func showFight(c *command.Ctx, _ struct{}) (command.Reply, error) {
	fight := c.Game().Fight()
	switch {
	case fight == nil, !c.Actor.GM && game.IsAmbush(c, fight):
		return command.Reply{}, game.ErrNoFight
	case !c.Actor.GM:
		return command.Private(trackerCard(c).With(Act(c).Primary(), widget.Home(c))), nil
	}
	game.SaveFight(c, fight) // which posts the tracker again, if it was deleted
	return command.Private(screen(c, widget.FightArgs{})), nil
}

func showScreen(c *command.Ctx, a widget.FightArgs) (command.Reply, error) {
	return c.Show(screen(c, a)), nil
}

func screen(c *command.Ctx, a widget.FightArgs) card.Secret {
	fight := c.Game().Fight()
	if fight == nil {
		shown := card.Card{Title: "No fight", Large: true}
		shown.Row("A fight starts with its first foe.", AddFoes(c, "Add foes", nil).Primary().From(Screen(c, "")))
		return card.Seal(shown.With(widget.Home(c)))
	}
	return card.DrawSecret(view.GMPacks(c.Game()), func(packs []view.GMPack) card.Card {
		shown := card.Card{Title: "🔒 The fight", Large: true, Color: card.Blood}
		shown.Body = cmp.Or(
			card.If(len(packs) == 0, "No foes are left."),
			card.If(game.IsAmbush(c, fight), card.Small("The table sees nothing yet. It gets the tracker when you reveal a foe.")),
		)
		for _, pack := range packs {
			drawPack(c, &shown, pack)
		}
		shown.Divide()
		shown.Write(partyLines(c))
		owed, _ := result.Some(result.AllOwed(c, 0, c.Actor), 0, mostOwed)
		result.Rows(&shown, slices.DeleteFunc(owed, func(item result.Owed) bool { return !item.IsOwedBy(c.Actor) }))
		canBattle := len(battleGroups(c)) > 0 && len(battlePacks(c)) > 0
		return shown.WithRow(
			[]card.Button{
				harm.Hurt(c, "Damage", nil), AddFoes(c, "Add foes", nil), foesButton.New(c, "Foes…", struct{}{}).If(len(packs) > 0),
				endFightButton.New(c, "End", endArgs{}).Danger(),
			},
			[]card.Button{
				action.Ask(c, "Call for a roll", ""), harm.Heal(c, nil),
				widget.ExchangeButton.New(c, "Group against group", widget.ExchangeArgs{}).If(canBattle), Screen(c, "Refresh"), widget.Home(c),
			},
			widget.FightButton.New(c, "More", widget.FightArgs{More: true}).If(!a.More),
		).From(Screen(c, ""))
	})
}

// mostOwed is how many of the things that wait on the GM have a row.
const mostOwed = 2

// drawPack gives a kind of foe its row: all that the GM needs to play it.
func drawPack(c *command.Ctx, shown *card.Card, pack view.GMPack) {
	b := c.Game().Being(pack.ID)
	var hidden, fighting int
	for _, foe := range pack.Foes {
		if foe.Hidden {
			hidden++
		} else if foe.Status == rules.Ready {
			fighting++
		}
	}
	bringOut := revealButton.New(c, "Reveal", kindArgs{option.Ref[option.Foe]{Being: b}}).Primary()
	text := card.Lines(packHead(pack), card.Dots(card.ArmorLine(pack.Sheet), card.Commas(rules.Strings(pack.Weapons))), card.Small(card.Lines(
		card.Maybe("**Instinct** %s", pack.Instinct), card.Maybe("**Qualities** %s", strings.Join(pack.Qualities, "; ")),
		card.Maybe("**Moves** %s", strings.Join(pack.Moves, "; ")),
	)))
	switch {
	case fighting > 0:
		shown.Row(text, harm.Attack(c, b).Primary())
		shown.Row(card.If(hidden > 0, card.Small(card.F("%d more in hiding", hidden))), bringOut)
	case hidden > 0:
		shown.Row(text, bringOut)
	default:
		shown.Write(packHead(pack))
	}
}

// packHead names a kind, and gives each one's HP.
func packHead(pack view.GMPack) card.Text {
	describe := func(foe view.GMFoe) foeState {
		hp := card.F("%s HP %d/%d", card.Bar(foe.HP, pack.MaxHP), foe.HP, pack.MaxHP)
		return foeState{foe.Number, foe.Name, card.Dots(hp, card.State(foe.Status, ""), card.If(foe.Hidden, "*hidden*"))}
	}
	name := card.F("**%s**%s", pack.Name, card.Maybe(", known as %s", pack.Known.Alias))
	if len(pack.Foes) == 1 && pack.Foes[0].Name == "" {
		return card.Lines(name, describe(pack.Foes[0]).state)
	}
	return card.Lines(name, foeLines(pack.Foes, describe))
}

func revealKind(c *command.Ctx, a kindArgs) (command.Reply, error) {
	fight := c.Game().Fight()
	if a.Kind.Being == nil || fight == nil {
		return command.Reply{}, game.ErrNoFight
	}
	hidden := rules.Each(a.Kind.ID, rules.Where(fight.Foes(a.Kind.ID), isHidden))
	if len(hidden) > 0 {
		actOnFoes(c, "Reveal", rules.Revealed, hidden, revealFoe)
	}
	return showScreen(c, widget.FightArgs{})
}
