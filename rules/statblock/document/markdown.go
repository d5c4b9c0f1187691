package document

import (
	"bytes"
	"regexp"
	"strconv"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownParser has no indented code, since text copied from a page is indented at random, and no blocks of HTML,
// since people go on writing Markdown inside them.
var markdownParser = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(indentedParagraphs{parser.NewParagraphParser()}, 1000),
		),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	)),
	goldmark.WithExtensions(extension.Table, extension.Strikethrough),
).Parser()

type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

var (
	listMarker = regexp.MustCompile(`^[\s>]*(\d+[.)]|[-*+])\s`)
	// programs are the languages of fenced code that a note's editor runs, and no reader sees.
	programs = regexp.MustCompile(`^(?:dataview|meta-bind|mermaid|button|leaflet|query|base|js|javascript|css)`)
)

// markdownWalker gives a builder the elements of one Markdown source.
type markdownWalker struct {
	*builder
	source []byte
	// lineEnd is the end of the last line of the source that text was taken from.
	lineEnd int
	fenced  bool
}

func (b *builder) markdown(source string) error {
	if err := checkMarkdownSize(source); err != nil {
		return err
	}
	return (&markdownWalker{builder: b, source: []byte(source)}).walk()
}

func (w *markdownWalker) walk() error {
	return ast.Walk(markdownParser.Parse(text.NewReader(w.source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch element := elementOf(node); {
		case element != "" && entering:
			w.open(element, false)
		case element != "":
			w.close(element)
		case entering:
			return w.leaf(node)
		case node.Type() == ast.TypeBlock:
			w.endLine()
		}
		return ast.WalkContinue, nil
	})
}

func elementOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		if n.Lines().Len() == 1 { // more are a paragraph with a rule typed straight under it
			return "h" + strconv.Itoa(n.Level)
		}
	case *ast.Emphasis:
		return "em"
	case *ast.List:
		return "ul"
	case *ast.ListItem:
		return "li"
	case *ast.Blockquote:
		return "blockquote"
	case *ast.ThematicBreak:
		return "hr"
	case *extended.Strikethrough:
		return "del"
	case *extended.Table:
		return "table"
	case *extended.TableHeader, *extended.TableRow:
		return "tr"
	case *extended.TableCell:
		return "td"
	}
	return ""
}

func (w *markdownWalker) leaf(node ast.Node) (ast.WalkStatus, error) {
	switch n := node.(type) {
	case *ast.Text:
		w.locate(n.Segment.Start)
		w.write(glyphs.Replace(string(util.ResolveEntityNames(util.ResolveNumericReferences(n.Segment.Value(w.source))))))
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.endLine()
		}
	case *ast.AutoLink:
		w.write(string(n.Label(w.source)))
	case *ast.RawHTML:
		w.html(string(n.Segments.Value(w.source)))
	case *ast.Image:
		w.picture(string(n.Destination))
		return ast.WalkSkipChildren, nil
	case *ast.FencedCodeBlock:
		if w.fenced || programs.Match(n.Language(w.source)) {
			break
		}
		// People fence a stat block to keep its lines as they are.
		w.line.Gap = true
		return ast.WalkContinue, (&markdownWalker{builder: w.builder, source: n.Lines().Value(w.source), fenced: true}).walk()
	}
	return ast.WalkContinue, nil
}

// locate notes what Markdown discards and a copied page needs: how the source's line at this place was typed.
func (w *markdownWalker) locate(at int) {
	if at < w.lineEnd || w.cellStarts != nil {
		return
	}
	start := bytes.LastIndexByte(w.source[:at], '\n') + 1
	typed, _, _ := bytes.Cut(w.source[start:], []byte("\n"))
	w.lineEnd = start + len(typed)
	above := w.source[bytes.LastIndexByte(w.source[:max(start-1, 0)], '\n')+1 : start]
	w.line.Gap = w.line.Gap || start > 0 && len(bytes.Trim(above, ">-=`~ \t\n")) == 0
	w.line.Width = len(bytes.TrimRight(typed, " "))
	w.line.Indented = bytes.IndexAny(typed, " \t") == 0
	w.line.Quoted = bytes.HasPrefix(bytes.TrimSpace(typed), []byte(">"))
	if m := listMarker.FindSubmatch(w.source[start:at]); m != nil && w.line.Marker != "" {
		w.line.Marker = string(m[1])
	}
}
