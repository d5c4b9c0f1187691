package rules_test

import (
	"flag"
	"testing"
)

// TestMain gives the properties the same cases on every run. To look for new ones, pass -rapid.seed=0.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
