package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// The console's words for buttons, menus and forms.

// click presses the newest button with a label. "near" says what its row must hold, and "@" what its card must.
func (c *Console) click(what string) (*Exchange, error) {
	what, holding, _ := strings.Cut(what, " @ ")
	label, row, _ := strings.Cut(what, " near ")
	for _, m := range c.Discord.Visible(c.User, c.Channel) {
		button, found := buttonLike(m.Controls(discordgo.ButtonComponent), what)
		if !found && row != "" {
			button, found = buttonLike(buttonsNear(m, row), label)
		}
		if found && strings.Contains(m.Text(), holding) {
			c.lastClick = func() (*Exchange, error) { return c.Click(m, button) }
			return c.lastClick()
		}
	}
	return nil, fmt.Errorf("%s sees no button %q", c.User.Name, what)
}

func buttonLike(buttons []Component, label string) (button Component, found bool) {
	if i := best(labelsOf(buttons), label); i >= 0 && strings.HasPrefix(fold(buttons[i].Label), fold(label)) {
		return buttons[i], true
	}
	return button, false
}

// buttonsNear returns the buttons of the rows that hold some words. Those with the words in their first line come first.
func buttonsNear(m *Message, words string) []Component {
	var first, others []Component
	for _, row := range m.Controls(sectionComponent) {
		text := fold(textOf(row))
		if line, _, _ := strings.Cut(text, "\n"); strings.Contains(line, fold(words)) {
			first = append(first, row)
		} else if strings.Contains(text, fold(words)) {
			others = append(others, row)
		}
	}
	return controlsOf(discordgo.ButtonComponent, append(first, others...)...)
}

func (c *Console) pick(what string) (*Exchange, error) {
	prompt, list, named := strings.Cut(what, "=")
	if !named {
		prompt, list = "", what
	}
	wanted := strings.FieldsFunc(list, func(r rune) bool { return r == ';' })
	for _, m := range c.Discord.Visible(c.User, c.Channel) {
		menus := m.Controls(discordgo.SelectMenuComponent)
		exact := func(menu Component) bool {
			isFirstWanted := func(label string) bool { return fold(label) == fold(wanted[0]) }
			return len(wanted) > 0 && slices.ContainsFunc(optionLabels(menu), isFirstWanted)
		}
		if i := slices.IndexFunc(menus, exact); i >= 0 { // "stealthy" before "hindered by stealthy"
			menus = slices.Insert(menus, 0, menus[i])
		}
		for _, menu := range menus {
			values, err := menu.choose(list)
			if err == nil && len(values) >= *menu.MinValues && strings.Contains(fold(menu.Placeholder), fold(prompt)) {
				return c.Click(m, menu, values...)
			}
		}
	}
	return nil, fmt.Errorf("%s sees no menu that takes %q", c.User.Name, what)
}

// fillForm adds a line's entries to those already made, and sends the form.
func (c *Console) fillForm(what string, entries map[int]Entry) (*Exchange, error) {
	if c.form == nil {
		return nil, errors.New("no form is open")
	}
	labels := c.form.Modal.Labels()
	for _, given := range strings.FieldsFunc(what, func(r rune) bool { return r == '|' }) {
		label, text, _ := strings.Cut(given, "=")
		i := best(labelsOf(labels), label)
		if i < 0 {
			return nil, fmt.Errorf("the form has no %q", label)
		}
		entry, err := c.entry(*labels[i].Component, text)
		if err != nil {
			return nil, err
		}
		entries[i] = entry
	}
	return c.Submit(c.form, entries)
}

// entry reads what was typed for an input. An upload names a file, and so does text that starts with "<".
func (c *Console) entry(input Component, typed string) (entry Entry, err error) {
	typed = strings.TrimSpace(typed)
	name, pasted := strings.CutPrefix(typed, "<")
	switch {
	case input.Type == uploadComponent && name != "":
		entry.Text = name
		entry.File, err = c.read(name)
	case pasted:
		var data []byte
		data, err = c.read(name)
		entry.Text = string(data)
	default:
		entry.Text = strings.ReplaceAll(typed, `\n`, "\n")
	}
	return entry, err
}

func labelsOf(components []Component) (labels []string) {
	for _, c := range components {
		labels = append(labels, c.Label)
	}
	return labels
}

func optionLabels(menu Component) (labels []string) {
	for _, option := range menu.Options {
		labels = append(labels, option.Label)
	}
	return labels
}
