package dice

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// maxTotal keeps every step of the arithmetic far from overflow.
const maxTotal = 1_000_000_000

var errTooLarge = errors.New("a total can be at most 1,000,000,000")

// Parse reads an expression and nothing else. Its errors are fit to show to whoever typed it.
func Parse(text string) (Expr, error) {
	e, rest, err := parsePrefix(text)
	if err == nil && rest != "" {
		err = unreadable(rest)
	}
	return e, err
}

// parsePrefix reads the expression that starts the text, and returns what follows it.
func parsePrefix(text string) (e Expr, rest string, err error) {
	if n := utf8.RuneCountInString(text); n > MaxLength {
		return Expr{}, "", fmt.Errorf("a roll can be at most %d characters, and this is %d", MaxLength, n)
	}
	p := parser{rest: strings.Map(plain, width.Fold.String(text))}
	e.sum, _ = p.sum()
	if n := e.sum.count(); p.err == nil && n > MaxDice {
		p.err = fmt.Errorf("a roll can have at most 1,000 dice, and this has %d", n)
	}
	if p.err != nil {
		return Expr{}, "", p.err
	}
	return e, strings.TrimRight(p.rest, " "), nil
}

// plain undoes what a phone's keyboard does to signs and spaces.
func plain(r rune) rune {
	switch {
	case r > ' ' && r <= '~':
		return r
	case r == '−' || unicode.Is(unicode.Pd, r):
		return '-'
	case r == '×':
		return '*'
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r) && r != '\u200d': // the joiner holds emoji in a label together
		return -1
	}
	return r
}

func unreadable(rest string) error {
	rest = strings.TrimSpace(rest)
	if rest == "" {
		return errors.New("it ends where a die or a number should be")
	}
	return fmt.Errorf("“%s” is not dice that I know", rest)
}

// parser is a recursive descent. Each rule also returns a bound on the size of its value.
type parser struct {
	rest string
	err  error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// take consumes a token in any case, after any spaces.
func (p *parser) take(token string) bool {
	rest := strings.TrimLeft(p.rest, " ")
	if len(rest) < len(token) || !strings.EqualFold(rest[:len(token)], token) {
		return false
	}
	p.rest = rest[len(token):]
	return true
}

func (p *parser) number() (n int, found bool) {
	rest := strings.TrimLeft(p.rest, " ")
	for ; rest != "" && rest[0] >= '0' && rest[0] <= '9'; rest = rest[1:] {
		n, found = min(n*10+int(rest[0]-'0'), maxTotal+1), true
		p.rest = rest[1:]
	}
	return n, found
}

// signs consumes a run of plus and minus signs.
func (p *parser) signs() (negative, found bool) {
	for {
		if p.take("-") {
			negative = !negative
		} else if !p.take("+") {
			return negative, found
		}
		found = true
	}
}

func (p *parser) sum() (s sum, bound int) {
	for p.err == nil {
		negative, signed := p.signs()
		if !signed && s != nil {
			break
		}
		t, size := p.term(negative)
		s, bound = append(s, t), p.bounded(bound+size)
	}
	return s, bound
}

func (p *parser) term(negative bool) (t term, bound int) {
	t.negative, bound = negative, 1
	for {
		f, size := p.factor()
		t.factors, bound = append(t.factors, f), p.bounded(bound*size)
		if p.err != nil || !p.take("*") {
			return t, bound
		}
		flip, _ := p.signs()
		t.negative = t.negative != flip
	}
}

func (p *parser) bounded(n int) int {
	if n > maxTotal {
		p.fail(errTooLarge)
		return maxTotal
	}
	return n
}

func (p *parser) factor() (f factor, bound int) {
	if p.take("(") {
		f.inner, bound = p.sum()
		closed := p.take(")")
		if !closed {
			p.fail(errors.New("a bracket is not closed"))
		}
		return f, bound
	}
	n, counted := p.number()
	sides, rolled := p.sides()
	if !rolled {
		if !counted {
			p.fail(unreadable(p.rest))
		}
		return factor{n: n}, n
	}
	if !counted {
		n = 1
	}
	switch {
	case n < 1 || n > MaxDice:
		p.fail(errors.New("a roll can have 1 to 1,000 dice"))
	case sides < 1 || sides > MaxSides:
		p.fail(errors.New("a die can have 1 to 1,000 sides"))
	}
	f = factor{n: n, sides: sides}
	p.keep(&f)
	return f, n * sides
}

func (p *parser) sides() (sides int, found bool) {
	before := p.rest
	if p.take("d") {
		if p.take("%") {
			return 100, true
		}
		sides, found = p.number()
		if found {
			return sides, true
		}
	}
	p.rest = before
	return 0, false
}

var keepers = []struct {
	token      string
	keeps, low bool
}{{"kh", true, false}, {"kl", true, true}, {"k", true, false}, {"dl", false, false}, {"dh", false, true}, {"d", false, false}}

func (p *parser) keep(f *factor) {
	before := p.rest
	for _, k := range keepers {
		p.rest = before
		// "2d6 d4" more likely lacks a plus than drops four dice.
		if k.token == "d" && strings.HasPrefix(before, " ") || !p.take(k.token) {
			continue
		}
		n, counted := p.number()
		if !counted {
			if next, _ := utf8.DecodeRuneInString(p.rest); len(k.token) == 1 || unicode.IsLetter(next) {
				continue
			}
			n = 1
		}
		f.drop, f.low = n, k.low
		if k.keeps {
			f.drop = f.n - n
		}
		if f.drop < 0 || f.drop >= f.n {
			p.fail(fmt.Errorf("of %d dice you can keep 1 to %d", f.n, f.n))
		}
		return
	}
	p.rest = before
}
