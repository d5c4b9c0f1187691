package playtest

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Turn is one random request, and its answer.
type Turn struct {
	Who   rules.Person
	Reply command.Reply
	// on is the message whose control was used, if one was.
	on *message
}

// What is typed where nothing better is known: ordinary words, and some awkward ones.
var (
	beingNames = []string{"Bryn", "Wardens", "Moss", "Bog lurker", "Reed imp", "Tegan", "Ĳsolde’s <kin> & co", "Carys", "Dewi"}
	anyText    = []string{"1", "2", "3", "12", "0", "-1", "d6", "2d6+3", "all", "yes", "brave, slow", "one\ntwo", "**@everyone**", "", "9999"}
)

const statBlock = "Fen hound\nGroup, cautious\nHP 6; Armor 1 (hide)\nDamage bite d8 (hand)\nInstinct to run prey down\n- Bay for the pack\n"

func pick[T any](tb *Driver, from []T) T { return from[tb.random.IntN(len(from))] }

func (tb *Driver) chance(percent int) bool { return tb.random.IntN(100) < percent }

// Step makes one random request, and checks the invariants afterwards.
func (tb *Driver) Step() Turn {
	tb.t.Helper()
	if tb.chance(25) {
		return tb.StepAs(pick(tb, people))
	}
	return tb.StepAs(GM)
}

// StepAs is Step for one person, unless it picks a control that only someone else can see.
func (tb *Driver) StepAs(who rules.Person) Turn {
	tb.t.Helper()
	tb.Now = tb.Now.Add(time.Minute)
	if tb.chance(2) {
		tb.Now = tb.Now.Add(20 * time.Hour)
	}
	before := tb.state()
	move := Turn{Who: who}
	if untried := tb.untriedControls(); len(untried) > 0 && tb.chance(60) {
		move = tb.press(move.Who, pick(tb, untried))
	} else if len(tb.messages) > 0 && (tb.invited && tb.chance(70) || tb.chance(25)) {
		move = tb.useControl(move.Who)
	} else {
		move.Reply = tb.typeCommand(move.Who)
	}
	if move.Reply.Delivery == command.AsModal {
		move.Reply = tb.fillModal(move)
	}
	tb.checkInvariants(before, move.Reply)
	return move
}

// useControl favors the newest message and its main button, as people do, but any old one may be used.
func (tb *Driver) useControl(who rules.Person) Turn {
	m := tb.messages[len(tb.messages)-1]
	if !tb.invited || tb.chance(10) {
		m = pick(tb, tb.messages[max(len(tb.messages)-30, 0):])
	}
	main := slices.IndexFunc(m.Buttons, func(b card.Button) bool { return b.Style == discordgo.PrimaryButton })
	if main >= 0 && tb.chance(30) {
		return tb.press(who, control{on: m, id: m.Buttons[main].ID})
	}
	return tb.press(who, pick(tb, m.controls()))
}

func (tb *Driver) picks(options []names.Choice, many bool) (picked []string) {
	count := 1
	if many {
		count = tb.random.IntN(4)
	}
	for _, i := range tb.random.Perm(len(options))[:min(count, len(options))] {
		picked = append(picked, options[i].Value)
	}
	return picked
}

func (tb *Driver) fillModal(opened Turn) command.Reply {
	modal := opened.Reply.Modal
	req := &command.Request{
		Kind: command.Submitted, Control: modal.ID,
		Inputs: map[string]string{}, Chosen: map[string][]string{}, Uploads: map[string]command.Value{},
	}
	for _, input := range modal.Inputs {
		skipped := !input.Required && tb.chance(50)
		switch {
		case input.IsList() && skipped:
			req.Chosen[input.ID] = input.Picked
		case input.IsList():
			req.Chosen[input.ID] = tb.picks(input.Options, input.TakesMany())
		case input.Kind != card.TextInput && !skipped:
			req.Uploads[input.Key()] = tb.attach(tb.file(input.Kind == card.PictureInput))
		case input.Kind != card.TextInput:
		case input.Long && input.Required && tb.chance(50):
			req.Inputs[input.ID] = statBlock
		default:
			req.Inputs[input.ID] = pick(tb, []string{input.Value, input.Value, input.Example, pick(tb, anyText), pick(tb, beingNames)})
		}
	}
	return tb.use(opened.Who, opened.on, req)
}

// file returns a small picture or a stat block, and now and then the one that was not wanted.
func (tb *Driver) file(wantsPicture bool) []byte {
	if wantsPicture == tb.chance(10) {
		return []byte(statBlock)
	}
	return Picture(1 + tb.random.IntN(8))
}

// Picture returns a PNG of a square, which is another picture for each size.
func Picture(side int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))) // a buffer takes any picture
	return file.Bytes()
}

