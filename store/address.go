package store

import (
	"errors"
	"strconv"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/store/merge"
)

// address names a record within its campaign, or one value in that record. It is written as "b12/body/hp".
type address struct {
	table tag
	id    rules.ID
	path  merge.Path
}

// holds reports whether another value is this one, or lies within it.
func (a address) holds(other address) bool {
	return a.table == other.table && a.id == other.id && a.path.Holds(other.path)
}

func (a address) MarshalText() ([]byte, error) {
	return append(strconv.AppendUint([]byte{byte(a.table)}, uint64(a.id), 10), a.path...), nil
}

func (a *address) UnmarshalText(text []byte) error {
	if len(text) == 0 || tables[text[0]] == nil {
		return errors.New("it names no table")
	}
	rest := string(text[1:])
	digits, _, _ := strings.Cut(rest, "/")
	id, err := strconv.ParseUint(digits, 10, 64)
	*a = address{tag(text[0]), rules.ID(id), merge.Path(rest[len(digits):])}
	return err
}
