package store

import (
	"bytes"
	"slices"

	"stonetop-bot/rules"
)

// pagesForm is the Form of a draft that holds a card's further pages. Their text may name anyone.
const pagesForm = "page"

// Forget takes a person's id and name out of every record of the server, removed campaigns and before-images included.
// Whoever they led follows the party. It leaves the campaign that was entered, so that no journal records the change.
func Forget(tx *Tx, user rules.UserID) {
	server := tx.Server()
	for _, campaign := range server.Campaigns {
		campaign.GMs = slices.DeleteFunc(campaign.GMs, func(gm rules.Person) bool { return gm.ID == user })
	}
	tx.PutServer()
	f := forgetting{tx, user}
	for k, value := range tx.campaigns(1, lastID) {
		if without := f.value(k.table(), value); !bytes.Equal(without, value) {
			tx.stage(k, without)
		}
	}
	tx.Enter(0)
}

type forgetting struct {
	tx   *Tx
	user rules.UserID
}

// value returns a stored value without the person, or nil if it has to go.
func (f forgetting) value(table tag, value []byte) []byte {
	switch {
	case table == imageTable.tag:
		images := imageTable.decode(f.tx, value)
		for i, before := range *images {
			(*images)[i].Value = f.value(tag(before.Place[0]), before.Value)
		}
		return imageTable.encode(f.tx, images)
	case table == Drafts.tag && Drafts.decode(f.tx, value).Form == pagesForm:
		return nil
	case !bytes.Contains(value, []byte(f.user)):
		return value
	}
	switch table {
	case Beings.tag:
		return rewrite(f, Beings, value)
	case Fight.tag:
		return rewrite(f, Fight, value)
	case Ledger.tag:
		return rewrite(f, Ledger, value)
	case Sessions.tag:
		return rewrite(f, Sessions, value)
	case Tasks.tag:
		return rewrite(f, Tasks, value)
	case Blows.tag:
		return rewrite(f, Blows, value)
	case Rolls.tag:
		return rewrite(f, Rolls, value)
	case Journal.tag:
		return rewrite(f, Journal, value)
	case Drafts.tag:
		return nil
	}
	return value
}

func rewrite[T any](f forgetting, table Table[T], value []byte) []byte {
	head, body := splitValue(value)
	// A mention typed into a note holds the id too. JSON has escaped its closing bracket.
	body = bytes.ReplaceAll(body, []byte("@"+f.user+`\u003e`), []byte(`@0\u003e`))
	record := table.decode(f.tx, joinValue(nil, body))
	visit(record, func(p *rules.Person) {
		if p.ID == f.user {
			*p = rules.Person{}
		}
	})
	if entry, ok := any(record).(*Entry); ok && entry.By.ID == "" { // what only its author could read now has no reader
		entry.Events = slices.DeleteFunc(entry.Events, func(e rules.Event) bool { return e.Audience == rules.AuthorOnly })
	}
	if value = table.encode(f.tx, record); table.life > 0 { // its life is not renewed
		_, body = splitValue(value)
		return joinValue(head, body)
	}
	return value
}
