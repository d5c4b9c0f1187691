package bot

import (
	"cmp"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

type restArgs struct {
	Kind         rules.Rest `help:"How they rest" required:""`
	Who          allies     `help:"Names with commas between, or all that you lead" max:"4000"`
	SuppliesFrom ref[ally]  `help:"Whose supplies; their own if left out"`
}

// resting is a rest that is being arranged.
type resting struct {
	Kind rules.Rest  `json:"kind"`
	Who  []rules.Who `json:"who,omitempty"`
	// From is whose supplies are used: 0 for each being's own, or untracked.
	From int `json:"from,omitzero"`
	// Clears lists the debilities that characters clear in camp instead of healing, as debilityKey writes them.
	Clears []string `json:"clears,omitempty"`

	resters []rester
	// waiting names those who cannot rest until their fate is settled.
	waiting []string
}

const untracked = -1

// rester is a being, and those of its bodies that the rest does something for.
type rester struct {
	*rules.Being
	takers []*rules.Body
}

func rest(c *command.Ctx, a restArgs) (reply command.Reply, err error) {
	d := resting{Kind: a.Kind}
	if a.SuppliesFrom.Being != nil {
		d.From = int(a.SuppliesFrom.ID)
	}
	if a.Who != "" && !names.Same(string(a.Who), rules.Everyone) {
		if d.Who, err = a.Who.of(c); err != nil {
			return reply, err
		}
	} else {
		for _, l := range ledListings(c) {
			if a.Kind != rules.Recover || l.Marks.Has(rules.MarkHurt) {
				d.Who = append(d.Who, rules.Who{Being: l.ID})
			}
		}
	}
	if err := d.prepare(c); err != nil {
		return reply, err
	}
	if len(d.resters) == 0 && d.waiting != nil {
		return reply, rules.Refusal(d.waitingLine())
	}
	if len(d.resters) == 0 {
		return reply, rules.Refuse("There is nobody to rest.%s", card.If(a.Kind == rules.Recover, " Recover helps only those who have been hurt since they last did it."))
	}
	_, short := d.supplies(c)
	if short != nil && d.From == 0 {
		d.share(c)
	}
	return restForm.SaveOrOpen(c, d, a.Who != "" && short == nil && len(d.clearable()) == 0)
}

// ledListings lists the characters and followers in play that the actor may act for.
func ledListings(c *command.Ctx) []rules.Listing {
	return slices.DeleteFunc(slices.Collect(store.Listings(c.Tx, rules.RolePC, rules.RoleFollower)), func(l rules.Listing) bool {
		return l.Marks.Has(rules.MarkGone) || !c.Actor.LeadsListed(l.Role, l.Leader.ID)
	})
}

func (d *resting) prepare(c *command.Ctx) error {
	d.resters, d.waiting = nil, nil
	for _, id := range beingsIn(d.Who) {
		b, err := loadLed(c, id, rules.RoleFollower, rules.RolePC)
		if err != nil {
			return err
		}
		named := rules.Among(d.Who, id, b.Bodies())
		if takers := d.Kind.Beneficiaries(b, named); len(takers) > 0 && !b.Gone() {
			d.resters = append(d.resters, rester{b, takers})
		}
		for _, body := range rules.Where(named, d.Kind.WaitsOnFate) {
			d.waiting = append(d.waiting, body.FullName(b.Name))
		}
	}
	return nil
}

func (d *resting) waitingLine() string {
	if d.waiting == nil {
		return ""
	}
	return names.Join(d.waiting, "and") + " cannot rest until their fate is settled. It is in /pending."
}

// share looks for one of the actor's own whose supplies are enough for all.
func (d *resting) share(c *command.Ctx) {
	for _, l := range ledListings(c) {
		if d.From = int(l.ID); l.Marks.Has(rules.MarkSupplied) {
			if _, short := d.supplies(c); short == nil {
				return
			}
		}
	}
	d.From = 0
}

// draw is uses taken from one being's supplies, or from nobody's if they are not tracked.
type draw struct {
	from *rules.Being
	uses int
}

// supplies works out what the rest takes from whom, and says who is short.
func (d *resting) supplies(c *command.Ctx) (draws []draw, short error) {
	var common *rules.Being
	if d.From > 0 {
		if common, short = load(c, rules.ID(d.From), rules.RoleFollower, rules.RolePC); short != nil {
			return nil, short
		}
	}
	hasKit := func(b *rules.Being) bool {
		return b != nil && slices.ContainsFunc(b.Gear.Items, func(item rules.Item) bool { return item.Is(rules.MessKitItem) })
	}
	messKit := hasKit(common)
	for _, r := range d.resters {
		switch messKit = messKit || hasKit(r.Being); {
		case d.From == 0:
			draws = append(draws, draw{r.Being, len(r.takers)})
		case draws == nil:
			draws = []draw{{common, len(r.takers)}}
		default:
			draws[0].uses += len(r.takers)
		}
	}
	for i := range draws {
		if draws[i].uses = d.Kind.SuppliesNeeded(draws[i].uses, messKit); draws[i].from != nil && draws[i].uses > draws[i].from.Gear.Supplies {
			short = rules.Refuse("%s: this takes %s of supplies, and they have %d. Pick other supplies, or fewer to rest.",
				draws[i].from.Name, card.Count(draws[i].uses, "use"), draws[i].from.Gear.Supplies)
		}
	}
	return slices.DeleteFunc(draws, func(taken draw) bool { return taken.uses == 0 }), short
}

func debilityKey(b *rules.Being, debility rules.Debility) string {
	return strconv.Itoa(int(b.ID)) + " " + string(debility)
}

// clearable offers each debility that a character could clear in camp.
func (d *resting) clearable() (options []names.Choice) {
	for _, r := range d.resters {
		if d.Kind != rules.Camp || r.PC == nil {
			continue
		}
		for _, debility := range r.PC.Debilities {
			options = append(options, names.Choice{Value: debilityKey(r.Being, debility), Label: r.Name + ": " + string(debility)})
		}
	}
	return options
}

var restForm = &form.Form[resting]{
	Name: "resting", Right: command.Anyone, Save: takeRest,
	Prepare: func(c *command.Ctx, d *resting) error { return d.prepare(c) },
	Steps: []form.Step[resting]{{Menus: []form.Menu[resting]{
		whoMenu("Who rests?", func(c *command.Ctx, d *resting) (options []names.Choice) {
			for _, who := range d.Who {
				if who.Number != 0 {
					options = append(options, names.Choice{Value: keyOf(who), Label: targetNames(c, []rules.Who{who})})
				}
			}
			for _, l := range ledListings(c) {
				options = append(options, names.Choice{Value: keyOf(rules.Who{Being: l.ID}), Label: l.Name})
			}
			return options
		}, func(d *resting) *[]rules.Who { return &d.Who }),
		form.Number("Whose supplies?", func(c *command.Ctx, _ *resting) []names.Choice {
			options := []names.Choice{form.Option(0, "Their own supplies", ""), form.Option(untracked, "Supplies kept on paper", "")}
			for l := range store.Listings(c.Tx, rules.RolePC, rules.RoleFollower) {
				if l.Marks.Has(rules.MarkSupplied) && !l.Marks.Has(rules.MarkGone) {
					options = append(options, form.Option(l.ID, "From "+l.Name, ""))
				}
			}
			return options
		}, func(d *resting) *int { return &d.From }).If(func(_ *command.Ctx, d *resting) bool { return d.Kind != rules.Convalesce }),
		{
			Prompt: "Clear a debility instead of healing?", Many: true,
			Options: func(_ *command.Ctx, d *resting) []names.Choice { return d.clearable() },
			Get:     func(d *resting) []string { return d.Clears },
			Set:     func(d *resting, picked []string) { d.Clears = picked },
		},
	}}},
	Preview: func(c *command.Ctx, d *resting) card.Card {
		var who []string
		for _, r := range d.resters {
			who = append(who, party(r.Being, rules.Numbers(r.takers)))
		}
		lines := []card.Text{card.F("%s.", capital(names.Of(d.Kind).Hint)), card.F("**Resting** %s", cmp.Or(names.Join(who, "and"), "nobody"))}
		draws, short := d.supplies(c)
		if short != nil {
			draws, lines = nil, append(lines, card.F("⚠️ %s", short.Error()))
		}
		for _, taken := range draws {
			lines = append(lines, taken.line())
		}
		return card.Card{Title: names.Label(d.Kind), Body: card.Paragraphs(card.Lines(lines...), card.Plain(d.waitingLine())), Color: card.Moss}
	},
	Actions: []form.Action[resting]{{Label: "Rest", Saves: true}},
}

func (taken draw) line() card.Text {
	if taken.from == nil {
		return card.F("Mark off %s of supplies.", card.Count(taken.uses, "use"))
	}
	held := taken.from.Gear.Supplies
	return card.F("%s: %s", taken.from.Name, card.Change("supplies", held, held-taken.uses))
}
