package rules

import (
	"strings"
	"testing"
)

func TestAPictureLinkIsKeptInAFormThatLasts(t *testing.T) {
	for typed, want := range map[string]string{
		"":                                       "",
		"https://a.example/my%20face.png?size=2": "https://a.example/my%20face.png?size=2",
		"Https://a.example/é.png":                "https://a.example/%C3%A9.png",
		"https://cdn.discordapp.com/attachments/1/2/a.png?ex=1&is=2&hm=3": "https://cdn.discordapp.com/attachments/1/2/a.png",
		"https://Media.discordapp.net/attachments/1/2/a.png?":             "https://Media.discordapp.net/attachments/1/2/a.png",
	} {
		if got, err := ReadPictureLink(typed); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestAPictureLinkThatWouldNotShowIsRefused(t *testing.T) {
	for typed, want := range map[string]string{
		"https://a.example/my face.png":                                   "%20",
		"https://a.example/a.png?name=my\u00a0face":                       "space",
		"https://cdn.discordapp.com/ephemeral-attachments/1/2/a.png?ex=1": "temporary",
		"a.example/a.png":       "https://",
		"attachment://a.png":    "https://",
		"https:///a.png":        "https://",
		"https://a.example/%zz": "https://",
	} {
		if got, err := ReadPictureLink(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want a refusal with %q", typed, got, err, want)
		}
	}
}
