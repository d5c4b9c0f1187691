package voice_test

import (
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"

	"github.com/bwmarrin/discordgo"
)

func TestSpeechIsACardWithoutManageWebhooks(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Play("/npc create name:Elios", "click Save")
	tb.Channel.Denied = discordgo.PermissionManageWebhooks
	got := tb.Play("/npc say who:Elios text:It will rain. alias:a low voice")
	if want := "┌ everyone\n  │ ### a low voice\n  │ It will rain.\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s\nwant it to end:\n%s", got, want)
	}
}

func TestSpeechTooLongForAWebhookIsACard(t *testing.T) {
	tb := playtest.NewConsole(t)
	speech := strings.Repeat("And another thing. ", 150) + "That is all."
	if got := tb.Play("/npc create name:Elios", "click Save", "/npc say who:Elios text:"+speech); !strings.HasSuffix(got,
		"# Elios\n  │ "+speech+"\n") {
		t.Errorf("the speech is not whole on a card:\n%s", got)
	}
}
