package home

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/monster"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/session"
	"stonetop-bot/bot/features/tables"
	"stonetop-bot/bot/features/threat"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// drawGM adds a row for each part of the GM's game, and returns their likeliest buttons.
func drawGM(c *command.Ctx, shown *card.Card) []card.Button {
	var monsters, followers, prepared int
	for l := range c.Game().Listings() {
		switch {
		case l.Marks.Has(rules.MarkPrepared):
			prepared++
		case l.Role == rules.RoleMonster:
			monsters++
		case l.Role == rules.RoleFollower && !l.Marks.Has(rules.MarkGone):
			followers++
		}
	}
	switch {
	case c.Game().Fight() != nil:
		shown.Row(card.F("⚔️ **The fight** · %s standing", card.Count(c.Game().FoesStanding(), "foe")), fight.Screen(c, "Fight").Primary())
	case monsters > 0:
		shown.Row("No fight is on.", fight.AddFoes(c, "Start a fight", nil))
	}
	if monsters == 0 {
		shown.Row("No monsters yet. One form makes one.", widget.NewMonster(c).Primary())
	} else {
		shown.Row(card.F("**%s**", card.Count(monsters, "monster")), monster.Bestiary(c))
	}
	if followers == 0 {
		shown.Row(card.If(prepared == 0, "No followers yet. Players make their own, and you can too."), widget.NewFollower(c))
	} else {
		shown.Row(card.F("**%s**", card.Count(followers, "follower")), loyalty.BoardButton.New(c, "Loyalty", widget.PageArgs{}))
	}
	shown.Row(card.If(prepared > 0, card.F("🔒 %s in your prep", card.Count(prepared, "follower"))), npc.Prepared(c, "Prep"))
	if running := game.RunningSession(c); running != nil {
		shown.Row(card.F("**%s** · began %s", game.SessionName(running), card.Ago(running.Started)), session.End(c))
	} else {
		shown.Row("A session starts with a recap, and ends with a summary.", session.Start(c))
	}
	return []card.Button{widget.NewMonster(c).If(monsters > 0), npc.New(c), widget.ImportButton.New(c, "Import", struct{}{})}
}

func gmButtons(c *command.Ctx) []card.Button {
	return []card.Button{action.Ask(c, "Call for a roll", ""), npc.List(c, "NPCs"), threat.List(c), tables.List(c)}
}
