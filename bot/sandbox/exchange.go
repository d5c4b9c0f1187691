package sandbox

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	answerWithin = 3 * time.Second
	// botPermissions is what an invited bot has in a channel that denies it nothing.
	botPermissions = discordgo.PermissionAllText | discordgo.PermissionSendMessagesInThreads | discordgo.PermissionManageWebhooks | permissionPin
)

// Exchange is one interaction and its answer. Read its fields only after Wait.
type Exchange struct {
	// Callback is the kind of the first answer. Modal and Choices hold what it carried.
	Callback discordgo.InteractionResponseType
	Modal    *Modal
	Choices  []discordgo.ApplicationCommandOptionChoice

	user     *User
	payload  interaction
	original *Message
	sent     time.Time
	answered chan struct{}
}

type interaction struct {
	ID          string                    `json:"id"`
	Application string                    `json:"application_id"`
	Type        discordgo.InteractionType `json:"type"`
	Token       string                    `json:"token"`
	GuildID     string                    `json:"guild_id"`
	ChannelID   string                    `json:"channel_id"`
	Channel     *Channel                  `json:"channel"`
	Member      *discordgo.Member         `json:"member"`
	Permissions int64                     `json:"app_permissions,string"`
	Message     *Message                  `json:"message,omitempty"`
	Data        interactionData           `json:"data"`
}

type interactionData struct {
	Name          string                                               `json:"name,omitempty"`
	Options       []*discordgo.ApplicationCommandInteractionDataOption `json:"options,omitempty"`
	Resolved      *discordgo.ApplicationCommandInteractionDataResolved `json:"resolved,omitempty"`
	CustomID      string                                               `json:"custom_id,omitempty"`
	ComponentType discordgo.ComponentType                              `json:"component_type,omitempty"`
	Values        []string                                             `json:"values,omitempty"`
	Components    []Component                                          `json:"components,omitempty"`
}

var legalCallbacks = map[discordgo.InteractionType][]discordgo.InteractionResponseType{
	discordgo.InteractionApplicationCommand:             {4, 5, 9},
	discordgo.InteractionMessageComponent:               {4, 5, 6, 7, 9},
	discordgo.InteractionApplicationCommandAutocomplete: {8},
	discordgo.InteractionModalSubmit:                    {4, 5, 6, 7},
}

// Seat is a user in a channel.
type Seat struct {
	Discord *Discord
	User    *User
	Channel *Channel
}

func (u *User) member() *discordgo.Member {
	member := &discordgo.Member{User: &discordgo.User{ID: u.ID, Username: fold(u.Name), GlobalName: u.Name}, Roles: u.Roles}
	if u.Manager {
		member.Permissions = discordgo.PermissionManageServer
	}
	return member
}

func (s Seat) send(kind discordgo.InteractionType, data interactionData, on *Message) (*Exchange, error) {
	d := s.Discord
	d.mu.Lock()
	id := d.newID()
	s.Channel.Archived = false // playing in a thread opens it
	x := &Exchange{user: s.User, sent: time.Now(), answered: make(chan struct{}), payload: interaction{
		ID: id, Application: applicationID, Type: kind, Token: "token" + id, GuildID: s.Channel.GuildID, ChannelID: s.Channel.ID,
		Channel: s.Channel, Member: s.User.member(), Permissions: botPermissions &^ s.Channel.Denied, Message: on, Data: data,
	}}
	d.exchanges[x.payload.Token] = x
	d.mu.Unlock()
	return x, d.Repeat(x)
}

// Repeat delivers an interaction, perhaps again.
func (d *Discord) Repeat(x *Exchange) error {
	return d.Gateway.dispatch(x.payload.GuildID, "INTERACTION_CREATE", encode(x.payload))
}

// Click uses a button, or a menu with these values.
func (s Seat) Click(on *Message, control Component, values ...string) (*Exchange, error) {
	return s.send(discordgo.InteractionMessageComponent, interactionData{CustomID: control.CustomID, ComponentType: control.Type, Values: values}, on)
}

// Submit sends the modal that an exchange opened. Inputs that are not typed, by their place, keep their values.
func (s Seat) Submit(opened *Exchange, typed map[int]string) (*Exchange, error) {
	data := interactionData{CustomID: opened.Modal.CustomID}
	for i, label := range opened.Modal.Components {
		input := Component{Type: label.Component.Type, CustomID: label.Component.CustomID, Value: label.Component.Value}
		if text, ok := typed[i]; ok {
			input.Value = text
		}
		if required := label.Component.Required; input.Value == "" && (required == nil || *required) {
			return nil, errors.New(label.Label + " is required")
		}
		if size(input.Value) > inputSize {
			return nil, errors.New(label.Label + " holds at most " + strconv.Itoa(inputSize) + " characters")
		}
		data.Components = append(data.Components, Component{Type: label.Type, Component: &input})
	}
	return s.send(discordgo.InteractionModalSubmit, data, opened.payload.Message)
}

