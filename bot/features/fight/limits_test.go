package fight_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/tools/txtar"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
)

// longName is the longest legal name, of characters that each need escaping.
func longName(n int) string { return fmt.Sprintf("%03d%s", n, strings.Repeat("*", 77)) }

func TestAGroupOfAHundredGivesLegalCards(t *testing.T) {
	t.Parallel()
	tb := playtest.NewConsole(t)
	var first, rest, tags []string
	for n := range 100 {
		if n < 70 {
			first = append(first, longName(n))
		} else {
			rest = append(rest, longName(n))
		}
		if n < 39 {
			tags = append(tags, longName(n)[:50])
		}
	}
	group := strings.Repeat("_", 80)
	out := tb.Play(
		"/follower create name:"+group+" tags:"+strings.Join(tags, ",")+" members:"+strings.Join(first, ","), "click Save",
		"/follower roster follower:_", "click Add", "fill Who = "+strings.Join(rest, ","),
		"/follower roster follower:_", "pick More", "pick More", "pick More", "pick More", "pick 099", "click Add", "fill Who = one too many",
		"/follower show follower:_", "click More", "click More",
		"suggest /follower order follower:_ members:0",
		"/follower order follower:_ move:Clash", "pick Who = More", "pick Who = 030; 031", "pick Which tag = More",
		"dice 6 6", "pick Which tag = 038", "click Deal damage",
		"/harm target:_ amount:d6+20", "click All of them", "/pending", "click More pages",
		"/follower status follower:_ members:all status:ready", "/gear follower:_ add:supplies", "/rest kind:camp who:all",
		"click More pages", "click More pages", "click More pages", "click More pages",
		"/monster build name:Gnat", "click Save", "/fight add monster:Gnat hidden:false",
	)
	for _, want := range []string{"Members 70 → 100", "at most 100 members", "d6 (", "supplies 400 → 300", "100 of 100 standing"} {
		if !strings.Contains(out, want) {
			t.Errorf("nothing said %q", want)
		}
	}
}

func TestAHundredFoesGiveLegalMessages(t *testing.T) {
	t.Parallel()
	tb := playtest.NewConsole(t)
	tb.Play(rehearsal.SampleParty)
	for n := range 100 {
		tb.Play("/monster build name:"+longName(n), "click Save", fmt.Sprintf("/fight add monster:%03d hidden:false", n))
	}
	out := tb.Play(
		"/fight add monster:Reed imp", "/fight show", "click More pages", "as Anwen", "/fight show", "click More pages",
		"dice 6 6", "/follower order follower:Bryn move:Let Fly tag:none", "click Deal damage", "pick Who is hit = More", "pick Who is hit = 030",
		"as GM", "/fight end",
	)
	for _, want := range []string{"at most 100 foes", "Page 2 of ", "The fight is over"} {
		if !strings.Contains(out, want) {
			t.Errorf("nothing said %q", want)
		}
	}
}

func TestRacingClicksApplyDamageOnce(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Play(rehearsal.SampleParty, "/readiness who:Bryn set:1", "dice 3", "/harm target:Bryn amount:d6") // Readiness makes it wait
	damage := tb.Discord.Visible(tb.User, tb.Channel)[0]
	var clicks []*sandbox.Exchange
	for _, name := range []string{"GM", "Anwen", "GM", "Anwen", "GM", "Anwen"} {
		seat := sandbox.Seat{Discord: tb.Discord, User: tb.Discord.User(name), Channel: tb.Channel}
		x, err := seat.Click(damage, damage.Controls(discordgo.ButtonComponent)[0])
		if err != nil {
			t.Fatal(err)
		}
		clicks = append(clicks, x)
	}
	applied := 0
	for _, x := range clicks {
		if err := x.Wait(); err != nil {
			t.Fatal(err)
		}
		if x.Callback == discordgo.InteractionResponseUpdateMessage {
			applied++
		}
	}
	if out := tb.Play("/follower show follower:Bryn"); applied != 1 || !strings.Contains(out, "**HP 4/6**") {
		t.Errorf("%d clicks applied it, leaving:\n%s", applied, out)
	}
}

// TestTheFightKeepsItsSecrets reads the fight's transcript, which TestTranscripts holds to what the bot says.
func TestTheFightKeepsItsSecrets(t *testing.T) {
	secret := regexp.MustCompile(`Mire king|antlers|wards|vs\. bronze|\b(31|28|25)\b|/3\b.*Crinwin|(Crinwin( \d)?|thing): .*(HP|armor)`)
	cards := strings.Split(transcript(t, "fight"), "  ┌ ")[1:]
	seen, kept := 0, 0
	for _, shown := range cards {
		shown, _, _ = strings.Cut(shown, "\n> ")
		if strings.HasPrefix(shown, "only GM") {
			kept += len(secret.FindAllString(shown, 1))
			continue
		}
		seen++
		if secret.MatchString(shown) {
			t.Errorf("a player can see %q in:\n%s", secret.FindString(shown), shown)
		}
	}
	if seen == 0 || kept == 0 {
		t.Errorf("%d cards were for players, and %d of the GM's held a secret", seen, kept)
	}
}

func transcript(t *testing.T, name string) string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	return string(archive.Comment)
}
