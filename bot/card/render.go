package card

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules"
)

// componentsV2 is the flag of a message that is made of components alone.
const componentsV2 discordgo.MessageFlags = 1 << 15

// Message is the body of any request that sends or edits a message. Discord resets the mentions that an edit leaves out,
// so every field is always sent.
type Message struct {
	// Content must be null and Embeds an empty list, or Discord would not turn a classic message into this one.
	Content         *string                          `json:"content"`
	Embeds          [0]discordgo.MessageEmbed        `json:"embeds"`
	Components      [1]component                     `json:"components"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags"`
}

// Message renders one of the cards that Pages returned.
func (c Card) Message() Message {
	container := c.withUniqueIDs().container()
	container.lighten()
	m := Message{Components: [1]component{container}, Flags: componentsV2}
	m.AllowedMentions.Parse = []discordgo.AllowedMentionType{}
	for _, user := range c.pinged() {
		m.AllowedMentions.Users = append(m.AllowedMentions.Users, string(user))
	}
	return m
}

func (c Card) pinged() (users []rules.UserID) {
	for _, user := range c.Ping {
		if user != "" && !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	return users
}

func (c Card) container() component {
	var l layout
	l.add(Block{Text: Lines(c.heading(), Small(Plain(c.Author)), c.Body), Picture: c.Picture})
	l.underHeading = c.Body == ""
	for _, block := range c.parts() {
		l.add(block)
	}
	l.add(Block{Text: Lines(c.unmentioned(), Small(Plain(c.Footer)))})
	return component{Type: containerType, Color: cmp.Or(c.Color, Stone), Components: append(l.components, c.controlRows()...)}
}

func (c Card) heading() Text {
	if c.Large {
		return Maybe("## %s", Plain(c.Title))
	}
	return Maybe("### %s", Plain(c.Title))
}

// unmentioned mentions those to be pinged whom the card's text does not, since only a mention pings.
func (c Card) unmentioned() (line Text) {
	for _, user := range c.pinged() {
		mention := string(Mention(user))
		mentions := func(b Block) bool {
			return strings.Count(string(b.Text), mention) > strings.Count(string(b.Text), `\`+mention)
		}
		if !mentions(Block{Text: c.Body}) && !slices.ContainsFunc(c.Blocks, mentions) {
			line = Join(" ", line, Mention(user))
		}
	}
	return line
}

// layout turns blocks into components.
type layout struct {
	components []component
	// dividing is set while a divider waits for something to follow it.
	dividing bool
	// underHeading is set while the last text is only the card's heading.
	underHeading bool
}

func (l *layout) add(b Block) {
	text := component{Type: textType, Content: Lines(Maybe("**%s**", Plain(b.Name)), b.Text)}
	switch {
	case b.Divider:
		l.dividing = len(l.components) > 0
	case b.File != nil:
		l.place(component{Type: fileType, File: media{attached + b.File.Name}})
	case b.Text == "" && b.Picture != "":
		l.place(component{Type: galleryType, Items: []galleryItem{{media{b.Picture}}}})
	case b.Text == "":
	case b.Button.ID != "":
		l.place(component{Type: sectionType, Components: []component{text}, Accessory: new(b.Button.component())})
	case b.Picture != "":
		thumbnail := component{Type: thumbnailType, Media: media{b.Picture}}
		l.place(component{Type: sectionType, Components: []component{text}, Accessory: &thumbnail})
	case l.dividing || len(l.components) == 0 || l.components[len(l.components)-1].Type != textType:
		l.place(text)
	default:
		last, join := &l.components[len(l.components)-1], Lines
		if b.Name != "" && !l.underHeading {
			join = Paragraphs
		}
		last.Content = join(last.Content, text.Content)
	}
	l.underHeading = false
}

func (l *layout) place(next component) {
	if l.dividing {
		l.components = append(l.components, component{Type: separatorType})
	}
	l.components, l.dividing = append(l.components, next), false
}
