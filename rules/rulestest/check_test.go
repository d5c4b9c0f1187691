package rulestest

import (
	"errors"
	"testing"
)

// spy notes a failure, where a real test would fail.
type spy struct {
	testing.TB
	failed bool
}

func (s *spy) Errorf(string, ...any) { s.failed = true }

// A check that never fails would leave every test of the rules passing.
func TestTheChecksFailWhenTheyShould(t *testing.T) {
	tooLate := errors.New("it is too late")
	for name, c := range map[string]struct {
		check func(testing.TB)
		fails bool
	}{
		"the same":          {func(t testing.TB) { Same(t, "", []int{1, 2}, "[1 2]") }, false},
		"not the same":      {func(t testing.TB) { Same(t, "", 1, "2") }, true},
		"no error":          {func(t testing.TB) { Refused(t, "", nil, "") }, false},
		"the refusal":       {func(t testing.TB) { Refused(t, "", tooLate, "too late") }, false},
		"another refusal":   {func(t testing.TB) { Refused(t, "", tooLate, "too soon") }, true},
		"an unwanted error": {func(t testing.TB) { Refused(t, "", tooLate, "") }, true},
		"a missing refusal": {func(t testing.TB) { Refused(t, "", nil, "too late") }, true},
	} {
		watched := &spy{TB: t}
		c.check(watched)
		if watched.failed != c.fails {
			t.Errorf("%s: failed is %t", name, watched.failed)
		}
	}
}
