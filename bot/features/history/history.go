package history

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	// Button opens a page of history.
	Button   command.Button[PageArgs] = "history"
	undoMenu command.Button[struct{}] = "undo-which"
)

const historySize = 10

type historyArgs struct {
	Who option.Ref[option.Anyone] `help:"Whose; leave it out for everyone"`
}

// PageArgs says whose history, and where the page starts.
type PageArgs struct {
	Who    option.Ref[option.Anyone]
	Before rules.ID
}

func showHistory(c *command.Ctx, a historyArgs) (command.Reply, error) {
	return turnHistory(c, PageArgs{Who: a.Who})
}

func turnHistory(c *command.Ctx, a PageArgs) (command.Reply, error) {
	subject := view.SubjectOf(a.Who.Being, a.Who.Number, c.Actor)
	covers := func(event view.Event) bool {
		return subject.Beings == nil || slices.Contains(subject.Beings, event.Being) &&
			strings.Contains(event.Text, string(card.Plain(subject.Alias)))
	}
	shown := card.Seal(card.Card{Author: subject.Name, Title: "History", Color: card.Sky})
	shown = shown.With(Button.New(c, "Newest", PageArgs{Who: a.Who}).If(a.Before != 0))
	var undos []names.Choice
	count := 0
	for entry := range store.History(c.Tx, c.Actor, a.Before, subject.Beings...) {
		if !view.CanRead(entry.Events, entry.By.ID, c.Actor, covers) {
			continue
		}
		if count == historySize {
			shown = shown.With(Button.New(c, "Older", PageArgs{a.Who, entry.ID + 1}))
			break
		}
		count++
		shown = card.Include(shown, seenBy(c, entry), func(page *card.Card, seen view.History) {
			page.Body = card.Paragraphs(page.Body, signedEntry(entry, seen))
			if mayUndo(c, entry) {
				undos = append(undos, form.Option(entry.ID, unmarked(seen.Events[0].Text), entry.By.Name))
			}
		})
	}
	return c.Show(shown.Edit(func(page *card.Card) {
		page.Body = cmp.Or(page.Body, "Nothing has happened yet.")
		page.Menus = []card.Menu{undoMenu.Menu(c, "Undo a change…", undos, struct{}{})}
	}).With(c.BackButton())), nil
}

var markup = regexp.MustCompile(`\\(.)|\*|~~`)

// unmarked turns our Markdown into the plain words that a menu shows.
func unmarked(text string) string { return markup.ReplaceAllString(text, "$1") }

// pickUndo asks first, since a thumb easily lands on the wrong line of a menu.
func pickUndo(c *command.Ctx, _ struct{}) (command.Reply, error) {
	entry, err := ownedEntry(c, pickedID(c))
	if err != nil {
		return command.Reply{}, err
	}
	if later := store.InTheWay(c.Tx, entry); later != nil {
		return command.Private(blockedCard(c, entry, later)), nil
	}
	return c.Show(confirmUndo(c, entry, "").With(Button.New(c, "Keep it", PageArgs{}))), nil
}

// pickedID returns the id that was picked from a menu. Anything else reads as 0, which names no record.
func pickedID(c *command.Ctx) rules.ID {
	id, _ := strconv.ParseUint(c.Request.Pick(), 10, 64)
	return rules.ID(id)
}
