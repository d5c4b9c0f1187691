package document

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

var (
	secretClass = regexp.MustCompile(`(?i)\b(?:secret|spoiler|[gd]m-?(?:only|notes?)?)\b`)
	whiteSpace  = regexp.MustCompile(`\s{2,}|[\t\n]`)
)

// html adds a page, or a tag that stood in Markdown. It reads tokens and builds no tree, so that the two can mix.
func (b *builder) html(source string) {
	tokens := html.NewTokenizer(strings.NewReader(source))
	for !b.isFull() && tokens.Next() != html.ErrorToken {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			b.htmlText(glyphs.Replace(token.Data))
		case html.StartTagToken:
			b.startTag(token)
		case html.SelfClosingTagToken:
			b.startTag(token)
			b.close(token.Data)
		case html.EndTagToken:
			b.close(token.Data)
		default:
		}
	}
}

func (b *builder) startTag(tag html.Token) {
	secret := tag.Data == "details"
	for _, attribute := range tag.Attr {
		if tag.Data == "img" && attribute.Key == "src" {
			b.picture(attribute.Val)
		}
		secret = secret || attribute.Key == "class" && roles[tag.Data] != inline && secretClass.MatchString(attribute.Val)
	}
	if tag.Data == "br" && len(b.text) == 0 {
		b.line.Gap = true
	}
	b.open(tag.Data, secret)
}

func (b *builder) htmlText(text string) {
	if !b.scope().preformatted {
		b.write(whiteSpace.ReplaceAllString(text, " "))
		return
	}
	for line := range strings.Lines(text) {
		b.line.Gap = b.line.Gap || len(b.text) == 0 && strings.TrimSpace(line) == ""
		b.write(line)
		if strings.HasSuffix(line, "\n") && !b.isFull() {
			b.endLine()
		}
	}
}
