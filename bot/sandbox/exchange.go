package sandbox

import (
	"errors"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	answerWithin = 3 * time.Second
	// botPermissions is what an invited bot has in a channel that denies it nothing.
	botPermissions = discordgo.PermissionAllText | discordgo.PermissionSendMessagesInThreads |
		discordgo.PermissionManageWebhooks | permissionPin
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
	// moment is the interaction's id as a number, and hasShown is set once the answer has put something on a screen.
	moment   uint64
	hasShown bool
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
	s.Channel.Archived = false // playing in a thread opens it
	x := &Exchange{user: s.User, sent: time.Now(), answered: make(chan struct{}), moment: d.tick()}
	id := strconv.FormatUint(x.moment, 10)
	x.payload = interaction{
		ID: id, Application: applicationID, Type: kind, Token: "token" + id,
		GuildID: s.Channel.GuildID, ChannelID: s.Channel.ID, Channel: s.Channel,
		Member: s.User.member(), Permissions: botPermissions &^ s.Channel.Denied,
		Message: on, Data: data,
	}
	d.exchanges[x.payload.Token] = x
	d.mu.Unlock()
	return x, d.Repeat(x)
}

// Repeat delivers an interaction, perhaps again.
func (d *Discord) Repeat(x *Exchange) error {
	if d.Application.InteractionsURL != "" {
		return errors.New("interactions go to the Interactions Endpoint URL, and not to the bot")
	}
	return d.Gateway.dispatch(x.payload.GuildID, "INTERACTION_CREATE", encode(x.payload))
}

// Click uses a button, or a menu with these values.
func (s Seat) Click(on *Message, control Component, values ...string) (*Exchange, error) {
	if control.Type != discordgo.ButtonComponent {
		if err := s.Discord.notePick(s.User, on, control, values); err != nil {
			return nil, err
		}
	}
	data := interactionData{CustomID: control.CustomID, ComponentType: control.Type, Values: values}
	return s.send(discordgo.InteractionMessageComponent, data, on)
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
