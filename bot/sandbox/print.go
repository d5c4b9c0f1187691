package sandbox

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/mitchellh/go-wordwrap"
)

// menuPreview is how many of a menu's options are printed with it.
const menuPreview = 6

func (c *Console) say(text string) {
	if !c.JSON {
		c.write(text)
	}
}

// sayWrapped says one line in as many as the terminal needs, each after a margin.
func (c *Console) sayWrapped(margin, line string) {
	if room := c.Width - size(margin); room > 0 {
		line = wordwrap.WrapString(line, uint(room))
	}
	for part := range strings.SplitSeq(line, "\n") {
		c.say(strings.TrimRight(margin+part, " "))
	}
}

func (c *Console) write(line string) { _, _ = fmt.Fprintln(c.Out, line) } // there is nowhere else to report a closed output

func (c *Console) print(shown Shown) {
	m := shown.Message
	if m != nil {
		maps.Copy(c.downloads, m.Files)
	}
	switch {
	case strings.HasSuffix(shown.Change, "pinned"):
		c.say("  (" + shown.Change + ")")
	case shown.Change == "deleted":
		c.say("  (" + audience(m) + ", deleted)")
	case c.JSON && m != nil:
		c.write(string(encode(response[*Message]{discordgo.InteractionResponseChannelMessageWithSource, m, m.pictures()})))
	case c.JSON:
		c.write(string(encode(response[*Modal]{Type: discordgo.InteractionResponseModal, Data: shown.Modal})))
	case m != nil:
		c.printMessage(m, shown.Change)
	default:
		c.say("  form: " + shown.Modal.Title)
		for _, label := range shown.Modal.Labels() {
			c.sayWrapped("    ", describeInput(label))
		}
	}
}

// response is one line of the console's JSON.
type response[T any] struct {
	Type  discordgo.InteractionResponseType `json:"type"`
	Data  T                                 `json:"data"`
	Files map[string][]byte                 `json:"files,omitempty"`
}

func (m *Message) pictures() map[string][]byte {
	pictures := maps.Clone(m.Files)
	maps.DeleteFunc(pictures, func(_ string, data []byte) bool { return !strings.HasPrefix(http.DetectContentType(data), "image/") })
	return pictures
}

func describeInput(label Component) string {
	input := *label.Component
	switch input.Type {
	case discordgo.TextInputComponent:
		return strings.TrimRight(label.Label+" = "+strings.ReplaceAll(input.Value, "\n", `\n`), " ")
	case uploadComponent:
		return label.Label + " = (a file)"
	default:
		return label.Label + " = " + describeOptions(input, menuPreview)
	}
}

func audience(m *Message) string {
	if m.Viewer != nil {
		return "only " + m.Viewer.Name
	}
	return "everyone"
}

func (c *Console) printMessage(m *Message, change string) {
	heading := []string{audience(m)}
	if m.Username != "" {
		heading = append(heading, "from "+m.Username)
	}
	for _, user := range m.Pinged {
		heading = append(heading, "pings "+user.Name)
	}
	if change != "" {
		heading = append(heading, change)
	}
	c.say("  ┌ " + strings.Join(heading, ", "))
	for line := range strings.SplitSeq(c.render(strings.TrimSpace(m.Content+"\n"+describe(m.Components))), "\n") {
		c.sayWrapped("  │ ", line)
	}
}

// describe writes components as lines of Markdown. Buttons share a line, however many rows they take.
func describe(components []Component) string {
	var lines []string
	afterButtons := false
	for _, c := range components {
		line := c.describe()
		areButtons := c.Type == discordgo.ButtonComponent || len(c.Components) > 0 && c.Components[0].Type == discordgo.ButtonComponent
		switch {
		case line == "":
			continue
		case areButtons && afterButtons:
			lines[len(lines)-1] += " " + line
		default:
			lines = append(lines, line)
		}
		afterButtons = areButtons
	}
	return strings.Join(lines, "\n")
}

