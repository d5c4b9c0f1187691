package action

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Taking up what a feature offers. The rules say what it does, and each moment says where that is shown.

func takeOffer(c *command.Ctx, a result.OfferArgs) (command.Reply, error) {
	scene := rules.Scene{At: a.Offer.Moment(), Being: c.Game().Ally(a.For)}
	if scene.Being == nil && scene.At != rules.AtRoll {
		return command.Reply{}, rules.ErrGone
	}
	switch scene.At {
	case rules.AtRoll:
		return bendRoll(c, a)
	case rules.AtBalk:
		return meetBalk(c, a, scene)
	case rules.AtBlow, rules.AtHarm:
		return bendHarm(c, a, scene)
	case rules.AtFate:
		return cheatFate(c, a, scene)
	case rules.AtCard:
		return useFeature(c, a, scene)
	default:
		return command.Reply{}, rules.ErrSettled
	}
}

// usedCard says that an offer was taken up for someone, and what that changed.
func usedCard(c *command.Ctx, done *rules.Accepted, who string, changes card.Text) card.Card {
	return widget.Undoable(c, card.Card{Title: who, Large: true, Color: card.Moss, Body: card.Lines(
		card.F("**%s**", done.Label), changes,
		card.Small(card.Dots(card.If(done.Needs != "", card.Plain(done.Feature())), card.Plain(c.Actor.Name))),
	)})
}

func bendRoll(c *command.Ctx, a result.OfferArgs) (command.Reply, error) {
	r := store.Rolls.Get(c.Tx, a.About)
	if r == nil {
		return command.Reply{}, game.ErrOldRoll
	}
	if a.Giver == 0 { // the village's, which is for the roller to take
		if err := result.MustOwnRoll(c, r); err != nil {
			return command.Reply{}, err
		}
	}
	return amend(c, r, func() error {
		done, _, err := result.Accept(c, a.Ref(), result.RollScene(c, r))
		if err == nil {
			r.Paid = append(r.Paid, done.Tracks...)
		}
		return err
	})
}

// meetBalk settles the balk that the offer is about, if it is about one.
func meetBalk(c *command.Ctx, a result.OfferArgs, scene rules.Scene) (command.Reply, error) {
	scene.Balk = &rules.Balk{}
	if task := store.Tasks.Get(c.Tx, a.About); task != nil && task.Balk != nil && task.Balk.Being == a.For {
		scene.Balk = task.Balk
	} else if a.About != 0 {
		return command.Reply{}, rules.ErrSettled
	}
	o, err := c.Game().FindOffer(a.Ref(), scene)
	if err == nil && o.Rolls != "" {
		d := by(o.Giver)
		d.Settles, d.Targets = a.About, balkers(scene.Being, scene.Balk)
		d.setMove(c, c.Game().Move(o.Rolls))
		return d.launch(c)
	}
	done, changes, err := result.Accept(c, a.Ref(), scene)
	if err != nil {
		return command.Reply{}, err
	}
	store.Tasks.Delete(c.Tx, a.About)
	return result.ShowSettled(c, a.About, usedCard(c, done, scene.Being.MembersName(scene.Balk.Members),
		card.Lines(changes, "They do it."))), nil
}

func bendHarm(c *command.Ctx, a result.OfferArgs, scene rules.Scene) (command.Reply, error) {
	task, waiting := result.FindTask(c, a.About)
	if task == nil || task.Harm == nil || scene.At == rules.AtHarm && !waiting {
		return command.Reply{}, rules.ErrSettled
	}
	scene.Harm = task.Harm
	done, changes, err := result.Accept(c, a.Ref(), scene)
	if err != nil {
		return command.Reply{}, err
	}
	news := card.Dots(card.Plain(result.OfferLabel(c, done.Offered)), changes)
	if done.Strike == nil {
		return harm.Redo(c, task, news), nil
	}
	result.KeepTask(c, task, true)
	c.Tx.Checkpoint()
	reply, err := harm.StrikeBack(c, *done.Strike, task.Harm)
	return reply.AndPost(card.Note(news)), err
}

func cheatFate(c *command.Ctx, a result.OfferArgs, scene rules.Scene) (command.Reply, error) {
	b := scene.Being
	scene.Body = b.Numbered(a.Number)
	if scene.Body == nil {
		return command.Reply{}, rules.ErrGone
	}
	wasDown := scene.Body.Status == rules.Down
	done, changes, err := result.Accept(c, a.Ref(), scene)
	if err != nil {
		return command.Reply{}, err
	}
	game.SaveStatus(c, b)
	fate := card.F("%s: %s", scene.Body.FullName(b.Name), widget.StatusWord(scene.Body.Status))
	c.Log(rules.Changed, b, fate)
	reply := command.Public(usedCard(c, done, scene.Body.FullName(b.Name), card.Lines(changes, fate)))
	if wasDown {
		reply = result.WithNextFate(c, reply, b, scene.Body)
	}
	return reply, nil
}

func useFeature(c *command.Ctx, a result.OfferArgs, scene rules.Scene) (command.Reply, error) {
	o, err := c.Game().FindOffer(a.Ref(), scene)
	if err == nil && o.PaysCost {
		return loyalty.PayOrAsk(c, loyalty.PayArgs{Follower: option.Ref[option.Follower]{Being: scene.Being}, Note: o.Feature()})
	}
	done, changes, err := result.Accept(c, a.Ref(), scene)
	if err != nil {
		return command.Reply{}, err
	}
	reply := command.Public(usedCard(c, done, scene.Being.Name, changes))
	if done.Hurt.From > 0 && done.Hurt.To == 0 {
		reply = reply.AndPost(result.AskingFate(c, done.Giver, &done.Giver.Body))
	}
	return reply, nil
}
