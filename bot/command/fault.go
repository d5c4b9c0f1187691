package command

import (
	"errors"

	"stonetop-bot/bot/card"
	"stonetop-bot/store"
)

// describeFault tells a user what a failure of the bot's own means for them.
func describeFault(err error) string {
	damage, oneRecord := errors.AsType[store.Damage](err)
	switch {
	case errors.Is(err, store.ErrWriteFailed):
		return "I could not finish writing to my disk, which may be full, so that may or may not have been saved. " +
			"Look in /history before you do it again, and tell whoever hosts me."
	case oneRecord:
		return "That needs a record that is damaged (" + damage.Record() + "), so nothing was saved. Whoever hosts me can restore it."
	case errors.Is(err, store.ErrDamaged):
		return "My database is damaged, so nothing was saved. Tell whoever hosts me."
	}
	return "Something went wrong on my side, so nothing was saved. Try again, or tell whoever hosts me."
}

// warnOfDamage keeps an answer that leaves out a damaged record from passing for the whole truth.
func (r *Router) warnOfDamage(reply Reply, skipped []store.Damage) Reply {
	if len(skipped) == 0 {
		return reply
	}
	r.log.Error().Err(store.Damages(skipped)).Msg("answered without a damaged record")
	if reply.Delivery == AsModal || reply.Delivery == Silently { // neither can be followed up
		return reply
	}
	others := card.If(len(skipped) > 1, card.F(" and %d more", len(skipped)-1))
	warning := card.F("⚠️ I had to leave out a damaged record (%s%s). Whoever hosts me can restore it.", skipped[0].Record(), others)
	return reply.AndTell(card.Card{Body: warning, Color: card.Amber})
}
