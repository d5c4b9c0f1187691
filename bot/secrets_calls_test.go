package bot_test

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// trial is one way to run a command, and whom it is about.
type trial struct {
	command.Request
	about string
}

func (t trial) with(option, text string) trial {
	t.Options = maps.Clone(t.Options)
	t.Options[option] = command.Value{Text: text, Name: bystander.Name}
	return t
}

type registered struct {
	command.Doc
	options []*discordgo.ApplicationCommandOption
}

// commands returns what the bot registers with Discord.
func (w *world) commands() (all []registered) {
	options := map[string][]*discordgo.ApplicationCommandOption{}
	for _, top := range w.router.Definitions() {
		options[top.Name] = top.Options
		for _, sub := range top.Options {
			options[top.Name+" "+sub.Name] = sub.Options
		}
	}
	for _, doc := range w.router.Docs() {
		all = append(all, registered{doc, options[doc.Path]})
	}
	return all
}

var exampleOption = regexp.MustCompile(`(?:^| )([a-z_]+):`)

// plausible returns values that an option would take: the example's first.
func (r registered) plausible(option *discordgo.ApplicationCommandOption) (values []string) {
	var example string
	texts := exampleOption.Split(r.Example, -1)
	for i, match := range exampleOption.FindAllStringSubmatch(r.Example, -1) {
		if match[1] == option.Name {
			example = texts[i+1]
		}
	}
	for _, choice := range option.Choices {
		values = append(values, choice.Value.(string))
	}
	switch {
	case values != nil:
		return values
	case option.Type == discordgo.ApplicationCommandOptionBoolean:
		return []string{"true", "false"}
	case option.Type == discordgo.ApplicationCommandOptionUser:
		return []string{string(bystander.ID)}
	case example != "":
		return []string{example}
	case option.MinValue != nil:
		return []string{strconv.Itoa(max(int(*option.MinValue), 1))}
	}
	return []string{"2"}
}

// trials returns the ways in which a user tries a command: bare, with each further option, and with each option that
// has autocomplete naming each subject, under each required choice.
func (w *world) trials(user rules.Person, r registered) (all []trial) {
	bare := trial{Request: command.Request{Kind: command.Typed, Path: r.Path, Options: map[string]command.Value{}}}
	for _, option := range r.options {
		if option.Required {
			bare = bare.with(option.Name, r.plausible(option)[0])
		}
	}
	all, bases := []trial{bare}, []trial{bare}
	for _, option := range r.options {
		for _, value := range r.plausible(option) {
			all = append(all, bare.with(option.Name, value))
			if option.Required && len(option.Choices) > 0 && value != bare.Options[option.Name].Text {
				bases = append(bases, bare.with(option.Name, value))
			}
		}
	}
	for _, option := range r.options {
		if option.Autocomplete {
			all = slices.Concat(all, w.naming(user, option.Name, bases), w.completing(r, option.Name, bare))
		} else if option.Name == "name" { // a new name may clash with a secret one
			all = append(all, w.naming(thePlayer, option.Name, bases[:1])...)
		}
	}
	tried := map[string]bool{}
	return slices.DeleteFunc(all, func(t trial) bool {
		call := t.String()
		again := tried[call]
		tried[call] = true
		return again || t.Kind == command.Completing && user == theGM
	})
}

// naming has an option name each subject. The GM knows their true names, while a player guesses.
func (w *world) naming(user rules.Person, option string, bases []trial) (all []trial) {
	for _, s := range w.subjects() {
		for _, base := range bases {
			base.about = s.key
			if user == theGM {
				all = append(all, base.with(option, s.name))
			} else {
				all = append(all, base.with(option, s.guess), base.with(option, s.key))
			}
		}
	}
	return all
}

// completing asks for an option's suggestions, which may depend on whom another option names.
func (w *world) completing(r registered, option string, asking trial) (all []trial) {
	asking.Kind, asking.Focused = command.Completing, option
	for _, typed := range []string{"", "hush", "Bgo lurker", "Lurking"} {
		all = append(all, asking.with(option, typed))
	}
	for _, s := range w.subjects() {
		all = append(all, asking.with(option, s.guess))
		for _, other := range r.options {
			if other.Autocomplete && other.Name != option {
				all = append(all, asking.with(option, "").with(other.Name, s.key))
			}
		}
	}
	return all
}

func (t trial) String() string {
	parts := []string{t.RouteName()}
	for _, name := range slices.Sorted(maps.Keys(t.Options)) {
		parts = append(parts, name+":"+t.Options[name].Text)
	}
	if t.Kind == command.Completing {
		parts = append(parts, "(completing "+t.Focused+")")
	}
	return strings.Join(parts, " ")
}
