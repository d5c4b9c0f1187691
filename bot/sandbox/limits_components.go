package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
)

type componentTypes []discordgo.ComponentType

// What each place can hold.
var (
	inClassicMessage = componentTypes{discordgo.ActionsRowComponent}
	inContainer      = componentTypes{
		discordgo.ActionsRowComponent, sectionComponent, textComponent, galleryComponent, fileComponent, separatorComponent,
	}
	inMessage = append(componentTypes{containerComponent}, inContainer...)
	inRow     = componentTypes{discordgo.ButtonComponent, discordgo.SelectMenuComponent}
	inSection = componentTypes{textComponent}
	beside    = componentTypes{discordgo.ButtonComponent, thumbnailComponent}
	inModal   = componentTypes{labelComponent, textComponent}
	inLabel   = componentTypes{
		discordgo.TextInputComponent, discordgo.SelectMenuComponent, uploadComponent, radioComponent, checkboxesComponent,
	}
)

func checkMessage(m *Message) *apiError {
	var a audit
	a.text("content", m.Content, 0, 2000)
	a.text("nonce", m.Nonce, 0, 25)
	a.text("username", m.Username, 0, 80)
	a.that(!strings.Contains(fold(m.Username), "discord") && !strings.Contains(fold(m.Username), "clyde"), "a reserved username")
	a.that(!m.isEmpty(), "an empty message")
	a.that(m.Mentions != nil && m.Mentions.Parse != nil && len(m.Mentions.Parse) == 0, "mentions are left open")
	a.count("files", len(m.Files), 0, 10)
	if m.Flags&componentsV2 != 0 {
		a.componentMessage(m)
	} else {
		a.within("a classic message", inClassicMessage, m.Components, 0, 5)
	}
	return cmp.Or(a.result(), checkLinks(m))
}

func (a *audit) componentMessage(m *Message) {
	a.that(m.Content == "" && len(m.Embeds) == 0, "a message of components has content or embeds")
	a.within("a message", inMessage, m.Components, 1, 40)
	count, characters, bytes, shown := 0, 0, 0, map[string]bool{}
	for c := range walk(m.Components...) {
		count, characters, bytes = count+1, characters+size(c.Content), bytes+len(c.Content+c.CustomID+c.Label+c.Placeholder)
		for _, option := range c.Options {
			bytes += len(option.Label + option.Value + option.Description)
		}
		for _, link := range c.links() {
			if name, own := strings.CutPrefix(link, attached); own {
				_, sent := m.Files[name]
				a.that(sent, link+" is not attached")
				a.that(fileName.MatchString(name), "Discord would rename "+name)
				shown[name] = true
			}
		}
	}
	a.count("components in all", count, 1, 40)
	a.count("characters in all", characters, 0, 4000)
	a.count("bytes of text", bytes, 0, 10000)
	for name := range m.Files {
		a.that(shown[name], "no component shows "+name)
	}
}

var (
	fileName   = regexp.MustCompile(`^[\w.-]+$`)
	mediaLink  = regexp.MustCompile(`^(?i:https?|attachment)://\S+$`)
	avatarLink = regexp.MustCompile(`^(?i:https?)://\S+$`)
)

// checkLinks refuses a whole message for one picture's link. A user may have chosen the link, so that is no fault of the bot's.
func checkLinks(m *Message) *apiError {
	path := badLinkIn("components.", m.Components)
	if m.Avatar != "" && !avatarLink.MatchString(m.Avatar) {
		path = "avatar_url"
	}
	if path == "" {
		return nil
	}
	return invalidField(path, "URL_TYPE_INVALID_URL", "Not a well formed URL.")
}

// badLinkIn returns the path to the first malformed link, or "".
func badLinkIn(list string, components []Component) string {
	for i, c := range components {
		at, links := list+strconv.Itoa(i)+".", c.links()
		if c.Accessory != nil && c.Accessory.Type == thumbnailComponent {
			links["accessory.media.url"] = c.Accessory.Media.URL
		}
		for _, path := range slices.Sorted(maps.Keys(links)) {
			if !mediaLink.MatchString(links[path]) || size(links[path]) > 2048 {
				return at + path
			}
		}
		if path := badLinkIn(at+"components.", c.Components); path != "" {
			return path
		}
	}
	return ""
}

