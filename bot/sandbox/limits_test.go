package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

func text(words string) string { return fmt.Sprintf(`{"type":10,"content":%q}`, words) }

func button(id string) string {
	return fmt.Sprintf(`{"type":2,"style":2,"label":"Pay","custom_id":%q}`, id)
}

func row(words, id string) string {
	return `{"type":9,"components":[` + text(words) + `],"accessory":` + button(id) + `}`
}

func cardBody(parts ...string) []byte {
	const body = `{"flags":32768,"allowed_mentions":{"parse":[]},"components":[{"type":17,"components":[%s]}]}`
	return fmt.Appendf(nil, body, strings.Join(parts, ","))
}

func wantRefusal(t *testing.T, refused *apiError, want string) {
	t.Helper()
	if refused == nil || !strings.Contains(string(encode(refused)), want) {
		t.Errorf("got %s, want %q", encode(refused), want)
	}
}

func TestAnIllegalCardIsRefused(t *testing.T) {
	for want, part := range map[string]string{
		"components in all: 41":           strings.Repeat(text("a")+",", 37) + row("a", "a"),
		"characters in all: 4001":         text(strings.Repeat("a", 4000)) + "," + text("a"),
		"bytes of text: 10200":            text(strings.Repeat("◆", 3400)),
		"bytes of text: 10003":            text(strings.Repeat("◆", 3332)) + "," + row("a", "abc"),
		"would rename é.txt":              `{"type":13,"file":{"url":"attachment://é.txt"}}`,
		"text is blank":                   text(" "),
		"custom_id repeated":              row("a", "a") + "," + row("b", "a"),
		"a container cannot hold type 17": `{"type":17,"components":[` + text("a") + `]}`,
		"a container cannot hold type 2":  button("a"),
		"accessory: 0":                    `{"type":9,"components":[` + text("a") + `]}`,
		"a.txt is not attached":           `{"type":13,"file":{"url":"attachment://a.txt"}}`,
		"a file component needs":          `{"type":13,"file":{"url":"https://a.example/a"}}`,
		"URL_TYPE_INVALID_URL":            `{"type":12,"items":[{"media":{"url":"https://a.example/a b"}}]}`,
	} {
		_, refused := readMessage(cardBody(part), nil)
		wantRefusal(t, refused, want)
	}
	_, refused := readMessage(cardBody(text("a")), map[string][]byte{"a.txt": {}})
	wantRefusal(t, refused, "no component shows a.txt")
}

func TestAnEditCannotMixTheTwoKindsOfMessage(t *testing.T) {
	m, _ := readMessage(cardBody(text("a")), nil)
	d := &Discord{messages: []*Message{m}}
	wantRefusal(t, d.edit(m, []byte(`{"flags":0}`), nil, ""), "cannot become a classic one")
	d.MakeClassic(m.ID)
	wantRefusal(t, d.edit(m, cardBody(text("a")), nil, ""), "has content or embeds")
}

func TestAnIllegalModalIsRefused(t *testing.T) {
	const option = `"options":[{"label":"a","value":"a"}]`
	for want, input := range map[string]string{
		"options: 1, allowed 2": `"type":21,` + option,
		"min_values is 0":       `"type":22,"min_values":0,` + option,
		"disabled":              `"type":3,"disabled":true,` + option,
		"a line break":          `"type":4,"style":1,"value":"a\nb"`,
		"files in an upload":    `"type":19,"max_values":11`,
		"cannot hold type 2":    `"type":2,"label":"a"`,
	} {
		const body = `{"custom_id":"m","title":"M","components":[{"type":18,"label":"L","component":{"custom_id":"i",%s}}]}`
		modal, _ := decode[Modal](fmt.Appendf(nil, body, input))
		wantRefusal(t, checkModal(&modal), want)
	}
}

func TestARowIsPrintedAndFoundByItsWords(t *testing.T) {
	m, _ := readMessage(cardBody(row("**Moss**\n-# follows Bryn", "moss"), `{"type":14}`, row("**Bryn**", "bryn")), nil)
	if got, want := describe(m.Components), "**Moss**  [Pay]\n-# follows Bryn\n───\n**Bryn**  [Pay]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for words, want := range map[string]string{"bryn": "bryn", "follows": "moss", "Tegan": ""} {
		if found, _ := buttonLike(buttonsNear(m, words), "pay"); found.CustomID != want {
			t.Errorf("near %s: got %q, want %q", words, found.CustomID, want)
		}
	}
}

func TestJSONCarriesPicturesButNoOtherFile(t *testing.T) {
	var out strings.Builder
	console := &Console{Out: &out, JSON: true, downloads: map[string][]byte{}}
	console.print(Shown{Message: &Message{Files: map[string][]byte{"a.gif": []byte("GIF89a"), "a.txt": []byte("words")}}})
	if want := `,"files":{"a.gif":"R0lGODlh"}}` + "\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %s", out.String())
	}
}
