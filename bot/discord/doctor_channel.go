package discord

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules/names"
)

// checkChannel proves a channel's permissions by using them.
func (c *checkup) checkChannel(ctx context.Context) {
	where, err := c.rest.place(ctx, c.Channel)
	if errorCode(err) == discordgo.ErrCodeMissingAccess { // which does not say what kind of channel it is
		const advice = "Invite the bot to that server, and give it View Channel there. If it is a private thread, @mention the bot in it."
		c.fail("see the channel", err, advice)
		return
	} else if err != nil {
		c.fail("see the channel", err, where.advice(err, discordgo.PermissionViewChannel))
		return
	}
	c.proven = discordgo.PermissionViewChannel
	if err := where.requirePins(); err != nil {
		c.Report(Finding{Verdict: Noted, Subject: err.Error() + ", so a live board there stays unpinned"})
	}
	for _, sample := range card.Samples() {
		if ctx.Err() != nil {
			return
		}
		c.checkCard(ctx, where, sample)
	}
	c.checkVoice(ctx, where)
}

// checkCard takes a card through all that is done to a live board.
func (c *checkup) checkCard(ctx context.Context, where place, sample card.Sample) {
	ctx = context.WithoutCancel(ctx) // or an interrupt would leave the card in the channel
	subject := "the " + sample.Layout + " card"
	needed := where.neededToPost(sample.Card)
	posted, err := c.rest.post(ctx, where.ID, sample.Card, fingerprint([]byte(rand.Text())), ordinary)
	if err != nil {
		c.fail("post "+subject, err, where.advice(err, cmp.Or(needed&^c.proven, needed)))
		return
	}
	c.proven |= needed
	done := []string{"posted"}
	record := func(verb, past string, needed permissions, err error) {
		if err == nil {
			done = append(done, past)
		} else {
			c.fail(verb+" "+subject, err, where.advice(err, needed))
		}
	}
	record("edit", "edited", neededToEdit, c.rest.edit(ctx, where.ID, posted, sample.Card))
	if where.requirePins() == nil {
		record("pin", "pinned", neededToPin, c.rest.pin(ctx, where.ID, posted))
	}
	record("delete", "deleted", discordgo.PermissionViewChannel, c.rest.remove(ctx, where.ID, posted))
	c.pass(names.Join(done, "and") + " " + subject)
}

func (c *checkup) checkVoice(ctx context.Context, where place) {
	hook, err := c.rest.findOrCreateWebhook(ctx, c.application.ID, where.webhookChannel())
	var said spoken
	if err == nil {
		said, err = c.rest.say(ctx, hook, where, command.Voice{Name: "Bryn", Picture: card.SamplePicture, Words: "A test of voices"})
	}
	if err == nil {
		err = c.rest.unsay(context.WithoutCancel(ctx), hook, where, said)
	}
	if err != nil {
		c.fail("speak through a webhook", err, where.advice(err, neededToSpeak))
		return
	}
	c.pass("spoke through a webhook, and deleted the words")
}

// pictureAdvice says what to do about a card that Discord took only without its picture.
func pictureAdvice(err error) card.Text {
	return place{}.advice(err, discordgo.PermissionEmbedLinks|discordgo.PermissionAttachFiles)
}
