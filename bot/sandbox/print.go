package sandbox

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// menuPreview is how many of a menu's options are printed with it.
const menuPreview = 6

// Text returns all the words of a message, as Markdown.
func (m *Message) Text() string {
	lines := []string{m.Content}
	for _, e := range m.Embeds {
		if e.Author != nil {
			lines = append(lines, e.Author.Name)
		}
		if e.Title != "" {
			lines = append(lines, "# "+e.Title)
		}
		lines = append(lines, e.Description)
		for _, f := range e.Fields {
			lines = append(lines, "## "+f.Name, f.Value)
		}
		if e.Thumbnail != nil {
			lines = append(lines, "(picture: "+e.Thumbnail.URL+")")
		}
		if e.Footer != nil {
			lines = append(lines, "— "+e.Footer.Text)
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (c *Console) say(text string) {
	if !c.JSON {
		c.write(text)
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
	case c.JSON && m != nil:
		c.write(`{"type":4,"data":` + string(encode(m)) + "}")
	case c.JSON:
		c.write(`{"type":9,"data":` + string(encode(shown.Modal)) + "}")
	case m != nil:
		c.printMessage(m, shown.Change)
	default:
		c.say("  form: " + shown.Modal.Title)
		for _, label := range shown.Modal.Components {
			c.say(strings.TrimRight("    "+label.Label+" = "+strings.ReplaceAll(label.Component.Value, "\n", `\n`), " "))
		}
	}
}

func (c *Console) printMessage(m *Message, change string) {
	heading := "everyone"
	if m.Viewer != nil {
		heading = "only " + m.Viewer.Name
	}
	if m.Username != "" {
		heading += ", from " + m.Username
	}
	if change != "" {
		heading += ", " + change
	}
	c.say("  ┌ " + heading)
	for line := range strings.SplitSeq(c.render(m.Text()), "\n") {
		c.say(strings.TrimRight("  │ "+line, " "))
	}
	for _, name := range slices.Sorted(maps.Keys(m.Files)) {
		c.say("  │ (file: " + name + ")")
	}
	for _, menu := range m.Controls(discordgo.SelectMenuComponent) {
		c.say("  │ " + describeMenu(menu, menuPreview))
	}
	if buttons := labelsOf(m.Controls(discordgo.ButtonComponent)); buttons != nil {
		c.say("  │ [" + strings.Join(buttons, "] [") + "]")
	}
}

func describeMenu(menu Component, most int) string {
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
	return "▾ " + menu.Placeholder + " ‹" + strings.Join(labels, "; ") + "›"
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
	styles    = []struct {
		markup *regexp.Regexp
		ansi   string
	}{
		{regexp.MustCompile(`\*\*(.+?)\*\*`), "\x1b[1m$1\x1b[22m"},
		{regexp.MustCompile(`(?m)^##? (.+)$`), "\x1b[1m$1\x1b[22m"},
		{regexp.MustCompile(`(?m)^-# (.+)$`), "\x1b[2m$1\x1b[22m"},
		{regexp.MustCompile(`~~(.+?)~~`), "\x1b[9m$1\x1b[29m"},
		{regexp.MustCompile(`(^|[^\\])\*(.*?[^\\])\*`), "$1\x1b[3m$2\x1b[23m"},
		{regexp.MustCompile(`\\([[:punct:]])`), "$1"},
	}
)

// render shows mentions and times as Discord's client would.
func (c *Console) render(text string) string {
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