// Wait waits for the first answer, for as long as Discord would.
func (x *Exchange) Wait() error {
	select {
	case <-x.answered:
		return nil
	case <-time.After(answerWithin):
		return errors.New("the application did not respond")
	}
}

// Answered is closed once there is a first answer.
func (x *Exchange) Answered() <-chan struct{} { return x.answered }

// Answer returns a copy of the message that answered an interaction, or nil.
func (d *Discord) Answer(x *Exchange) *Message {
	d.mu.Lock()
	defer d.mu.Unlock()
	if x.original == nil {
		return nil
	}
	return new(*x.original)
}

func (d *Discord) postCallback(r request) (json.RawMessage, *apiError) {
	x := d.exchanges[r.PathValue("interaction_token")]
	callback, refused := decode[struct {
		Type discordgo.InteractionResponseType
		Data json.RawMessage
	}](r.body)
	switch {
	case refused != nil:
		return nil, refused
	case x == nil || time.Since(x.sent) > answerWithin:
		return nil, illegal(discordgo.ErrCodeUnknownInteraction, "an answer came too late")
	case x.Callback != 0:
		return nil, illegal(discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged, "a second answer")
	case !slices.Contains(legalCallbacks[x.payload.Type], callback.Type):
		return nil, illegal(discordgo.ErrCodeInvalidFormBody, "callback %d cannot answer interaction type %d", callback.Type, x.payload.Type)
	}
	if refused = d.apply(x, callback.Type, callback.Data, r.files); refused == nil {
		x.Callback = callback.Type
		close(x.answered)
	}
	return nil, refused
}

func (d *Discord) apply(x *Exchange, kind discordgo.InteractionResponseType, data []byte, files map[string][]byte) (refused *apiError) {
	switch kind {
	case discordgo.InteractionResponseChannelMessageWithSource:
		x.original, refused = d.create(data, files, x.payload.ChannelID, x.user)
	case discordgo.InteractionResponseDeferredChannelMessageWithSource:
		thinking, _ := decode[Message](data) // the data may be left out
		x.original = &Message{ID: d.newID(), ChannelID: x.payload.ChannelID, Flags: thinking.Flags}
		if thinking.Flags&discordgo.MessageFlagsEphemeral != 0 {
			x.original.Viewer = x.user
		}
		d.messages = append(d.messages, x.original)
	case discordgo.InteractionResponseDeferredMessageUpdate, discordgo.InteractionResponseUpdateMessage:
		if x.payload.Message == nil {
			return illegal(discordgo.ErrCodeInvalidFormBody, "an update with no message to update")
		}
		if x.original = d.message(x.payload.Message.ID); kind == discordgo.InteractionResponseUpdateMessage {
			refused = d.edit(x.original, data, files, "edited")
		}
	case discordgo.InteractionResponseModal:
		if x.Modal, refused = decode[*Modal](data); refused == nil {
			if refused = checkModal(x.Modal); refused == nil {
				d.shown = append(d.shown, Shown{Modal: x.Modal})
			}
		}
	default:
		var list struct {
			Choices []discordgo.ApplicationCommandOptionChoice
		}
		if json.Unmarshal(data, &list) != nil || list.Choices == nil {
			return illegal(discordgo.ErrCodeInvalidFormBody, "choices are missing")
		}
		x.Choices, refused = list.Choices, checkChoices(list.Choices)
	}
	return refused
}

// thinking reports whether a deferred answer has yet to be filled in.
func (x *Exchange) thinking() bool {
	return x.Callback == discordgo.InteractionResponseDeferredChannelMessageWithSource && x.original.Content == "" && len(x.original.Embeds) == 0
}

func (d *Discord) patchOriginal(r request) (json.RawMessage, *apiError) {
	x := d.exchanges[r.PathValue("webhook_token")]
	if x == nil || x.Callback == 0 {
		return nil, illegal(discordgo.ErrCodeUnknownWebhook, "an edit before the first answer")
	}
	change := "edited"
	if x.thinking() {
		change = ""
	}
	refused := d.edit(x.original, r.body, r.files, change)
	return encode(x.original), refused
}

func (d *Discord) followUp(x *Exchange, r request) (json.RawMessage, *apiError) {
	switch {
	case x.Callback == 0:
		return nil, illegal(discordgo.ErrCodeUnknownWebhook, "a follow-up before the first answer")
	case x.thinking():
		return d.patchOriginal(r)
	}
	m, refused := d.create(r.body, r.files, x.payload.ChannelID, x.user)
	return encode(m), refused
}
