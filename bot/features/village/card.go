package village

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/party"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/track"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	cardButton command.Button[cardArgs]    = "village"
	pinButton  command.Button[villageArgs] = "village-live"

	liveVillage store.BoardKind = "village-board"
)

// mostResidents is how many the card names.
const mostResidents = 30

type cardArgs struct{ More bool }

// Button opens the village's card.
func Button(c *command.Ctx) card.Button { return cardButton.New(c, "Village", cardArgs{}) }

// redraw answers the card's own control. A button on any other screen opens the card privately, and so does More.
func redraw(c *command.Ctx, a cardArgs) (command.Reply, error) {
	return party.ShowCard(c, villageCard(c, a)), nil
}

func drawLive(c *command.Ctx, board *store.Board) card.Card {
	return widget.AsLive(villageCard(c, cardArgs{}).Unmarked().From(command.NoScreen), board)
}

func villageCard(c *command.Ctx, a cardArgs) card.Card {
	s := c.Game().Settings()
	shown := sheet(s)
	shown.Write(card.Maybe("**Residents** %s", residents(c)), card.Tracks(s.Tracks))
	pick := result.CalamityButton.New(c, "Pick (GM)", struct{}{})
	shown.Row(card.If(s.Steading().Calamities > 0, "⏳ Fortunes can fall no further"), pick)
	choose := result.FamineButton.New(c, "Choose the loss", struct{}{})
	shown.Row(card.If(s.Steading().Famines > 0, "⏳ A famine has yet to take its toll"), choose)
	var rest []card.Button
	for _, move := range s.Steading().MovesInSeason() {
		rest = append(rest, result.Move(c, move.Rule().Name, nil, move))
	}
	deeds, _ := s.Steading().Upshots()
	return shown.WithRow(
		[]card.Button{
			action.Homefront(c).Primary(), result.Move(c, "Seasons Change", nil, rules.SeasonsChange), editButton.New(c, "Edit", struct{}{}),
		},
		slices.Concat(rest, deedButtons(c, deeds), []card.Button{
			party.SetOut(c), track.Panel(c, nil), npc.List(c, "Everyone by home").If(c.Actor.GM),
			pinButton.New(c, "Pin", villageArgs{Live: new(true)}).If(c.LiveBoard(liveVillage) == nil), widget.Home(c),
		}),
		cardButton.New(c, "More", cardArgs{true}).If(!a.More),
	).From(cardButton.New(c, "", a))
}

// sheet draws the steading's own numbers and marks.
func sheet(s *rules.Settings) card.Card {
	v := s.Steading()
	var marks, built []card.Text
	for _, mark := range v.Marks {
		marks = append(marks, card.F("**%s**: %s", names.Capital(names.Label(mark)), names.Of(mark).Hint))
	}
	for _, improvement := range v.Improvements {
		built = append(built, card.Plain(string(improvement)))
	}
	shown := card.Card{Title: rules.HomeVillage, Large: true, Color: card.Moss, Body: card.Lines(
		Numbers(s), card.Small(card.Dots(card.F("A %s", v.Size), card.Plain(game.SeasonName(v)))), card.Lines(marks...),
		card.If(v.WinterDue > 0, card.F("⚠️ Winter eats %d more Surplus before it ends.", v.WinterDue)),
	)}
	shown.Write(card.Maybe("**Improvements** %s", card.Join(", ", built...)))
	return shown
}

// Numbers writes the village's numbers. A line breaks only between them.
func Numbers(s *rules.Settings) card.Text {
	var all []card.Text
	for _, t := range s.Numbers() {
		format := "**%s\u00a0%d**"
		if t.Min < 0 {
			format = "**%s\u00a0%+d**"
		}
		all = append(all, card.F(format, t.Name, t.Value))
	}
	return card.Dots(all...)
}

func residents(c *command.Ctx) card.Text {
	var met []string
	for l := range view.Listings(c.Game(), view.Table, rules.RoleNPC) {
		if l.Marks.Has(rules.MarkResident) {
			met = append(met, l.Name)
		}
	}
	slices.Sort(met)
	more := card.If(len(met) > mostResidents, card.F(", and %d more in /npc show", len(met)-mostResidents))
	return card.Commas(met[:min(len(met), mostResidents)]) + more
}
