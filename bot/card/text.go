// Package card turns views into Discord messages. Escaping, limits and paging are all here.
package card

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Text is Markdown that is safe to send: anything a user wrote has been escaped.
type Text string

var (
	inlineMarkup = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "|", `\|`, "[", `\[`, "]", `\]`, "<", `\<`,
		"@everyone", "@\u200beveryone", "@here", "@\u200bhere",
	)
	blockMarkup = regexp.MustCompile(`^(?:[#>]|-(?:[ #]|$)|\d+\. )`)

	// verbatim matches what a backslash would break: a custom emoji, and a link with or without the brackets that hide its preview.
	verbatim = regexp.MustCompile(`<a?:\w{2,32}:\d{17,20}>|<https?://[^ <>]+>|https?://[^ ]+`)
	// linkMarkup spells markup as a link may, so that the link leads to the same place and cannot end the markup around it.
	linkMarkup = strings.NewReplacer(
		`\`, "%5C", "`", "%60", "*", "%2A", "~~", "%7E%7E", "|", "%7C", "[", "%5B", "<", "%3C",
		"@everyone", "@%65veryone", "@here", "@%68ere",
	)
)

// Plain escapes a user's words, and puts them on one line. Their links and custom emoji still work.
func Plain(words string) Text { return Text(escapeCommands(string(escapeMarkup(words)))) }

func escapeMarkup(words string) Text { return unblock(Text(escape(names.Line(words)))) }

func escape(line string) string {
	if !strings.Contains(line, ":") { // as most lines do not, and matching is slow
		return inlineMarkup.Replace(line)
	}
	var escaped strings.Builder
	done := 0
	for _, span := range verbatim.FindAllStringIndex(line, -1) {
		start, end := span[0], span[1]
		escaped.WriteString(inlineMarkup.Replace(line[done:start]))
		escaped.WriteByte(line[start]) // which may be the opening bracket
		escaped.WriteString(linkMarkup.Replace(line[start+1 : end]))
		done = end
	}
	escaped.WriteString(inlineMarkup.Replace(line[done:]))
	return escaped.String()
}

// unblock stops the start of a line from making a heading, a quote or a list.
func unblock(line Text) Text {
	if !blockMarkup.MatchString(string(line)) {
		return line
	}
	at := strings.IndexAny(string(line), "#>-.")
	return line[:at] + `\` + line[at:]
}

// Prose escapes a user's words, and keeps their line breaks.
func Prose(words string) Text { return escapeLines(words, Plain) }

func escapeLines(words string, escapeLine func(string) Text) Text {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(words)) {
		lines = append(lines, string(escapeLine(line)))
	}
	return Text(strings.Join(lines, "\n"))
}

// F formats like fmt.Sprintf. The format is our own Markdown. Each argument is escaped unless it is a Text or a roll.
func F(format string, args ...any) Text {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			safe[i] = arg
		case dice.Roll:
			safe[i] = arg.Work("~~") + " = **" + strconv.Itoa(arg.Total()) + "**"
		case fmt.Stringer:
			safe[i] = Plain(arg.String())
		default:
			safe[i] = arg
			if reflect.ValueOf(arg).Kind() == reflect.String {
				safe[i] = Plain(reflect.ValueOf(arg).String())
			}
		}
	}
	return Text(fmt.Sprintf(format, safe...))
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...Text) Text {
	var joined strings.Builder
	for _, part := range parts {
		if part != "" && joined.Len() > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(string(part))
	}
	return Text(joined.String())
}

// Lines puts each part that is not empty on a line of its own.
func Lines(parts ...Text) Text { return Join("\n", parts...) }

// Paragraphs is Lines with a blank line between.
func Paragraphs(parts ...Text) Text { return Join("\n\n", parts...) }

// Dots joins the parts that are not empty on one line.
func Dots(parts ...Text) Text { return Join(" · ", parts...) }

// Commas escapes and joins a list.
func Commas(items []string) Text { return Plain(strings.Join(items, ", ")) }

// Bullets escapes a list, one item a line.
func Bullets(items []string) Text {
	lines := make([]Text, len(items))
	for i, item := range items {
		lines[i] = F("- %s", item)
	}
	return Lines(lines...)
}

// Maybe is F for one value, and is empty when the value is.
func Maybe[T ~string](format string, value T) Text {
	if value == "" {
		return ""
	}
	return F(format, value)
}

// If returns the text only when the condition holds.
func If(condition bool, text Text) Text {
	if !condition {
		return ""
	}
	return text
}

// Small makes each line small and grey. It drops blank lines, on which Discord would show the markup itself.
func Small(text Text) Text {
	return startLines("-# ", strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }))
}

// Quote sets text off with a bar beside it.
func Quote(text Text) Text { return startLines("> ", strings.Split(string(text), "\n")) }

func startLines(markup string, lines []string) Text {
	return Maybe(markup+"%s", Text(strings.Join(lines, "\n"+markup)))
}

// Mention names a user as Discord shows them. It notifies them only on a card whose Ping lists them.
func Mention(user rules.UserID) Text { return Maybe("<@%s>", user) }

// Ago shows a time as each reader's Discord words it: "3 hours ago".
func Ago(at time.Time) Text { return F("<t:%d:R>", at.Unix()) }

// Count writes "1 use" or "4 uses".
func Count(n int, noun Text) Text { return Text(names.Count(n, string(noun))) }

// Points makes a list of our own Markdown.
func Points(items ...Text) Text { return Maybe("- %s", Join("\n- ", items...)) }

// FirstLines joins some lines, and counts the rest.
func FirstLines(lines []Text, most int) Text {
	if len(lines) <= most {
		return Lines(lines...)
	}
	return Lines(Lines(lines[:most]...), F("…and %d more", len(lines)-most))
}

// Damage shows a roll of damage, which is never less than 0.
func Damage(roll dice.Roll) Text {
	total := F("**%d**", max(roll.Total(), 0))
	if !roll.Dice.HasDice() {
		return total
	}
	return Text(roll.Work("~~")) + " = " + total
}
