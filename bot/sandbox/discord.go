// Package sandbox is a stand-in for Discord on loopback, and a console to play at it.
// It refuses what Discord documents that it refuses, and knows nothing of the bot.
package sandbox

import (
	"encoding/json"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	applicationID = "900000000000000001"
	apiPrefix     = "/api/v10"
	discordEpoch  = 1420070400000
)

// Discord is the stand-in: a gateway and the REST routes that a bot uses.
type Discord struct {
	// Inspect, if set before the bot connects, sees each REST request's route and JSON body. An error is a fault.
	Inspect func(method, route string, body []byte) error

	Gateway Gateway
	// Application is the bot's settings in the developer portal. Set them before the bot asks.
	Application Application

	server *httptest.Server

	mu        sync.Mutex
	lastID    uint64
	commands  []*discordgo.ApplicationCommand
	exchanges map[string]*Exchange
	messages  []*Message
	channels  map[string]*Channel
	users     map[string]*User
	webhooks  map[string]*discordgo.Webhook
	uploads   map[string][]byte
	shown     []Shown
	faults    []string
	servers   []*Server
	screens   map[*User]*screen
	troubles  []plannedTrouble
	requests  map[string]int
	// withheld, if set, keeps every response from the bot until it is closed.
	withheld chan struct{}
}

// Application is the part of a bot's settings that can keep it from working.
type Application struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// InteractionsURL, if set, is where interactions go in place of the gateway.
	InteractionsURL   string `json:"interactions_endpoint_url,omitempty"`
	Public            bool   `json:"bot_public"`
	RequiresCodeGrant bool   `json:"bot_require_code_grant"`
}

// Server is one of those that the bot is in.
type Server struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Permissions are what the bot's roles give it.
	Permissions int64 `json:"permissions,string"`
}

// Channel is a channel, a category or a thread.
type Channel struct {
	ID      string                `json:"id"`
	GuildID string                `json:"guild_id"`
	Name    string                `json:"name"`
	Type    discordgo.ChannelType `json:"type"`
	Parent  string                `json:"parent_id,omitempty"`
	// Denied is the permissions that the bot lacks here.
	Denied int64 `json:"-"`
	// Archived is set on a thread whose messages cannot be edited.
	Archived bool `json:"-"`
	// Joined is set on a private thread once the bot has been mentioned in it.
	Joined bool `json:"-"`
}

func (c *Channel) admitsBot() bool {
	shutOut := c.Type == discordgo.ChannelTypeGuildPrivateThread && !c.Joined
	return c.Denied&discordgo.PermissionViewChannel == 0 && !shutOut
}

func (c *Channel) isThread() bool { return (&discordgo.Channel{Type: c.Type}).IsThread() }

// User is someone at the table.
type User struct {
	ID, Name string
	Manager  bool
	Roles    []string
}

// Message is a message as the bot wrote it.
type Message struct {
	ID         string                            `json:"id"`
	ChannelID  string                            `json:"channel_id"`
	Content    string                            `json:"content"`
	Username   string                            `json:"username,omitempty"`
	Avatar     string                            `json:"avatar_url,omitempty"`
	Embeds     []discordgo.MessageEmbed          `json:"embeds,omitempty"`
	Components []Component                       `json:"components"`
	Flags      discordgo.MessageFlags            `json:"flags"`
	Mentions   *discordgo.MessageAllowedMentions `json:"allowed_mentions,omitempty"`
	Nonce      string                            `json:"nonce,omitempty"`

	Files map[string][]byte `json:"-"`
	// Viewer is the only one who sees a private or direct message.
	Viewer *User `json:"-"`
	Pinned bool  `json:"-"`
	// Pinged is those whom the message notified when it was posted.
	Pinged []*User `json:"-"`
}

// Shown is something that appeared or changed on someone's screen: a message as it was then, or a modal.
type Shown struct {
	Message *Message
	// Change is empty for a new message, and otherwise a word such as "edited", "pinned" or "deleted".
	Change string
	Modal  *Modal

	moment uint64
}

