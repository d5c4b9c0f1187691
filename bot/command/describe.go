package command

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules/names"
)

// Doc describes a command to a reader.
type Doc struct {
	Spec
	Options []OptionDoc
}

// OptionDoc describes one option.
type OptionDoc struct {
	Name, Help string
	Required   bool
	Choices    []names.Choice
}

// Call returns the example as it is typed.
func (d Doc) Call() string { return strings.TrimSpace("/" + d.Path + " " + d.Example) }

// Docs describes every command, in the order of the route list.
func (r *Router) Docs() []Doc {
	var docs []Doc
	for _, route := range r.commands() {
		doc := Doc{Spec: route.Spec}
		for _, p := range route.params {
			doc.Options = append(doc.Options, OptionDoc{p.name, p.help, p.required, p.choices})
		}
		docs = append(docs, doc)
	}
	return docs
}

func (r *Router) commands() []Route {
	return slices.DeleteFunc(slices.Clone(r.routes), func(route Route) bool { return route.control || route.draw != nil })
}

// Definition is a command as Discord registers it. discordgo lacks the two fields that keep it inside servers.
type Definition struct {
	Name             string                                `json:"name"`
	Description      string                                `json:"description"`
	Options          []*discordgo.ApplicationCommandOption `json:"options,omitempty"`
	Contexts         [1]int                                `json:"contexts"`
	IntegrationTypes [1]int                                `json:"integration_types"`
}

// Definitions returns what to register with Discord.
func (r *Router) Definitions() []Definition {
	var definitions []Definition
	for _, route := range r.commands() {
		top, sub, nested := strings.Cut(route.Path, " ")
		if !nested {
			definitions = append(definitions, Definition{Name: top, Description: route.Description(), Options: route.options()})
			continue
		}
		i := slices.IndexFunc(definitions, func(d Definition) bool { return d.Name == top })
		if i < 0 {
			i, definitions = len(definitions), append(definitions, Definition{Name: top, Description: "The " + top + " commands"})
		}
		definitions[i].Options = append(definitions[i].Options, &discordgo.ApplicationCommandOption{
			Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub, Description: route.Description(), Options: route.options(),
		})
	}
	return definitions
}

// options leaves the length of a text unbounded, so that the bot can name the limit rather than have it clipped.
func (r Route) options() []*discordgo.ApplicationCommandOption {
	var options []*discordgo.ApplicationCommandOption
	for _, p := range r.params {
		option := &discordgo.ApplicationCommandOption{Type: p.kind, Name: p.name, Description: p.help, Required: p.required,
			Autocomplete: p.completer != nil}
		if p.kind == discordgo.ApplicationCommandOptionInteger {
			option.MinValue, option.MaxValue = new(float64(p.min)), float64(p.max)
		}
		for _, choice := range p.choices {
			if choice.Hint != "" {
				choice.Label += " (" + choice.Hint + ")"
			}
			option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{Name: card.OptionLabel(choice.Label),
				Value: choice.Value})
		}
		options = append(options, option)
	}
	return options
}

// Family returns the first word of the command.
func (s Spec) Family() string {
	family, _, _ := strings.Cut(s.Path, " ")
	return family
}

// Description returns the command's help, which says first if it is only for the GM.
func (s Spec) Description() string {
	if s.Right == GM {
		return "GM: " + s.Help
	}
	return s.Help
}
