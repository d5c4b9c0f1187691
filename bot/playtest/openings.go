package playtest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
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
	Anwen: follower show | follower:Bryn > More > Readiness > Draw attention
	dice 1 1
	Anwen: follower order | follower:Wardens | move:clash | tag:none > Held ground
	Anwen: readiness | who:Bryn | use:draw-attention > They'd balk
	GM: harm | target:Olwen | amount:d4
	Anwen: loyalty pay | follower:Bryn
	Anwen: loyalty pay | follower:Bryn`,

	`dice 1
	GM: fight add | monster:Reed imp | count:3
	GM: fight exchange | follower:Wardens | monster:Reed imp | strikes:foes
	GM: pending
	GM: harm | target:Olwen | amount:30
	Anwen: follower create | name:Tegan | armor:1, 0 vs. fire > Save
	GM: harm | target:Tegan | amount:3 > Armor 0
	Anwen: follower send | follower:Bryn | task:watch the ford > Roll now > Roll
	GM: pending
	Anwen: loyalty board | live:true`,

	`Anwen: readiness | who:Bryn | set:1
	dice 3 3
	Anwen: follower order | follower:Wardens | move:clash | tag:none | target:Reed imp 1 > More > Ganging up
	Anwen: stonetop > More > Help
	GM: fight end
	GM: campaign gm | user:` + string(Anwen.ID) + `
	GM: stonetop > More > Become GM > Take over
	Anwen: move | move:clash > Add stats
	GM: campaign export`,

	`dice 5 5
	Anwen: follower order | follower:Bryn | move:let-fly | tag:none
	GM: pending
	dice 1 1
	Anwen: follower order | follower:Wardens | move:clash | tag:none
	GM: harm | target:Wardens | amount:1
	Anwen: follower show | follower:Bryn > More > Deal damage
	GM: harm | target:Reed imp 1 | amount:1`,

	`Anwen: village > More > Pin
	GM: village | surplus:0 | season:autumn
	GM: move | move:seasons-change > Roll
	GM: village | fortunes:-1
	GM: village > More > Meet with Disaster
	GM: threat edit | who:Long winter > Fill in
	dice 1 1
	Anwen: roll | dice:2d6
	Anwen: track | name:Preparation | who:Olwen | set:3
	Anwen: move | move:defy-danger`,

	`GM: npc create | name:Tegan | instinct:to roam > Save
	GM: convert | who:Tegan | into:follower > Instinct > Convert
	GM: follower show | follower:Tegan > More`,

	crowd,

	longTracker,

	`GM: import | notes > Save
	GM: monster show
	GM: tables
	GM: moves | move:persuade > Edit
	GM: moves > All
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
			GM: npc create | name:Cousin %[1]c | home:Farm %[1]c > Save
			GM: threat edit | who:Cousin %[1]c > Save`, 'A'+i)
	}
	return script.String() + `
		GM: session start
		GM: loyalty board
		GM: loyalty history
		GM: monster show
		GM: npc show > Farm A
		GM: npc show
		GM: threat show`
}()

// longTracker names enough foes for the tracker to have a second page.
var longTracker = func() string {
	var script strings.Builder
	for i := range 45 {
		name := fmt.Sprint(strings.Repeat("Wight of the long barrow ", 3), i)
		fmt.Fprintf(&script, "GM: monster build | name:%[1]s > Save\nGM: fight add | monster:%[1]s | hidden:false\n", name)
	}
	return script.String() + "GM: pending > See it all"
}()

// Play runs a script. A line is "dice" and some faces, or "Who: command | option:value > Button".
// A form is sent with its examples. The option "file" uploads the latest export, and "notes" a ZIP that is new each time.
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
			if reply.Delivery == command.AsModal {
				reply = tb.submitExamples(who, reply.Modal)
			}
		}
		if Refused(reply) {
			tb.Fatalf("refused: %s", line)
		}
	}
}

// Aside plays something that leaves no mark on later random play, but for what it posts in public.
func (tb *Driver) Aside(play func()) {
	random, reached, invited, first := tb.random, tb.Reached, tb.invited, tb.posted
	tb.random, tb.Reached = rand.New(rand.NewPCG(0, 0)), map[string]int{}
	play()
	tb.random, tb.Reached, tb.invited = random, reached, invited
	for n := first + 1; n <= tb.posted; n++ {
		id := rules.MessageID(strconv.Itoa(n))
		tb.messages = slices.DeleteFunc(tb.messages, func(m *message) bool { return m.id == id && m.viewer.ID != "" })
	}
}

func (tb *Driver) submitExamples(who rules.Person, modal card.Modal) command.Reply {
	req := &command.Request{Kind: command.Submitted, Control: modal.ID, Inputs: map[string]string{}, Chosen: map[string][]string{}}
	for _, input := range modal.Inputs {
		req.Inputs[input.ID], req.Chosen[input.ID] = cmp.Or(input.Value, input.Example), input.Picked
		if input.Required && req.Inputs[input.ID] == "" {
			req.Inputs[input.ID] = input.Label
		}
	}
	return tb.use(who, tb.messages[len(tb.messages)-1], req)
}
