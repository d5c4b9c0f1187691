package sandbox

import (
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/term"
)

const formHelp = `Enter keeps what is there, "-" empties it, and "cancel" closes the form.`

// askForm asks for each of the open form's inputs in turn, and sends it. A fill line does the rest at once.
func (c *Console) askForm(terminal *term.Terminal) error {
	c.say("  " + formHelp)
	labels, entries := c.form.Modal.Labels(), map[int]Entry{}
	for i := 0; i < len(labels); {
		typed, open := c.ask(terminal, labels[i])
		if !open || typed == "cancel" {
			return nil
		}
		if rest, isFill := strings.CutPrefix(typed, "fill "); typed == "fill" || isFill && strings.Contains(rest, "=") {
			return c.play(c.fillForm(strings.TrimPrefix(typed, "fill"), entries))
		}
		entry, err := c.answer(*labels[i].Component, typed)
		if err != nil {
			c.say("  ! " + labels[i].Label + " " + err.Error())
			continue
		}
		entries[i] = entry
		i++
	}
	return c.play(c.Submit(c.form, entries))
}

func (c *Console) ask(terminal *term.Terminal, label Component) (typed string, open bool) {
	input, hint := *label.Component, label.Description
	switch {
	case input.Type == uploadComponent:
		hint = "The path of a file. " + hint
	case input.Type != discordgo.TextInputComponent:
		hint = describeOptions(input, len(input.Options)) + " " + hint
	case hint == "" && input.Placeholder != "":
		hint = "Such as: " + strings.ReplaceAll(input.Placeholder, "\n", `\n`)
	}
	if hint != "" {
		c.sayWrapped("    ", hint)
	}
	prompt := "  " + label.Label
	if held := strings.ReplaceAll(input.held(), "\n", `\n`); held != "" {
		prompt += fmt.Sprintf(" [%.40s]", held)
	}
	return readLine(terminal, prompt+": ")
}

// answer reads what was typed at an input's prompt, and checks that the input would take it.
func (c *Console) answer(input Component, typed string) (entry Entry, err error) {
	switch typed {
	case "":
		entry.Text = input.held()
	case "-":
	default:
		entry, err = c.entry(input, typed)
	}
	if err == nil {
		_, err = input.take(entry.Text)
	}
	return entry, err
}
