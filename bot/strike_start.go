package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// The buttons that start a strike: a hit with a move, the foe's reply, and a blow that needs no move.

const (
	dealButton       command.Button[dealArgs]     = "deal"
	strikeBackButton command.Button[onRoll]       = "foe-strikes"
	easyBlowButton   command.Button[easyBlowArgs] = "easy-blow"
)

type dealArgs struct {
	Roll   rollRef
	Choice rules.Choice
}

func dealDamage(c *command.Ctx, a dealArgs) (command.Reply, error) {
	r := a.Roll
	d := strike{Led: r.Being, Roll: r.ID, Choice: a.Choice, Move: r.Move, Able: participants(c, &r.Attempt)}
	if rollerFell(c, r.MoveRoll) {
		return command.Reply{}, errUnfit
	}
	d.aim(c, r.Targets)
	groupAids := slices.ContainsFunc(r.Aid, func(helper rules.Who) bool { // how many of them get a blow in is the table's call
		b := store.Beings.Get(c.Tx, helper.Being)
		return helper.Number == 0 && b != nil && b.IsGroup()
	})
	return d.launch(c, !groupAids)
}

// rollerFell reports whether nobody who made a roll is still fit to deal its damage.
func rollerFell(c *command.Ctx, r *rules.MoveRoll) bool {
	return r.Being != 0 && len(participants(c, &r.Attempt)) == 0
}

// aim takes the targets that are single bodies. A kind or a group leaves the choice among them to be asked.
func (d *strike) aim(c *command.Ctx, targets []rules.Who) {
	for _, who := range targets {
		if b := store.Beings.Get(c.Tx, who.Being); b != nil && who.Number == 0 && len(rules.Numbers(sideOf(c, b).seen(c))) > 0 {
			d.Among = append(d.Among, b.ID)
		} else {
			d.Targets = append(d.Targets, who)
		}
	}
}

// participants lists each body that makes or aids a move and is fit to attack.
func participants(c *command.Ctx, a *rules.Attempt) (all []rules.Who) {
	join := func(id rules.ID, numbers []int) {
		if b := store.Beings.Get(c.Tx, id); b != nil && b.Role.IsPublic() {
			for _, who := range rules.Each(id, rules.Able(b.Bodies())) {
				if (len(numbers) == 0 || slices.Contains(numbers, who.Number)) && !slices.Contains(all, who) {
					all = append(all, who)
				}
			}
		}
	}
	join(a.Being, a.Members)
	for _, helper := range a.Aid {
		join(helper.Being, numbersOf(helper))
	}
	return all
}

// foesOf lists the monsters and NPCs that a roll was aimed at, or that its damage hit.
func foesOf(c *command.Ctx, r *rules.MoveRoll) []rules.Who {
	foes := slices.Clone(r.Targets)
	if len(r.Harms) > 0 {
		if first, _ := harmOf(c, r.Harms[0]); first != nil {
			foes = first.Harm.Targets()
		}
	}
	return slices.DeleteFunc(foes, func(who rules.Who) bool {
		_, err := load(c, who.Being, rules.RoleMonster, rules.RoleNPC)
		return err != nil
	})
}

// foeMayReply reports whether a roll has left its roller open to an attack that has not come yet.
func foeMayReply(c *command.Ctx, r *rules.MoveRoll) bool {
	exposed := r.Choice.Exposes() || r.Move.Attacks() && r.Tier() == rules.Miss
	return exposed && !r.Answered && len(foesOf(c, r)) > 0
}

func replyButton(c *command.Ctx, r *rules.MoveRoll) card.Button {
	return strikeBackButton.New(c, "Foe strikes back", onRoll{rollRef{r}}).Danger().If(foeMayReply(c, r))
}

func foeStrikesBack(c *command.Ctx, a onRoll) (command.Reply, error) {
	r := a.Roll
	d := strike{Roll: r.ID, Answers: true, Able: foesOf(c, r.MoveRoll)}
	if len(d.Able) == 0 {
		return command.Reply{}, errGone
	}
	if exposed := participants(c, &r.Attempt); len(exposed) == 1 {
		d.Targets = exposed
	} else {
		d.Among = beingsIn(append(exposed, rules.Who{Being: r.Being})) // never empty, so that nobody else is picked for a roller with no sheet
	}
	return d.launch(c, false)
}

type easyBlowArgs struct{ Who ref[ally] }

// easyBlowButtonFor is on a follower's or character's card during a fight, for an easy shot or a helpless foe.
func easyBlowButtonFor(c *command.Ctx, b *rules.Being) card.Button {
	return easyBlowButton.New(c, "Deal damage", easyBlowArgs{ref[ally]{Being: b}}).If(!b.Gone() && len(b.Stats.Rollable()) > 0 && c.LiveBoard(trackerBoard) != nil)
}

func dealEasyBlow(c *command.Ctx, a easyBlowArgs) (command.Reply, error) {
	d := strike{Led: a.Who.ID, Able: participants(c, &rules.Attempt{Being: a.Who.ID})}
	if len(d.Able) == 0 {
		return command.Reply{}, errUnfit
	}
	return d.launch(c, false)
}
