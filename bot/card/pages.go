package card

import (
	"slices"
	"strings"
)

// load is how much of a message's room is taken, or how much room there is.
type load struct {
	components, characters, textBytes int
	files, fileBytes                  int
}

var (
	// messageRoom is what Discord takes. The text leaves a fifth of messageBytes for the controls.
	messageRoom = load{components: 40, characters: 4000, textBytes: 8000, files: 10, fileBytes: 24 << 20}
	// pageRoom leaves room for a page's number, and for the row of buttons that turn it.
	pageRoom = load{components: 35, characters: 3950, textBytes: 7950, files: 10, fileBytes: 24 << 20}
)

const (
	// frameSize is the longest title, author or footer that is repeated on each page.
	frameSize = 300
	// controlRoom is how many of a page's components its menus and buttons may take.
	controlRoom = 26
	// worthFilling is the least room for which a line is cut in two, rather than moved to the next page.
	worthFilling = 800

	continued = " (continued)"
)

func (l load) within(room load) bool {
	return l.components <= room.components && l.characters <= room.characters && l.textBytes <= room.textBytes &&
		l.files <= room.files && l.fileBytes <= room.fileBytes
}

func (l *load) add(components ...component) {
	for _, c := range components {
		l.components++
		l.characters += Size(c.Content)
		l.textBytes += len(c.Content)
		l.add(c.Components...)
		if c.Accessory != nil {
			l.add(*c.Accessory)
		}
	}
}

func (c Card) load() (l load) {
	l.add(c.container())
	l.files = c.StoredPictures()
	for _, file := range c.Files() {
		l.files++
		l.fileBytes += len(file.Data)
	}
	return l
}

// Pages splits the card into cards that each fit Discord's limits. A row's button stays with its row. The card's own
// controls are on the first page, as far as they fit.
func (c Card) Pages() []Card {
	if c.load().within(messageRoom) {
		return []Card{c}
	}
	c = c.withShortFrame()
	p := pager{
		frame: Card{Title: c.Title, Author: c.Author, Large: c.Large, Footer: c.Footer, Color: c.Color},
		menus: usableMenus(c.Menus), buttons: Usable(c.Buttons),
	}
	p.turn()
	p.page().Ping, p.page().Picture = c.Ping, c.Picture
	body := p.fill(c.Body, func(page *Card, text Text) { page.Body = text })
	if body != "" {
		p.turn()
		p.place(Block{Text: body})
	}
	for _, block := range c.parts() {
		p.place(block)
	}
	for len(p.menus)+len(p.buttons) > 0 {
		p.turn()
	}
	return p.pages
}

// withShortFrame moves into the card's text whatever is too long to repeat on each page.
func (c Card) withShortFrame() Card {
	isLong := func(words string) bool { return Size(Plain(words)) > frameSize }
	if isLong(c.Author) {
		c.Author, c.Body = "", Lines(Small(Plain(c.Author)), c.Body)
	}
	if isLong(c.Title) {
		c.Title, c.Body = "", Lines(c.heading(), c.Body)
	}
	if isLong(c.Footer) {
		c.Write(Small(Plain(c.Footer)))
		c.Footer = ""
	}
	return c.mapBlocks(func(b *Block) {
		if b.Text != "" && isLong(b.Name) {
			b.Name, b.Text = "", Lines(Plain(b.Name), b.Text)
		}
	})
}

// pager lays a card's parts out on pages.
type pager struct {
	frame Card
	pages []Card
	// menus and buttons are those that no page has yet.
	menus   []Menu
	buttons []Button
}

func (p *pager) page() *Card { return &p.pages[len(p.pages)-1] }

func (p *pager) isBlank() bool { return p.page().Body == "" && len(p.page().Blocks) == 0 }

// turn starts a page, with as many of the controls that are left as it can spare room for.
func (p *pager) turn() {
	page := p.frame
	hasRoom := func() bool {
		var controls load
		controls.add(page.controlRows()...)
		return controls.components+2 <= controlRoom // the next may need a row of its own
	}
	for ; len(p.buttons) > 0 && hasRoom(); p.buttons = p.buttons[1:] {
		page = page.With(p.buttons[0])
	}
	for ; len(p.menus) > 0 && hasRoom(); p.menus = p.menus[1:] {
		page.Menus = append(slices.Clip(page.Menus), p.menus[0])
	}
	p.pages = append(p.pages, page)
}

func (p *pager) place(b Block) {
	trial := *p.page()
	trial.append(b)
	switch {
	case trial.load().within(pageRoom), b.Text == "" && p.isBlank():
		*p.page() = trial
	case (b.Text == "" || b.Button.ID != "" || b.Picture != "") && !p.isBlank():
		p.turn()
		p.place(b)
	default:
		rest := p.fill(b.Text, func(page *Card, text Text) {
			page.append(Block{Name: b.Name, Text: text, Button: b.Button, Picture: b.Picture})
		})
		if rest != b.Text {
			b = Block{Name: b.Name, Text: rest}
			if b.Name != "" && !strings.HasSuffix(b.Name, continued) {
				b.Name += continued
			}
		}
		if rest != "" {
			p.turn()
			p.place(b)
		}
	}
}

// fill puts as much of some text on the page as fits, and returns the rest.
func (p *pager) fill(text Text, put func(page *Card, text Text)) (rest Text) {
	trial := *p.page()
	put(&trial, ".")
	taken := trial.load()
	if !taken.within(pageRoom) {
		return text
	}
	room := fitting(string(text), pageRoom.characters-taken.characters, pageRoom.textBytes-taken.textBytes)
	head, rest := cut(text, room, p.isBlank() || room >= worthFilling)
	if head != "" {
		put(p.page(), head)
	}
	return rest
}
