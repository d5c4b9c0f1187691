package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules/names"
)

// Discord's limits for controls.
const (
	rowSize      = 5
	rowCount     = 5
	buttonSize   = 80
	optionSize   = 100
	promptSize   = 150
	labelSize    = 45
	labelElement = 18
)

// Message is the body of any request that sends or edits a message. Discord resets what an edit leaves out,
// mentions included, so every field is always sent.
type Message struct {
	Content         string                           `json:"content"`
	Embeds          []*discordgo.MessageEmbed        `json:"embeds"`
	Components      []discordgo.MessageComponent     `json:"components"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`
}

// Message renders one of the cards that Pages returned.
func (c Card) Message() Message {
	embed := &discordgo.MessageEmbed{Title: string(Plain(c.Title)), Description: string(c.Body), Color: int(cmp.Or(c.Color, Stone))}
	if c.Author != "" {
		embed.Author = &discordgo.MessageEmbedAuthor{Name: c.Author}
	}
	if c.Footer != "" {
		embed.Footer = &discordgo.MessageEmbedFooter{Text: c.Footer}
	}
	if c.Picture != "" {
		embed.Thumbnail = &discordgo.MessageEmbedThumbnail{URL: c.Picture}
	}
	for _, field := range c.Fields {
		embed.Fields = append(embed.Fields, &discordgo.MessageEmbedField{Name: string(fieldName(field.Name)), Value: string(field.Text)})
	}
	m := Message{Embeds: []*discordgo.MessageEmbed{embed}, Components: c.rows()}
	m.AllowedMentions.Parse = []discordgo.AllowedMentionType{}
	for _, user := range c.Ping {
		if user != "" && !slices.Contains(m.AllowedMentions.Users, string(user)) {
			m.AllowedMentions.Users = append(m.AllowedMentions.Users, string(user))
			m.Content = strings.TrimSpace(m.Content + " <@" + string(user) + ">")
		}
	}
	return m
}

// HasRoom reports whether the card can take one more button.
func (c Card) HasRoom() bool { return len(c.With(Button{ID: "more"}).rows()) <= rowCount }

func (c Card) rows() []discordgo.MessageComponent {
	rows := []discordgo.MessageComponent{}
	for _, menu := range c.Menus {
		if len(menu.Options) > 0 {
			rows = append(rows, discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu.component()}})
		}
	}
	var buttons []discordgo.MessageComponent
	for _, b := range c.Buttons {
		if b.ID != "" {
			buttons = append(buttons, discordgo.Button{
				Label: Clip(b.Label, buttonSize), CustomID: b.ID, Style: cmp.Or(b.Style, discordgo.SecondaryButton), Disabled: b.Disabled,
			})
		}
	}
	// Even rows wrap better on a phone than full ones with a straggler.
	for needed := (len(buttons) + rowSize - 1) / rowSize; needed > 0; needed-- {
		n := (len(buttons) + needed - 1) / needed
		rows, buttons = append(rows, discordgo.ActionsRow{Components: buttons[:n]}), buttons[n:]
	}
	return rows
}

func (m Menu) component() discordgo.SelectMenu {
	fewest := 1
	menu := discordgo.SelectMenu{MenuType: discordgo.StringSelectMenu, CustomID: m.ID, Placeholder: Clip(m.Prompt, promptSize), MinValues: &fewest, MaxValues: 1}
	if m.Many {
		fewest, menu.MaxValues = 0, len(m.Options)
	}
	for _, option := range m.Options {
		menu.Options = append(menu.Options, discordgo.SelectMenuOption{
			Label: OptionLabel(option.Label), Value: option.Value, Description: Clip(option.Hint, optionSize),
			Default: slices.Contains(m.Picked, option.Value),
		})
	}
	return menu
}

// OptionLabel returns a label as a menu or an autocomplete shows it.
func OptionLabel(label string) string { return cmp.Or(Clip(names.Line(label), optionSize), "…") }

// ModalData is a modal as Discord takes it. discordgo has no Label component, and would put a label on the input itself.
type ModalData struct {
	CustomID   string  `json:"custom_id"`
	Title      string  `json:"title"`
	Components []label `json:"components"`
}

type label struct {
	Type        discordgo.ComponentType `json:"type"`
	Label       string                  `json:"label"`
	Description string                  `json:"description,omitempty"`
	Component   textInput               `json:"component"`
}

type textInput struct {
	Type        discordgo.ComponentType  `json:"type"`
	CustomID    string                   `json:"custom_id"`
	Style       discordgo.TextInputStyle `json:"style"`
	Value       string                   `json:"value,omitempty"`
	Placeholder string                   `json:"placeholder,omitempty"`
	Required    bool                     `json:"required"`
}

// Data renders the modal.
func (m Modal) Data() ModalData {
	data := ModalData{CustomID: m.ID, Title: Clip(m.Title, labelSize)}
	for _, input := range m.Inputs {
		box := textInput{
			Type: discordgo.TextInputComponent, CustomID: input.ID, Style: discordgo.TextInputShort, Value: input.Value,
			Placeholder: Clip(input.Example, optionSize), Required: input.Required,
		}
		if input.Long {
			box.Style = discordgo.TextInputParagraph
		}
		data.Components = append(data.Components, label{labelElement, Clip(input.Label, labelSize), Clip(input.Hint, optionSize), box})
	}
	return data
}
