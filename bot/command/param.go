package command

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// A route's arguments are the fields of one struct. Each field is an option, named after it in snake case.
//
// Its type is a string, int, bool, rules.ID, names.Enum, Resolver, rules.Person, rules.RoleID, rules.ChannelID or Receiver,
// or a pointer to one where "not given" must differ from zero. Its tags are:
//
//	help      the description
//	required  present if it must be given
//	min, max  the bounds of a number, or the most characters of a text
//	lines     present if a text may keep its line breaks

// Resolver is an argument that looks up what was typed.
type Resolver interface {
	Resolve(c *Ctx, typed string) error
}

// Completer is an argument with autocomplete.
type Completer interface {
	Complete(c *Ctx, typed string) []names.Choice
}

// Keyed is a Resolver that a button can carry. Resolve must accept its key, which holds no game text.
type Keyed interface {
	Key() string
}

type param struct {
	name, help      string
	index           []int
	typ             reflect.Type // behind any pointer
	kind            discordgo.ApplicationCommandOptionType
	required, lines bool
	min, max        int
	choices         []names.Choice
	completer       Completer
	// carried is set if a button's id holds the argument. Free text is never carried.
	carried bool
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

var specialKinds = map[reflect.Type]discordgo.ApplicationCommandOptionType{
	reflect.TypeFor[rules.Person]():    discordgo.ApplicationCommandOptionUser,
	reflect.TypeFor[rules.RoleID]():    discordgo.ApplicationCommandOptionRole,
	reflect.TypeFor[rules.ChannelID](): discordgo.ApplicationCommandOptionChannel,
}

func paramsOf(args reflect.Type) []param {
	var params []param
	for field := range args.Fields() {
		if !field.Anonymous {
			params = append(params, paramOf(field))
			continue
		}
		for _, p := range paramsOf(field.Type) {
			p.index = append(field.Index[:1:1], p.index...)
			params = append(params, p)
		}
	}
	return params
}

func paramOf(field reflect.StructField) param {
	p := param{
		name: strings.ToLower(wordStart.ReplaceAllString(field.Name, "${1}_$2")), help: field.Tag.Get("help"), index: field.Index,
		typ: field.Type, kind: discordgo.ApplicationCommandOptionString, min: -rules.MaxNumber, max: rules.MaxNumber,
	}
	if p.typ.Kind() == reflect.Pointer {
		p.typ = p.typ.Elem()
	}
	_, p.required = field.Tag.Lookup("required")
	_, p.lines = field.Tag.Lookup("lines")
	for tag, bound := range map[string]*int{"min": &p.min, "max": &p.max} {
		if n, err := strconv.Atoi(field.Tag.Get(tag)); err == nil {
			*bound = n
		}
	}
	blank := reflect.New(p.typ)
	p.completer, _ = reflect.TypeAssert[Completer](blank)
	_, p.carried = reflect.TypeAssert[Keyed](blank)
	if enum, ok := reflect.TypeAssert[names.Enum](blank); ok {
		p.choices, p.carried = enum.Choices(), true
	}
	switch zero := blank.Elem(); {
	case specialKinds[p.typ] != 0:
		p.kind = specialKinds[p.typ]
	case blank.Type().Implements(reflect.TypeFor[Receiver]()):
		p.kind = discordgo.ApplicationCommandOptionAttachment
	case zero.CanInt(), zero.CanUint():
		p.kind, p.carried = discordgo.ApplicationCommandOptionInteger, true
	case zero.Kind() == reflect.Bool:
		p.kind, p.carried = discordgo.ApplicationCommandOptionBoolean, true
	}
	return p
}

// bind fills in the argument from what was given.
func (p param) bind(c *Ctx, args reflect.Value, given Value) error {
	text := strings.TrimSpace(given.Text)
	if !p.lines {
		text = names.Line(text)
	}
	if text == "" {
		if p.required {
			return rules.Refuse("%s cannot be empty.", p.name)
		}
		return nil
	}
	field := args.FieldByIndex(p.index)
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(p.typ))
		field = field.Elem()
	}
	if n := utf8.RuneCountInString(text); p.kind == discordgo.ApplicationCommandOptionString && n > p.max {
		return rules.Refuse("%s can be at most %d characters, and this is %d.", p.name, p.max, n)
	}
	switch target := field.Addr().Interface().(type) {
	case Resolver:
		return target.Resolve(c, text)
	case Receiver:
		field.Set(reflect.ValueOf(c.uploads[p.name].into).Elem())
	case *rules.Person:
		if given.Bot {
			return rules.Refuse("%s must be a person, and %s is a bot.", p.name, given.Name)
		}
		*target = rules.Person{ID: rules.UserID(text), Name: given.Name}
	default:
		return p.set(field, text)
	}
	return nil
}

func (p param) set(field reflect.Value, text string) error {
	switch {
	case field.CanUint():
		id, _ := strconv.ParseUint(text, 10, 64) // an id that is not a number names no record
		field.SetUint(id)
	case field.CanInt():
		n, err := strconv.Atoi(text)
		if err != nil || n < p.min || n > p.max {
			return rules.Refuse("%s must be a whole number from %d to %d.", p.name, p.min, p.max)
		}
		field.SetInt(int64(n))
	case field.Kind() == reflect.Bool:
		field.SetBool(text == "true")
	case p.choices != nil && !names.Has(p.choices, text):
		return rules.Refuse("%s must be one of the choices offered.", p.name)
	default:
		field.SetString(text)
	}
	return nil
}

// carry returns the text that bind turns back into the argument.
func (p param) carry(args reflect.Value) string {
	field := args.FieldByIndex(p.index)
	if field.IsZero() {
		return ""
	}
	value := reflect.Indirect(field)
	if keyed, ok := reflect.TypeAssert[Keyed](value); ok {
		return keyed.Key()
	}
	switch {
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	case value.Kind() == reflect.String:
		return value.String()
	}
	return fmt.Sprint(value.Interface())
}

var paramCache sync.Map

// cachedParams spares each button that is drawn the cost of reflection.
func cachedParams(args reflect.Type) []param {
	cached, _ := paramCache.Load(args)
	params, found := cached.([]param)
	if !found {
		params = paramsOf(args)
		paramCache.Store(args, params)
	}
	return params
}
