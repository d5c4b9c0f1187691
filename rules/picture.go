package rules

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// discordMediaHosts sign their links with a query that expires. Discord signs such a link afresh if it has no query.
var discordMediaHosts = []string{"cdn.discordapp.com", "media.discordapp.net"}

// ReadPictureLink reads a typed link to a picture, and refuses one that Discord would not show, or not for long.
// It is stricter than a Persona's own check, so that a record or an export that holds such a link stays usable.
func ReadPictureLink(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", nil
	}
	link, err := url.Parse(typed)
	switch {
	case err != nil, link.Hostname() == "", link.Scheme != "https" && link.Scheme != "http":
		return "", Refuse("A picture must be a link that starts with https://.")
	case strings.ContainsFunc(typed, unicode.IsSpace):
		return "", Refuse("A picture's link cannot hold a space. Copy the link again, or write %%20 for each space.")
	case strings.HasPrefix(link.Path, "/ephemeral-attachments/"):
		return "", Refuse("That link is to a temporary upload, which Discord deletes. Post the picture in a channel, and copy that link.")
	case slices.Contains(discordMediaHosts, strings.ToLower(link.Hostname())):
		link.RawQuery, link.ForceQuery = "", false
	}
	return link.String(), nil
}

// SetLink gives someone a typed link to a picture, in place of any upload.
func (p *Persona) SetLink(typed string) error {
	link, err := ReadPictureLink(typed)
	if err != nil {
		return err
	}
	p.Picture = link
	if link != "" {
		p.Portrait = ""
	}
	return nil
}