// within checks what one place holds.
func (a *audit) within(place string, legal componentTypes, components []Component, fewest, most int) {
	a.count("components in "+place, len(components), fewest, most)
	for _, c := range components {
		a.that(slices.Contains(legal, c.Type), fmt.Sprintf("%s cannot hold type %d", place, c.Type))
		a.component(c)
	}
}

func (a *audit) component(c Component) {
	if slices.Contains(inRow, c.Type) || slices.Contains(inLabel, c.Type) {
		a.customID(c.CustomID)
	}
	switch c.Type {
	case containerComponent:
		a.within("a container", inContainer, c.Components, 1, 39)
	case discordgo.ActionsRowComponent:
		a.within("a row", inRow, c.Components, 1, 5)
		hasMenu := slices.ContainsFunc(c.Components, func(inner Component) bool { return inner.Type != discordgo.ButtonComponent })
		a.that(!hasMenu || len(c.Components) == 1, "a menu shares its row")
	case sectionComponent:
		a.within("a section", inSection, c.Components, 1, 3)
		a.within("a section's accessory", beside, c.children()[len(c.Components):], 1, 1)
	case labelComponent:
		a.text("label", c.Label, 1, 45)
		a.text("label description", c.Description, 0, 100)
		a.within("a Label", inLabel, c.children(), 1, 1)
	case textComponent:
		a.text("text", c.Content, 1, 4000)
	case galleryComponent:
		a.count("pictures in a gallery", len(c.Items), 1, 10)
	case fileComponent:
		a.that(strings.HasPrefix(c.File.URL, attached), "a file component needs "+attached)
	case discordgo.ButtonComponent:
		a.text("button label", c.Label, 1, 80)
	case discordgo.TextInputComponent:
		a.that(c.Label == "", "an input inside a Label has a label")
		a.that(c.Style != int(discordgo.TextInputShort) || !strings.Contains(c.Value, "\n"), "a line break in a short input")
		a.text("input value", c.Value, 0, inputSize)
		a.text("input placeholder", c.Placeholder, 0, 100)
	case uploadComponent:
		a.count("files in an upload", c.mostValues(), 1, 10)
	case discordgo.SelectMenuComponent:
		a.list(c, 1, 25)
	case radioComponent:
		a.list(c, 2, 10)
	case checkboxesComponent:
		a.list(c, 1, 10)
	default:
	}
}

func (a *audit) customID(id string) {
	a.text("custom_id", id, 1, 100)
	a.that(!slices.Contains(a.ids, id), "custom_id repeated: "+id)
	a.ids = append(a.ids, id)
}

func (a *audit) list(c Component, fewestOptions, mostOptions int) {
	a.text("placeholder", c.Placeholder, 0, 150)
	a.count("max_values", c.mostValues(), 1, a.count("options", len(c.Options), fewestOptions, mostOptions))
	values, defaults := map[string]bool{}, 0
	for _, option := range c.Options {
		a.text("option label", option.Label, 1, 100)
		a.text("option value", option.Value, 1, 100)
		a.text("option description", option.Description, 0, 100)
		a.that(!values[option.Value], "option value repeated")
		values[option.Value] = true
		if option.Default {
			defaults++
		}
	}
	a.count("default options", defaults, 0, c.mostValues())
}

func checkModal(m *Modal) *apiError {
	var a audit
	a.text("modal title", m.Title, 1, 45)
	a.text("modal id", m.CustomID, 1, 100)
	a.within("a modal", inModal, m.Components, 1, 5)
	for c := range walk(m.Components...) {
		a.that(!c.Disabled, "a modal holds something disabled")
		a.that(c.MinValues == nil || *c.MinValues > 0 || !c.isRequired(), "min_values is 0 on a required input")
	}
	return a.result()
}
