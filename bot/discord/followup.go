package discord

import (
	"context"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// sendFollowUp sends the nth of a reply's further messages. The answer may still be on its way.
func (x *exchange) sendFollowUp(ctx context.Context, followUp command.FollowUp, n int) {
	switch {
	case followUp.To != "":
		if x.awaitAnswer() != forestalled {
			x.warn(x.rest.postDirect(ctx, followUp.To, followUp.Card, x.nonce("follow-up", n)), "could not send a direct message")
		}
	case followUp.Edit.Message != "":
		x.warn(x.editPublic(ctx, followUp.Edit, followUp.Card), "could not redraw a card")
	case followUp.Private:
		x.tell(ctx, followUp.Card)
	case followUp.Voice != nil:
		spoken := x.speak(ctx, *followUp.Voice)
		if spoken {
			return
		}
		fallthrough
	default:
		x.publish(ctx, followUp.Card, x.nonce("follow-up", n))
	}
}

// nonce names one of the interaction's posts. Another copy of the bot makes other nonces, so neither deletes the other's post.
func (x *exchange) nonce(part string, n int) string {
	return fingerprint(fmt.Appendf(nil, "%s %d %s %d", x.instance, x.in.ID, part, n))
}

// publish shows the table a card. It posts it in the channel, which need not wait for the answer. Where a follow-up may
// take that post's place, it does so as soon as a rate limit or a permission is in the way.
func (x *exchange) publish(ctx context.Context, shown card.Card, nonce string) {
	waits := ordinary
	if x.mayFollowUp {
		waits = hurried
	}
	posted, err := x.postHere(ctx, shown, nonce, waits)
	switch answer := x.awaitAnswer(); {
	case answer == forestalled:
		x.takeBack(ctx, posted)
		return
	case err == nil:
		return
	case answer == lost:
		x.postUnanswered(ctx, shown, nonce)
		return
	case x.mayFollowUp && didNothing(err):
		err = x.followUp(ctx, shown, message.unchanged)
		if !didNothing(err) {
			x.warn(err, "could not tell whether a follow-up arrived")
			return
		}
	}
	x.warn(err, "could not post for the table")
	x.tell(ctx, shown) // so that a roll is not lost
	x.tell(ctx, noticeCard("I could not post that for the table, so only you can see it.", x.in.Channel.postingAdvice(err, shown)))
}

// postHere posts a card where the interaction came from, unless the bot is known to lack a permission there.
func (x *exchange) postHere(ctx context.Context, shown card.Card, nonce string, waits patience) (rules.MessageID, error) {
	if x.in.Permissions.require(discordgo.PermissionAttachFiles) != nil && len(shown.Files()) > 0 {
		shown = shown.WithoutPictures()
	}
	if err := x.in.Permissions.require(x.in.Channel.neededToPost(shown)); err != nil {
		return "", err
	}
	return x.rest.post(ctx, x.req.Channel, shown, nonce, waits)
}

// editPublic replaces a message through its channel, unless the bot is known to lack a permission for that.
func (x *exchange) editPublic(ctx context.Context, at command.Place, shown card.Card) error {
	if err := x.in.Permissions.require(neededToEdit); err != nil {
		return err
	}
	return x.rest.edit(ctx, at.Channel, at.Message, shown)
}

// tell sends the caller a further private card, once they have had the answer.
func (x *exchange) tell(ctx context.Context, shown card.Card) {
	switch x.awaitAnswer() {
	case delivered:
		x.warn(x.followUp(ctx, shown, message.private), "could not send a private message")
	case lost:
		x.tellUnanswered(ctx, shown)
	case forestalled:
	}
}
