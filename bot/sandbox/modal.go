package sandbox

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// Modal is a pop-up form.
type Modal struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []Component `json:"components"`
}

// Labels returns the modal's questions, each of which holds one input.
func (m *Modal) Labels() []Component { return controlsOf(labelComponent, m.Components...) }

// Entry is what someone gives one of a modal's inputs.
type Entry struct {
	// Text is what is typed, the labels of the options chosen with semicolons between, or the name of the file.
	Text string
	File []byte
}

// Submit sends the modal that an exchange opened. Inputs that have no entry, by their place, keep their values.
func (s Seat) Submit(opened *Exchange, entries map[int]Entry) (*Exchange, error) {
	data := interactionData{CustomID: opened.Modal.CustomID, Resolved: newResolved()}
	for i, label := range opened.Modal.Labels() {
		entry, entered := entries[i]
		if !entered {
			entry.Text = label.Component.held()
		}
		input, err := label.Component.take(entry.Text)
		if err != nil {
			return nil, fmt.Errorf("%s %w", label.Label, err)
		}
		if input.Type == uploadComponent && entry.Text != "" {
			input.Values = []string{s.Discord.upload(entry.Text, entry.File, data.Resolved)}
		}
		data.Components = append(data.Components, Component{Type: label.Type, Component: &input})
	}
	return s.send(discordgo.InteractionModalSubmit, data, opened.payload.Message)
}

// held returns the entry that leaves an input as it opened.
func (c Component) held() string {
	var chosen []string
	for _, option := range c.Options {
		if option.Default {
			chosen = append(chosen, option.Label)
		}
	}
	return c.Value + strings.Join(chosen, "; ")
}

// take returns what Discord's app sends for an input that is given this text, or why it would not send the form.
func (c Component) take(text string) (sent Component, err error) {
	sent = Component{Type: c.Type, CustomID: c.CustomID}
	switch {
	case text == "" && c.isRequired():
		return sent, errors.New("is required")
	case c.Type == discordgo.TextInputComponent && size(text) > inputSize:
		return sent, fmt.Errorf("holds at most %d characters", inputSize)
	case c.Type == discordgo.TextInputComponent:
		sent.Value = text
	case c.Type != uploadComponent:
		sent.Values, err = c.choose(text)
	}
	if c.Type == radioComponent {
		sent.Value, sent.Values = strings.Join(sent.Values, ""), nil
	}
	return sent, err
}

// choose returns the values of the options whose labels are listed, with semicolons between.
func (c Component) choose(list string) (values []string, err error) {
	labels, wanted := optionLabels(c), strings.FieldsFunc(list, func(r rune) bool { return r == ';' })
	if slices.Contains(labels, list) { // a label may hold a semicolon itself
		wanted = []string{list}
	}
	for _, label := range wanted {
		i := best(labels, label)
		if i < 0 || slices.Contains(values, c.Options[i].Value) {
			return nil, fmt.Errorf("has no option %q; pick from %s", strings.TrimSpace(label), strings.Join(labels, "; "))
		}
		values = append(values, c.Options[i].Value)
	}
	if len(values) > c.mostValues() {
		return nil, fmt.Errorf("takes at most %d", c.mostValues())
	}
	return values, nil
}

func newResolved() *discordgo.ApplicationCommandInteractionDataResolved {
	return &discordgo.ApplicationCommandInteractionDataResolved{
		Users: map[string]*discordgo.User{}, Attachments: map[string]*discordgo.MessageAttachment{},
	}
}

// upload adds a file to an interaction, and returns its id.
func (d *Discord) upload(name string, data []byte, to *discordgo.ApplicationCommandInteractionDataResolved) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := d.newID()
	d.uploads[id] = data
	to.Attachments[id] = &discordgo.MessageAttachment{
		ID: id, Filename: filepath.Base(name), Size: len(data), URL: d.server.URL + "/attachments/" + id,
	}
	return id
}
