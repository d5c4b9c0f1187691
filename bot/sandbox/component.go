package sandbox

import (
	"iter"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// The types of component that discordgo lacks.
const (
	sectionComponent    discordgo.ComponentType = 9
	textComponent       discordgo.ComponentType = 10
	thumbnailComponent  discordgo.ComponentType = 11
	galleryComponent    discordgo.ComponentType = 12
	fileComponent       discordgo.ComponentType = 13
	separatorComponent  discordgo.ComponentType = 14
	containerComponent  discordgo.ComponentType = 17
	labelComponent      discordgo.ComponentType = 18
	uploadComponent     discordgo.ComponentType = 19
	radioComponent      discordgo.ComponentType = 21
	checkboxesComponent discordgo.ComponentType = 22
)

const (
	componentsV2 discordgo.MessageFlags = 1 << 15
	// attached starts the link to one of a message's own files.
	attached = "attachment://"
)

// Component is any part of a message or a modal.
type Component struct {
	Type        discordgo.ComponentType      `json:"type"`
	CustomID    string                       `json:"custom_id,omitempty"`
	Content     string                       `json:"content,omitempty"`
	Label       string                       `json:"label,omitempty"`
	Description string                       `json:"description,omitempty"`
	Placeholder string                       `json:"placeholder,omitempty"`
	Value       string                       `json:"value,omitempty"`
	Values      []string                     `json:"values,omitempty"`
	Style       int                          `json:"style,omitempty"`
	Color       int                          `json:"accent_color,omitempty"`
	Disabled    bool                         `json:"disabled,omitempty"`
	Required    *bool                        `json:"required,omitempty"`
	Options     []discordgo.SelectMenuOption `json:"options,omitempty"`
	MinValues   *int                         `json:"min_values,omitempty"`
	MaxValues   int                          `json:"max_values,omitempty"`
	Media       Media                        `json:"media,omitzero"`
	File        Media                        `json:"file,omitzero"`
	Items       []GalleryItem                `json:"items,omitempty"`
	Components  []Component                  `json:"components,omitempty"`
	Accessory   *Component                   `json:"accessory,omitempty"`
	Component   *Component                   `json:"component,omitempty"`
}

// Media is the link to a picture or a file.
type Media struct {
	URL string `json:"url"`
}

// GalleryItem is one large picture.
type GalleryItem struct {
	Media Media `json:"media"`
}

// walk visits components and all that they hold, in the order in which they are read.
func walk(components ...Component) iter.Seq[Component] {
	return func(yield func(Component) bool) {
		for _, c := range components {
			if !yield(c) {
				return
			}
			for inner := range walk(c.children()...) {
				if !yield(inner) {
					return
				}
			}
		}
	}
}

func (c Component) children() []Component {
	children := c.Components[:len(c.Components):len(c.Components)]
	for _, child := range []*Component{c.Accessory, c.Component} {
		if child != nil {
			children = append(children, *child)
		}
	}
	return children
}

// links returns the pictures or the file that the component itself shows, by the path to each link within it.
func (c Component) links() map[string]string {
	switch c.Type {
	case thumbnailComponent:
		return map[string]string{"media.url": c.Media.URL}
	case fileComponent:
		return map[string]string{"file.url": c.File.URL}
	default:
		links := map[string]string{}
		for i, item := range c.Items {
			links["items."+strconv.Itoa(i)+".media.url"] = item.Media.URL
		}
		return links
	}
}

func (c Component) isRequired() bool { return c.Required == nil || *c.Required }

// mostValues returns how many of its options a list takes.
func (c Component) mostValues() int {
	if c.MaxValues == 0 && c.Type == checkboxesComponent {
		return len(c.Options)
	}
	return max(c.MaxValues, 1)
}

// textOf returns the Markdown within some components.
func textOf(components ...Component) string {
	var texts []string
	for c := range walk(components...) {
		if c.Type == textComponent {
			texts = append(texts, c.Content)
		}
	}
	return strings.Join(texts, "\n")
}

func controlsOf(kind discordgo.ComponentType, components ...Component) (controls []Component) {
	for c := range walk(components...) {
		if c.Type == kind && !c.Disabled {
			controls = append(controls, c)
		}
	}
	return controls
}

// Text returns all the words of a message, as Markdown.
func (m *Message) Text() string { return m.Content + textOf(m.Components...) }

// Controls returns a message's usable controls of one type.
func (m *Message) Controls(kind discordgo.ComponentType) []Component {
	return controlsOf(kind, m.Components...)
}
