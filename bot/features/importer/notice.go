package importer

import (
	"fmt"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
)

// notice is something in a bundle that needs a look.
type notice struct {
	About string `json:"about"`
	Text  string `json:"text"`
}

// noticeOnFile keeps the end of a long path, which says most.
func noticeOnFile(file, text string) notice {
	if path := []rune(file); len(path) > rules.MaxName {
		file = "…" + string(path[len(path)-rules.MaxName:])
	}
	return notice{file, text}
}

// noticeOnMany says one thing of several, and then names the first of them.
func noticeOnMany(k kind, all []string, text string) notice {
	if len(all) == 1 {
		return noticeOnFile(all[0], text+".")
	}
	return notice{k.count(len(all)), fmt.Sprintf("%s. They are: %s.", text, card.Clip(firstFew(all), rules.MaxNote))}
}

// line is as much of a notice as a card has room for.
func (n notice) line() card.Text {
	const size = 400
	return card.Join(" ", card.Maybe("**%s**", n.About), card.Plain(card.Clip(n.Text, size)))
}

func noticeLines(notices []notice) card.Text {
	lines := make([]card.Text, len(notices))
	for i, n := range notices {
		lines[i] = n.line()
	}
	return card.Points(lines...)
}

// noticeFile holds every notice in full, to work through later.
func noticeFile(notices []notice) card.File {
	var text strings.Builder
	for _, n := range notices {
		fmt.Fprintf(&text, "%s\n    %s\n", n.About, n.Text)
	}
	return card.File{Name: "needs-a-look.txt", Type: "text/plain; charset=utf-8", Data: []byte(text.String())}
}

// notices says one thing of each kind in a tally.
func (t tally) notices(text func(kind) string) (all []notice) {
	for _, k := range kinds {
		if len(t[k]) > 0 {
			all = append(all, noticeOnMany(k, t[k], text(k)))
		}
	}
	return all
}
