package store

import "stonetop-bot/rules"

// Digest identifies what a message shows.
type Digest string

// Shown holds what each board's message was last given, by the board's id. So a board is edited only if it has changed,
// and one that a crash left stale is noticed.
var Shown = declare(policy{tag: 'V', noun: "board digest", keeping: scratch, trusted: true}, hooks[Digest]{})

// CampaignsWithBoards lists the server's campaigns that have a live message.
func CampaignsWithBoards(tx *Tx) (campaigns []rules.ID) {
	for _, campaign := range tx.Server().Campaigns {
		first := key{tx.server, campaign.ID, Boards.declared.tag, 0}
		for range tx.scan(first, first.at(lastID)) {
			campaigns = append(campaigns, campaign.ID)
			break
		}
	}
	return campaigns
}
