package bot

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	historyButton command.Button[historyPageArgs] = "history"
	undoMenu      command.Button[struct{}]        = "undo-which"
)

const historySize = 10

type historyArgs struct {
	Who ref[anyBeing] `help:"Whose; leave it out for everyone"`
}

type historyPageArgs struct {
	Who    ref[anyBeing]
	Before rules.ID
}

func showHistory(c *command.Ctx, a historyArgs) (command.Reply, error) {
	return turnHistory(c, historyPageArgs{Who: a.Who})
}

func turnHistory(c *command.Ctx, a historyPageArgs) (command.Reply, error) {
	subject := subjectOf(c.Actor, a.Who)
	shown := card.Card{Author: subject.name, Title: "History", Color: card.Sky}
	shown = shown.With(historyButton.New(c, "Newest", historyPageArgs{Who: a.Who}).If(a.Before != 0))
	var entries []card.Text
	var undos []names.Choice
	for entry := range store.History(c.Tx, c.Actor, a.Before, subject.beings...) {
		events := readable(entry, c.Actor)
		if !slices.ContainsFunc(events, subject.covers) {
			continue
		}
		if len(entries) == historySize {
			shown = shown.With(historyButton.New(c, "Older", historyPageArgs{a.Who, entry.ID + 1}))
			break
		}
		entries = append(entries, signedEntry(entry, c.Actor))
		if mayUndo(c, entry) {
			undos = append(undos, names.Choice{Value: strconv.FormatUint(uint64(entry.ID), 10), Label: unmarked(events[0].Text), Hint: entry.By.Name})
		}
	}
	shown.Body = cmp.Or(card.Paragraphs(entries...), "Nothing has happened yet.")
	shown.Menus = []card.Menu{undoMenu.Menu(c, "Undo a change…", undos, struct{}{})}
	return c.Show(shown), nil
}

// historySubject is whom a history is about. The zero subject is everyone.
type historySubject struct {
	name   string
	beings []rules.ID
	// alias is set when the reader knows the being only by it. What the being did under another name would unmask it.
	alias card.Text
}

func subjectOf(reader rules.Actor, who ref[anyBeing]) historySubject {
	if who.Being == nil {
		return historySubject{}
	}
	subject := historySubject{name: who.Name, beings: []rules.ID{who.ID}}
	if !reader.GM && !who.Role.IsPublic() {
		subject.name, subject.alias = view.Name(who.Being), card.Plain(who.Known.Alias)
		return subject
	}
	for _, member := range who.Members {
		if member.Number == who.Number && member.Was != 0 {
			subject.name, subject.beings = member.ShortName()+" and "+who.Name, append(subject.beings, member.Was)
		}
	}
	return subject
}

func (s historySubject) covers(event rules.Event) bool {
	return s.beings == nil || slices.Contains(s.beings, event.Being) && strings.Contains(event.Text, string(s.alias))
}

// signedEntry is entryText with who made the entry, when, and what became of it. It too is empty if the reader may see none of it.
func signedEntry(entry *store.Entry, reader rules.Actor) card.Text {
	text := entryText(entry, reader)
	if text == "" {
		return ""
	}
	if entry.Undone { // a roll's own dropped dice are struck out already
		text = "~~" + card.Text(strings.NewReplacer(`\~`, `\~`, "~~", "", "\n", "~~\n~~").Replace(string(text))) + "~~"
	}
	secret := entryText(entry, rules.Actor{}) == ""
	return card.Lines(text, "-# "+card.Dots(
		card.Plain(entry.By.Name), card.Ago(entry.At), card.If(secret, "secret"), card.If(entry.Undone, "undone"),
	))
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
	return c.Show(confirmUndo(c, entry, "").With(historyButton.New(c, "Keep it", historyPageArgs{}))), nil
}

// pickedID returns the id that was picked from a menu. Anything else reads as 0, which names no record.
func pickedID(c *command.Ctx) rules.ID {
	id, _ := strconv.ParseUint(strings.Join(c.Request.Picked, ","), 10, 64)
	return rules.ID(id)
}
