package action

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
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
	d := strike{Strike: rules.Strike{Choice: a.Choice, Move: r.Move}, Led: r.Being, Roll: r.ID, Able: c.Game().Participants(&r.Attempt)}
	if c.Game().RollerFell(r.MoveRoll) {
		return command.Reply{}, errUnfit
	}
	d.aim(c, r.Targets)
	groupAids := slices.ContainsFunc(r.Aid, func(helper rules.Who) bool { // how many of them get a blow in is the table's call
		b := store.Beings.Get(c.Tx, helper.Being)
		return helper.Number == 0 && b != nil && b.IsGroup()
	})
	return d.launch(c, !groupAids)
}

// aim takes the targets that are single bodies. A kind or a group leaves the choice among them to be asked.
func (d *strike) aim(c *command.Ctx, targets []rules.Who) {
	for _, who := range targets {
		if b := store.Beings.Get(c.Tx, who.Being); b != nil && who.Number == 0 && len(rules.Numbers(option.Bodies(c, b))) > 0 {
			d.Among = append(d.Among, b.ID)
		} else {
			d.Targets = append(d.Targets, who)
		}
	}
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
		_, err := game.Load(c, who.Being, rules.RoleMonster, rules.RoleNPC)
		return err != nil
	})
}

// foeMayReply reports whether a roll has left its roller open to an attack that has not come yet.
func foeMayReply(c *command.Ctx, r *rules.MoveRoll) bool {
	return r.InvitesReply() && len(foesOf(c, r)) > 0
}

func replyButton(c *command.Ctx, r *rules.MoveRoll) card.Button {
	return strikeBackButton.New(c, "Foe strikes back", onRoll{rollRef{r}}).Danger().If(foeMayReply(c, r))
}

func foeStrikesBack(c *command.Ctx, a onRoll) (command.Reply, error) {
	r := a.Roll
	d := strike{Strike: rules.Strike{Answers: true}, Roll: r.ID, Able: foesOf(c, r.MoveRoll)}
	if len(d.Able) == 0 {
		return command.Reply{}, rules.ErrGone
	}
	if exposed := c.Game().Participants(&r.Attempt); len(exposed) == 1 {
		d.Targets = exposed
	} else {
		d.Among = rules.BeingsIn(append(exposed, rules.Who{Being: r.Being})) // never empty, so that nobody else is picked for a roller with no sheet
	}
	return d.launch(c, false)
}

type easyBlowArgs struct{ Who option.Ref[option.Ally] }

// EasyBlowButtonFor is on a follower's or character's card during a fight, for an easy shot or a helpless foe.
func EasyBlowButtonFor(c *command.Ctx, b *rules.Being) card.Button {
	return easyBlowButton.New(c, "Deal damage", easyBlowArgs{option.Ref[option.Ally]{Being: b}}).If(!b.Gone() && len(b.Stats.Rollable()) > 0 && c.LiveBoard(game.TrackerBoard) != nil)
}

func dealEasyBlow(c *command.Ctx, a easyBlowArgs) (command.Reply, error) {
	d := strike{Led: a.Who.ID, Able: c.Game().Participants(&rules.Attempt{Being: a.Who.ID})}
	if len(d.Able) == 0 {
		return command.Reply{}, errUnfit
	}
	return d.launch(c, false)
}

// choiceWords has the button for each choice on a hit, and what to say once it is made.
var choiceWords = []names.Choice{
	{Value: "deal", Label: "Deal damage"},
	{Value: "trade", Label: "Deal damage", Hint: "The foe strikes back."},
	{Value: "avoid", Label: "Deal damage, and avoid", Hint: "Avoided the foe's attack."},
	{Value: "hit-hard", Label: "Add 1d6, and take it", Hint: "Struck hard, for 1d6 more. The foe strikes back."},
	{Value: "ammo", Label: "Mark ammo", Hint: "Marked ammo."},
	{Value: "wait", Label: "Wait for an opening", Hint: "Waited for an opening."},
	{Value: "danger", Label: "Move into danger", Hint: "Moved into danger for the shot."},
	{Value: "rush", Label: "Rush it", Hint: "Rushed the shot. The GM names the complication."},
}
