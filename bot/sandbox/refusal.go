package sandbox

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// apiError is Discord's answer to a request that it refuses.
type apiError struct {
	status  int
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Errors  json.RawMessage `json:"errors,omitempty"`
	// fault is set when only a bug in the bot could have caused it.
	fault bool
}

func (e *apiError) Error() string { return e.Message }

var (
	errForbidden = refuse(http.StatusForbidden, discordgo.ErrCodeMissingPermissions, "Missing Permissions")
	errNoAccess  = refuse(http.StatusForbidden, discordgo.ErrCodeMissingAccess, "Missing Access")
	errArchived  = refuse(http.StatusBadRequest, discordgo.ErrCodePerformedOperationOnArchivedThread, "Thread is archived")
	errNoText    = refuse(http.StatusBadRequest, discordgo.ErrCodeCannotSendMessagesInVoiceChannel,
		"Cannot send messages in a non-text channel")
	errNoPins = refuse(http.StatusBadRequest, discordgo.ErrCodeCanOnlyPinMessageToOriginatingChannel,
		"A message can only be pinned to the channel it was sent in")
)

func refuse(status, code int, message string) *apiError {
	return &apiError{status: status, Code: code, Message: message}
}

// illegal refuses what a sound bot would never send.
func illegal(code int, format string, args ...any) *apiError {
	return &apiError{status: http.StatusBadRequest, Code: code, Message: fmt.Sprintf(format, args...), fault: true}
}

func missing(code int, what string) *apiError {
	return refuse(http.StatusNotFound, code, "Unknown "+what)
}

// invalidField refuses the field at a path such as "components.0.accent_color", with a tree of errors in the shape of the request.
func invalidField(path, code, message string) *apiError {
	tree := json.RawMessage(fmt.Sprintf(`{"_errors":[{"code":%s,"message":%s}]}`, encode(code), encode(message)))
	for _, key := range slices.Backward(strings.Split(path, ".")) {
		tree = encode(map[string]json.RawMessage{key: tree})
	}
	refused := refuse(http.StatusBadRequest, discordgo.ErrCodeInvalidFormBody, "Invalid Form Body")
	refused.Errors = tree
	return refused
}
