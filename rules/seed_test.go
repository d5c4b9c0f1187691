package rules_test

import "flag"

// The properties are seeded, so that a run can be repeated. -rapid.seed overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }
