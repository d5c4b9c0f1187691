package dice

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Source rolls one die, giving 1 to sides.
type Source func(sides int) int

// Fair rolls with the runtime's ChaCha8 generator, which the operating system seeds.
func Fair(sides int) int { return rand.IntN(sides) + 1 }

// Roll is an expression and the faces that came up, left to right.
type Roll struct {
	Dice  Expr  `json:"dice"`
	Mode  Mode  `json:"mode,omitzero" validate:"enum"`
	Faces []int `json:"faces,omitzero"`
}

// Roll rolls the expression.
func (e Expr) Roll(mode Mode, source Source) Roll {
	r := Roll{Dice: e, Mode: mode}
	rolled := r.sum()
	r.Faces = make([]int, 0, rolled.count())
	rolled.pools(func(f factor) {
		for range f.n {
			r.Faces = append(r.Faces, source(f.sides))
		}
	})
	return r
}

// Possible reports whether the dice could have shown these faces. Check it on a Roll read from a file.
func (r Roll) Possible() bool {
	rolled := r.sum()
	if r.Dice.IsZero() || rolled.count() != len(r.Faces) {
		return false
	}
	possible, next := true, r.dealer()
	rolled.pools(func(f factor) {
		faces := next(f)
		possible = possible && slices.Min(faces) >= 1 && slices.Max(faces) <= f.sides
	})
	return possible
}

// Total returns the result.
func (r Roll) Total() int {
	next := r.dealer()
	return r.sum().value(func(f factor) (total int) {
		faces := next(f)
		dropped := f.dropped(faces)
		for i, face := range faces {
			if dropped == nil || !dropped[i] {
				total += face
			}
		}
		return total
	})
}

// Work shows each die, with a mark on either side of those that are dropped: 3d6 (-2-, 3, 5) + 1.
func (r Roll) Work(dropMark string) string {
	next := r.dealer()
	out := r.sum().write(make([]byte, 0, 32+4*len(r.Faces)), " ", func(f factor, out []byte) []byte {
		out = append(f.writePool(out), " ("...)
		faces := next(f)
		dropped := f.dropped(faces)
		for i, face := range faces {
			if i > 0 {
				out = append(out, ", "...)
			}
			if dropped != nil && dropped[i] {
				out = append(appendInt(append(out, dropMark...), face), dropMark...)
			} else {
				out = appendInt(out, face)
			}
		}
		return append(out, ')')
	})
	return string(out)
}

func (r Roll) sum() sum {
	if !r.Mode.Leans() {
		return r.Dice.sum
	}
	leaning, _ := r.Dice.sum.lean(r.Mode == Disadvantage)
	return leaning
}

// dealer hands each pool its faces in turn.
func (r Roll) dealer() func(factor) []int {
	rest := r.Faces
	return func(f factor) (faces []int) {
		faces, rest = rest[:f.n], rest[f.n:]
		return faces
	}
}

// dropped marks the faces that do not count. It is nil when all do.
func (f factor) dropped(faces []int) []bool {
	if f.drop == 0 {
		return nil
	}
	order := make([]int, len(faces))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(faces[a]-faces[b], a-b) })
	if f.low {
		slices.Reverse(order)
	}
	dropped := make([]bool, len(faces))
	for _, i := range order[:f.drop] {
		dropped[i] = true
	}
	return dropped
}

// Changed returns the roll with more dice after its own, or in another mode. Its faces stay, and only what is new is thrown.
func (r Roll) Changed(more Expr, mode Mode, source Source) Roll {
	var thrown [][]int
	next := r.dealer()
	r.sum().pools(func(f factor) { thrown = append(thrown, next(f)) })
	changed := Roll{Dice: r.Dice.And(more), Mode: mode}
	changed.sum().pools(func(f factor) {
		var faces []int
		if len(thrown) > 0 {
			faces, thrown = slices.Clone(thrown[0][:min(len(thrown[0]), f.n)]), thrown[1:]
		}
		for len(faces) < f.n {
			faces = append(faces, source(f.sides))
		}
		changed.Faces = append(changed.Faces, faces...)
	})
	return changed
}
