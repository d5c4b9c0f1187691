package card

import (
	"regexp"
	"strings"
)

// Commands holds the id that Discord gave each command, by its path, such as "loyalty pay".
type Commands map[string]string

var (
	// slashAndLetter is quick to look for, and spares most text the slow searches below.
	slashAndLetter = regexp.MustCompile(`/[a-z]`)
	// commandPlace finds where a command may be named: in a code span, or at the start of a word. It steps over escapes.
	commandPlace = regexp.MustCompile("\\\\.|`[^`\n]+`|(?:^|[\\s*])/[a-z][\\w/-]*(?: [a-z][\\w-]*)?")
	// commandStart finds a slash in someone's words that commandPlace would take for a command.
	commandStart = regexp.MustCompile(`(^| )/([a-z])`)
)

// Link turns each command that the card's Markdown names into a mention, which can be tapped. What was escaped is left alone.
func (ids Commands) Link(c Card) Card {
	c.Body = ids.link(c.Body)
	return c.mapBlocks(func(b *Block) { b.Text = ids.link(b.Text) })
}

func (ids Commands) link(text Text) Text {
	if !slashAndLetter.MatchString(string(text)) {
		return text
	}
	return Text(commandPlace.ReplaceAllStringFunc(string(text), func(place string) string {
		before, call, _ := strings.Cut(place, "/")
		inCode := strings.HasPrefix(before, "`")
		mention, rest, known := ids.mention(strings.TrimSuffix(call, "`"))
		switch {
		case !known, before == `\`, inCode && before != "`":
			return place
		case inCode && rest != "":
			return mention + " `" + strings.TrimSpace(rest) + "`"
		case inCode:
			return mention
		}
		return before + mention + rest
	}))
}

// mention returns the mention of the command that starts a call, and the rest of the call.
func (ids Commands) mention(call string) (mention, rest string, known bool) {
	words := strings.SplitN(call, " ", 3)
	for n := min(len(words), 2); n > 0; n-- {
		if path := strings.Join(words[:n], " "); ids[path] != "" {
			return "</" + path + ":" + ids[path] + ">", call[len(path):], true
		}
	}
	return "", call, false
}

// escapeCommands keeps Link from taking someone's words for our own.
func escapeCommands(line string) string {
	if !slashAndLetter.MatchString(line) {
		return line
	}
	return commandStart.ReplaceAllString(line, `$1\/$2`)
}

// Instructions is Prose for the bot's own plain words: the commands that they name can be tapped.
func Instructions(words string) Text { return escapeLines(words, escapeMarkup) }
