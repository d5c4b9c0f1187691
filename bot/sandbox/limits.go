package sandbox

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"
)

const (
	inputSize      = 4000
	labelComponent = 18
)

func size(text string) int { return utf8.RuneCountInString(text) }

// audit collects the ways in which a request passes Discord's limits.
type audit struct {
	faults []string
	ids    map[string]bool
}

func (a *audit) that(holds bool, fault string) {
	if !holds {
		a.faults = append(a.faults, fault)
	}
}

func (a *audit) count(what string, n, low, high int) int {
	if n < low || n > high {
		a.faults = append(a.faults, fmt.Sprintf("%s: %d, allowed %d to %d", what, n, low, high))
	}
	return n
}

func (a *audit) text(what, text string, low, high int) int {
	a.that(low == 0 || strings.TrimSpace(text) != "", what+" is blank")
	return a.count(what, size(text), low, high)
}

func (a *audit) result() *apiError {
	if a.faults == nil {
		return nil
	}
	return illegal(discordgo.ErrCodeInvalidFormBody, "%s", strings.Join(a.faults, "; "))
}

func checkMessage(m *Message) *apiError {
	var a audit
	total := 0
	for _, e := range m.Embeds {
		own := a.text("title", e.Title, 0, 256) + a.text("description", e.Description, 0, 4096)
		if e.Author != nil {
			own += a.text("author", e.Author.Name, 1, 256)
		}
		if e.Footer != nil {
			own += a.text("footer", e.Footer.Text, 1, 2048)
		}
		a.count("fields", len(e.Fields), 0, 25)
		for _, f := range e.Fields {
			own += a.text("field name", f.Name, 1, 256) + a.text("field value", f.Value, 1, 1024)
		}
		a.that(own > 0, "an embed is empty")
		total += own
	}
	a.count("characters in embeds", total, 0, 6000)
	a.count("embeds", len(m.Embeds), 0, 10)
	a.text("content", m.Content, 0, 2000)
	a.text("nonce", m.Nonce, 0, 25)
	a.text("username", m.Username, 0, 80)
	a.that(!strings.Contains(fold(m.Username), "discord") && !strings.Contains(fold(m.Username), "clyde"), "a reserved username")
	a.that(!m.isEmpty(), "an empty message")
	a.that(m.Mentions != nil && m.Mentions.Parse != nil && len(m.Mentions.Parse) == 0, "mentions are left open")
	a.count("rows", len(m.Components), 0, 5)
	a.components(m.Components)
	return cmp.Or(a.result(), checkLinks(m))
}

var mediaLink = regexp.MustCompile(`^(?i:https?|attachment)://\S+$`)

// checkLinks refuses a whole message for one picture's link. A user may have chosen the link, so that is no fault of the bot's.
func checkLinks(m *Message) *apiError {
	links := map[string]string{"avatar_url": m.Avatar}
	for i, e := range m.Embeds {
		if e.Thumbnail != nil {
			links[fmt.Sprintf("embeds.%d.thumbnail.url", i)] = e.Thumbnail.URL
		}
	}
	for path, link := range links {
		if link != "" && !mediaLink.MatchString(link) {
			return invalidField(path, "URL_TYPE_INVALID_URL", "Not a well formed URL.")
		}
	}
	return nil
}

func (a *audit) components(components []Component) {
	for _, c := range components {
		if c.Type != discordgo.ActionsRowComponent && c.Type != labelComponent {
			a.text("custom_id", c.CustomID, 1, 100)
			a.that(!a.ids[c.CustomID], "custom_id repeated: "+c.CustomID)
			if a.ids == nil {
				a.ids = map[string]bool{}
			}
			a.ids[c.CustomID] = true
		}
		switch c.Type {
		case discordgo.ActionsRowComponent:
			a.count("controls in a row", len(c.Components), 1, 5)
			for _, inner := range c.Components {
				a.that(inner.Type == discordgo.ButtonComponent || len(c.Components) == 1, "a menu shares its row")
			}
			a.components(c.Components)
		case discordgo.ButtonComponent:
			a.text("button label", c.Label, 1, 80)
		case discordgo.SelectMenuComponent:
			a.menu(c)
		case discordgo.TextInputComponent:
			a.that(c.Label == "", "an input inside a Label has a label")
			a.text("input value", c.Value, 0, inputSize)
			a.text("input placeholder", c.Placeholder, 0, 100)
		case labelComponent:
			a.text("label", c.Label, 1, 45)
			a.text("label description", c.Description, 0, 100)
			a.that(c.Component != nil, "a Label is empty")
			if c.Component != nil {
				a.components([]Component{*c.Component})
			}
		default:
			a.that(false, fmt.Sprint("component type ", c.Type))
		}
	}
}

func (a *audit) menu(c Component) {
	a.text("placeholder", c.Placeholder, 0, 150)
	a.count("max_values", c.MaxValues, 1, a.count("options", len(c.Options), 1, 25))
	values, defaults := map[string]bool{}, 0
	for _, option := range c.Options {
		a.text("option label", option.Label, 1, 100)
		a.text("option value", option.Value, 1, 100)
		a.text("option description", option.Description, 0, 100)
		a.that(!values[option.Value], "option value repeated")
		values[option.Value] = true
		if option.Default {
			defaults++
		}
	}
	a.count("default options", defaults, 0, c.MaxValues)
}

func checkModal(m *Modal) *apiError {
	var a audit
	a.text("modal title", m.Title, 1, 45)
	a.text("modal id", m.CustomID, 1, 100)
	a.count("modal components", len(m.Components), 1, 5)
	for _, c := range m.Components {
		a.that(c.Type == labelComponent, "a modal holds something other than a Label")
	}
	a.components(m.Components)
	return a.result()
}

func checkChoices(choices []discordgo.ApplicationCommandOptionChoice) *apiError {
	var a audit
	a.count("choices", len(choices), 0, 25)
	for _, choice := range choices {
		a.choice(choice)
	}
	return a.result()
}

func (a *audit) choice(c discordgo.ApplicationCommandOptionChoice) int {
	return a.text("choice name", c.Name, 1, 100) + a.text("choice value", fmt.Sprint(c.Value), 1, 100)
}

var commandName = regexp.MustCompile(`^[-_'a-z0-9]{1,32}$`)

func checkCommands(commands []*discordgo.ApplicationCommand) *apiError {
	var a audit
	a.count("commands", len(commands), 0, 100)
	for _, c := range commands {
		whole := &discordgo.ApplicationCommandOption{Name: c.Name, Description: c.Description, Options: c.Options}
		a.count("characters in /"+c.Name, a.option(whole), 0, 8000)
	}
	return a.result()
}

func (a *audit) option(o *discordgo.ApplicationCommandOption) int {
	a.that(commandName.MatchString(o.Name), "bad name "+o.Name)
	a.that(len(o.Choices) == 0 || !o.Autocomplete, o.Name+" has both choices and autocomplete")
	a.count(o.Name+" options", len(o.Options), 0, 25)
	a.count(o.Name+" choices", len(o.Choices), 0, 25)
	total := size(o.Name) + a.text(o.Name+" description", o.Description, 1, 100)
	for _, choice := range o.Choices {
		total += a.choice(*choice)
	}
	seen := map[string]bool{}
	for i, inner := range o.Options {
		a.that(i == 0 || !inner.Required || o.Options[i-1].Required, o.Name+": a required option follows an optional one")
		a.that(!seen[inner.Name], o.Name+" repeats "+inner.Name)
		seen[inner.Name] = true
		total += a.option(inner)
	}
	return total
}
