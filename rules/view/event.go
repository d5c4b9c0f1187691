package view

import (
	"reflect"
	"slices"

	"stonetop-bot/rules"
)

// AudienceOf returns who may read of a change to a being's stats. Anyone may read of a change to nobody.
func AudienceOf(b *rules.Being) rules.Audience {
	if b == nil || b.Role.IsPublic() {
		return rules.WholeTable
	}
	return rules.GMOnly
}

// AudienceOfEdit is AudienceOf for an edit. One that changed nothing of what the table had seen is the GM's own affair.
func AudienceOfEdit(seen Sheet, edited *rules.Being, editor rules.Actor) rules.Audience {
	if editor.GM && reflect.DeepEqual(seen, Public(edited)) {
		return rules.GMOnly
	}
	return AudienceOf(edited)
}

// Event is a line of history that its reader may see.
type Event struct {
	Being rules.ID
	Text  string
}

func events(all []rules.Event, author rules.UserID, reader rules.Actor) (readable []Event) {
	for _, event := range all {
		if event.Audience.Includes(reader, author) {
			readable = append(readable, Event{event.Being, event.Words()})
		}
	}
	return readable
}

// PublicEvents returns those of one change's events that the whole table may read.
func PublicEvents(all []rules.Event) []Event { return events(all, "someone", Table) }

// History is one change, as one reader may see it.
type History struct {
	Events []Event
	// Secret is set if the table saw none of it.
	Secret bool
}

// HistoryFor returns those of one change's events that a reader may see.
func HistoryFor(all []rules.Event, author rules.UserID, reader rules.Actor) Secret[History] {
	return Secret[History]{History{events(all, author, reader), len(PublicEvents(all)) == 0}}
}

// Subject is whom a history is about. The zero Subject is everyone.
type Subject struct {
	Name   string
	Beings []rules.ID
	// Alias is set when the reader knows the being only by it. What the being did under another name would unmask it.
	Alias string
}

// SubjectOf returns a being, or one of its members, as a reader of its history knows it.
func SubjectOf(b *rules.Being, number int, reader rules.Actor) Subject {
	if b == nil {
		return Subject{}
	}
	subject := Subject{Name: NameFor(b, reader), Beings: []rules.ID{b.ID}}
	if !reader.GM && !b.Role.IsPublic() {
		subject.Alias = b.Known.Alias
	} else if member := b.Numbered(number); member != nil && member.Was != 0 {
		subject.Name = member.ShortName() + " and " + b.Name
		subject.Beings = append(subject.Beings, member.Was)
	}
	return subject
}

// CanRead reports whether a reader may see any of one change's events that pass a test.
func CanRead(all []rules.Event, author rules.UserID, reader rules.Actor, wanted func(Event) bool) bool {
	return slices.ContainsFunc(events(all, author, reader), wanted)
}
