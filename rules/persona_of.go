package rules

import "iter"

// Personas visits a being's own persona under the number 0, and then each member's under theirs.
func (b *Being) Personas() iter.Seq2[int, *Persona] {
	return func(yield func(int, *Persona) bool) {
		if !yield(0, &b.Persona) {
			return
		}
		for i := range b.Members {
			if !yield(b.Members[i].Number, &b.Members[i].Persona) {
				return
			}
		}
	}
}

// PersonaOf returns the persona that Personas visits under a number, or nil.
func (b *Being) PersonaOf(number int) *Persona {
	for n, persona := range b.Personas() {
		if n == number {
			return persona
		}
	}
	return nil
}