// Start listens on a free loopback port.
func Start() *Discord {
	d := &Discord{
		exchanges: map[string]*Exchange{}, channels: map[string]*Channel{}, users: map[string]*User{},
		webhooks: map[string]*discordgo.Webhook{}, uploads: map[string][]byte{}, requests: map[string]int{},
		screens:     map[*User]*screen{},
		Application: Application{ID: applicationID, Name: "Stonetop"},
		Gateway:     Gateway{Shards: 1, Heartbeat: 41250 * time.Millisecond, Identifies: 1000, sessions: map[int]*session{}},
	}
	d.Gateway.resumes = httptest.NewUnstartedServer(&d.Gateway)
	d.Gateway.resumes.Start()
	d.server = httptest.NewUnstartedServer(d.routes()) // the routes read d.server, so it is set before they can run
	d.server.Start()
	return d
}

// API returns the address to give the bot.
func (d *Discord) API() string { return d.server.URL + "/api" }

// Close hangs up on the bot and stops listening.
func (d *Discord) Close() {
	d.Gateway.close()
	d.server.Close()
}

// Configure sets fields of the stand-in, or of its channels and servers, under its lock. Without that, nothing orders
// the change before the requests of a bot in another process.
func (d *Discord) Configure(set func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	set()
}

// Faults returns what Discord would have refused, and forgets it.
func (d *Discord) Faults() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	faults := d.faults
	d.faults = nil
	return faults
}

// Drain returns what has been shown since the last call.
func (d *Discord) Drain() []Shown {
	d.mu.Lock()
	defer d.mu.Unlock()
	shown := d.shown
	d.shown = nil
	return shown
}

// Commands returns what the bot has registered.
func (d *Discord) Commands() []*discordgo.ApplicationCommand {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.commands
}

// User returns the person with this name, who is made on first use.
func (d *Discord) User(name string) *User {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, user := range d.users {
		if fold(user.Name) == fold(name) {
			return user
		}
	}
	user := &User{ID: d.newID(), Name: name}
	d.users[user.ID] = user
	return user
}

// NewServer returns the first channel of a new server.
func (d *Discord) NewServer() *Channel {
	d.mu.Lock()
	defer d.mu.Unlock()
	channel := &Channel{GuildID: d.newID(), ID: d.newID(), Name: "table", Type: discordgo.ChannelTypeGuildText}
	d.channels[channel.ID] = channel
	name := "Server " + strconv.Itoa(len(d.servers)+1)
	d.servers = append(d.servers, &Server{ID: channel.GuildID, Name: name, Permissions: botPermissions})
	return channel
}

// Server returns the server with this id, or nil if the bot is not in it.
func (d *Discord) Server(id string) *Server {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, server := range d.servers {
		if server.ID == id {
			return server
		}
	}
	return nil
}

// Channel returns a server's channel with this name, which is made on first use.
func (d *Discord) Channel(server, name string, kind discordgo.ChannelType, parent string) *Channel {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, channel := range d.channels {
		if channel.GuildID == server && channel.Name == name {
			return channel
		}
	}
	channel := &Channel{ID: d.newID(), GuildID: server, Name: name, Type: kind, Parent: parent}
	d.channels[channel.ID] = channel
	return channel
}

// Visible returns copies of the messages that a user can see in a channel, newest first.
func (d *Discord) Visible(user *User, channel *Channel) []*Message {
	d.mu.Lock()
	defer d.mu.Unlock()
	var visible []*Message
	for _, m := range slices.Backward(d.messages) {
		if m.ChannelID == channel.ID && (m.Viewer == nil || m.Viewer == user) {
			visible = append(visible, new(*m))
		}
	}
	return visible
}

// Delete removes a message, as a moderator might.
func (d *Discord) Delete(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.remove(id)
}

func (d *Discord) remove(id string) {
	d.messages = slices.DeleteFunc(d.messages, func(m *Message) bool { return m.ID == id })
}

// tick returns a snowflake that is later than all before it.
func (d *Discord) tick() uint64 {
	d.lastID = max(d.lastID+1, uint64(time.Now().UnixMilli()-discordEpoch)<<22)
	return d.lastID
}

func (d *Discord) newID() string { return strconv.FormatUint(d.tick(), 10) }

func (d *Discord) message(id string) *Message {
	for _, m := range slices.Backward(d.messages) {
		if m.ID == id {
			return m
		}
	}
	return nil
}

func (d *Discord) show(m *Message, change string) {
	d.shown = append(d.shown, Shown{Message: new(*m), Change: change, moment: d.tick()})
}

// encode is for the stand-in's own types, which always encode.
func encode[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}
