package discord

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
)

// permissions is a set of Discord's permission bits.
type permissions int64

const (
	permissionPin permissions = 1 << 51 // discordgo lacks it

	// invitePermissions is all that the bot asks for.
	invitePermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionSendMessagesInThreads |
		discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles | discordgo.PermissionManageWebhooks | permissionPin
)

// permissionNames has the names that Discord's settings show.
var permissionNames = []struct {
	bit  permissions
	name string
}{
	{discordgo.PermissionViewChannel, "View Channel"},
	{discordgo.PermissionSendMessages, "Send Messages"},
	{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"},
	{discordgo.PermissionEmbedLinks, "Embed Links"},
	{discordgo.PermissionAttachFiles, "Attach Files"},
	{permissionPin, "Pin Messages"},
}

// request asks for the permissions by name.
func (p permissions) request() card.Text {
	var names []string
	for _, known := range permissionNames {
		if p&known.bit != 0 {
			names = append(names, "**"+known.name+"**")
		}
	}
	list := names[len(names)-1]
	if len(names) > 1 {
		list = strings.Join(names[:len(names)-1], ", ") + " and " + list
	}
	return card.Text("Someone who manages the server can give me " + list + " in this channel.")
}

// lacks returns those of these permissions that the bot does not have where the interaction came from. Asking first
// matters: Discord blocks a bot that is refused too often.
func (x *exchange) lacks(needed permissions) permissions {
	if x.in.Permissions&discordgo.PermissionAdministrator != 0 {
		return 0
	}
	return needed &^ x.in.Permissions
}

// toPost returns what it takes to post a card where the interaction came from.
func (x *exchange) toPost(shown card.Card) permissions {
	needed := permissions(discordgo.PermissionViewChannel | discordgo.PermissionEmbedLinks)
	if x.req.InThread {
		needed |= discordgo.PermissionSendMessagesInThreads
	} else {
		needed |= discordgo.PermissionSendMessages
	}
	if shown.File != nil {
		needed |= discordgo.PermissionAttachFiles
	}
	return needed
}

// remedyFor says what to do about a card that Discord would not show where the interaction came from.
func (x *exchange) remedyFor(err error, shown card.Card) card.Text {
	if code(err) == discordgo.ErrCodeInvalidFormBody && shown.Picture != "" {
		return "Discord refused something in it, perhaps the picture's link."
	}
	return remedy(err, x.toPost(shown))
}

// remedy says what to do about a failed call that needed these permissions.
func remedy(err error, needed permissions) card.Text {
	switch code(err) {
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions:
		return needed.request()
	case discordgo.ErrCodeMaximumPinsReached:
		return "This channel has as many pins as Discord allows. Unpin one."
	case discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked:
		return "This thread is closed or locked."
	case codeAutoMod, codeHarmfulLink:
		return "This server's AutoMod, or Discord's link filter, blocked it."
	case discordgo.ErrCodeRequestEntityTooLarge, discordgo.ErrCodeFileUploadedExceedsTheMaximumSize:
		return "The file is larger than Discord takes here."
	case discordgo.ErrCodeInvalidFormBody:
		return "Discord refused something in it. Tell whoever hosts me."
	}
	return "Discord is having trouble. Try again in a minute."
}
