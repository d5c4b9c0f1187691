package discord

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// board is one live message being brought up to date.
type board struct {
	*boards
	command.DrawnBoard
	campaign command.CampaignKey
	// opener, if set, has just asked for the board.
	opener *exchange
}

// fingerprint is short enough to be a nonce.
func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

func digestOf(shown card.Card) store.Digest {
	encoded, _ := json.Marshal(shown.Message()) // sending it reports any failure
	for _, file := range shown.Files() {
		encoded = append(encoded, file.Data...)
	}
	return store.Digest(fingerprint(encoded))
}

func isStale(drawn command.DrawnBoard) bool {
	return drawn.Closed || drawn.Message == "" || drawn.Shown != digestOf(drawn.Card)
}

func (b *board) update(ctx context.Context) (err error) {
	if b.Message != "" && b.Shown != digestOf(b.Card) {
		err = b.rest.edit(ctx, b.Channel, b.Message, b.Card)
	}
	outOfEdits := errorCode(err) == codeOldMessageEdits
	switch {
	case isTemporary(err):
	case b.Closed:
		if b.Pin && b.Message != "" && (err == nil || outOfEdits) {
			err = b.rest.unpin(ctx, b.Channel, b.Message)
		}
		b.forget()
	case b.Message == "", errorCode(err) == discordgo.ErrCodeUnknownMessage:
		return b.post(ctx)
	case outOfEdits:
		return b.repost(ctx)
	case err == nil:
		b.record()
	default:
		b.restOrForget(err)
	}
	return err
}

// repost moves the board to a new message, which starts a new allowance of edits.
func (b *board) repost(ctx context.Context) error {
	old := b.Message
	err := b.post(ctx)
	if b.Message != old {
		_ = b.rest.remove(ctx, b.Channel, old) // at worst, an old copy stays
	}
	return err
}

// post gives the board a new message.
func (b *board) post(ctx context.Context) error {
	posted, err := b.send(ctx)
	switch {
	case b.opener != nil && b.opener.awaitAnswer() == forestalled:
		b.opener.takeBack(ctx, posted)
		b.forget()
	case err == nil:
		b.Message = posted
		err = b.pin(ctx)
		b.record()
	case isTemporary(err):
	case b.opener != nil:
		b.forget()
		advice := b.opener.in.Channel.postingAdvice(err, b.Card)
		b.opener.tell(ctx, noticeCard("I could not post the live message here. Ask for it again once I can.", advice))
	default:
		b.restOrForget(err)
	}
	return err
}

func (b *board) send(ctx context.Context) (rules.MessageID, error) {
	// The nonce is the same until a post has been recorded, so neither a retry nor a crash doubles it.
	nonce := fingerprint(fmt.Append(nil, b.campaign, b.ID, b.Message))
	if b.opener != nil {
		return b.opener.postHere(ctx, b.Card, nonce, ordinary)
	}
	return b.rest.post(ctx, b.Channel, b.Card, nonce, ordinary)
}

// pin leaves a board that cannot be pinned working, and does not try again.
func (b *board) pin(ctx context.Context) (err error) {
	if !b.Pin {
		return nil
	}
	if b.opener != nil {
		err = cmp.Or(b.opener.in.Channel.requirePins(), b.opener.in.Permissions.require(neededToPin))
	}
	if err == nil {
		err = b.rest.pin(ctx, b.Channel, b.Message)
	}
	b.Pin = err == nil
	if err != nil && b.opener != nil {
		advice := b.opener.in.Channel.advice(err, neededToPin)
		b.opener.tell(ctx, noticeCard("I will keep that message current, but could not pin it.", advice))
	}
	return err
}

// restOrForget deals with a refusal that trying again at once would not mend.
func (b *board) restOrForget(err error) {
	if b.Message == "" || errorCode(err) == discordgo.ErrCodeUnknownChannel {
		b.forget()
	} else {
		b.resting.Add(b.Channel, time.Now().Add(channelRest))
	}
}

func (b *board) record() { b.logUnsaved(b.Router.PlaceBoard(b.campaign, b.Board, digestOf(b.Card))) }

func (b *board) forget() { b.logUnsaved(b.Router.ForgetBoard(b.campaign, b.ID)) }

func (b *board) logUnsaved(err error) {
	if err != nil {
		b.Log.Error().Err(err).Msg("could not record a board")
	}
}