func (c Component) describe() string {
	switch c.Type {
	case textComponent:
		return c.Content
	case sectionComponent:
		lines := strings.SplitN(textOf(c), "\n", 2)
		lines[0] = strings.TrimSpace(lines[0] + "  " + c.Accessory.describe())
		return strings.Join(lines, "\n")
	case separatorComponent:
		return "───"
	case thumbnailComponent:
		return "(thumbnail: " + strings.TrimPrefix(c.Media.URL, attached) + ")"
	case galleryComponent:
		return "(picture: " + strings.TrimPrefix(strings.Join(slices.Sorted(maps.Values(c.links())), ", "), attached) + ")"
	case fileComponent:
		return "(file: " + strings.TrimPrefix(c.File.URL, attached) + ")"
	case discordgo.SelectMenuComponent:
		return describeMenu(c, menuPreview)
	case discordgo.ButtonComponent:
		if c.Disabled {
			return ""
		}
		return "[" + c.Label + "]"
	default:
		return describe(c.Components)
	}
}

func describeMenu(menu Component, most int) string {
	return "▾ " + menu.Placeholder + " " + describeOptions(menu, most)
}

func describeOptions(menu Component, most int) string {
	var labels []string
	for i, option := range menu.Options {
		if option.Default {
			labels = append(labels, "✓"+option.Label)
		} else if i < most {
			labels = append(labels, option.Label)
		}
	}
	if hidden := len(menu.Options) - len(labels); hidden > 0 {
		labels = append(labels, fmt.Sprintf("+%d more", hidden))
	}
	return "‹" + strings.Join(labels, "; ") + "›"
}

func (c *Console) listMenus() {
	for _, menu := range c.newest(discordgo.SelectMenuComponent) {
		c.say("  " + describeMenu(menu, len(menu.Options)))
	}
}

// newest returns the controls of a type on the newest message that has any.
func (c *Console) newest(kind discordgo.ComponentType) []Component {
	for _, m := range c.Discord.Visible(c.User, c.Channel) {
		if controls := m.Controls(kind); controls != nil {
			return controls
		}
	}
	return nil
}

var (
	reference = regexp.MustCompile(`<(@&?|#|t:)(\d+)(?::(\w))?>`)
	// commandMention is shown as the command alone. A command that is only text keeps its backslash or its backticks.
	commandMention = regexp.MustCompile(`(^|[^\\])<(/[^:<>\n]+):\d+>`)
	styles         = []struct {
		markup *regexp.Regexp
		ansi   string
	}{
		{regexp.MustCompile(`\*\*(.+?)\*\*`), "\x1b[1m$1\x1b[22m"},
		{regexp.MustCompile(`(?m)^#{1,3} (.+)$`), "\x1b[1m$1\x1b[22m"},
		{regexp.MustCompile(`(?m)^-# (.+)$`), "\x1b[2m$1\x1b[22m"},
		{regexp.MustCompile(`~~(.+?)~~`), "\x1b[9m$1\x1b[29m"},
		{regexp.MustCompile(`(^|[^\\])\*(.*?[^\\])\*`), "$1\x1b[3m$2\x1b[23m"},
		{regexp.MustCompile(`\\([[:punct:]])`), "$1"},
	}
)

// render shows mentions and times as Discord's client would.
func (c *Console) render(text string) string {
	text = commandMention.ReplaceAllString(text, "$1$2")
	text = reference.ReplaceAllStringFunc(text, func(markup string) string {
		parts := reference.FindStringSubmatch(markup)
		c.Discord.mu.Lock()
		defer c.Discord.mu.Unlock()
		if user := c.Discord.users[parts[2]]; user != nil {
			return "@" + user.Name
		}
		if channel := c.Discord.channels[parts[2]]; channel != nil {
			return "#" + channel.Name
		}
		seconds, err := strconv.ParseInt(parts[2], 10, 64)
		switch {
		case parts[1] != "t:" || err != nil:
			return markup
		case parts[3] == "R":
			return relative(c.Host.Now().Sub(time.Unix(seconds, 0)))
		}
		return time.Unix(seconds, 0).UTC().Format(time.DateOnly)
	})
	for i := 0; c.Styled && i < len(styles); i++ {
		text = styles[i].markup.ReplaceAllString(text, styles[i].ansi)
	}
	return text
}

func relative(past time.Duration) string {
	format := "%s ago"
	if past < -time.Minute {
		format, past = "in %s", -past
	}
	switch hours := int(past.Round(time.Hour).Hours()); {
	case hours == 0:
		return "moments ago"
	case hours < 48:
		return fmt.Sprintf(format, strconv.Itoa(hours)+" h")
	default:
		return fmt.Sprintf(format, strconv.Itoa((hours+12)/24)+" days")
	}
}
