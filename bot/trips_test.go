package bot_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/discord"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
)

// acts are played in order. Each has the console lines that lead to it, the one that does it, and some of what the table sees.
var acts = []struct{ name, lead, line, result string }{
	{"a typed roll", "as Anwen", "/roll", "= **"},
	{"a typed order", "", "/follower order follower:Bryn move:Defy Danger tag:stealthy", "Defy Danger"},
	{"an order from a command's panel", "/follower order follower:Bryn move:Defy Danger", "click stealthy", "Defy Danger"},
	{"an order from Home", "/stonetop; click Order near Bryn; click Defy Danger", "click No tag", "Defy Danger"},
	{"the same order again", "", "click Again", "Defy Danger"},
	{"a character's move", "/stonetop; click Move; click Defy Danger", "click +1", "Defy Danger"},
	{"a typed payment", "", "/loyalty pay follower:Bryn scene_passed:true", "Loyalty 1 → 2"},
	{"Pay", "/loyalty board", "click Pay near Wardens", "Loyalty 2 → 3"},
	{"Spend", "click Spend; click Bryn", "click Fear", "Loyalty 2 → 1"},
	{"saving a typed follower", "/follower create name:Tegan tags:brave instinct:to boast cost:praise", "click Save", "Tegan"},
	{
		"saving a new follower", "/stonetop; click New follower; fill Name = Olwen | Tags = brave | Instinct = boast | Cost = praise",
		"click Save", "Olwen",
	},
	{
		"showing a new monster", "as GM; /stonetop; click New monster; fill Name = Boar | Organization = solitary | Size = large; click Save",
		"click Post", "Boar",
	},
	{"a typed post", "", "/monster post monster:Reed imp", "Reed imp"},
	{"speech, once the channel has a webhook", "/npc say who:Nesta text:Hello", "/npc say who:Nesta text:Well met", "Well met"},
	{"typed harm", "", "/harm target:Moss amount:1", "Moss"},
	{"starting a fight", "", "/fight add monster:Reed imp count:2", "Reed imp"},
	{"a typed attack", "dice 1", "/monster attack monster:Reed imp target:Moss", "Moss"},
	{"a foe's attack", "dice 1; click Act; click Attack", "click Bryn", "Bryn"},
	{"attacking a foe", "as Anwen; dice 6 6 2; click Act; click Bryn; click Clash", "click No tag", "Strong hit"},
	{"dealing damage", "", "click Deal damage", "Bryn → Reed imp"},
}

// watchedHost looks at the table before it lets the bot finish.
type watchedHost struct {
	sandbox.Host
	look func()
}

func (h watchedHost) Settle() {
	h.look()
	h.Host.Settle()
}

// Discord answers no request until the table has seen the result, so a result that waits for any answer never comes.
func TestTheTableSeesEachActAfterOneRoundTrip(t *testing.T) {
	t.Parallel()
	table := playtest.NewConsole(t)
	table.Play(rehearsal.SampleParty)
	for _, act := range acts {
		table.Play(strings.Split(act.lead, "; ")...)
		before := map[string]string{}
		for _, m := range table.Discord.Visible(nil, table.Channel) {
			before[m.ID] = m.Text()
		}
		isResult := func(m *sandbox.Message) bool {
			return strings.Contains(m.Text(), act.result) && !strings.Contains(before[m.ID], act.result)
		}
		seen, release := false, table.Discord.Withhold()
		t.Cleanup(release)
		table.Console.Host = watchedHost{table.Host, func() {
			defer release()
			giveUp := time.Now().Add(discord.DefaultPace().Request * 3 / 4) // before the bot tires of waiting for an answer
			for ; !seen && time.Now().Before(giveUp); time.Sleep(time.Millisecond) {
				seen = slices.ContainsFunc(table.Discord.Visible(nil, table.Channel), isResult)
			}
		}}
		printed := table.Play(act.line)
		table.Console.Host = table.Host
		if !seen {
			t.Errorf("%s: the table did not see %q after one round trip:\n%s", act.name, act.result, printed)
		}
	}
}
