package discord

import (
	"cmp"
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// interaction is the part of Discord's payload that the bot reads. discordgo's own type has no channel, and cannot
// decode a modal with Labels.
type interaction struct {
	ID          store.InteractionID       `json:"id,string"`
	Application string                    `json:"application_id"`
	Token       string                    `json:"token"`
	Type        discordgo.InteractionType `json:"type"`
	Server      store.ServerID            `json:"guild_id,string"`
	ChannelID   rules.ChannelID           `json:"channel_id"`
	Channel     place                     `json:"channel"`
	Member      discordgo.Member          `json:"member"`
	Permissions permissions               `json:"app_permissions,string"`
	Message     struct {
		ID    rules.MessageID        `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	} `json:"message"`
	Data struct {
		Name          string                                              `json:"name"`
		Options       []option                                            `json:"options"`
		Resolved      discordgo.ApplicationCommandInteractionDataResolved `json:"resolved"`
		CustomID      string                                              `json:"custom_id"`
		ComponentType discordgo.ComponentType                             `json:"component_type"`
		Values        []string                                            `json:"values"`
		Components    []struct {
			Component input `json:"component"`
		} `json:"components"`
	} `json:"data"`
}

// input is what one of a modal's inputs held.
type input struct {
	Type     discordgo.ComponentType `json:"type"`
	CustomID string                  `json:"custom_id"`
	Value    string                  `json:"value"`
	Values   []string                `json:"values"`
}

// uploadComponent is a modal's input for files, which discordgo lacks.
const uploadComponent discordgo.ComponentType = 19

// option keeps its value raw: discordgo's accessors panic on a number that is still being typed.
type option struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []option                               `json:"options"`
}

var kinds = map[discordgo.InteractionType]command.Kind{
	discordgo.InteractionApplicationCommand:             command.Typed,
	discordgo.InteractionApplicationCommandAutocomplete: command.Completing,
	discordgo.InteractionMessageComponent:               command.Clicked,
	discordgo.InteractionModalSubmit:                    command.Submitted,
}

func (i *interaction) request() *command.Request {
	req := &command.Request{
		ID: i.ID, Kind: kinds[i.Type], Server: i.Server,
		Channel: cmp.Or(i.ChannelID, i.Channel.ID), Parent: i.Channel.Parent, InThread: i.Channel.isThread(),
		Manager: i.Member.Permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0,
		Roles:   []rules.RoleID{rules.RoleID(snowflake(i.Server))}, // @everyone has the server's id, and is never listed
		Path:    i.Data.Name, Options: map[string]command.Value{},
		Control: card.UntagID(i.Data.CustomID), Picked: i.Data.Values,
		Inputs: map[string]string{}, Chosen: map[string][]string{}, Uploads: map[string]command.Value{},
		Message: i.Message.ID, OnPrivate: i.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
	}
	if user := i.Member.User; user != nil {
		req.User = rules.Person{ID: rules.UserID(user.ID), Name: displayName(&i.Member, user)}
	}
	for _, role := range i.Member.Roles {
		req.Roles = append(req.Roles, rules.RoleID(role))
	}
	options := i.Data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		req.Path, options = req.Path+" "+options[0].Name, options[0].Options
	}
	for _, o := range options {
		req.Options[o.Name] = i.value(o)
		if o.Focused {
			req.Focused = o.Name
		}
	}
	for _, label := range i.Data.Components {
		i.readInput(label.Component, req)
	}
	return req
}

func (i *interaction) readInput(in input, req *command.Request) {
	switch {
	case in.Type == discordgo.TextInputComponent:
		req.Inputs[in.CustomID] = in.Value
	case in.Type == uploadComponent:
		for _, id := range in.Values {
			req.Uploads[in.CustomID] = i.attachment(id)
		}
	case in.Value != "": // a radio button
		req.Chosen[in.CustomID] = []string{in.Value}
	default:
		req.Chosen[in.CustomID] = in.Values
	}
}

func (i *interaction) attachment(id string) command.Value {
	file := cmp.Or(i.Data.Resolved.Attachments[id], new(discordgo.MessageAttachment))
	return command.Value{Text: file.URL, Name: file.Filename, Size: file.Size}
}

// isPick reports whether the interaction came from a menu.
func (i *interaction) isPick() bool {
	return i.Type == discordgo.InteractionMessageComponent && i.Data.ComponentType > discordgo.ButtonComponent
}

// uploadBytes returns the size of all the files that came with the interaction.
func (i *interaction) uploadBytes() (bytes int) {
	for _, file := range i.Data.Resolved.Attachments {
		if file != nil {
			bytes += file.Size
		}
	}
	return bytes
}

func (i *interaction) value(o option) (value command.Value) {
	notText := json.Unmarshal(o.Value, &value.Text)
	if notText != nil {
		value.Text = string(o.Value) // a number or a boolean
	}
	resolved := &i.Data.Resolved
	if user := resolved.Users[value.Text]; user != nil && o.Type == discordgo.ApplicationCommandOptionUser {
		value.Name, value.Bot = displayName(resolved.Members[value.Text], user), user.Bot
	}
	if o.Type == discordgo.ApplicationCommandOptionAttachment {
		value = i.attachment(value.Text)
	}
	return value
}

// displayName is tidied like any typed name, since a user chose it.
func displayName(member *discordgo.Member, user *discordgo.User) string {
	nickname := ""
	if member != nil {
		nickname = member.Nick
	}
	return cmp.Or(names.Line(nickname), names.Line(user.GlobalName), user.Username)
}
