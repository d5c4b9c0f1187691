package result_test

import (
	"testing"

	"stonetop-bot/bot/playtest"
)

func TestTranscripts(t *testing.T) { playtest.PlayTranscripts(t) }
