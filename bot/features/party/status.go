package party

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// StatusButton sets a status.
const StatusButton command.Button[StatusArgs] = "status"

// Standing is a status that can be set by hand.
type Standing string

// The statuses that a leader can set.
const (
	Ready   Standing = "ready"
	Retired Standing = Standing(rules.Retired)
)

// Choices lists the statuses.
func (Standing) Choices() []names.Choice {
	choices := []names.Choice{{Value: string(Ready), Label: "ready", Hint: "back in action, or back from retirement"}}
	for _, status := range []rules.Status{rules.Retired, rules.Out, rules.Dying, rules.DeathsDoor, rules.Dead} {
		choices = append(choices, names.Of(status))
	}
	return choices
}

func (s Standing) status() rules.Status {
	if s == Ready {
		return rules.Ready
	}
	return rules.Status(s)
}

// StatusArgs are the options of /follower status.
type StatusArgs struct {
	Follower  option.Ref[option.FormerAlly] `help:"A follower, a member or a character" required:""`
	Members   option.Members                `help:"Who in a group: names, a count or all"`
	Status    Standing                      `help:"Retire or return them; the GM sets the rest"`
	Condition string                        `help:"One more thing that outlasts healing, such as limping; not limping; or none" max:"500"`
	Where     string                        `help:"Where they are, such as at home; or party" max:"80"`
}

// change is a new status or condition for some of a follower's bodies.
type change struct {
	Being     rules.ID `json:"being"`
	Members   []int    `json:"members,omitempty"`
	Status    Standing `json:"status,omitzero"`
	Condition string   `json:"condition,omitzero" validate:"note"`
	Where     string   `json:"where,omitzero" validate:"name"`

	being *rules.Being
}

func setStatus(c *command.Ctx, a StatusArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	chosen, named, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Present)
	if err != nil {
		return command.Reply{}, err
	}
	d := change{Being: b.ID, Status: a.Status, Condition: a.Condition, Where: a.Where, being: b}
	wholeGroupLeaves := names.Same(string(a.Members), rules.Everyone) && (a.Status == Retired || b.HasRetired())
	if named && b.IsGroup() && !wholeGroupLeaves {
		d.Members = rules.Numbers(chosen)
	}
	return statusForm.SaveOrOpen(c, d, d.settled() && (named || a.Members == ""))
}

// whole reports whether the follower as a whole retires or returns, which leaves each member's own status alone.
func (d *change) whole() bool {
	return d.being.Follower != nil && len(d.Members) == 0 && (d.Status == Retired || d.Status == Ready && d.being.HasRetired())
}

func (d *change) settled() bool {
	if d.Status == "" && d.Condition == "" {
		return d.Where != ""
	}
	return d.whole() || len(d.Members) > 0 || !d.being.IsGroup()
}

var statusForm = &form.Form[change]{
	Name: "standing", Right: command.Anyone, Save: applyStatus,
	Prepare: func(c *command.Ctx, d *change) (err error) {
		d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower, rules.RolePC)
		return err
	},
	Steps: []form.Step[change]{{
		Title: "Condition and place", TypeLabel: "Condition or place…",
		Inputs: []form.Input[change]{
			form.Line("Condition", "paralyzed", func(d *change) *string { return &d.Condition }).
				WithHint("It adds to any others. Type not paralyzed to lift it, or none to lift them all"),
			form.Line("Where", rules.AtHome, func(d *change) *string { return &d.Where }).WithHint("Type party to bring them along again"),
		},
		Menus: []form.Menu[change]{
			form.Numbers("Who?", func(_ *command.Ctx, d *change) []names.Choice { return option.MemberOptions(d.being, d.being.Bodies()) },
				func(d *change) *[]int { return &d.Members }),
			statusMenu(),
		},
	}},
	Preview: func(_ *command.Ctx, d *change) card.Private {
		news := card.Dots(card.Maybe("Status: **%s**", names.Label(d.Status)), card.Maybe("Condition: **%s**", d.Condition),
			card.Maybe("Where: **%s**", d.Where))
		body := card.Lines(cmp.Or(news, "What has become of them?"), card.If(news != "" && !d.settled(), "Which of them? Pick below."))
		return card.Card{Title: d.being.MembersName(d.Members), Large: true, Body: body, Color: card.Sky}
	},
	Actions: []form.Action[change]{{Label: "Save", Saves: true, When: func(_ *command.Ctx, d *change) bool { return d.settled() }}},
}

// statusMenu offers a leader only what they may set. The rest is the GM's call.
func statusMenu() form.Menu[change] {
	menu := form.One("Their new status", nil, func(d *change) *Standing { return &d.Status })
	menu.Options = func(c *command.Ctx, _ *change) []names.Choice {
		return slices.DeleteFunc(Ready.Choices(), func(choice names.Choice) bool {
			return !c.Actor.GM && !slices.Contains([]Standing{Ready, Retired}, Standing(choice.Value))
		})
	}
	return menu
}

func applyStatus(c *command.Ctx, draft form.Draft[change]) (command.Reply, error) {
	d := draft.Now
	b, bodies := d.being, d.being.BodiesNumbered(d.Members)
	var lines []card.Text
	if d.whole() {
		if err := b.SetRetired(d.Status == Retired); err != nil {
			return command.Reply{}, err
		}
		d.Status = ""
		news := cmp.Or(card.If(b.HasRetired(), "Retired"), "Back with you")
		lines = append(lines, card.F("%s, with Loyalty %d/%d", news, b.Follower.Loyalty, rules.MaxLoyalty))
	}
	if d.Where != "" {
		if len(d.Members) > 0 {
			return command.Reply{}, rules.Refuse("A group is in one place. To send some of them off, there is /follower send.")
		}
		was := placeOf(b)
		b.SetPlace(d.Where)
		lines = append(lines, card.F("%s → **%s**", names.Capital(was), placeOf(b)))
	}
	for _, body := range bodies {
		changed, err := d.applyTo(c, body)
		if err != nil {
			return command.Reply{}, err
		}
		lines = append(lines, changed...)
	}
	if lines == nil {
		return command.Reply{}, rules.ErrGone
	}
	game.SaveStatus(c, b)
	c.Log(rules.Changed, b, card.F("%s: %s", b.Name, card.Join("; ", lines...)))
	reply := command.Public(widget.News(c, b, lines...))
	if d.Status.status().Undecided() {
		reply = reply.AndPost(result.AskingFate(c, b, bodies[0]))
	}
	return reply, nil
}

func (d *change) applyTo(c *command.Ctx, body *rules.Body) (lines []card.Text, err error) {
	member, to := card.If(d.being.IsGroup(), card.F("%s: ", body.ShortName())), d.Status.status()
	if d.Status != "" {
		if !rules.IsLeadersCall(body.Status, to) {
			err = c.Require(command.GM)
		}
		lines = append(lines, member+card.F("%s → **%s**", names.Capital(widget.StatusWord(body.Status)), widget.StatusWord(to)))
		d.being.SetStatus(body, to)
	}
	if was := body.Condition; d.Condition != "" && err == nil {
		err = body.SetCondition(d.Condition)
		now := cmp.Or(body.Condition, rules.NoCondition)
		lines = append(lines, member+card.F("Condition %s → **%s**", cmp.Or(was, rules.NoCondition), now))
	}
	return lines, err
}
