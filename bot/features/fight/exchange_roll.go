package fight

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

// Rolling one exchange of a battle.

func fightExchange(c *command.Ctx, draft form.Draft[battle]) (command.Reply, error) {
	d := draft.Now
	blows, err := c.Game().Exchange(&d.state, d.Strikes, c.Dice)
	if err != nil {
		return command.Reply{}, err
	}
	var work, told []card.Text
	for _, blow := range blows {
		saveCasualties(c, blow.To, blow.PutOut)
		work = append(work, card.F("%s: %s, less %d armor. %s: %s, so %d of %d are out.", blow.From.Name, card.Damage(blow.Roll), blow.Armor,
			blow.To.Name, card.Change("HP", blow.Before.HP, blow.After.HP), blow.After.Out(), blow.After.Start))
		told = append(told, card.Lines(
			card.F("%s: %s", view.Name(blow.From.Being), card.Damage(blow.Roll)),
			card.F("%s: **%d** out, and %d left", view.Name(blow.To.Being), blow.Felled(), blow.After.Standing())+
				card.If(blow.After.HP == 0, beatenWords(blow.After)),
		))
	}
	d.keep(c)
	c.Log(rules.Rolled, d.ours.Being, card.Lines(told...))
	reply, err := battleForm().Open(c, battle{Ours: d.Ours, Theirs: d.Theirs, Work: card.Lines(work...)})
	reply = reply.AndPost(card.Card{Title: "Group against group", Body: card.Paragraphs(told...), Color: card.Blood})
	for _, blow := range blows {
		if blow.To.Role.IsPublic() && len(blow.PutOut) > 0 {
			reply = reply.AndPost(result.AskingFate(c, blow.To.Being, blow.PutOut[0]))
		}
	}
	return reply, err
}

func beatenWords(s rules.BattleSide) card.Text {
	if s.Standing() > 0 {
		return ", all busy with PCs. The rest are beaten."
	}
	return ". They are beaten."
}
