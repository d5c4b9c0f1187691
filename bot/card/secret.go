package card

import "stonetop-bot/rules/view"

// Secret is a card that holds what only one person may see. Nothing public takes one, so a leak does not compile.
type Secret struct{ card Card }

// Private is any card that can go into a private reply: a Card or a Secret.
type Private interface {
	// Unseal is for the code that sends private replies. The linter holds that.
	Unseal() Card
}

// Unseal returns the card itself.
func (c Card) Unseal() Card { return c }

// Unseal returns the card that is to be sent privately.
func (s Secret) Unseal() Card { return s.card }

// DrawSecret is the only way to read a secret view.
func DrawSecret[T any](secret view.Secret[T], draw func(T) Card) Secret {
	return Secret{draw(secret.Unseal())}
}

// Seal makes a card private, so that it can stand where a Secret may be needed.
func Seal(c Card) Secret { return Secret{c} }

// With returns the card with more buttons.
func (s Secret) With(buttons ...Button) Secret { return Secret{s.card.With(buttons...)} }

// Edit returns the card with a change made to it.
func (s Secret) Edit(change func(*Card)) Secret {
	change(&s.card)
	return s
}

// Include returns the card with a change that draws on a secret view.
func Include[T any](s Secret, secret view.Secret[T], change func(*Card, T)) Secret {
	change(&s.card, secret.Unseal())
	return s
}
