package card

// component is any of Discord's components, in a message or a modal. discordgo has types for only the oldest four.
type component struct {
	Type        componentType `json:"type"`
	CustomID    string        `json:"custom_id,omitempty"`
	Content     Text          `json:"content,omitempty"`
	Label       string        `json:"label,omitempty"`
	Description string        `json:"description,omitempty"`
	Placeholder string        `json:"placeholder,omitempty"`
	Value       string        `json:"value,omitempty"`
	Style       int           `json:"style,omitempty"`
	Color       Color         `json:"accent_color,omitempty"`
	Disabled    bool          `json:"disabled,omitempty"`
	Required    *bool         `json:"required,omitempty"`
	Options     []option      `json:"options,omitempty"`
	MinValues   *int          `json:"min_values,omitempty"`
	MaxValues   int           `json:"max_values,omitempty"`
	Media       media         `json:"media,omitzero"`
	File        media         `json:"file,omitzero"`
	Items       []galleryItem `json:"items,omitempty"`
	Components  []component   `json:"components,omitempty"`
	Accessory   *component    `json:"accessory,omitempty"`
	Component   *component    `json:"component,omitempty"`
}

type componentType int

const (
	rowType        componentType = 1
	buttonType     componentType = 2
	selectType     componentType = 3
	textInputType  componentType = 4
	sectionType    componentType = 9
	textType       componentType = 10
	thumbnailType  componentType = 11
	galleryType    componentType = 12
	fileType       componentType = 13
	separatorType  componentType = 14
	containerType  componentType = 17
	labelType      componentType = 18
	uploadType     componentType = 19
	radioType      componentType = 21
	checkboxesType componentType = 22
)

type option struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

type media struct {
	URL string `json:"url"`
}

type galleryItem struct {
	Media media `json:"media"`
}

// attached starts the link to a file that is sent with its message.
const attached = "attachment://"
