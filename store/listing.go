package store

import (
	"iter"
	"strings"

	"stonetop-bot/rules"
)

// A being's head is its Listing: the marks, then each text with a NUL after it. No name holds a NUL.

func listingTexts(l *rules.Listing) [9]*string {
	return [...]*string{
		(*string)(&l.Role), &l.Name, &l.Key, &l.PublicName, &l.PublicKey, (*string)(&l.Leader.ID), &l.Leader.Name, &l.Tags, &l.Members,
	}
}

func listingHead(b *rules.Being) []byte {
	l := b.Listing()
	head := []byte{byte(l.Marks)}
	for _, text := range listingTexts(&l) {
		head = append(append(head, strings.ReplaceAll(*text, "\x00", "")...), 0)
	}
	return head
}

// Listings visits the beings in these roles, or in any if none is given, oldest first. It decodes none of them.
func Listings(tx *Tx, roles ...rules.Role) iter.Seq[rules.Listing] {
	return func(yield func(rules.Listing) bool) {
		var l rules.Listing
		texts := listingTexts(&l)
		for k, value := range Beings.values(tx, 0, lastID) {
			head, _ := splitValue(value)
			if len(head) == 0 || !hasRole(head[1:], roles) {
				continue
			}
			l.ID, l.Marks = k.id(), rules.Marks(head[0])
			rest := string(head[1:])
			for _, text := range texts {
				*text, rest, _ = strings.Cut(rest, "\x00")
			}
			if !yield(l) {
				return
			}
		}
	}
}

func hasRole(texts []byte, roles []rules.Role) bool {
	for _, role := range roles {
		if len(texts) > len(role) && string(texts[:len(role)]) == string(role) {
			return true
		}
	}
	return len(roles) == 0
}
