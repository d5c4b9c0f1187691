package bot_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// walk uses every route, and searches all that the player could see.
type walk struct {
	*world
	// leaks holds, for each route and marker, how it was first seen.
	leaks map[string]string
	// reached holds the routes that the player met in play, and used the controls that each user has tried.
	reached, used map[string]bool
	requests      int
	// lists holds the commands that only show something, and need no option.
	lists []string

	// The rest is the scene in progress. excused holds what the GM has revealed in it.
	actor   rules.Person
	trial   trial
	excused map[marker]bool
	// excusedAt spares reading the records again until the journal has grown.
	excusedAt rules.ID
	waiting   []use
}

// use is a control that someone has yet to try.
type use struct {
	command.Request
	user  rules.Person
	label string
	turn  int
	// from is the trial whose answer led here. It is nil for what was found by looking around, which is tried only once.
	from *trial
}

// Controls that end a panel, or delete its subject, are tried after the others.
const (
	menusFirst = iota
	thenButtons
	thenMainButtons
	destroyingLast
)

// timing is a duration in the log, whose digits could pass for a marker.
var timing = regexp.MustCompile(`"took":[\d.]+`)

func (w *world) walk() *walk {
	k := &walk{world: w, leaks: map[string]string{}, reached: map[string]bool{}, used: map[string]bool{}}
	for _, r := range w.commands() {
		needsOption := slices.ContainsFunc(r.Options, func(o command.OptionDoc) bool { return o.Required })
		if r.Access == command.Reads && r.Right != command.GM && !needsOption {
			k.lists = append(k.lists, r.Path)
		}
	}
	w.newScene()
	for _, r := range w.commands() {
		for _, user := range []rules.Person{thePlayer, theGM} {
			for _, t := range w.trials(user, r) {
				k.play(user, t)
			}
		}
	}
	k.pressOldButtons()
	k.search("the log", timing.ReplaceAllString(w.log.String(), ""))
	return k
}

// play tries a command and every control that follows from it. If that changed anything, the player then looks around.
func (k *walk) play(user rules.Person, t trial) {
	k.actor, k.trial, k.excused, k.excusedAt = user, t, map[marker]bool{}, k.opening+1
	k.send(use{Request: t.Request, user: user, from: &t})
	k.tryControls()
	if !k.changed() {
		return
	}
	if news := k.news(); !k.used[news] {
		k.used[news] = true
		k.lookAround()
	}
	k.newScene()
}

// news sums up what has happened in a scene: who did what kind of thing to whom, and which records that changed.
func (k *walk) news() string {
	news := []string{k.actor.Name, k.trial.RouteName()}
	k.read(func(tx *store.Tx) {
		for id := k.opening + 1; id < tx.NextEntry(); id++ {
			if entry := store.Journal.Get(tx, id); entry != nil {
				news = append(news, fmt.Sprint(entry.Touched))
				for _, e := range entry.Events {
					news = append(news, fmt.Sprint(e.Kind, e.Being, e.Audience))
				}
			}
		}
	})
	return strings.Join(news, " ")
}

func (k *walk) lookAround() {
	for _, path := range k.lists {
		k.send(use{Request: command.Request{Path: path}, user: thePlayer})
	}
	k.tryControls()
	for _, board := range k.drawBoards() {
		k.reached[string(board.Kind)] = true
		k.search(string(board.Kind), fmt.Sprint(board.Card))
		k.offer(thePlayer, board.Card, false, nil)
	}
	k.tryControls()
}

func (k *walk) tryControls() {
	for len(k.waiting) > 0 {
		slices.SortStableFunc(k.waiting, func(a, b use) int { return a.turn - b.turn })
		next := k.waiting[0]
		k.waiting = k.waiting[1:]
		k.send(next)
	}
}

// pressOldButtons points every control at every subject, as a card from before a conversion could.
func (k *walk) pressOldButtons() {
	for _, route := range k.router.Routes() {
		if strings.HasPrefix(route.Name(), "/") {
			continue
		}
		met := k.reached[route.Name()]
		for _, s := range k.subjects() {
			for _, carried := range []string{s.key, strings.ReplaceAll(s.key[1:], ".", ":")} {
				id := fmt.Sprintf("1:%s:%d:%s", route.Name(), theCampaign, carried)
				k.play(thePlayer, trial{Request: command.Request{Kind: command.Clicked, Control: id, Picked: []string{s.key}}, about: s.key})
			}
		}
		k.reached[route.Name()] = met
	}
}

func (k *walk) send(u use) {
	k.requests++
	route, reply := u.RouteName(), k.handle(u.user, u.Request)
	if route == "home" { // from which everything can be reached, whomever the trial was about
		u.from = nil
	}
	if u.user == theGM {
		k.excuse(route, reply)
	} else {
		k.reached[route] = true
		k.search(route, fmt.Sprint(reply.Modal, reply.Choices))
	}
	if reply.Delivery == command.AsModal {
		u.Kind, u.Control, u.Inputs = command.Submitted, reply.Modal.ID, map[string]string{}
		u.Chosen = map[string][]string{}
		for _, input := range reply.Modal.Inputs {
			if input.Kind == card.TextInput {
				u.Inputs[input.ID] = cmp.Or(input.Value, input.Example, "2")
			}
			u.Chosen[input.ID] = input.Picked
			if len(input.Picked) == 0 && len(input.Options) > 0 {
				u.Chosen[input.ID] = []string{input.Options[0].Value}
			}
		}
		k.wait(u)
	}
	if reply.Delivery == command.Publicly && u.Kind == command.Typed && u.user == theGM {
		k.search(route+"'s options", fmt.Sprint(u.Options)) // Discord shows them to anyone who can see the reply
	}
	private := reply.Delivery != command.Publicly && (reply.Delivery != command.InPlace || u.OnPrivate)
	for _, shown := range append([]command.FollowUp{{Card: reply.Card, Private: private}}, reply.FollowUps...) {
		if shown.To == theGM.ID || shown.To == "" && shown.Private && u.user == theGM {
			k.offer(theGM, shown.Card, true, u.from)
		} else {
			k.search(route, fmt.Sprint(shown.Card, shown.Voice))
			for _, file := range shown.Card.Files() {
				k.search(route, string(file.Data))
			}
			if !shown.Private {
				k.offer(theGM, shown.Card, false, u.from)
			}
		}
		k.offer(thePlayer, shown.Card, shown.Private, u.from) // the GM's cards too: a former GM still has theirs
	}
}

