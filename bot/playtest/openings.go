package playtest

import (
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Seat makes a small party, two monsters and a fight, so that random play has something to act on.
func (tb *Driver) Seat() {
	tb.t.Helper()
	tb.join()
	tb.Play(`
		Anwen: follower create | name:Bryn | tags:sharp-eyed, stealthy | cost:a share of any find | loyalty:1 > Save
		Anwen: follower create | name:Wardens | preset:crew | members:Carys, Dewi, 2 | loyalty:2 > Save
		Idris: follower create | name:Moss | preset:dog > Save
		GM: monster build | name:Bog lurker | organization:solitary | size:large | armor:2, 0 vs. fire | description:It spits for d4 damage > Save
		GM: monster build | name:Reed imp | organization:horde > Save
		Anwen: character set | name:Olwen | hp:18 | damage:d8 | xp:9
		GM: fight add | monster:Reed imp | count:3 | hidden:false`)
}

// Openings lead to the states that chance seldom finds. Each random game follows Seat with one of them.
var Openings = []string{
	`dice 1 1 6 6
	Anwen: follower order | follower:Bryn | move:struggle-as-one | tag:none
	Anwen: move | move:struggle-as-one | stat:+0
	dice 1 1
	Anwen: follower order | follower:Wardens | move:struggle-as-one | tag:none
	GM: monster post | monster:Bog lurker | detail:full
	dice 5 5
	Anwen: move | move:know-things | stat:+0 | target:Bog lurker
	GM: fight add | monster:Bog lurker
	GM: harm | target:Bog lurker | amount:3`,

	`dice 1 1
	Anwen: follower order | follower:Wardens | move:clash | tag:none | target:Reed imp 1
	Anwen: readiness | who:Wardens | set:3
	Anwen: readiness | who:Bryn | set:3
	Anwen: follower show | follower:Bryn
	Anwen: readiness | who:Bryn | use:draw-attention
	GM: harm | target:Olwen | amount:d4
	Anwen: loyalty pay | follower:Bryn
	Anwen: loyalty pay | follower:Bryn`,

	`dice 1
	GM: fight add | monster:Reed imp | count:3
	GM: fight exchange | follower:Wardens | monster:Reed imp | strikes:foes
	GM: pending > 1
	GM: harm | target:Olwen | amount:30
	GM: pending
	Anwen: loyalty board | live:true`,

	`Anwen: readiness | who:Bryn | set:1
	GM: fight end
	GM: campaign export`,

	`dice 5 5
	Anwen: follower order | follower:Bryn | move:let-fly | tag:none
	GM: pending
	dice 1 1
	Anwen: follower order | follower:Wardens | move:clash | tag:none
	GM: harm | target:Wardens | amount:1
	GM: harm | target:Reed imp 1 | amount:1`,

	crowd,

	`GM: import | notes > Save
	GM: monster show
	GM: tables
	GM: import | notes > Cancel
	GM: import | notes`,

	`GM: campaign export
	GM: campaign import | file > Confirm
	GM: campaign show
	GM: campaign import | file`,
}

// crowd has enough of everything for each list to have a second page.
var crowd = func() string {
	var script strings.Builder
	for i := range 16 {
		fmt.Fprintf(&script, `
			Idris: follower create | name:Guard %[1]c | loyalty:1 > Save
			GM: monster build | name:Beast %[1]c > Save
			GM: npc create | name:Cousin %[1]c > Save
			GM: threat edit | who:Cousin %[1]c > Save`, 'A'+i)
	}
	return script.String() + `
		GM: session start
		GM: loyalty board
		GM: loyalty history
		GM: monster show
		GM: npc show
		GM: threat show`
}()

// Play runs a script. A line is "dice" and some faces, or "Who: command | option:value > Button".
// The option "file" uploads the latest export, and "notes" a ZIP that is new each time.
func (tb *Driver) Play(script string) {
	tb.t.Helper()
	for _, line := range names.Lines(script) {
		if faces, ok := strings.CutPrefix(line, "dice "); ok {
			for face := range strings.FieldsSeq(faces) {
				tb.loaded = append(tb.loaded, int(face[0]-'0'))
			}
			continue
		}
		name, line, _ := strings.Cut(line, ": ")
		who := map[string]rules.Person{"GM": GM, "Anwen": Anwen, "Idris": Idris}[name]
		steps := strings.Split(line, " > ")
		words := strings.Split(steps[0], " | ")
		var reply command.Reply
		switch {
		case slices.Contains(words, "file"):
			reply = tb.Upload(who, words[0], tb.exported)
		case slices.Contains(words, "notes"):
			reply = tb.Upload(who, words[0], tb.notes())
		default:
			reply = tb.Run(who, words[0], words[1:]...)
		}
		for _, label := range steps[1:] {
			reply = tb.Click(who, label)
		}
		if Refused(reply) {
			tb.Fatalf("refused: %s", line)
		}
	}
}
