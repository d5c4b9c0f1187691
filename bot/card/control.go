package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules/names"
)

// Discord's limits for controls.
const (
	idSize     = 100
	rowSize    = 5
	buttonSize = 80
	optionSize = 100
	promptSize = 150

	// MenuSize is how many options a Menu, or an autocomplete, can show.
	MenuSize = 25
)

// Button is a button. The zero Button is left out.
type Button struct {
	Label, ID string
	Style     discordgo.ButtonStyle `json:",omitzero"`
	Disabled  bool                  `json:",omitzero"`
}

// Primary marks the button that most people want next.
func (b Button) Primary() Button { b.Style = discordgo.PrimaryButton; return b }

// Danger marks a button that destroys something.
func (b Button) Danger() Button { b.Style = discordgo.DangerButton; return b }

// If returns the button only when the condition holds.
func (b Button) If(condition bool) Button {
	if !condition {
		return Button{}
	}
	return b
}

// From marks the button with the control that draws the screen it is on. That screen is drawn again when the button
// leads to a public reply.
func (b Button) From(redraw Button) Button { b.ID = markID(b.ID, redraw.ID, idSize); return b }

// Menu is a list to pick from. One with no options is left out.
type Menu struct {
	ID, Prompt string
	Options    []names.Choice
	Picked     []string
	// Many allows any number of picks, none included.
	Many bool
}

// From is Button.From for a menu.
func (m Menu) From(redraw Button) Menu { m.ID = markID(m.ID, redraw.ID, idSize); return m }

// screenMark parts a control's own id from the id of the control that draws its screen.
const screenMark = "^"

// SplitID returns a control's own id, and the one that From marked it with, if any.
func SplitID(id string) (own, screen string) {
	own, screen, _ = strings.Cut(id, screenMark)
	return own, screen
}

// markID leaves an id unmarked if it would grow too long. The control still works, and only its screen goes stale.
func markID(id, screen string, size int) string {
	own, _ := SplitID(id)
	screen, _ = SplitID(screen)
	if own == "" || screen == "" || len(own)+len(screenMark)+len(screen) > size {
		return id
	}
	return own + screenMark + screen
}

// Usable leaves out each zero Button.
func Usable(buttons []Button) []Button {
	return slices.DeleteFunc(slices.Clone(buttons), func(b Button) bool { return b.ID == "" })
}

func usableMenus(menus []Menu) []Menu {
	return slices.DeleteFunc(slices.Clone(menus), func(m Menu) bool { return len(m.Options) == 0 })
}

func (c Card) controlRows() (rows []component) {
	for _, menu := range usableMenus(c.Menus) {
		rows = append(rows, component{Type: rowType, Components: []component{menu.component()}})
	}
	buttons := Usable(c.Buttons)
	// A phone wraps a full row as three and two, and a row of four as three and one. Rows are evened out only to avoid a straggler.
	for len(buttons) > 0 {
		row, n := component{Type: rowType}, min(len(buttons), rowSize)
		if len(buttons) == rowSize+1 {
			n = len(buttons) / 2
		}
		for _, button := range buttons[:n] {
			row.Components = append(row.Components, button.component())
		}
		rows, buttons = append(rows, row), buttons[n:]
	}
	return rows
}

func (b Button) component() component {
	style := cmp.Or(b.Style, discordgo.SecondaryButton)
	return component{Type: buttonType, Label: labelOf(b.Label, buttonSize), CustomID: b.ID, Style: int(style), Disabled: b.Disabled}
}

func (m Menu) component() component {
	menu := component{
		Type: selectType, CustomID: m.ID, Placeholder: Clip(m.Prompt, promptSize),
		Options: optionsOf(m.Options, m.Picked, m.Many), MinValues: new(1), MaxValues: 1,
	}
	if m.Many {
		menu.MinValues, menu.MaxValues = new(0), len(menu.Options)
	}
	return menu
}

// OptionLabel returns a label as a menu or an autocomplete shows it.
func OptionLabel(label string) string { return labelOf(label, optionSize) }

// labelOf returns one line that fits, and is never blank.
func labelOf(words string, size int) string { return cmp.Or(Clip(names.Line(words), size), "…") }
