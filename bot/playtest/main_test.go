package playtest_test

import (
	"testing"

	"stonetop-bot/bot/playtest"
)

func TestMain(m *testing.M) { playtest.Main(m) }
