package document

import "strings"

// A backslash makes the next character plain text, as in Markdown. While text is read or written, such a character
// is shielded: moved to a private plane of Unicode, where no pattern matches it.
const (
	shieldPlane = 0xF0000
	planeSize   = 0x10000
)

func isShielded(r rune) bool { return r >= shieldPlane && r < shieldPlane+planeSize }

// Shield returns the character in the form that no pattern matches.
func Shield(r rune) rune {
	if r >= planeSize {
		return r
	}
	return r + shieldPlane
}

// shieldEscapes shields each character that follows a backslash.
func shieldEscapes(text string) string {
	escaped := false
	return strings.Map(func(r rune) rune {
		switch {
		case isShielded(r):
			return -1
		case escaped && (r >= ' ' || r == '\n'):
			escaped = false
			return Shield(r)
		case r == '\\':
			escaped = true
			return -1
		}
		return r
	}, text)
}

// Unshield turns shielded characters back into themselves.
func Unshield(text string) string {
	return strings.Map(func(r rune) rune {
		if isShielded(r) {
			return r - shieldPlane
		}
		return r
	}, text)
}

// Escape writes each shielded character after a backslash.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		if isShielded(r) {
			out.WriteByte('\\')
			r -= shieldPlane
		}
		out.WriteRune(r)
	}
	return out.String()
}
