package sandbox

import (
	"bufio"
	"bytes"
	"cmp"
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
	// Width, if set, is the column at which words wrap.
	Width int

	form      *Exchange
	lastClick func() (*Exchange, error)
	downloads map[string][]byte
	settingUp []string
}

// Usage is the console's own help.
const Usage = `/roll dice:2d6+1      run a command, as in Discord (Tab completes)
/follower             list a family's commands
as Anwen              speak as someone else; "as Anwen manager" has Manage Server
click Save            press the newest such button; "click Pay near Bryn" picks the row, "@ Bryn" the card
Save                  the same, by its name alone
again                 press the last button once more
pick archer; eager    choose from a menu; "pick Move = Clash" names the menu
menus                 list every option of the newest menus
fill Name = Bryn | Moves = one\ntwo    fill in the open form; "= <FILE" pastes a file
fill Size = large | Tags = fae; devious | Picture = boar.png    choose, tick and upload in it
suggest /roll dice:   show autocomplete for the last option
in NAME               go to a channel; also "in CATEGORY/NAME", "in thread NAME", "in a new server"
invite                add the bot to a new server, and go there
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
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("a line can be at most 1 MiB; paste longer text with = <FILE")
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
	case "invite":
		return c.invite()
	case "dice":
		return c.loadDice(rest)
	case "wait":
		by, err := time.ParseDuration(rest)
		c.Host.Advance(by)
		return err
	case "restart":
		defer c.Host.Settle() // the bot checks its boards as it starts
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
		return c.play(c.fillForm(rest, map[int]Entry{}))
	default:
		return c.playOther(line)
	}
	return nil
}

// playOther plays a line that is none of the console's words: a command, a family of them, or a button's name.
func (c *Console) playOther(line string) error {
	if !strings.HasPrefix(line, "/") {
		x, err := c.click(line)
		if err != nil {
			return fmt.Errorf("%w. Commands start with /, and help lists the console's own words", err)
		}
		return c.play(x, nil)
	}
	subcommands := c.Discord.subcommands(line[1:])
	if subcommands == nil {
		return c.play(c.run(line))
	}
	for _, sub := range subcommands {
		c.sayWrapped("  ", line+" "+sub.Name+": "+sub.Description)
	}
	return nil
}

// play waits for an exchange to end, and prints it.
func (c *Console) play(x *Exchange, err error) error {
	if err != nil {
		return err
	}
	err = x.Wait()
	if err == nil && x.Modal != nil {
		c.form = x
	}
	return cmp.Or(c.printNews(), err)
}

// printNews prints all that has been shown, once the bot has nothing left to send.
func (c *Console) printNews() error {
	c.Host.Settle()
	for _, shown := range c.Discord.Drain() {
		c.print(shown)
	}
	if faults := c.Discord.Faults(); faults != nil {
		return fmt.Errorf("discord would refuse this: %s", strings.Join(faults, "; "))
	}
	return nil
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
			call.Files[typed.Text], err = c.read(typed.Text)
			if err != nil {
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
	if slices.Contains(c.settingUp, name) {
		return fmt.Errorf("%s sets itself up", name)
	}
	defer func(out io.Writer, open []string) { c.Out, c.settingUp = out, open }(c.Out, c.settingUp)
	c.Out, c.settingUp = io.Discard, append(c.settingUp, name)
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
		parent := d.Channel(server, category, discordgo.ChannelTypeGuildCategory, "")
		c.Channel = d.Channel(server, name, discordgo.ChannelTypeGuildText, parent.ID)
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
