package discord

import (
	"fmt"
	"net/http"
	"strings"

	"stonetop-bot/bot/card"
)

// Verdict is how a check went.
type Verdict int

// The verdicts.
const (
	Passed Verdict = iota
	// Noted is worth knowing, but does not keep the bot from working.
	Noted
	Failed
)

// Finding is the result of one of a Doctor's checks, in plain text. It never holds the token.
type Finding struct {
	Verdict Verdict
	Subject string
	// Reasons are the error, and Discord's own words about it and about each field at fault.
	Reasons []string
	Fix     string
}

func (c *checkup) pass(subject string) { c.Report(Finding{Verdict: Passed, Subject: subject}) }

// fail reports a failed call, with the advice that a player would get recast for the host.
func (c *checkup) fail(attempt string, err error, advice card.Text) {
	fix := strings.NewReplacer("**", "", "give me", "give the bot").Replace(string(advice))
	switch status := refusalIn(err).status; {
	case status == http.StatusUnauthorized:
		fix = "In the developer portal, on Bot, choose Reset Token, and put the new one in STONETOP_TOKEN."
	case status == 0:
		fix = "Check the network, and api_url if you set it."
	case advice == adviceReport:
		fix = "This may be a fault in stonetop-bot. Send this report to its makers."
	}
	c.Report(Finding{Verdict: Failed, Subject: "could not " + attempt, Reasons: reasonsFor(err), Fix: fix})
}

// reasonsFor gives Discord's words too, which the log leaves out: a Doctor sends no game text for them to quote.
func reasonsFor(err error) []string {
	reasons, refused := []string{err.Error()}, refusalIn(err)
	if refused.reason != "" {
		reasons = append(reasons, refused.reason)
	}
	for _, field := range refused.fields {
		reasons = append(reasons, fmt.Sprintf("%s: %s", field.path, field.reason))
	}
	return reasons
}
