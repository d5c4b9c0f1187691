package store

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"stonetop-bot/rules"
)

// pagesForm is the Form of a draft that holds a card's further pages. Their text may name anyone in the campaign.
const pagesForm = "page"

// Forget takes a person out of every record of the server, removed campaigns and undo included. It goes by their id,
// never by their name. Whoever they led follows the party.
//
// The work is done before the change returns, a campaign at a time, so that a large server needs no more memory than a small one.
func Forget(tx *Tx, user rules.UserID) {
	campaigns := []rules.ID{0}
	for _, campaign := range tx.Server().Campaigns {
		campaigns = append(campaigns, campaign.ID)
	}
	for _, campaign := range campaigns {
		tx.afterwards = append(tx.afterwards, func(tx *Tx) {
			tx.Enter(campaign)
			(&forgetting{tx: tx, user: user, characters: map[string]string{}}).run()
		})
	}
}

// forgetting works on the records' JSON, so that it reaches a new table or field with nothing added here.
type forgetting struct {
	tx   *Tx
	user rules.UserID
	// characters holds, by the id of each character that they have played, the name that they had when they made it.
	characters map[string]string
}

func (f *forgetting) run() {
	f.findCharacters(Beings.policy())
	f.findCharacters(patchTable.policy()) // for those that have been deleted
	known := false
	for k, v := range f.tx.storedCampaigns(f.tx.campaign, f.tx.campaign) {
		switch {
		case v.damaged:
			f.tx.skip(k)
		case k.policy().bucket == pictureBucket:
		case k.id == personID(f.user):
			f.tx.stage(k, nil)
		case f.mayHold(v.unpacked()):
			known = true
			f.tx.stage(k, f.without(k, &v))
		}
	}
	if known {
		f.dropPages()
	}
}

func (f *forgetting) findCharacters(table *policy) {
	player := []byte(`"player":{"id":"` + f.user + `"`)
	for _, v := range f.tx.scan(table.key(f.tx, 0), table.key(f.tx, lastID)) {
		if bytes.Contains(v.unpacked(), player) {
			_, _ = editJSON(v.unpacked(), func(root any) { eachObject(root, f.noteCharacter) }) // without reports a failure
		}
	}
}

func (f *forgetting) noteCharacter(being object) {
	for _, player := range being.each("pc", "player") {
		if player.text("id") == string(f.user) && player.text("user") != "" {
			f.characters[being.text("id")] = player.text("user")
		}
	}
}

// mayHold spares most records from being decoded.
func (f *forgetting) mayHold(body []byte) bool {
	for _, name := range f.characters {
		quoted, _ := jsontext.AppendQuote(nil, name) // it was read from JSON
		if bytes.Contains(body, quoted[1:len(quoted)-1]) {
			return true
		}
	}
	return bytes.Contains(body, []byte(f.user))
}

// without returns a value without the person, or nil if it has to go.
func (f *forgetting) without(k key, v *value) *value {
	t := tables[k.table]
	body := t.applyForget(f.tx, k, v, f.user)
	if body == nil {
		return nil
	}
	body, err := editJSON(body, func(root any) { eachObject(root, f.blank) })
	var blanked *value
	if err == nil {
		blanked, err = t.recode(body)
	}
	if err != nil {
		f.tx.fail(Damage{key: k})
	} else if t.policy().life > 0 { // its life is not renewed
		blanked.head = bytes.Clone(v.head)
	}
	return blanked
}

func (t *Table[T]) applyForget(tx *Tx, k key, v *value, user rules.UserID) []byte {
	if t.hooks.forget == nil {
		return v.unpacked()
	}
	record := t.decode(tx, k, v)
	keep := t.hooks.forget(record, user)
	if !keep {
		return nil
	}
	return t.encode(tx, record).body
}

// blank takes the person out of one object. The objects within it come later.
func (f *forgetting) blank(o object) {
	f.noteCharacter(o)
	if name, theirs := f.characters[o.text("id")]; theirs && o.text("role") == string(rules.RolePC) && o.text("name") == name {
		o["name"] = "Character " + o.text("id")
	}
	f.blankCause(o)
	if _, isPerson := o["user"]; isPerson && o.text("id") == string(f.user) {
		o["user"] = ""
	}
	delete(o, string(f.user))
	for name, member := range o {
		o[name] = f.withoutID(member)
	}
}

// blankCause renames a character where damage that it dealt is put down to it.
func (f *forgetting) blankCause(harm object) {
	for _, dealer := range harm.each("from") {
		name, theirs := f.characters[dealer.text("being")]
		if !theirs || harm.text("cause") == "" {
			continue
		}
		cause := harm.text("cause")
		for _, span := range slices.Backward(findWords(namePattern(name), cause)) {
			cause = cause[:span[0]] + rules.Forgotten + cause[span[1]:]
		}
		harm["cause"] = fmt.Sprintf("%.*s", rules.MaxNote, cause)
	}
}

// withoutID blanks the id, and spoils it where it was typed into a text, as in a mention.
func (f *forgetting) withoutID(member any) any {
	switch member := member.(type) {
	case string:
		if member == string(f.user) {
			return ""
		}
		return strings.ReplaceAll(member, string(f.user), "0")
	case []any:
		for i, entry := range member {
			member[i] = f.withoutID(entry)
		}
	}
	return member
}

func (f *forgetting) dropPages() {
	for k, v := range Drafts.values(f.tx, 0, lastID) {
		if Drafts.decode(f.tx, k, &v).Form == pagesForm {
			f.tx.stage(k, nil)
		}
	}
}
