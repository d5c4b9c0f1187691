// Package rules holds Stonetop's game types, the book's tables as data, and every rule as a pure function.
package rules

import "fmt"

// Refusal is an error meant for the person who asked: plain text that names the cause and the way on.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse formats a Refusal.
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }
