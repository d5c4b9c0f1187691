package view

// Secret is a view that only the person for whom it was made may see. It can be drawn only as a card that goes into a
// private reply.
type Secret[T any] struct{ view T }

// Unseal is for package card alone. The linter holds that.
func (s Secret[T]) Unseal() T { return s.view }
