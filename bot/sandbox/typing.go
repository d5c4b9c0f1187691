package sandbox

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Call is a slash command with its options as text, in the order typed.
type Call struct {
	Path    string
	Options []Typed
	// Files holds the contents of the attachments named in Options.
	Files map[string][]byte
}

// Typed is one option as it was typed.
type Typed struct{ Name, Text string }

// Leaves returns each command that can be run, by its path.
func (d *Discord) Leaves() (paths []string, options map[string][]*discordgo.ApplicationCommandOption) {
	options = map[string][]*discordgo.ApplicationCommandOption{}
	for _, c := range d.Commands() {
		if !isFamily(c) {
			paths, options[c.Name] = append(paths, c.Name), c.Options
			continue
		}
		for _, sub := range c.Options {
			paths, options[c.Name+" "+sub.Name] = append(paths, c.Name+" "+sub.Name), sub.Options
		}
	}
	return paths, options
}

func isFamily(c *discordgo.ApplicationCommand) bool {
	return len(c.Options) > 0 && c.Options[0].Type == discordgo.ApplicationCommandOptionSubCommand
}

// subcommands returns the commands of a family such as "follower", or nil.
func (d *Discord) subcommands(family string) []*discordgo.ApplicationCommandOption {
	for _, c := range d.Commands() {
		if c.Name == family && isFamily(c) {
			return c.Options
		}
	}
	return nil
}

var optionStart = regexp.MustCompile(`\s([a-z_]+):`)

// Parse reads a command as it is typed in Discord: /roll dice:2d6+1 label:to climb. Text before any name goes to the first option.
func (d *Discord) Parse(line string) (Call, error) {
	paths, options := d.Leaves()
	line = strings.TrimPrefix(line, "/")
	i := slices.IndexFunc(paths, func(path string) bool { return strings.HasPrefix(line+" ", path+" ") })
	if i < 0 {
		return Call{}, fmt.Errorf("there is no /%s; /help lists the commands", line)
	}
	call, rest, declared := Call{Path: paths[i]}, line[len(paths[i]):], options[paths[i]]
	name, from := "", 0
	take := func(to int) {
		if text := strings.TrimSpace(rest[from:to]); name != "" {
			call.Options = append(call.Options, Typed{name, text})
		} else if text != "" && len(declared) > 0 {
			call.Options = append(call.Options, Typed{declared[0].Name, text})
		}
	}
	for _, at := range optionStart.FindAllStringSubmatchIndex(rest, -1) {
		if find(declared, rest[at[2]:at[3]]) != nil {
			take(at[0])
			name, from = rest[at[2]:at[3]], at[1]
		}
	}
	take(len(rest))
	return call, nil
}

func find(options []*discordgo.ApplicationCommandOption, name string) *discordgo.ApplicationCommandOption {
	if i := slices.IndexFunc(options, func(o *discordgo.ApplicationCommandOption) bool { return o.Name == name }); i >= 0 {
		return options[i]
	}
	return nil
}

// Run sends a command. Like Discord's client, it refuses what the registered command does not allow.
func (s Seat) Run(call Call) (*Exchange, error) {
	_, options := s.Discord.Leaves()
	for _, o := range options[call.Path] {
		if o.Required && !slices.ContainsFunc(call.Options, func(t Typed) bool { return t.Name == o.Name }) {
			return nil, fmt.Errorf("/%s needs %s: (%s)", call.Path, o.Name, o.Description)
		}
	}
	return s.command(discordgo.InteractionApplicationCommand, call)
}

// Complete asks for autocomplete on the call's last option.
func (s Seat) Complete(call Call) (*Exchange, error) {
	return s.command(discordgo.InteractionApplicationCommandAutocomplete, call)
}

func (s Seat) command(kind discordgo.InteractionType, call Call) (*Exchange, error) {
	_, options := s.Discord.Leaves()
	top, sub, nested := strings.Cut(call.Path, " ")
	data := interactionData{Name: top, Resolved: newResolved()}
	for i, typed := range call.Options {
		declared := find(options[call.Path], typed.Name)
		if declared == nil {
			return nil, fmt.Errorf("/%s has no option %s", call.Path, typed.Name)
		}
		given := &discordgo.ApplicationCommandInteractionDataOption{Name: typed.Name, Type: declared.Type}
		given.Focused = kind == discordgo.InteractionApplicationCommandAutocomplete && i == len(call.Options)-1
		if err := s.fill(given, declared, typed.Text, call.Files, data.Resolved); err != nil {
			return nil, fmt.Errorf("%s: %w", typed.Name, err)
		}
		data.Options = append(data.Options, given)
	}
	if nested {
		data.Options = []*discordgo.ApplicationCommandInteractionDataOption{
			{Name: sub, Type: discordgo.ApplicationCommandOptionSubCommand, Options: data.Options},
		}
	}
	return s.send(kind, data, nil)
}

func (s Seat) fill(given *discordgo.ApplicationCommandInteractionDataOption, declared *discordgo.ApplicationCommandOption, text string,
	files map[string][]byte, resolved *discordgo.ApplicationCommandInteractionDataResolved,
) (err error) {
	d := s.Discord
	switch declared.Type {
	case discordgo.ApplicationCommandOptionInteger:
		n, err := strconv.Atoi(text)
		tooLow := declared.MinValue != nil && float64(n) < *declared.MinValue
		tooHigh := declared.MaxValue != 0 && float64(n) > declared.MaxValue
		if err != nil || tooLow || tooHigh {
			return fmt.Errorf("%q is not a whole number in range", text)
		}
		given.Value = n
	case discordgo.ApplicationCommandOptionBoolean:
		given.Value, err = strconv.ParseBool(text)
	case discordgo.ApplicationCommandOptionUser:
		user := d.User(strings.TrimPrefix(text, "@"))
		given.Value, resolved.Users[user.ID] = user.ID, user.member().User
	case discordgo.ApplicationCommandOptionRole: // a role is a user who never speaks
		given.Value = d.User(strings.TrimPrefix(text, "@")).ID
	case discordgo.ApplicationCommandOptionChannel:
		given.Value = d.Channel(s.Channel.GuildID, strings.TrimPrefix(text, "#"), discordgo.ChannelTypeGuildText, "").ID
	case discordgo.ApplicationCommandOptionAttachment:
		given.Value = d.upload(text, files[text], resolved)
	default:
		given.Value, err = choose(declared.Choices, d.asMention(text))
	}
	return err
}

// asMention turns "@Anwen" into her id, as Discord's apps do once she is picked from their list.
func (d *Discord) asMention(text string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, user := range d.users {
		if text == "@"+user.Name {
			return "<@" + user.ID + ">"
		}
	}
	return text
}

func choose(choices []*discordgo.ApplicationCommandOptionChoice, text string) (string, error) {
	if len(choices) == 0 {
		return text, nil
	}
	var labels, values []string
	for _, choice := range choices {
		labels, values = append(labels, choice.Name), append(values, fmt.Sprint(choice.Value))
	}
	if slices.Contains(values, text) {
		return text, nil
	}
	if i := best(labels, text); i >= 0 {
		return values[i], nil
	}
	return "", fmt.Errorf("pick one of %s", strings.Join(values, ", "))
}

func fold(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// best returns the label that typed text means, by the closest kind of match, or -1.
func best(labels []string, text string) int {
	for _, matches := range []func(label, text string) bool{strings.EqualFold, strings.HasPrefix, strings.Contains} {
		if i := slices.IndexFunc(labels, func(label string) bool { return matches(fold(label), fold(text)) }); i >= 0 {
			return i
		}
	}
	return -1
}
