package discord

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/store"
)

const toEdit permissions = discordgo.PermissionViewChannel | discordgo.PermissionEmbedLinks

// board is one live message being brought up to date.
type board struct {
	*boards
	command.DrawnBoard
	table command.CampaignKey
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
	return store.Digest(fingerprint(encoded))
}

func stale(drawn command.DrawnBoard) bool {
	return drawn.Closed || drawn.Message == "" || drawn.Shown != digestOf(drawn.Card)
}

func (b *board) update(ctx context.Context) (err error) {
	if b.Message != "" && b.Shown != digestOf(b.Card) {
		err = b.rest.edit(ctx, b.Channel, b.Message, b.Card)
	}
	switch {
	case passing(err):
	case b.Closed:
		if b.Pin && b.Message != "" && (err == nil || code(err) == codeOldMessageEdits) {
			err = b.rest.pin(ctx, http.MethodDelete, b.Channel, b.Message)
		}
		b.forget()
	case b.Message == "", code(err) == discordgo.ErrCodeUnknownMessage:
		return b.post(ctx)
	case code(err) == codeOldMessageEdits: // a new message starts a new allowance
		old := b.Message
		if err = b.post(ctx); b.Message != old {
			_ = b.rest.remove(ctx, b.Channel, old) // at worst, an old copy stays
		}
	case err == nil:
		b.record()
	default:
		b.refused(err)
	}
	return err
}

// post gives the board a new message.
func (b *board) post(ctx context.Context) error {
	x := b.opener
	if x != nil && x.lacks(x.toPost(b.Card)) != 0 {
		b.abandon(ctx, x.lacks(x.toPost(b.Card)).request())
		return nil
	}
	// The nonce is the same until a post has been recorded, so neither a retry nor a crash doubles it.
	posted, err := b.rest.post(ctx, b.Channel, b.Card, fingerprint(fmt.Append(nil, b.table, b.ID, b.Message)))
	switch {
	case passing(err):
		return err
	case err != nil && x != nil:
		b.abandon(ctx, x.remedyFor(err, b.Card))
		return err
	case err != nil:
		b.refused(err)
		return err
	}
	b.Message = posted
	err = b.pin(ctx)
	b.record()
	return err
}

// pin leaves a board that cannot be pinned working, and does not try again.
func (b *board) pin(ctx context.Context) (err error) {
	var advice card.Text
	if !b.Pin {
		return nil
	} else if b.opener != nil && b.opener.lacks(permissionPin) != 0 {
		advice = permissionPin.request()
	} else if err = b.rest.pin(ctx, http.MethodPut, b.Channel, b.Message); err != nil {
		advice = remedy(err, permissionPin)
	} else {
		return nil
	}
	b.Pin = false
	if x := b.opener; x != nil {
		x.tell(ctx, x.notice(card.Lines("I will keep that message current, but could not pin it.", advice)).Card)
	}
	return err
}

// abandon gives up on a new board, and says why.
func (b *board) abandon(ctx context.Context, advice card.Text) {
	b.forget()
	b.opener.tell(ctx, b.opener.notice(card.Lines("I could not post the live message here. Ask for it again once I can.", advice)).Card)
}

// refused deals with a refusal that trying again at once would not mend.
func (b *board) refused(err error) {
	if b.Message == "" || code(err) == discordgo.ErrCodeUnknownChannel {
		b.forget()
	} else {
		b.resting.Add(b.Channel, time.Now().Add(channelRest))
	}
}

func (b *board) record() { b.saved(b.Router.PlaceBoard(b.table, b.Board, digestOf(b.Card))) }

func (b *board) forget() { b.saved(b.Router.ForgetBoard(b.table, b.ID)) }

func (b *board) saved(err error) {
	if err != nil {
		b.Log.Error().Err(err).Msg("could not record a board")
	}
}
