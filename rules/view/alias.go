package view

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// blank stands where a true name would.
const blank = "???"

var word = regexp.MustCompile(`[\pL\pM\pN]+`)

// disguised blanks a true name out of all of a sheet's text.
func disguised(s Sheet, hide func(string) string) Sheet {
	each := func(texts []string) (hidden []string) {
		for _, text := range texts {
			hidden = append(hidden, hide(text))
		}
		return hidden
	}
	for _, text := range []*string{
		&s.Description, &s.Armor, &s.Instinct, &s.Persona.Occupation, &s.Lore.Interesting, &s.Lore.Useful, &s.Lore.PlayerMoves,
	} {
		*text = hide(*text)
	}
	for _, list := range []*[]string{&s.Tags, &s.Qualities, &s.Moves, &s.Persona.Traits, &s.Persona.Impressions, &s.Lore.Tactics} {
		*list = each(*list)
	}
	s.Attacks = slices.Clone(s.Attacks)
	for i, attack := range s.Attacks {
		s.Attacks[i].Name, s.Attacks[i].Tags = hide(attack.Name), each(attack.Tags)
	}
	if hide(s.Persona.Picture) != s.Persona.Picture { // anyone can read a picture's link
		s.Persona.Picture = ""
	}
	return s
}

// Mask returns a function that blanks a being's true name out of text, unless the table knows it.
func Mask(b *rules.Being) func(string) string {
	public := foldedWords(b.PublicName())
	isPublic := func(w string) bool { return slices.Contains(public, w) }
	telling := slices.DeleteFunc(tellingWords(b.Name), isPublic)
	if len(telling) == 0 { // "a bear" for "Cave bear" still hides something
		telling = slices.DeleteFunc(foldedWords(b.Name), func(w string) bool { return isPublic(w) || isFiller(w) })
	}
	return func(text string) string {
		if len(telling) == 0 {
			return text
		}
		return word.ReplaceAllStringFunc(text, func(w string) string {
			key := names.Fold(w)
			if slices.ContainsFunc(telling, func(own string) bool {
				return key == own || key == own+"s" || key == own+"es" || key+"s" == own || len(own) > 4 && strings.Contains(key, own)
			}) {
				return blank
			}
			return w
		})
	}
}

// tellingWords returns the words that would give a name away: the noun of "Cave bear", and all of "Dawa the Red".
func tellingWords(name string) (telling []string) {
	head, _, _ := strings.Cut(strings.ReplaceAll(name, "(", ","), ",")
	all := word.FindAllString(head, -1)
	if len(all) == 0 {
		all = word.FindAllString(name, -1)
	}
	all = slices.DeleteFunc(all, isFiller)
	if len(all) == 0 {
		return nil
	}
	if first, _ := utf8.DecodeRuneInString(all[len(all)-1]); unicode.IsLower(first) && !strings.Contains(head, " of ") {
		all = all[len(all)-1:]
	}
	return foldedWords(strings.Join(all, " "))
}

func isFiller(w string) bool {
	return slices.Contains([]string{"the", "of", "a", "an", "and", "s"}, strings.ToLower(w)) || strings.Trim(w, "0123456789") == ""
}

func foldedWords(text string) []string { return word.FindAllString(names.Fold(text), -1) }

// Rename readies a being for an open card under a name. Where the table knew only an alias, the true name is blanked out
// of all that the card will show, and goes into the GM's notes.
func Rename(b *rules.Being, name string) {
	if b.Known.Alias != "" && !names.Same(name, b.Name) {
		blankTrueName(b, name)
	}
	b.Name = name
	b.Reveal("", rules.FactName)
}

func blankTrueName(b *rules.Being, alias string) {
	open := *b
	open.Known = rules.Known{Seen: true, Alias: alias, Facts: slices.Concat(rules.StatBlock, b.Known.Facts)}
	sheet, hide := Public(&open), Mask(&open)
	b.AddNote("True name: " + b.Name)
	if sheet.Persona.Picture != b.Persona.Picture {
		b.AddNote("Picture: " + b.Persona.Picture)
	}
	b.Description, b.Instinct, b.Persona = sheet.Description, sheet.Instinct, sheet.Persona
	b.Tags, b.Qualities, b.Moves = sheet.Tags, sheet.Qualities, sheet.Moves
	b.Lore.Overlay(sheet.Lore)
	if s := b.Stats; s != nil {
		s.Attacks, s.ArmorSource = sheet.Attacks, hide(s.ArmorSource)
		for i, exception := range s.Exceptions {
			s.Exceptions[i].Against, s.Exceptions[i].Source = hide(exception.Against), hide(exception.Source)
		}
	}
}
