package playtest_test

import (
	"fmt"
	"testing"

	"stonetop-bot/bot/playtest"
)

// BenchmarkOneChange times a durable change of Loyalty, from the router down.
func BenchmarkOneChange(b *testing.B) {
	tb := playtest.New(b, 1)
	tb.Seat()
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		if reply := tb.Run(playtest.GM, "loyalty set", "follower:Bryn", fmt.Sprint("value:", 2+n%2)); playtest.Refused(reply) {
			b.Fatal(reply.Card.Body)
		}
	}
}
