package sandbox

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"
)

const inputSize = 4000

func size(text string) int { return utf8.RuneCountInString(text) }

// audit collects the ways in which a request passes Discord's limits.
type audit struct {
	faults []string
	ids    []string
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
