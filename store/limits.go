package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// MaxPlayerBytes is how much of a campaign's records one player may add, so that the rest have room to play.
const MaxPlayerBytes = 2 << 20

// area is one table of one campaign.
type area struct{ first key }

func (a area) policy() *policy { return a.first.policy() }
func (a area) last() key       { return a.first.at(lastID) }

func (tx *Tx) used(a area) usage { return tx.count(a.first.campaign).Used[a.first.table] }

// keepToLimits makes room for what a change adds, or refuses it. A change that frees space always passes.
func (tx *Tx) keepToLimits() {
	grownAreas, grownGames, grownShares := map[area]bool{}, map[rules.ID]int{}, map[rules.ID]int{}
	for k, c := range tx.staged {
		if c.now.size() > c.was.size() && isCounted(k) {
			grownAreas[area{k.at(0)}] = true
		}
		if k.policy().keeping == exported {
			grownGames[k.campaign] += c.now.size() - c.was.size()
			grownShares[k.campaign] += tx.playerBytes(c.now) - tx.playerBytes(c.was)
		}
	}
	for a := range grownAreas {
		tx.keepAreaToLimits(a)
	}
	for campaign, growth := range grownGames {
		if growth > 0 && tx.count(campaign).gameBytes() > rules.MaxCampaignBytes {
			tx.fail(rules.Refuse("A campaign holds at most %s of records, and this would pass it, with %s. Delete something first.",
				FormatBytes(rules.MaxCampaignBytes), tx.spaceUsed(campaign)))
		}
		if grownShares[campaign] > 0 && tx.count(campaign).Held[tx.player()] > MaxPlayerBytes {
			tx.fail(rules.Refuse("One player can add at most %s of records to a campaign, and this would pass it. "+
				"Delete something of yours first, or ask the GM to do this.", FormatBytes(MaxPlayerBytes)))
		}
	}
}

// player returns whose limits apply to the change, or 0 for the GM and the bot.
func (tx *Tx) player() holder {
	if tx.By.GM {
		return 0
	}
	return holderFor(tx.By.ID)
}

func (tx *Tx) isPlayers(v *value) bool { return v != nil && v.holder != 0 && v.holder == tx.player() }

func (tx *Tx) playerBytes(v *value) int {
	if !tx.isPlayers(v) {
		return 0
	}
	return v.size()
}

func (tx *Tx) keepAreaToLimits(a area) {
	p := a.policy()
	if p.life > 0 {
		tx.prune(a.first, a.last(), func(v value) bool { return hasExpired(&v, tx.Now) })
	}
	if p.makeRoom != nil && tx.checkArea(a) != nil {
		p.makeRoom(tx, a)
	}
	if err := tx.checkArea(a); err != nil {
		tx.fail(err)
	}
}

func (tx *Tx) checkArea(a area) error {
	p, used := a.policy(), tx.used(a)
	if used.passes(p.limit) {
		return rules.Refuse("A campaign holds at most %s, and this would pass it. Delete some first.", p.describe(p.limit))
	}
	if tx.player() == 0 || !used.passes(p.perPlayer) {
		return nil
	}
	var held usage
	for _, v := range tx.walk(a.first, a.last()) {
		if tx.isPlayers(&v) {
			held = held.plus(&v, +1)
		}
	}
	if held.passes(p.perPlayer) {
		return rules.Refuse("One player can have at most %s, and this would pass it. Clear some of yours first.", p.describe(p.perPlayer))
	}
	return nil
}

// describe words a limit, such as "100 pending tasks or 512 KiB of them".
func (p *policy) describe(limit usage) string {
	switch {
	case limit.Bytes == 0:
		return fmt.Sprintf("%d %ss", limit.Records, p.noun)
	case limit.Records == 0:
		return fmt.Sprintf("%s of %ss", FormatBytes(limit.Bytes), p.noun)
	}
	return fmt.Sprintf("%d %ss or %s of them", limit.Records, p.noun, FormatBytes(limit.Bytes))
}

// spaceUsed lists what takes up a campaign's room, largest first. Only the GM is told how the beings divide by role.
func (tx *Tx) spaceUsed(campaign rules.ID) string {
	used := map[string]usage{}
	for _, t := range exportedTables {
		first := key{tx.server, campaign, t.policy().tag, 0}
		for _, v := range tx.walk(first, first.at(lastID)) {
			noun := t.policy().noun
			if tx.By.GM && first.table == Beings.declared.tag {
				noun = names.Label(Beings.listingOf(&v).Role)
			}
			used[noun] = used[noun].plus(&v, +1)
		}
	}
	largestFirst := func(a, b string) int { return cmp.Or(used[b].Bytes-used[a].Bytes, cmp.Compare(a, b)) }
	var parts []string
	for _, noun := range slices.SortedFunc(maps.Keys(used), largestFirst) {
		if used[noun].Bytes >= rules.MaxCampaignBytes/100 {
			parts = append(parts, fmt.Sprintf("%s of %ss", FormatBytes(used[noun].Bytes), noun))
		}
	}
	return names.Join(parts, "and")
}

// FormatBytes words a size, such as "96 KiB" or "5.2 MiB".
func FormatBytes(size int) string {
	if size < 1<<20 {
		return fmt.Sprintf("%d KiB", (size+1<<10-1)>>10)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(size)/(1<<20)), ".0") + " MiB"
}
