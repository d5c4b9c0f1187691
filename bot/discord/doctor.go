package discord

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// Doctor checks a host's set-up against Discord, with the calls that the bot itself makes. It opens no gateway session,
// so it can run beside the bot.
type Doctor struct {
	Token    string
	API      *url.URL
	Pace     Pace
	Commands []command.Definition
	// Channel, if set, is where to try each kind of message. Otherwise each server's permissions are read.
	Channel rules.ChannelID
	// Report is given each finding as it is made.
	Report func(Finding)
}

// checkup is one run of a Doctor.
type checkup struct {
	Doctor
	rest        *rest
	application application
	// proven holds the permissions that have been used in the channel, and so are not to blame for a later failure.
	proven permissions
}

// application is the bot's settings in the developer portal. discordgo's own type lacks the URL.
type application struct {
	ID                string `json:"id"`
	Name              string `json:"name"`
	InteractionsURL   string `json:"interactions_endpoint_url"`
	Public            bool   `json:"bot_public"`
	RequiresCodeGrant bool   `json:"bot_require_code_grant"`
}

// Examine makes every check that it can, whichever of them fail.
func (d Doctor) Examine(ctx context.Context) {
	c := &checkup{Doctor: d}
	c.rest = newREST(d.Token, d.API, d.Pace, func(err error) { c.fail("show a picture", err, pictureAdvice(err)) })
	defer c.rest.http.CloseIdleConnections()

	var err error
	c.application, err = send[application](ctx, c.rest, callTo(http.MethodGet, discordgo.EndpointApplication("@me")), nothing{})
	if err != nil {
		c.fail("use the token", err, generalAdvice(err))
		return
	}
	c.pass(fmt.Sprintf("the token is for %q", c.application.Name))
	c.checkPortal()
	c.checkSessions(ctx)
	c.checkCommands(ctx)
	if d.Channel == "" {
		c.checkServers(ctx)
	} else {
		c.checkChannel(ctx)
	}
}

func (c *checkup) checkPortal() {
	if c.application.InteractionsURL == "" {
		c.pass("the Interactions Endpoint URL is empty")
	} else {
		c.Report(Finding{
			Verdict: Failed, Subject: "the Interactions Endpoint URL is set, so Discord sends the bot no commands",
			Fix: "In the developer portal, on General Information, clear it and save.",
		})
	}
	if c.application.RequiresCodeGrant {
		c.Report(Finding{
			Verdict: Failed, Subject: "Requires OAuth2 Code Grant is on, so the invite link does not work",
			Fix: "In the developer portal, on Bot, turn it off.",
		})
	}
	if c.application.Public {
		c.Report(Finding{
			Verdict: Noted, Subject: "anyone can invite the bot",
			Fix: "To stop that: on Installation, set Install Link to None; then on Bot, turn off Public Bot.",
		})
	}
}

func (c *checkup) checkSessions(ctx context.Context) {
	plan, err := c.rest.gatewayPlan(ctx)
	budget := plan.SessionStartLimit
	left := fmt.Sprintf("%d of the day's %d gateway sessions are left", budget.Remaining, budget.Total)
	switch {
	case err != nil:
		c.fail("find the gateway", err, generalAdvice(err))
	case budget.Remaining <= spareIdentifies:
		c.Report(Finding{
			Verdict: Failed, Subject: "only " + left + ", so the bot will wait",
			Fix: "Look for a restart loop, or another program with the same token.",
		})
	default:
		c.pass(left)
	}
}

// checkCommands registers the commands as the bot does at each start, since nothing else makes Discord judge them.
func (c *checkup) checkCommands(ctx context.Context) {
	_, err := c.rest.putCommands(ctx, c.application.ID, c.Commands)
	if err != nil {
		c.fail("register the commands", err, generalAdvice(err))
		return
	}
	c.pass(fmt.Sprintf("registered %d commands", len(c.Commands)))
}

func (c *checkup) checkServers(ctx context.Context) {
	invite := inviteLink(c.application.ID)
	servers, err := c.rest.memberships(ctx)
	switch {
	case err != nil:
		c.Report(Finding{
			Verdict: Noted, Subject: "could not list the bot's servers", Reasons: reasonsFor(err),
			Fix: "Name a channel, and the permissions are tried there.",
		})
	case len(servers) == 0:
		c.Report(Finding{Verdict: Noted, Subject: "the bot is in no server yet", Fix: "Open " + invite})
	}
	complete := 0
	for _, server := range servers {
		err := server.Permissions.require(neededForEverything())
		if err == nil {
			complete++
			continue
		}
		c.Report(Finding{
			Verdict: Failed, Subject: fmt.Sprintf("in %q, %v", server.Name, err),
			Fix: "Change the bot's role in that server's settings, or invite it again: " + invite,
		})
	}
	if complete > 0 {
		c.pass(fmt.Sprintf("the bot's roles have every permission in %d of %d servers", complete, len(servers)))
	}
}
