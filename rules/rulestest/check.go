package rulestest

import (
	"fmt"
	"strings"
	"testing"
)

// Same fails the test unless a value prints as wanted.
func Same[T any](t testing.TB, what string, got T, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s: got %s, want %s", what, text, want)
	}
}

// Refused fails the test unless the error holds these words. With no words, there must be no error.
func Refused(t testing.TB, what string, err error, words string) {
	t.Helper()
	if (err == nil) != (words == "") || err != nil && !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got the error %v, want %q", what, err, words)
	}
}
