package bot_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// exposure says when the table may see a field, and all that is under it. It is written apart from package view,
// so that a fault there cannot excuse itself.
type exposure struct {
	// told is nil for a field that only the GM ever sees.
	told func(*rules.Being) bool
	// mixed is set when each field under this one has an exposure of its own.
	mixed bool
}

func isOpen(b *rules.Being) bool { return b.Role == rules.RoleFollower || b.Role == rules.RolePC }

func onceRevealed(fact rules.Fact, ofFollowers bool) exposure {
	return exposure{told: func(b *rules.Being) bool {
		return ofFollowers && isOpen(b) || strings.Contains(fmt.Sprint(b.Known.Facts), string(fact))
	}}
}

var (
	gmOnly    = exposure{}
	mixed     = exposure{mixed: true}
	noSecret  = exposure{told: func(*rules.Being) bool { return true }}
	whileOpen = exposure{told: isOpen}
	// untilMoved is for what the table learns only when it moves to another field.
	untilMoved = exposure{told: func(*rules.Being) bool { return false }}
	onceMet    = exposure{told: func(b *rules.Being) bool { return isOpen(b) || b.Known.Seen }}
	onceNamed  = exposure{told: func(b *rules.Being) bool { return isOpen(b) || b.Known.Seen && b.Known.Alias == "" }}
)

// exposures classes every field of a being, by type and name. A new field fails the tests until it is added here.
var exposures = map[string]exposure{
	"Being.ID": noSecret, "Being.Role": noSecret, "Being.Name": onceNamed, "Being.Private": gmOnly, "Being.Threat": gmOnly,
	"Being.Description": onceRevealed(rules.FactLooks, true), "Being.Tags": onceRevealed(rules.FactTags, true),
	"Being.Qualities": onceRevealed(rules.FactQualities, true), "Being.Instinct": onceRevealed(rules.FactInstinct, true),
	"Being.Moves": onceRevealed(rules.FactMoves, true),
	"Being.Build": whileOpen, "Being.Departed": whileOpen, "Being.Readiness": whileOpen, "Being.Gear": whileOpen,
	"Being.Attacked": whileOpen, "Being.InFormation": whileOpen, "Being.Taken": whileOpen, "Being.Tracks": whileOpen,
	"Being.Elsewhere": whileOpen, "Being.Origin": gmOnly, "Being.Dormant": untilMoved, "Being.Withheld": untilMoved,
	"Being.Persona": mixed, "Being.Stats": mixed, "Being.Body": mixed, "Being.Members": mixed, "Being.Follower": mixed,
	"Being.PC": mixed, "Being.Lore": mixed, "Being.Known": mixed, "Being.Camped": noSecret,

	"Persona.Pronouns": onceMet, "Persona.Occupation": onceMet, "Persona.Traits": onceMet, "Persona.Impressions": onceMet,
	"Persona.Picture": onceMet, "Persona.Portrait": onceMet,

	"Stats.MaxHP": onceRevealed(rules.FactHP, true), "Stats.Armor": onceRevealed(rules.FactArmor, true),
	"Stats.ArmorSource": onceRevealed(rules.FactArmor, true), "Stats.Exceptions": onceRevealed(rules.FactArmor, true),
	"Stats.Attacks": onceRevealed(rules.FactDamage, true), "Stats.HPVaries": onceRevealed(rules.FactHP, true),

	"Body.Number": noSecret, "Body.Was": noSecret, "Body.Hidden": noSecret, "Body.Private": gmOnly, "Body.Persona": whileOpen,
	"Body.Name": whileOpen, "Body.HP": whileOpen, "Body.Status": whileOpen, "Body.Condition": whileOpen, "Body.Tags": whileOpen,
	"Body.Moves": whileOpen, "Body.Recovered": whileOpen, "Body.Undefined": whileOpen, "Body.Mourned": whileOpen,

	"Lore.Tactics": onceRevealed(rules.FactTactics, false), "Lore.Interesting": onceRevealed(rules.FactInteresting, false),
	"Lore.Useful": onceRevealed(rules.FactUseful, false), "Lore.PlayerMoves": onceRevealed(rules.FactPlayerMoves, false),

	"Follower.Leader": noSecret, "Follower.Cost": noSecret, "Follower.Loyalty": noSecret, "Follower.Paid": noSecret,
	"Follower.Companion": noSecret, "Follower.Retired": noSecret, "Follower.Shares": noSecret, "Follower.Prepared": noSecret,
	"PC.Player": noSecret, "PC.Level": noSecret, "PC.XP": noSecret, "PC.Scores": noSecret, "PC.Debilities": noSecret,
	"PC.Aiders": noSecret, "PC.Playbook": noSecret,
	"Known.Seen": noSecret, "Known.Alias": noSecret, "Known.Facts": noSecret,
	"Known.Met": noSecret, "Known.Undeclared": gmOnly, "Known.Unvetted": gmOnly,
}

func TestEveryFieldIsClassedAsSecretOrNot(t *testing.T) {
	met := map[string]bool{}
	var check func(reflect.Type)
	check = func(typ reflect.Type) {
		for typ.Kind() != reflect.Struct {
			typ = typ.Elem()
		}
		for field := range typ.Fields() {
			key := typ.Name() + "." + field.Name
			class, classed := exposures[key]
			met[key] = true
			if !classed {
				t.Errorf("add %s to exposures, to say when players may see it", key)
			} else if class.mixed {
				check(field.Type)
			}
		}
	}
	check(reflect.TypeFor[rules.Being]())
	for key := range exposures {
		if !met[key] {
			t.Errorf("exposures lists %s, which no being has", key)
		}
	}
}

