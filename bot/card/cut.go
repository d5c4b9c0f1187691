package card

import (
	"math"
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Size measures text in UTF-16 units, which is never less than Discord counts.
func Size[T ~string](text T) (n int) {
	for _, r := range string(text) {
		n += utf16.RuneLen(r)
	}
	return n
}

// fitting returns the length in bytes of the longest start of text that has at most this size, and this many bytes.
func fitting(text string, size, bytes int) int {
	for at, r := range text {
		size -= utf16.RuneLen(r)
		if size < 0 || at+utf8.RuneLen(r) > bytes {
			return at
		}
	}
	return len(text)
}

// Clip shortens a label, which cannot be paged.
func Clip(label string, size int) string {
	if Size(label) <= size {
		return label
	}
	return strings.TrimSpace(label[:fitting(label, size-1, math.MaxInt)]) + "…"
}

var (
	// lineStyle is the markup that makes a whole line small, or a quotation.
	lineStyle = regexp.MustCompile(`^(?:> )?(?:-# )?`)
	// openMention is the start of a command's mention, which has a space inside it.
	openMention = regexp.MustCompile(`</[a-z][^>\n]{0,90}$`)
)

// cut parts text within its first room bytes: between lines if it can. If it may split a line, it does so between words
// if it can, and never inside an escape or a command's mention.
func cut(text Text, room int, maySplitLine bool) (head, rest Text) {
	if room == len(text) {
		return text, ""
	}
	fits := string(text[:room])
	lineStart := strings.LastIndexByte(fits, '\n') + 1
	if !maySplitLine || lineStart > room/2 {
		return Text(strings.TrimRight(fits[:lineStart], "\n")), Text(strings.TrimLeft(string(text[lineStart:]), "\n"))
	}
	if space := strings.LastIndexByte(fits, ' '); space > room/2 {
		fits = fits[:space]
	}
	fits = openMention.ReplaceAllString(fits, "")
	if backslashes := len(fits) - len(strings.TrimRight(fits, `\`)); backslashes%2 == 1 {
		fits = fits[:len(fits)-1]
	}
	rest = Text(strings.TrimLeft(string(text[len(fits):]), " "))
	if rest == "" || rest[0] == '\n' {
		return Text(fits), Text(strings.TrimLeft(string(rest), "\n"))
	}
	if rest[0] == '/' { // which would now start a word, and so could pass for a command
		rest = `\` + rest
	}
	return Text(fits), Text(lineStyle.FindString(string(text[lineStart:]))) + unblock(rest)
}
