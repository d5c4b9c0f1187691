package sandbox

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Host is whatever runs the bot behind the stand-in.
type Host interface {
	// Settle returns once the bot has nothing left to send.
	Settle()
	Restart() error
	// LoadDice fixes the next faces to be rolled.
	LoadDice(faces []int)
	Now() time.Time
	Advance(by time.Duration)
	ReadFile(name string) ([]byte, error)
}

// Console plays at the stand-in's table, one line at a time.
type Console struct {
	Seat
	Host Host
	Out  io.Writer
	// JSON prints each response as one line of Discord's JSON, and nothing else.
	JSON bool
	// Styled shows Markdown with terminal escapes.
	Styled bool

	form      *Exchange
	lastClick func() (*Exchange, error)
	downloads map[string][]byte
}

// Usage is the console's own help.
const Usage = `/roll dice:2d6+1      run a command, as in Discord (Tab completes)
as Anwen              speak as someone else; "as Anwen manager" has Manage Server
click Save            press the newest such button; "click Pay @ Bryn" picks the card
again                 press the last button once more
pick archer; eager    choose from a menu; "pick Move = Clash" names the menu
menus                 list every option of the newest menus
fill Name = Bryn | Moves = one\ntwo    fill in the open form; "= <FILE" pastes a file
suggest /roll dice:   show autocomplete for the last option
in NAME               go to a channel; also "in CATEGORY/NAME", "in thread NAME", "in a new server"
dice 6 4              fix the next dice
wait 13h              move the clock on
setup FILE            play a script without showing it
restart               stop the bot and start it again
quit`

// NewConsole seats a GM with Manage Server in a new server.
func NewConsole(d *Discord, host Host, out io.Writer) *Console {
	gm := d.User("GM")
	gm.Manager = true
	return &Console{Seat: Seat{d, gm, d.NewServer()}, Host: host, Out: out, downloads: map[string][]byte{}}
}

// Script plays each line, echoing it. It stops at the first that cannot be played.
func (c *Console) Script(script io.Reader) error {
	lines := bufio.NewScanner(script)
	lines.Buffer(nil, 1<<20)
	for n := 1; lines.Scan(); n++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		c.say("> " + line)
		if err := c.Do(line); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("line %d, %q: %w", n, line, err)
		}
	}
	return lines.Err()
}

// Do plays one line and prints what the table sees. It returns io.EOF for quit.
func (c *Console) Do(line string) error {
	verb, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch verb {
	case "", "#":
		return nil
	case "quit", "exit":
		return io.EOF
	case "help":
		c.say(Usage)
	case "as":
		name, manager := strings.CutSuffix(rest, " manager")
		c.User = c.Discord.User(name)
		c.User.Manager = c.User.Manager || manager
	case "in":
		c.move(rest)
	case "dice":
		return c.loadDice(rest)
	case "wait":
		by, err := time.ParseDuration(rest)
		c.Host.Advance(by)
		return err
	case "restart":
		return c.Host.Restart()
	case "setup":
		return c.setUp(rest)
	case "menus":
		c.listMenus()
	case "suggest":
		return c.suggest(rest)
	case "click":
		return c.play(c.click(rest))
	case "again":
		if c.lastClick == nil {
			return errors.New("nothing has been clicked yet")
		}
		return c.play(c.lastClick())
	case "pick":
		return c.play(c.pick(rest))
	case "fill":
		return c.play(c.fillForm(rest))
	default:
		if !strings.HasPrefix(line, "/") {
			return errors.New("commands start with /, and help lists the console's own words")
		}
		return c.play(c.run(line))
	}
	return nil
}

// play waits for an exchange to end, and prints it.
func (c *Console) play(x *Exchange, err error) error {
	if err != nil {
		return err
	}
	if err = x.Wait(); err == nil && x.Modal != nil {
		c.form = x
	}
	c.Host.Settle()
	for _, shown := range c.Discord.Drain() {
		c.print(shown)
	}
	if faults := c.Discord.Faults(); faults != nil {
		return fmt.Errorf("discord would refuse this: %s", strings.Join(faults, "; "))
	}
	return err
}

func (c *Console) run(line string) (*Exchange, error) {
	call, err := c.Discord.Parse(line)
	if err != nil {
		return nil, err
	}
	_, options := c.Discord.Leaves()
	call.Files = map[string][]byte{}
	for _, typed := range call.Options {
		if find(options[call.Path], typed.Name).Type == discordgo.ApplicationCommandOptionAttachment {
			if call.Files[typed.Text], err = c.read(typed.Text); err != nil {
				return nil, err
			}
		}
	}
	return c.Run(call)
}

// read returns a file that the bot has sent, or else one of the host's.
func (c *Console) read(name string) ([]byte, error) {
	if data, ok := c.downloads[name]; ok {
		return data, nil
	}
	return c.Host.ReadFile(name)
}

