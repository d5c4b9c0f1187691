package store

import (
	"encoding/binary"

	"stonetop-bot/rules"
)

// idsHead lists ids in a head, such as those of the beings whom a record concerns, for About.
func idsHead(ids ...rules.ID) (head []byte) {
	for _, id := range ids {
		head = binary.AppendUvarint(head, uint64(id))
	}
	return head
}

// cutNumber takes the first number off a head.
func cutNumber(head []byte) (number uint64, rest []byte) {
	number, size := binary.Uvarint(head)
	if size <= 0 {
		return 0, nil
	}
	return number, head[size:]
}

func anyID(head []byte, wanted func(rules.ID) bool) bool {
	for len(head) > 0 {
		var id uint64
		id, head = cutNumber(head)
		if wanted(rules.ID(id)) {
			return true
		}
	}
	return false
}

func hasID(head []byte, wanted rules.ID) bool {
	return anyID(head, func(id rules.ID) bool { return id == wanted })
}
