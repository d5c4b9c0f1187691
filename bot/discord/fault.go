package discord

import (
	"errors"
	"net"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"
	"github.com/rs/zerolog"
)

// Error codes that discordgo lacks.
const (
	codeOldMessageEdits = 30046
	codeAutoMod         = 200000
	codeHarmfulLink     = 240000
)

var (
	// errHeld means that a call was not made, because a rate limit would have kept it waiting too long.
	errHeld = errors.New("held back by a rate limit")
	// errMaybeDone joins the error of a call's last attempt, when Discord may have carried out an earlier one.
	errMaybeDone = errors.New("an earlier attempt may have got through")
)

// redact drops the URL from an error, since it may hold an interaction's or a webhook's token.
func redact(err error) error {
	if transport, ok := errors.AsType[*url.Error](err); ok {
		return transport.Err
	}
	return err
}

// refusalIn returns the zero refusal for an error that did not come from Discord.
func refusalIn(err error) *refusal {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused
	}
	return &refusal{}
}

// errorCode returns Discord's error code, or 0.
func errorCode(err error) int { return refusalIn(err).code }

// isTemporary reports whether the same call might succeed soon.
func isTemporary(err error) bool {
	refused := refusalIn(err)
	switch {
	case err == nil, isForeseen(err):
		return false
	case refused.code == codeOldMessageEdits:
		return refused.wait > 0 && refused.wait <= longestHold
	}
	return refused.status == 0 || refused.status >= http.StatusInternalServerError || refused.status == http.StatusTooManyRequests
}

// didNothing reports whether a call that failed certainly had no effect.
func didNothing(err error) bool {
	if errors.Is(err, errMaybeDone) {
		return false
	}
	network, isNetwork := errors.AsType[*net.OpError](err)
	neverSent := isNetwork && network.Op == "dial" || errors.Is(err, errHeld) || isForeseen(err)
	return neverSent || refusalIn(err).status/100 == 4
}

// isForeseen reports whether a call was not made, because the bot knew that Discord would refuse it.
func isForeseen(err error) bool {
	_, lacking := errors.AsType[missingPermissions](err)
	return lacking || errors.Is(err, errNoPins)
}

// isAnsweredAlready reports whether an interaction had its first answer before this one.
func isAnsweredAlready(err error) bool {
	return errorCode(err) == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged
}

// isContentRefused reports whether Discord objected to what was sent, and so might take something else in its place.
func isContentRefused(err error) bool {
	switch refusalIn(err).status {
	case http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge:
		return !isAnsweredAlready(err)
	}
	return false
}

// mayBePictureFault reports whether a picture, linked or uploaded, could be why a message was refused.
func mayBePictureFault(err error) bool {
	switch errorCode(err) {
	case discordgo.ErrCodeInvalidFormBody, codeHarmfulLink,
		discordgo.ErrCodeMissingPermissions, discordgo.ErrCodeExplicitContentCannotBeSentToTheDesiredRecipients:
		return true
	}
	return false
}

// levelOf keeps the error level for the bot's own faults.
func levelOf(err error) zerolog.Level {
	if errorCode(err) == discordgo.ErrCodeInvalidFormBody {
		return zerolog.ErrorLevel
	}
	return zerolog.WarnLevel
}
