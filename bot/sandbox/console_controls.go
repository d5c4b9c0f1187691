package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// The console's words for buttons, menus and forms.

// Controls returns a message's usable controls of one type.
func (m *Message) Controls(kind discordgo.ComponentType) (controls []Component) {
	for _, row := range m.Components {
		for _, control := range row.Components {
			if control.Type == kind && !control.Disabled {
				controls = append(controls, control)
			}
		}
	}
	return controls
}

func (c *Console) click(what string) (*Exchange, error) {
	label, holding, _ := strings.Cut(what, " @ ")
	for _, m := range c.Discord.Visible(c.User, c.Channel) {
		buttons := m.Controls(discordgo.ButtonComponent)
		i := best(labelsOf(buttons), label)
		found := i >= 0 && strings.HasPrefix(fold(buttons[i].Label), fold(label))
		if found && strings.Contains(m.Text(), holding) {
			c.lastClick = func() (*Exchange, error) { return c.Click(m, buttons[i]) }
			return c.lastClick()
		}
	}
	return nil, fmt.Errorf("%s sees no button %q", c.User.Name, label)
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
			var values []string
			for _, label := range wanted {
				if i := best(optionLabels(menu), label); i >= 0 && !slices.Contains(values, menu.Options[i].Value) {
					values = append(values, menu.Options[i].Value)
				}
			}
			takesThem := len(values) == len(wanted) && len(values) >= *menu.MinValues && len(values) <= menu.MaxValues
			if takesThem && strings.Contains(fold(menu.Placeholder), fold(prompt)) {
				return c.Click(m, menu, values...)
			}
		}
	}
	return nil, fmt.Errorf("%s sees no menu that takes %q", c.User.Name, what)
}

func (c *Console) fillForm(what string) (*Exchange, error) {
	if c.form == nil {
		return nil, errors.New("no form is open")
	}
	typed := map[int]string{}
	for _, entry := range strings.FieldsFunc(what, func(r rune) bool { return r == '|' }) {
		label, text, _ := strings.Cut(entry, "=")
		i := best(labelsOf(c.form.Modal.Components), label)
		if i < 0 {
			return nil, fmt.Errorf("the form has no %q", label)
		}
		typed[i] = strings.ReplaceAll(strings.TrimSpace(text), `\n`, "\n")
		if name, pasted := strings.CutPrefix(typed[i], "<"); pasted {
			data, err := c.read(name)
			if err != nil {
				return nil, err
			}
			typed[i] = string(data)
		}
	}
	return c.Submit(c.form, typed)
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