// typeCommand seldom manages the campaign itself, since that sweeps the game away.
func (tb *Driver) typeCommand(who rules.Person) command.Reply {
	doc := pick(tb, tb.router.Docs())
	for strings.HasPrefix(doc.Path, "campaign ") && tb.chance(80) {
		doc = pick(tb, tb.router.Docs())
	}
	if other := pick(tb, tb.router.Docs()); tb.Reached["/"+other.Path] == 0 {
		doc = other
	}
	req := &command.Request{Kind: command.Typed, Path: doc.Path, Options: map[string]command.Value{}}
	example := exampleOptions(doc.Example)
	for _, option := range tb.optionsOf(doc.Path) {
		if option.Required || tb.chance(20) || example[option.Name] != "" && tb.chance(75) {
			req.Options[option.Name] = tb.value(who, req, option, example[option.Name])
		}
	}
	return tb.send(who, req)
}

func (tb *Driver) optionsOf(path string) []*discordgo.ApplicationCommandOption {
	top, sub, nested := strings.Cut(path, " ")
	options := tb.definitions[slices.IndexFunc(tb.definitions, func(d command.Definition) bool { return d.Name == top })].Options
	if nested {
		return options[slices.IndexFunc(options, func(o *discordgo.ApplicationCommandOption) bool { return o.Name == sub })].Options
	}
	return options
}

var optionName = regexp.MustCompile(`(?:^| )([a-z_]+):`)

func exampleOptions(example string) map[string]string {
	options, values := map[string]string{}, optionName.Split(example, -1)
	for i, name := range optionName.FindAllStringSubmatch(example, -1) {
		options[name[1]] = values[i+1]
	}
	return options
}

func (tb *Driver) value(who rules.Person, req *command.Request, option *discordgo.ApplicationCommandOption, example string) command.Value {
	switch option.Type {
	case discordgo.ApplicationCommandOptionInteger:
		return command.Value{Text: strconv.Itoa(pick(tb, []int{0, 1, 1, 2, 2, 3, 6, -1, int(option.MaxValue)}))}
	case discordgo.ApplicationCommandOptionBoolean:
		return command.Value{Text: strconv.FormatBool(tb.chance(50))}
	case discordgo.ApplicationCommandOptionUser:
		person := pick(tb, people)
		return command.Value{Text: string(person.ID), Name: person.Name}
	case discordgo.ApplicationCommandOptionAttachment:
		if strings.HasPrefix(req.Path, "campaign ") {
			return tb.attach(tb.exported)
		}
		return tb.attach(tb.file(option.Name == "portrait"))
	case discordgo.ApplicationCommandOptionString:
		return command.Value{Text: tb.text(who, req, option, example)}
	default:
		return command.Value{Text: "902"} // a role or a channel
	}
}

func (tb *Driver) text(who rules.Person, req *command.Request, option *discordgo.ApplicationCommandOption, example string) string {
	if len(option.Choices) > 0 {
		value, _ := pick(tb, option.Choices).Value.(string)
		return value
	}
	if option.Autocomplete && tb.chance(90) {
		asked := tb.send(who, &command.Request{Kind: command.Completing, Path: req.Path, Options: req.Options, Focused: option.Name})
		if len(asked.Choices) > 0 {
			return pick(tb, asked.Choices).Value
		}
	}
	switch {
	case option.Name == "name":
		return pick(tb, beingNames)
	case example != "" && tb.chance(60):
		return example
	}
	return pick(tb, anyText)
}

// control is a button or a menu on a message.
type control struct {
	on   *message
	id   string
	menu *card.Menu
}

// controls includes those that redraw the message, which the router presses and no button shows.
func (m *message) controls() (all []control) {
	for _, button := range m.Buttons {
		all = append(all, control{on: m, id: button.ID})
		_, screen := card.SplitID(button.ID)
		if redraw := (control{on: m, id: screen}); screen != "" && screen != command.NoScreen.ID && !slices.Contains(all, redraw) {
			all = append(all, redraw)
		}
	}
	for _, menu := range m.Menus {
		all = append(all, control{m, menu.ID, &menu})
	}
	return all
}

// untriedControls lists the controls whose route has yet to be reached, and that have not been refused too often.
func (tb *Driver) untriedControls() (untried []control) {
	for _, m := range tb.messages {
		for _, c := range m.controls() {
			req := command.Request{Kind: command.Clicked, Control: c.id}
			if tb.Reached[req.RouteName()] == 0 && tb.pressed[c.id] < 3 {
				untried = append(untried, c)
			}
		}
	}
	return untried
}

func (tb *Driver) press(who rules.Person, c control) Turn {
	tb.pressed[c.id]++
	who = cmp.Or(c.on.viewer, who)
	req := &command.Request{Kind: command.Clicked, Control: c.id}
	if c.menu != nil {
		req.Picked = tb.picks(c.menu.Options, c.menu.Many)
	}
	return Turn{who, tb.use(who, c.on, req), c.on}
}
