package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Rolling one exchange of a battle.

func fightExchange(c *command.Ctx, draft form.Draft[battle]) (command.Reply, error) {
	d := draft.Now
	if err := d.canStrike(c); err != nil {
		return command.Reply{}, err
	}
	before := d.state // both blows land at once, so both use the numbers from before either
	var work, told []card.Text
	blow := func(from, to side, striking, struck rules.BattleSide, hurt *rules.BattleSide) error {
		attack, err := battleAttack(from)
		if err != nil {
			return err
		}
		rolled := attack.Dice.Plus(striking.Bonus(struck)).Roll(attack.Mode, c.Dice)
		armor := rules.PenetrationOf(attack.Tags, store.SettingsOf(c.Tx).Prosperity).ArmorLeft(sideArmor(to) + struck.Bonus(striking))
		hurt.TakeDamage(rolled.Total(), armor)
		work = append(work, card.F("%s: %s, less %d armor. %s: %s, so %d of %d are out.",
			from.Name, rolled, armor, to.Name, card.Change("HP", struck.HP, hurt.HP), hurt.Out(), hurt.Start))
		if hurt.Standing() == 0 { // there is nobody left to pick among
			putOut(c, to, hurt, hurt.Remaining(to.bodies))
		}
		told = append(told, card.Lines(card.F("%s: %s", from.PublicName(), rolled),
			card.F("%s: **%d** out, and %d left%s", to.PublicName(), struck.Standing()-hurt.Standing(), hurt.Standing(), card.If(hurt.HP == 0, beatenWords(*hurt)))))
		return nil
	}
	var err error
	if d.Strikes != foesStrike {
		err = blow(d.ours, d.theirs, before.Ours, before.Theirs, &d.state.Theirs)
	}
	if d.Strikes != followersStrike && err == nil {
		err = blow(d.theirs, d.ours, before.Theirs, before.Ours, &d.state.Ours)
	}
	if err != nil {
		return command.Reply{}, err
	}
	d.keep(c)
	c.Log(rules.Rolled, d.ours.Being, card.Lines(told...))
	reply, err := battleForm().Open(c, battle{Ours: d.Ours, Theirs: d.Theirs, Work: card.Lines(work...)})
	return reply.AndPost(card.Card{Title: "Group against group", Body: card.Paragraphs(told...), Color: card.Blood}), err
}

func (d *battle) canStrike(c *command.Ctx) error {
	switch {
	case d.state.Decided():
		return rules.Refuse("One side is already beaten. Count afresh in /fight exchange starts a new battle.")
	case d.state.Theirs.Fighting() == 0:
		return rules.Refuse("%s: all who stand are tied up with PCs, so there is nobody to exchange blows with.", d.theirs.Name)
	}
	for _, owed := range unpickedCasualties(c, d.fight) { // or they would fight in this battle, and fall twice
		if (owed.side.ID == d.Ours || owed.side.ID == d.Theirs) && (owed.battle.Ours.Being != d.Ours || owed.battle.Theirs.Being != d.Theirs) {
			return rules.Refuse("%s: first pick their casualties from the other battle. /pending leads to it.", owed.side.Name)
		}
	}
	return nil
}

func beatenWords(s rules.BattleSide) card.Text {
	if s.Standing() > 0 {
		return ", all busy with PCs. The rest are beaten."
	}
	return ". They are beaten."
}
