package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/term"
)

// Interact plays some opening lines at a terminal, and then converses until quit.
func (c *Console) Interact(tty *os.File, opening ...string) (err error) {
	state, err := term.MakeRaw(int(tty.Fd()))
	if err != nil {
		return fmt.Errorf("use the terminal: %w", err)
	}
	defer func() { err = errors.Join(err, term.Restore(int(tty.Fd()), state)) }()
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{tty, c.Out}, "")
	if width, height, err := term.GetSize(int(tty.Fd())); err == nil && width > 0 {
		c.Width = width - 1                 // some terminals start a new line after a full one
		_ = terminal.SetSize(width, height) // fails only if the output has closed
	}
	c.Styled = true
	c.Converse(terminal, opening...)
	return nil
}

// Converse plays the opening lines, and then those that are typed, with history and completion. It asks a form's fields in turn.
func (c *Console) Converse(terminal *term.Terminal, opening ...string) {
	c.Out = terminal
	terminal.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' || at < len(line) {
			return "", 0, false
		}
		line = c.completeLine(line)
		return line, len(line), true
	}
	for _, line := range opening {
		c.report(c.Do(line))
	}
	for {
		line, open := readLine(terminal, fmt.Sprintf("%s in #%s> ", c.User.Name, c.Channel.Name))
		if !open {
			return
		}
		before := c.form
		err := c.Do(line)
		if errors.Is(err, io.EOF) {
			return
		}
		if err == nil && c.form != before && !strings.HasPrefix(line, "setup ") {
			err = c.askForm(terminal)
		}
		c.report(err)
	}
}

// readLine reports whether the terminal is still open. Closing it is a way to quit.
func readLine(terminal *term.Terminal, prompt string) (line string, open bool) {
	terminal.SetPrompt(prompt)
	line, err := terminal.ReadLine()
	return strings.TrimSpace(line), err == nil || errors.Is(err, term.ErrPasteIndicator)
}

func (c *Console) report(err error) {
	if err != nil {
		c.sayWrapped("  ! ", err.Error())
	}
}

// completeLine extends a line as far as its completions agree, and lists them if it cannot.
func (c *Console) completeLine(line string) string {
	stem, words := c.completions(line)
	if len(words) == 0 {
		return line
	}
	shared := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	shared = strings.ToValidUTF8(shared, "")
	if len(words) == 1 || len(stem+shared) > len(line) {
		return stem + shared
	}
	c.say("  " + strings.Join(words, " | "))
	return line
}

// completions returns the part of the line that stays, and what could follow it.
func (c *Console) completions(line string) (stem string, words []string) {
	verb, rest, spaced := strings.Cut(line, " ")
	switch {
	case strings.HasPrefix(line, "/"):
		return c.commandCompletions(line)
	case !spaced:
		return "", starting(line, append(labelsOf(c.newest(discordgo.ButtonComponent)),
			"as ", "again", "click ", "dice ", "fill ", "help", "in ", "invite",
			"menus", "pick ", "quit", "restart", "suggest ", "wait ")...)
	case verb == "click":
		words = labelsOf(c.newest(discordgo.ButtonComponent))
	case verb == "pick":
		for _, menu := range c.newest(discordgo.SelectMenuComponent) {
			words = append(words, optionLabels(menu)...)
		}
	case verb == "fill" && c.form != nil:
		words = labelsOf(c.form.Modal.Labels())
	}
	rest = strings.TrimLeft(rest[strings.LastIndexAny(rest, ";=|")+1:], " ")
	return strings.TrimSuffix(line, rest), starting(rest, words...)
}

func (c *Console) commandCompletions(line string) (stem string, words []string) {
	paths, options := c.Discord.Leaves()
	call, err := c.Discord.Parse(line)
	if err != nil || line == "/"+call.Path {
		for _, path := range paths {
			words = append(words, "/"+path+" ")
		}
		return "", starting(line, words...)
	}
	word := line[strings.LastIndexByte(line, ' ')+1:]
	for _, option := range options[call.Path] {
		if !strings.Contains(line, " "+option.Name+":") {
			words = append(words, option.Name+":")
		}
	}
	words = starting(word, words...)
	if len(words) > 0 || len(call.Options) == 0 {
		return strings.TrimSuffix(line, word), words
	}
	last := call.Options[len(call.Options)-1]
	for _, choice := range find(options[call.Path], last.Name).Choices {
		words = append(words, fmt.Sprint(choice.Value))
	}
	labels, _ := c.autocomplete(call) // a half-typed line has nothing to offer
	for _, label := range labels {
		name, _, _ := strings.Cut(label, " · ")
		words = append(words, name)
	}
	return strings.TrimSuffix(line, last.Text), starting(last.Text, words...)
}

func (c *Console) autocomplete(call Call) (labels []string, err error) {
	_, options := c.Discord.Leaves()
	if len(call.Options) == 0 || !find(options[call.Path], call.Options[len(call.Options)-1].Name).Autocomplete {
		return nil, errors.New("that option has no autocomplete")
	}
	x, err := c.Complete(call)
	if err == nil {
		err = x.Wait()
	}
	if err != nil {
		return nil, err
	}
	for _, choice := range x.Choices {
		labels = append(labels, choice.Name)
	}
	return labels, nil
}

func (c *Console) suggest(line string) error {
	call, err := c.Discord.Parse(line)
	if err != nil {
		return err
	}
	labels, err := c.autocomplete(call)
	c.say("  ‹" + strings.Join(labels, "; ") + "›")
	return err
}

func starting(typed string, words ...string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(typed)) })
}
