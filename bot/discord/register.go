package discord

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/command"
)

// register sends Discord the commands, and tries again through an outage. A failure leaves the bot running, since Discord
// keeps the commands from the last start.
func (c *Client) register(ctx context.Context, application string, ready func()) {
	for failures := 0; ; failures++ {
		ids, err := c.rest.putCommands(ctx, application, c.Router.Definitions())
		c.Router.SetCommandIDs(ids)
		c.registrationFailed.Store(err != nil)
		if err != nil {
			c.Log.WithLevel(levelOf(err)).Err(err).Msg("could not register the commands")
		}
		if failures == 0 {
			c.Log.Info().Str("invite", inviteLink(application)).Msg("online")
			ready()
		}
		if !isTemporary(err) {
			return
		}
		if stopped := pause(ctx, backoff(10*c.Pace.Redial, failures)); stopped != nil {
			return
		}
	}
}

// RegistrationFailed reports whether Discord did not take the commands when it was last sent them.
func (c *Client) RegistrationFailed() bool { return c.registrationFailed.Load() }

// putCommands returns each command's id, by its name. It names the commands at fault in its error, which Discord only numbers.
func (r *rest) putCommands(ctx context.Context, application string, commands []command.Definition) (map[string]string, error) {
	put := callTo(http.MethodPut, discordgo.EndpointApplicationGlobalCommands(application))
	registered, err := send[[]struct{ ID, Name string }](ctx, r, put, commands)
	ids := map[string]string{}
	for _, c := range registered {
		ids[c.Name] = c.ID
	}
	var faulty []string
	for _, field := range refusalIn(err).fields {
		if name := commandAt(commands, field.path); name != "" {
			faulty = append(faulty, name)
		}
	}
	if faulty != nil {
		return nil, fmt.Errorf("%w, in %s", err, strings.Join(faulty, ", "))
	}
	return ids, err
}

// commandAt turns a path such as "3.options.1.description" into "/follower edit". It is empty if the path names no command.
func commandAt(commands []command.Definition, path string) string {
	steps := strings.Split(path, ".options.")
	top, found := itemAt(commands, steps[0])
	if !found {
		return ""
	}
	name, options := "/"+top.Name, top.Options
	for _, step := range steps[1:] {
		option, found := itemAt(options, step)
		if !found {
			break
		}
		name, options = name+" "+option.Name, option.Options
	}
	return name
}

// itemAt returns the item whose index starts a path.
func itemAt[T any](items []T, path string) (item T, found bool) {
	digits, _, _ := strings.Cut(path, ".")
	i, err := strconv.Atoi(digits)
	if err != nil || i < 0 || i >= len(items) {
		return item, false
	}
	return items[i], true
}
