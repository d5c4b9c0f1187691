package discord

import (
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules/names"
)

// permissions is a set of Discord's permission bits.
type permissions int64

const (
	permissionPin permissions = 1 << 51 // discordgo lacks it

	neededToEdit  permissions = discordgo.PermissionViewChannel
	neededToPin               = permissionPin | discordgo.PermissionReadMessageHistory
	neededToSpeak permissions = discordgo.PermissionManageWebhooks
)

// invitePermissions is all that the bot asks for, with the names that Discord's settings show.
var invitePermissions = []struct {
	bit  permissions
	name string
}{
	{discordgo.PermissionViewChannel, "View Channel"},
	{discordgo.PermissionSendMessages, "Send Messages"},
	{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"},
	{discordgo.PermissionEmbedLinks, "Embed Links"},
	{discordgo.PermissionAttachFiles, "Attach Files"},
	{permissionPin, "Pin Messages"},
	{discordgo.PermissionReadMessageHistory, "Read Message History"},
	{discordgo.PermissionManageWebhooks, "Manage Webhooks"},
}

func neededForEverything() (all permissions) {
	for _, permission := range invitePermissions {
		all |= permission.bit
	}
	return all
}

func inviteLink(application string) string {
	const link = "https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d"
	return fmt.Sprintf(link, application, neededForEverything())
}

// list names the permissions, each in the given format.
func (p permissions) list(format string) string {
	var listed []string
	for _, known := range invitePermissions {
		if p&known.bit != 0 {
			listed = append(listed, fmt.Sprintf(format, known.name))
		}
	}
	return names.Join(listed, "and")
}

// missingPermissions is the error of a call that was not made for want of them.
type missingPermissions permissions

func (m missingPermissions) Error() string { return "the bot lacks " + permissions(m).list("%s") }

// require returns the needed permissions that are not among these, as an error. Asking before a call matters: Discord
// blocks a bot that is refused too often.
func (p permissions) require(needed permissions) error {
	if p&discordgo.PermissionAdministrator != 0 || needed&^p == 0 {
		return nil
	}
	return missingPermissions(needed &^ p)
}

func (p place) neededToPost(shown card.Card) permissions {
	needed := neededToEdit
	if p.isThread() {
		needed |= discordgo.PermissionSendMessagesInThreads
	} else {
		needed |= discordgo.PermissionSendMessages
	}
	if len(shown.Files()) > 0 {
		needed |= discordgo.PermissionAttachFiles
	}
	return needed
}

var errNoPins = errors.New("a voice channel's chat has no pins")

// requirePins returns errNoPins where no permission would let the bot pin.
func (p place) requirePins() error {
	if p.Type == discordgo.ChannelTypeGuildVoice || p.Type == discordgo.ChannelTypeGuildStageVoice {
		return errNoPins
	}
	return nil
}
