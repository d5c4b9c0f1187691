// Package dice reads dice notation, rolls it, and shows each die.
package dice

import (
	"slices"
	"strconv"
)

// Limits of one roll.
const (
	MaxDice   = 1000
	MaxSides  = 1000
	MaxLength = 200
)

// Expr is a dice expression that has been checked against the limits. The zero Expr is empty.
type Expr struct {
	sum sum
}

type sum []term

type term struct {
	negative bool
	factors  []factor
}

// factor is a bracketed sum, a pool of dice, or else the number n.
type factor struct {
	inner sum
	n     int
	sides int
	drop  int  // how many dice do not count
	low   bool // whether the lowest are kept
	quiet bool // the drop comes from advantage or disadvantage, which the notation leaves out
}

// Of returns the expression for count dice plus a bonus.
func Of(count, sides, bonus int) Expr {
	return Expr{sum{{factors: []factor{{n: count, sides: sides}}}}}.Plus(bonus)
}

// Number returns the expression that always gives n.
func Number(n int) Expr {
	return Expr{sum{{negative: n < 0, factors: []factor{{n: max(n, -n)}}}}}
}

// Plus adds a number, merging it with a number that ends the expression.
func (e Expr) Plus(n int) Expr {
	terms := e.sum
	if last := len(terms) - 1; last > 0 && terms[last:].count() == 0 {
		n += terms[last:].value(nil)
		terms = terms[:last]
	}
	if n == 0 {
		return Expr{terms}
	}
	return Expr{terms}.And(Number(n))
}

// And adds another expression.
func (e Expr) And(other Expr) Expr { return Expr{slices.Concat(e.sum, other.sum)} }

// IsZero reports whether the expression is empty.
func (e Expr) IsZero() bool { return len(e.sum) == 0 }

// HasDice reports whether anything is rolled.
func (e Expr) HasDice() bool { return e.sum.count() > 0 }

// Equal reports whether two expressions have the same notation.
func (e Expr) Equal(other Expr) bool { return e.String() == other.String() }

// IsMove reports whether the expression is two kept d6 plus or minus numbers.
func (e Expr) IsMove() bool {
	if e.IsZero() || e.sum[0].negative || len(e.sum[0].factors) != 1 {
		return false
	}
	first := e.sum[0].factors[0]
	return first.sides == 6 && first.n-first.drop == 2 && first.drop <= 1 && e.sum[1:].count() == 0
}

// Mean returns the average total, counting each kept die as an ordinary one.
func (e Expr) Mean() float64 {
	return evaluate(e.sum, func(f factor) float64 { return float64(f.n-f.drop) * float64(f.sides+1) / 2 })
}

// String returns the book's notation, such as d10+3.
func (e Expr) String() string { return string(e.sum.write(nil, "", factor.writePool)) }

// MarshalText writes the notation.
func (e Expr) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads the notation.
func (e *Expr) UnmarshalText(text []byte) (err error) {
	*e, err = Parse(string(text))
	return err
}

// pools visits each pool of dice, left to right.
func (s sum) pools(visit func(factor)) {
	for _, t := range s {
		for _, f := range t.factors {
			if f.sides > 0 {
				visit(f)
			}
			f.inner.pools(visit)
		}
	}
}

func (s sum) count() (n int) {
	s.pools(func(f factor) { n += f.n })
	return n
}

func (s sum) value(pool func(factor) int) int { return evaluate(s, pool) }

func evaluate[N int | float64](s sum, pool func(factor) N) (total N) {
	for _, t := range s {
		product := N(1)
		for _, f := range t.factors {
			switch {
			case f.inner != nil:
				product *= evaluate(f.inner, pool)
			case f.sides > 0:
				product *= pool(f)
			default:
				product *= N(f.n)
			}
		}
		if t.negative {
			product = -product
		}
		total += product
	}
	return total
}

// write appends the sum, with gap around each operator.
func (s sum) write(out []byte, gap string, pool func(factor, []byte) []byte) []byte {
	operator := func(sign string) { out = append(append(append(out, gap...), sign...), gap...) }
	for i, t := range s {
		switch {
		case t.negative && i == 0:
			out = append(out, '-')
		case t.negative:
			operator("-")
		case i > 0:
			operator("+")
		}
		for j, f := range t.factors {
			if j > 0 {
				operator("×")
			}
			switch {
			case f.inner != nil:
				out = append(f.inner.write(append(out, '('), gap, pool), ')')
			case f.sides > 0:
				out = pool(f, out)
			default:
				out = appendInt(out, f.n)
			}
		}
	}
	return out
}

func (f factor) writePool(out []byte) []byte {
	if f.n != 1 {
		out = appendInt(out, f.n)
	}
	out = appendInt(append(out, 'd'), f.sides)
	switch {
	case f.drop == 0 || f.quiet:
		return out
	case f.low:
		out = append(out, "kl"...)
	default:
		out = append(out, "kh"...)
	}
	return appendInt(out, f.n-f.drop)
}

func appendInt(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }

// PlainMove returns what is added to 2d6, if the expression is just that.
func (e Expr) PlainMove() (modifier int, isPlain bool) {
	const average = 7
	return int(e.Mean()) - average, e.IsMove() && e.sum.count() == 2
}