// excuse notes what the records say that the GM has revealed. Nothing that a player does can excuse a marker.
func (k *walk) excuse(route string, reply command.Reply) {
	if route == "table-show" {
		k.excuseFields("a table.Row")
	}
	if slices.ContainsFunc(reply.FollowUps, func(aside command.FollowUp) bool { return aside.Voice != nil }) {
		k.excuseFields(".Members.Name", ".Members.Persona.Picture", ".Members.Persona.Portrait")
	}
	k.read(func(tx *store.Tx) {
		if tx.NextEntry() == k.excusedAt {
			return
		}
		for id := k.excusedAt; id < tx.NextEntry(); id++ {
			if entry := store.Journal.Get(tx, id); entry != nil && slices.ContainsFunc(entry.Events, isOpenRoll) {
				k.excuseFields(".Attacks.Dice")
			}
		}
		k.excusedAt = tx.NextEntry()
		for b := range store.Beings.All(tx) {
			for _, m := range k.markers.told(b) {
				k.excused[m] = !m.gmOnly
			}
		}
		if move := store.Moves.Get(tx, hiddenMove); move != nil && !move.Hidden {
			k.excuseAllIn(move.MoveRule)
		}
		for _, u := range store.Game(tx).FoeUnits() {
			for _, foe := range u.Bodies() {
				if !foe.Hidden && !u.IsGroup() { // a member's name is prep, wherever they go
					k.excuseAllIn(foe.Name)
				}
			}
		}
	})
}

func isOpenRoll(e rules.Event) bool { return e.Kind == rules.Rolled && e.Audience == rules.WholeTable }

func (k *walk) excuseAllIn(revealed any) {
	for _, m := range k.markers.find(fmt.Sprint(revealed)) {
		k.excused[m] = !m.gmOnly
	}
}

// excuseFields is for what the GM shows by using it, and the records do not note.
func (k *walk) excuseFields(suffixes ...string) {
	for _, m := range slices.Concat(k.markers.words, k.markers.numbers) {
		if slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(m.place, suffix) }) {
			k.excused[m] = true
		}
	}
}

func (k *walk) search(route, text string) {
	for _, m := range k.markers.find(text) {
		if leak := route + " shows " + m.place; !k.excused[m] && k.leaks[leak] == "" {
			k.leaks[leak] = fmt.Sprintf("after %s: %.600q", k.trial, text)
		}
	}
}

// offer queues a card's controls for a user.
func (k *walk) offer(user rules.Person, shown card.Card, private bool, from *trial) {
	click := func(id, label string, turn int, picked ...string) {
		k.wait(use{command.Request{Kind: command.Clicked, Control: id, Picked: picked, OnPrivate: private}, user, label, turn, from})
	}
	for _, menu := range shown.Menus {
		var all []string
		for i, option := range menu.Options {
			// Only a list of steps leads somewhere new with every option.
			all = append(all, option.Value)
			if i < 2 || strings.HasPrefix(menu.Prompt, "Step ") && user == thePlayer {
				click(menu.ID, option.Label, menusFirst, option.Value)
			}
		}
		if menu.Many && all != nil {
			click(menu.ID, menu.Prompt, menusFirst, all...)
		}
	}
	for _, button := range shown.AllButtons() {
		turn := thenButtons
		if button.Style == discordgo.DangerButton || button.Label == "Undo" {
			turn = destroyingLast
		} else if button.Style == discordgo.PrimaryButton {
			turn = thenMainButtons
		}
		if !button.Disabled {
			click(button.ID, button.Label+stepOf(shown), turn)
		}
	}
}

func stepOf(shown card.Card) string {
	if i := slices.IndexFunc(shown.Menus, func(m card.Menu) bool { return strings.HasPrefix(m.Prompt, "Step ") }); i >= 0 {
		return " on " + shown.Menus[i].Prompt
	}
	return ""
}

// wait queues a control, once for each user and subject. A main button carries the play on, so each trial presses it.
func (k *walk) wait(u use) {
	key := fmt.Sprint(u.user.Name, u.RouteName(), u.Kind, u.label)
	switch {
	case u.from == nil:
	case u.turn == thenMainButtons && u.user == k.actor:
		key += u.from.String()
	case u.user == theGM && u.turn != thenMainButtons && strings.HasPrefix(u.RouteName(), "build-"):
		// A builder's steps only change the GM's own draft, whomever it is about.
	default:
		key += u.from.about
	}
	if !k.used[key] {
		k.used[key], k.waiting = true, append(k.waiting, u)
	}
}
