package rules

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-playground/validator/v10"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// The limits that users meet. Passing one is refused, never clipped.
const (
	MaxCampaigns     = 25
	MaxCampaignBytes = 6 << 20
	MaxUploadBytes   = 10 << 20
	MaxFoes          = 100
	MaxMembers       = 100
	MaxTags          = 40
	MaxMoves         = 25
	MaxAttacks       = 10
	MaxConditions    = 10
	MaxItems         = 100
	MaxName          = 80
	MaxTag           = 50
	MaxNote          = 500
	MaxDescription   = 4000
	MaxNumber        = 9999
	MaxLoyalty       = 3
)

// consistent is a record with rules that span its fields.
type consistent interface {
	consistent() error
}

var checker = newChecker()

func newChecker() *validator.Validate {
	v := validator.New()
	v.RegisterTagNameFunc(func(field reflect.StructField) string {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		return name
	})
	for alias, rule := range map[string]string{
		"name":    fmt.Sprintf("max=%d", MaxName),
		"tag":     fmt.Sprintf("max=%d", MaxTag),
		"note":    fmt.Sprintf("max=%d", MaxNote),
		"prose":   fmt.Sprintf("max=%d", MaxDescription),
		"tags":    fmt.Sprintf("max=%d,dive,min=1,max=%d", MaxTags, MaxTag),
		"lines":   fmt.Sprintf("max=%d,dive,min=1,max=%d", MaxMoves, MaxNote),
		"gms":     fmt.Sprintf("max=%d", MaxGMs),
		"count":   fmt.Sprintf("min=0,max=%d", MaxNumber),
		"signed":  fmt.Sprintf("min=-%d,max=%d", MaxNumber, MaxNumber),
		"loyalty": fmt.Sprintf("min=0,max=%d", MaxLoyalty),
	} {
		v.RegisterAlias(alias, rule)
	}
	// Registration fails only for an empty name or function.
	_ = v.RegisterValidation("enum", func(field validator.FieldLevel) bool {
		enum, ok := reflect.TypeAssert[names.Enum](field.Field())
		return ok && (field.Field().IsZero() || names.Has(enum.Choices(), field.Field().String()))
	})
	v.RegisterStructValidation(func(level validator.StructLevel) {
		if roll, _ := reflect.TypeAssert[dice.Roll](level.Current()); !roll.Possible() {
			level.ReportError(roll.Faces, "faces", "Faces", "possible", "")
		}
	}, dice.Roll{})
	return v
}

// Check refuses a record that holds an illegal value, naming the field as a user knows it, and the limit.
func Check[T any](record *T) error { return check(record, fieldName) }

func describe(fault validator.FieldError) string {
	value := reflect.ValueOf(fault.Value())
	actual, unit := fmt.Sprint(fault.Value()), ""
	if fault.Kind() == reflect.String {
		actual, unit = strconv.Itoa(utf8.RuneCountInString(actual)), " characters"
	} else if fault.Kind() == reflect.Slice {
		actual, unit = strconv.Itoa(value.Len()), " entries"
	}
	switch fault.ActualTag() {
	case "max":
		return fmt.Sprintf("can be at most %s%s, and this is %s", fault.Param(), unit, actual)
	case "min":
		return fmt.Sprintf("must be at least %s%s, and this is %s", fault.Param(), unit, actual)
	case "required":
		return "cannot be empty"
	case "enum":
		enum, _ := reflect.TypeAssert[names.Enum](value)
		var allowed []string
		for _, choice := range enum.Choices() {
			allowed = append(allowed, strconv.Quote(choice.Value))
		}
		return "must be " + names.Join(allowed, "or")
	case "http_url":
		return "must be a link that starts with https://"
	default:
		return "holds a value that is not allowed there"
	}
}

// ReadNumber reads a typed whole number, with whatever sign a phone made of it. Nothing reads as 0.
func ReadNumber(typed string) (int, error) {
	digits := strings.ReplaceAll(names.Fold(typed), " ", "")
	if digits == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n < -MaxNumber || n > MaxNumber {
		return 0, Refuse("“%s” is not a whole number from -%d to %d.", names.Line(typed), MaxNumber, MaxNumber)
	}
	return n, nil
}

// ReadMaxHP is ReadNumber for max HP.
func ReadMaxHP(typed string) (int, error) {
	hp, err := ReadNumber(typed)
	if err == nil && hp < 1 {
		return 0, Refuse("max HP is at least 1.")
	}
	return hp, err
}

// CheckJSON is Check for a record that was read from a file. It names the field by its keys.
func CheckJSON[T any](record *T) error {
	return check(record, func(path []string) string { return strings.Join(path, ".") })
}

func check[T any](record *T, name func(path []string) string) error {
	err := checker.Struct(record)
	if faults, ok := errors.AsType[validator.ValidationErrors](err); ok {
		// The path starts with the Go type, and names each embedded one. Users know only the keys of the JSON.
		isGoType := func(step string) bool { return step != "" && unicode.IsUpper(rune(step[0])) }
		path := slices.DeleteFunc(strings.Split(faults[0].Namespace(), ".")[1:], isGoType)
		if len(path) == 0 {
			path = []string{strings.ToLower(faults[0].Field())}
		}
		return Refuse("%s %s.", name(path), describe(faults[0]))
	}
	if whole, ok := any(record).(consistent); ok && err == nil {
		return whole.consistent()
	}
	return err
}

// fieldWords turns keys into the words on a form.
var fieldWords = strings.NewReplacer("_", " ", "hp", "HP", "xp", "XP", "called", "an attack's name", "plans", "attacks")

func fieldName(path []string) string {
	key, _, inList := strings.Cut(path[len(path)-1], "[")
	if inList {
		key = "each of the " + key
	}
	words := fieldWords.Replace(key)
	return strings.ToUpper(words[:1]) + words[1:]
}
