package sandbox

import (
	"errors"
	"slices"
	"strconv"
)

// What Discord's apps do on a user's own screen, beyond showing what the bot sent.

// ErrSamePick is what comes of picking a menu's option twice, if the bot has not redrawn its message in between.
var ErrSamePick = errors.New("the menu still holds that pick, so Discord sends nothing")

// screen is what one user's app remembers.
type screen struct {
	// picks holds what each menu shows as picked, by its message and then its own id.
	picks map[string]map[string][]string
	// modals holds each modal as it was first seen, by its id.
	modals map[string]*Modal
}

func (d *Discord) screenOf(user *User) *screen {
	if d.screens[user] == nil {
		d.screens[user] = &screen{picks: map[string]map[string][]string{}, modals: map[string]*Modal{}}
	}
	return d.screens[user]
}

// notePick refuses a pick that changes nothing on the user's screen.
func (d *Discord) notePick(user *User, on *Message, menu Component, values []string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	picks := d.screenOf(user).picks
	if held, picked := picks[on.ID][menu.CustomID]; picked && slices.Equal(held, values) {
		return ErrSamePick
	}
	if picks[on.ID] == nil {
		picks[on.ID] = map[string][]string{}
	}
	picks[on.ID][menu.CustomID] = values
	return nil
}

// clearPicks draws a message afresh on every screen.
func (d *Discord) clearPicks(m *Message) {
	for _, s := range d.screens {
		delete(s.picks, m.ID)
	}
}

// openModal shows a modal as a phone does: with the values that it first saw under that id.
func (d *Discord) openModal(x *Exchange, modal *Modal) {
	seen := d.screenOf(x.user).modals
	if seen[modal.CustomID] == nil {
		seen[modal.CustomID] = modal
	}
	x.Modal = seen[modal.CustomID]
	d.shown = append(d.shown, Shown{Modal: x.Modal, moment: d.tick()})
}

// putFirst lists the first thing that an exchange shows, if it is private or an edit, before all that the table has been shown since
// the interaction. A bot may send those side by side, and a script must play the same way whichever arrives first.
func (d *Discord) putFirst(x *Exchange) {
	newest := d.shown[len(d.shown)-1]
	if newest.isPublic() && newest.Change == "" {
		return
	}
	moveLastBefore(d.shown, func(s Shown) bool { return s.isPublic() && s.moment > x.moment })
	if newest.Message != nil && newest.Change == "" && newest.Message.ID == d.messages[len(d.messages)-1].ID {
		moveLastBefore(d.messages, func(m *Message) bool {
			posted, _ := strconv.ParseUint(m.ID, 10, 64) // the stand-in made the id
			return m.Viewer == nil && posted > x.moment
		})
	}
}

func (s Shown) isPublic() bool { return s.Message != nil && s.Message.Viewer == nil }

// moveLastBefore moves the last item back, past each of those before it that pass a test.
func moveLastBefore[T any](items []T, passes func(T) bool) {
	for i := len(items) - 1; i > 0 && passes(items[i-1]); i-- {
		items[i-1], items[i] = items[i], items[i-1]
	}
}