func (c *Console) setUp(name string) error {
	script, err := c.read(name)
	if err != nil {
		return err
	}
	defer func(out io.Writer) { c.Out = out }(c.Out)
	c.Out = io.Discard
	return c.Script(bytes.NewReader(script))
}

func (c *Console) move(where string) {
	d, server := c.Discord, c.Channel.GuildID
	thread, inThread := strings.CutPrefix(where, "thread ")
	category, name, nested := strings.Cut(strings.TrimPrefix(where, "#"), "/")
	switch {
	case where == "a new server":
		c.Channel = d.NewServer()
	case inThread:
		c.Channel = d.Channel(server, thread, discordgo.ChannelTypeGuildPublicThread, c.Channel.ID)
	case nested:
		c.Channel = d.Channel(server, name, discordgo.ChannelTypeGuildText, d.Channel(server, category, discordgo.ChannelTypeGuildCategory, "").ID)
	default:
		c.Channel = d.Channel(server, category, discordgo.ChannelTypeGuildText, "")
	}
}

func (c *Console) loadDice(list string) error {
	var faces []int
	for _, word := range strings.Fields(list) {
		face, err := strconv.Atoi(word)
		if err != nil || face < 1 {
			return fmt.Errorf("%q is not a face of a die", word)
		}
		faces = append(faces, face)
	}
	c.Host.LoadDice(faces)
	return nil
}

// Controls returns a message's usable controls of one type.
func (m *Message) Controls(kind discordgo.ComponentType) (controls []Component) {
	for _, row := range m.Components {
		for _, control := range row.Components {
			if control.Type == kind && !control.Disabled {
				controls = append(controls, control)
			}
		}
	}
	return controls
}

func (c *Console) click(what string) (*Exchange, error) {
	label, holding, _ := strings.Cut(what, " @ ")
	for _, m := range c.Discord.Visible(c.User, c.Channel) {
		buttons := m.Controls(discordgo.ButtonComponent)
		if i := best(labelsOf(buttons), label); i >= 0 && strings.HasPrefix(fold(buttons[i].Label), fold(label)) && strings.Contains(m.Text(), holding) {
			c.lastClick = func() (*Exchange, error) { return c.Click(m, buttons[i]) }
			return c.lastClick()
		}
	}
	return nil, fmt.Errorf("%s sees no button %q", c.User.Name, label)
}

func (c *Console) pick(what string) (*Exchange, error) {
	prompt, list, named := strings.Cut(what, "=")
	if !named {
		prompt, list = "", what
	}
	wanted := strings.FieldsFunc(list, func(r rune) bool { return r == ';' })
	for _, m := range c.Discord.Visible(c.User, c.Channel) {
		menus := m.Controls(discordgo.SelectMenuComponent)
		exact := func(menu Component) bool {
			return len(wanted) > 0 && slices.ContainsFunc(optionLabels(menu), func(label string) bool { return fold(label) == fold(wanted[0]) })
		}
		if i := slices.IndexFunc(menus, exact); i >= 0 { // "stealthy" before "hindered by stealthy"
			menus = slices.Insert(menus, 0, menus[i])
		}
		for _, menu := range menus {
			var values []string
			for _, label := range wanted {
				if i := best(optionLabels(menu), label); i >= 0 && !slices.Contains(values, menu.Options[i].Value) {
					values = append(values, menu.Options[i].Value)
				}
			}
			if strings.Contains(fold(menu.Placeholder), fold(prompt)) && len(values) == len(wanted) && len(values) >= *menu.MinValues && len(values) <= menu.MaxValues {
				return c.Click(m, menu, values...)
			}
		}
	}
	return nil, fmt.Errorf("%s sees no menu that takes %q", c.User.Name, what)
}

func (c *Console) fillForm(what string) (*Exchange, error) {
	if c.form == nil {
		return nil, errors.New("no form is open")
	}
	typed := map[int]string{}
	for _, entry := range strings.FieldsFunc(what, func(r rune) bool { return r == '|' }) {
		label, text, _ := strings.Cut(entry, "=")
		i := best(labelsOf(c.form.Modal.Components), label)
		if i < 0 {
			return nil, fmt.Errorf("the form has no %q", label)
		}
		typed[i] = strings.ReplaceAll(strings.TrimSpace(text), `\n`, "\n")
		if name, pasted := strings.CutPrefix(typed[i], "<"); pasted {
			data, err := c.read(name)
			if err != nil {
				return nil, err
			}
			typed[i] = string(data)
		}
	}
	return c.Submit(c.form, typed)
}

func labelsOf(components []Component) (labels []string) {
	for _, c := range components {
		labels = append(labels, c.Label)
	}
	return labels
}

func optionLabels(menu Component) (labels []string) {
	for _, option := range menu.Options {
		labels = append(labels, option.Label)
	}
	return labels
}
