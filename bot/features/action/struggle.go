package action

import (
	"cmp"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Struggle as One gathers everyone's rolls on one live card.

const (
	struggleBoard store.BoardKind        = "struggle-board"
	rescueButton  command.Button[rescue] = "rescue"
	// mostStruggling keeps the card to one message. A further roll starts a new one.
	mostStruggling = 25
)

// joinStruggle adds a roll to the struggle in progress. Rolling twice, elsewhere or much later starts another.
func joinStruggle(c *command.Ctx, r *rules.MoveRoll) {
	var rolls []*rules.MoveRoll
	board := c.LiveBoard(struggleBoard)
	if board != nil {
		if rolls = struggleRolls(c, board.Subject); len(rolls) == 0 || c.Now.Sub(rolls[len(rolls)-1].At) > recently {
			c.CloseBoards(struggleBoard)
			rolls = nil
		}
	}
	if r.Move != rules.StruggleAsOne {
		return
	}
	again := slices.ContainsFunc(rolls, func(other *rules.MoveRoll) bool {
		return other.Being == r.Being && slices.Equal(other.Members, r.Members) && (r.Being != 0 || other.By.ID == r.By.ID)
	})
	if len(rolls) == 0 || again || len(rolls) == mostStruggling || board.Channel != c.Request.Channel {
		r.Struggle, r.Joined = r.ID, []rules.ID{r.ID}
		c.OpenBoard(struggleBoard, r.ID, false)
		return
	}
	r.Struggle, rolls[0].Joined = rolls[0].ID, append(rolls[0].Joined, r.ID)
	store.Rolls.Put(c.Tx, rolls[0].ID, rolls[0])
}

func struggleRolls(c *command.Ctx, first rules.ID) (rolls []*rules.MoveRoll) {
	if leading := store.Rolls.Get(c.Tx, first); leading != nil {
		for _, id := range leading.Joined {
			if r := store.Rolls.Get(c.Tx, id); r != nil {
				rolls = append(rolls, r)
			}
		}
	}
	return rolls
}

func drawStruggle(c *command.Ctx, board *store.Board) card.Card {
	rolls := struggleRolls(c, board.Subject)
	var lines []card.Text
	for _, r := range rolls {
		state := [...]card.Text{rules.Miss: "**in a spot**", rules.WeakHit: "holds their own", rules.StrongHit: "may rescue someone"}[r.Tier()]
		if r.Rescued && r.Tier() == rules.Miss {
			state = "rescued, so no XP"
		} else if r.HasRescued {
			state = "came to the rescue"
		}
		lines = append(lines, card.F("**%d** %s: %s", r.Roll().Total(), card.Clip(rollerName(c, r), rules.MaxTag), state))
	}
	shown := card.Card{Title: "Struggle as One", Body: cmp.Or(card.Lines(lines...), "It is over."), Color: card.Sky}
	if !board.Closed {
		shown.Footer = "Everyone rolls. Followers join with /follower order, once for a group"
	}
	return shown.With(
		moveButton.New(c, "Roll too", moveArgs{Move: rules.StruggleAsOne}).Primary().If(!board.Closed),
		rescueButton.New(c, "Rescue", rescue{Struggle: board.Subject}).If(slices.ContainsFunc(rolls, (*rules.MoveRoll).CanRescue) && slices.ContainsFunc(rolls, (*rules.MoveRoll).EarnsXP)),
	)
}

// rescue is one roll's 10+ spent on another's miss.
type rescue struct {
	Struggle rules.ID `json:"struggle"`
	Rescuer  rules.ID `json:"rescuer,omitzero"`
	Missed   rules.ID `json:"missed,omitzero"`
	// Member is who steps up, if the rescuer is a group.
	Member int `json:"member,omitzero"`
}

// options lists the rescuers whom the actor speaks for, and all who need rescuing.
func (d *rescue) options(c *command.Ctx) (rescuers, missed []names.Choice) {
	for _, r := range struggleRolls(c, d.Struggle) {
		option := form.Option(r.ID, rollerName(c, r), "")
		if r.EarnsXP() {
			missed = append(missed, option)
		} else if r.CanRescue() && new(rollRef).Resolve(c, rollRef{r}.Key()) == nil {
			rescuers = append(rescuers, option)
		}
	}
	return rescuers, missed
}

func startRescue(c *command.Ctx, d rescue) (command.Reply, error) {
	rescuers, missed := d.options(c)
	return rescueForm.SaveOrOpen(c, d, len(rescuers) == 1 && len(missed) == 1 && len(d.members(c, form.HeldOrFirst(d.Rescuer, rescuers))) == 0)
}

var rescueForm = &form.Form[rescue]{
	Name: "rescuing", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *rescue) error {
		rescuers, missed := d.options(c)
		if len(rescuers) == 0 || len(missed) == 0 {
			return rules.ErrNoRescue
		}
		d.Rescuer, d.Missed = form.HeldOrFirst(d.Rescuer, rescuers), form.HeldOrFirst(d.Missed, missed)
		if !names.Has(d.members(c, d.Rescuer), strconv.Itoa(d.Member)) {
			d.Member = 0
		}
		return nil
	},
	Steps: []form.Step[rescue]{{Menus: []form.Menu[rescue]{
		form.IfSeveral(form.Number("Who steps up?", func(c *command.Ctx, d *rescue) []names.Choice { rescuers, _ := d.options(c); return rescuers },
			func(d *rescue) *rules.ID { return &d.Rescuer })),
		form.Number("Which of them?", func(c *command.Ctx, d *rescue) []names.Choice { return d.members(c, d.Rescuer) },
			func(d *rescue) *int { return &d.Member }),
		form.Number("Whom do they rescue?", func(c *command.Ctx, d *rescue) []names.Choice { _, missed := d.options(c); return missed },
			func(d *rescue) *rules.ID { return &d.Missed }),
	}}},
	Preview: func(c *command.Ctx, d *rescue) card.Private {
		return card.Card{Title: "Struggle as One", Body: d.line(c), Color: card.Sky}
	},
	Actions: []form.Action[rescue]{{Label: "Rescue", Saves: true, When: func(c *command.Ctx, d *rescue) bool {
		return d.Member != 0 || len(d.members(c, d.Rescuer)) == 0
	}}},
	Save: func(c *command.Ctx, draft form.Draft[rescue]) (command.Reply, error) {
		d := draft.Now
		rescuer, missed := store.Rolls.Get(c.Tx, d.Rescuer), store.Rolls.Get(c.Tx, d.Missed)
		changed, err := c.Game().Rescue(rescuer, missed)
		if err != nil {
			return command.Reply{}, err
		}
		game.Save(c, changed...)
		store.Rolls.Put(c.Tx, rescuer.ID, rescuer)
		saveRoll(c, missed, "rescued")
		return command.Public(card.Card{Title: "Struggle as One", Body: d.line(c), Color: card.Moss}), nil
	},
}

func (d *rescue) line(c *command.Ctx) card.Text {
	r := store.Rolls.Get(c.Tx, d.Rescuer)
	rescuer := rollerName(c, r)
	if d.Member != 0 {
		rescuer = view.Doer(c.Game(), r.Being, []int{d.Member})
	}
	return card.F("**%s** rescues **%s**, whose miss then earns no XP.", rescuer, rollerName(c, store.Rolls.Get(c.Tx, d.Missed)))
}

// members offers those of a group who made a roll together.
func (*rescue) members(c *command.Ctx, roll rules.ID) []names.Choice {
	r := store.Rolls.Get(c.Tx, roll)
	return option.MemberOptions(c.Game().Being(r.Being), c.Game().Together(r))
}
