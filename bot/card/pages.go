package card

import (
	"cmp"
	"strings"
	"unicode/utf16"
)

// Discord's limits for an embed.
const (
	headingSize = 256
	bodySize    = 4096
	fieldSize   = 1024
	fieldCount  = 25
	// pageSize leaves room under the 6,000 for the page number.
	pageSize = 5950
)

// Size measures text in UTF-16 units, which is never less than Discord counts.
func Size[T ~string](text T) (n int) {
	for _, r := range string(text) {
		n += utf16.RuneLen(r)
	}
	return n
}

// Pages splits the card into cards that each fit Discord's limits. Only the first has the controls.
func (c Card) Pages() []Card {
	if Size(Plain(c.Title)) > headingSize {
		c.Title, c.Body = "", Lines(F("**%s**", c.Title), c.Body)
	}
	if Size(c.Author) > headingSize {
		c.Author, c.Body = "", Lines(Plain(c.Author), c.Body)
	}
	if Size(c.Footer) > fieldSize {
		c.Footer, c.Body = "", Lines(c.Body, Plain(c.Footer))
	}
	frame := Size(c.Author) + Size(Plain(c.Title)) + Size(c.Footer)
	body, fields := c.Body, c.Fields
	c.Body, c.Fields = "", nil
	pages, room := []Card{c}, pageSize-frame
	turn := func() {
		pages = append(pages, Card{Author: c.Author, Title: c.Title, Footer: c.Footer, Color: c.Color})
		room = pageSize - frame
	}
	for i, part := range split(body, bodySize) {
		if i > 0 {
			turn()
		}
		pages[len(pages)-1].Body, room = part, room-Size(part)
	}
	for _, field := range fields {
		for i, part := range split(field.Text, fieldSize) {
			name := clipEscaped(field.Name, headingSize-len(continued))
			if i > 0 {
				name += continued
			}
			size := Size(fieldName(name)) + Size(part)
			if size > room || len(pages[len(pages)-1].Fields) == fieldCount {
				turn()
			}
			pages[len(pages)-1].Add(name, part)
			room -= size
		}
	}
	return pages
}

const continued = " (continued)"

// clipEscaped shortens words until they fit in size once escaped.
func clipEscaped(words string, size int) string {
	clipped := Clip(words, size)
	for room := size; Size(Plain(clipped)) > size; room /= 2 {
		clipped = Clip(words, room/2)
	}
	return clipped
}

func fieldName(name string) Text { return cmp.Or(Plain(name), "\u200b") }

// split cuts text into parts of at most size: between lines if it can, else between words, and never inside an escape.
func split(text Text, size int) (parts []Text) {
	for text != "" {
		cut := fitting(string(text), size)
		if cut == len(text) {
			return append(parts, text)
		}
		head := string(text[:cut])
		if at := strings.LastIndexByte(head, '\n'); at > 0 {
			parts, text = append(parts, text[:at]), Text(strings.TrimLeft(string(text[at:]), "\n"))
			continue
		}
		if at := strings.LastIndexByte(head, ' '); at > cut/2 {
			cut = at
		} else if (cut-len(strings.TrimRight(head, `\`)))%2 == 1 {
			cut--
		}
		parts, text = append(parts, text[:cut]), unblock(Text(strings.TrimLeft(string(text[cut:]), " ")))
	}
	return parts
}

// fitting returns how many bytes of text fit in size.
func fitting(text string, size int) int {
	if len(text) <= size {
		return len(text)
	}
	for at, r := range text {
		if size -= utf16.RuneLen(r); size < 0 {
			return at
		}
	}
	return len(text)
}

// Clip shortens a label, which cannot be paged.
func Clip(label string, size int) string {
	if fitting(label, size) == len(label) {
		return label
	}
	return strings.TrimSpace(label[:fitting(label, size-1)]) + "…"
}
