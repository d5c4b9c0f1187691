package discord

import (
	"errors"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
)

const (
	adviceWait          card.Text = "Discord is having trouble. Try again in a minute."
	adviceReport        card.Text = "Discord refused something in it. Tell whoever hosts me."
	adviceNoPins        card.Text = "A voice channel's chat has no pins. Use a text channel for that."
	adviceClosedThread  card.Text = "This thread is closed or locked."
	adviceBlocked       card.Text = "This server's AutoMod, or Discord's link filter, blocked it."
	adviceTooLarge      card.Text = "The file is larger than Discord takes here."
	advicePrivateThread card.Text = "I can post in a private thread only once I am in it. @mention me there, and Discord adds me."
)

var adviceByCode = map[int]card.Text{
	discordgo.ErrCodeMaximumPinsReached:                    "This channel has as many pins as Discord allows. Unpin one.",
	discordgo.ErrCodeMaximumNumberOfWebhooksReached:        "This channel has as many webhooks as Discord allows. Delete one.",
	discordgo.ErrCodeCannotSendMessagesInVoiceChannel:      "This kind of channel holds no messages. Use a text channel or a thread.",
	discordgo.ErrCodeUnknownChannel:                        "There is no such channel.",
	discordgo.ErrCodeCanOnlyPinMessageToOriginatingChannel: adviceNoPins,
	discordgo.ErrCodePerformedOperationOnArchivedThread:    adviceClosedThread,
	discordgo.ErrCodeThreadIsLocked:                        adviceClosedThread,
	discordgo.ErrCodeRequestEntityTooLarge:                 adviceTooLarge,
	discordgo.ErrCodeFileUploadedExceedsTheMaximumSize:     adviceTooLarge,
	codeAutoMod:     adviceBlocked,
	codeHarmfulLink: adviceBlocked,
}

// advice says what to do about a call that failed in this place, and needed these permissions.
func (p place) advice(err error, needed permissions) card.Text {
	if missing, ok := errors.AsType[missingPermissions](err); ok {
		return askFor(permissions(missing))
	}
	switch code := errorCode(err); {
	case errors.Is(err, errNoPins):
		return adviceNoPins
	case code == discordgo.ErrCodeMissingAccess && p.Type == discordgo.ChannelTypeGuildPrivateThread:
		return advicePrivateThread
	case code == discordgo.ErrCodeMissingAccess, code == discordgo.ErrCodeMissingPermissions:
		return askFor(needed)
	}
	return generalAdvice(err)
}

// generalAdvice says what to do about a failure that is not a matter of permissions.
func generalAdvice(err error) card.Text {
	if advice, known := adviceByCode[errorCode(err)]; known {
		return advice
	}
	if isTemporary(err) {
		return adviceWait
	}
	return adviceReport
}

// postingAdvice says what to do about a card that Discord would not show in this place.
func (p place) postingAdvice(err error, shown card.Card) card.Text {
	return p.advice(err, p.neededToPost(shown))
}

func askFor(needed permissions) card.Text {
	return card.Text("Someone who manages the server can give me " + needed.list("**%s**") + " in this channel.")
}