// visitFields visits each classed field under a value.
func visitFields(value reflect.Value, path string, visit func(field reflect.Value, path string, class exposure)) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			visitFields(value.Elem(), path, visit)
		}
	case reflect.Slice:
		for i := range value.Len() {
			visitFields(value.Index(i), path, visit)
		}
	default:
		for field, inner := range value.Fields() {
			if class, classed := exposures[value.Type().Name()+"."+field.Name]; class.mixed {
				visitFields(inner, path+"."+field.Name, visit)
			} else if classed {
				visit(inner, path+"."+field.Name, class)
			}
		}
	}
}

// marker is a word or number that stands in one secret field, and nowhere else.
type marker struct {
	place  string
	gmOnly bool
}

// markers hands out markers and finds them again. Numbers count down, so that a body's HP is below its max HP, and are
// spaced so that one is still found after some damage.
type markers struct {
	words, numbers []marker
	// pictures holds the files of the uploaded portraits. Each is only a marker's word.
	pictures map[rules.PictureKey]string
	keyOf    func(file string) rules.PictureKey
}

const (
	topNumber     = 9900
	bottomNumber  = 5100
	numberSpacing = 40
)

var markerPattern = regexp.MustCompile(`(?i)hush(\d+)x|\b([5-9]\d{3})\b`)

func (m *markers) word(at marker) string {
	m.words = append(m.words, at)
	return fmt.Sprintf("hush%dx", len(m.words)-1)
}

func (m *markers) number(at marker) int {
	m.numbers = append(m.numbers, at)
	n := topNumber - numberSpacing*(len(m.numbers)-1)
	if n < bottomNumber {
		panic("no number is left for " + at.place)
	}
	return n
}

// mayHoldMarker spares most texts the pattern, which is slow.
func mayHoldMarker(text string) bool {
	isNotDigit := func(r rune) bool { return r < '0' || r > '9' }
	return strings.Contains(strings.ToLower(text), "hush") ||
		slices.ContainsFunc(strings.FieldsFunc(text, isNotDigit), func(number string) bool { return len(number) == 4 })
}

func (m *markers) find(text string) (found []marker) {
	if !mayHoldMarker(text) {
		return nil
	}
	for _, match := range markerPattern.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(match[1] + match[2])
		if i := (topNumber + numberSpacing/2 - n) / numberSpacing; match[1] != "" {
			found = append(found, m.words[n])
		} else if n < topNumber+numberSpacing/2 && i < len(m.numbers) {
			found = append(found, m.numbers[i])
		}
	}
	return found
}

// plant puts a marker in each field of a being that is now a secret. A name keeps its first words, for players to guess at.
func (m *markers) plant(b *rules.Being) {
	visitFields(reflect.ValueOf(b), b.Name, func(field reflect.Value, path string, class exposure) {
		unusedBody := strings.Contains(path, ".Body.") && (b.IsGroup() || b.Stats == nil || strings.HasSuffix(path, ".Name"))
		if !unusedBody && (class.told == nil || !class.told(b)) {
			m.fill(field, marker{path, class.told == nil})
		}
	})
}

// fill marks every text and number under a value. A flag or an enum has no room for one: the twin test covers those.
func (m *markers) fill(value reflect.Value, at marker) {
	switch held := value.Addr().Interface().(type) {
	case *[]rules.Move:
		*held = append(*held, rules.Move(m.word(at)))
		return
	case names.Enum, *bool, *[]int, *[]rules.Trait, *[]rules.HazardTrait:
		return
	case *rules.Tracks:
		*held = append(*held, rules.Track{Name: m.word(at), Value: 1})
		return
	case **rules.Follower:
		if *held != nil {
			(*held).Cost = m.word(at)
		}
		return
	case *rules.PictureKey:
		file := m.word(at)
		*held = m.keyOf(file)
		m.pictures[*held] = file
		return
	case *dice.Expr:
		*held = dice.Of(1, 6, m.number(at))
		return
	}
	switch value.Kind() {
	case reflect.String:
		if strings.HasSuffix(at.place, ".Picture") {
			value.SetString("https://example.com/" + m.word(at))
		} else {
			value.SetString(strings.TrimSpace(value.String() + " " + m.word(at)))
		}
	case reflect.Int:
		if !strings.HasSuffix(at.place, ".Threat.Passed") { // or no portent would be left to come to pass
			value.SetInt(int64(m.number(at)))
		}
	case reflect.Pointer:
		if value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
		m.fill(value.Elem(), at)
	case reflect.Slice:
		value.Set(reflect.Append(value, reflect.Zero(value.Type().Elem())))
		m.fill(value.Index(value.Len()-1), at)
	case reflect.Struct:
		for field, inner := range value.Fields() {
			m.fill(inner, marker{at.place + "." + field.Name, at.gmOnly})
		}
	default:
		panic("no marker fits " + at.place)
	}
}

// told returns the markers in those fields of a being that the table may now see. A true name is told only by a name.
func (m *markers) told(b *rules.Being) (found []marker) {
	visitFields(reflect.ValueOf(b), "", func(field reflect.Value, path string, class exposure) {
		if class.told == nil || !class.told(b) || field.IsZero() {
			return
		}
		for _, inField := range m.find(fmt.Sprint(field, " ", m.pictures[rules.PictureKey(field.String())])) {
			if isName := strings.Count(inField.place, ".") == 1 && strings.HasSuffix(inField.place, ".Name"); !isName ||
				strings.HasSuffix(path, ".Name") {
				found = append(found, inField)
			}
		}
	})
	return found
}
