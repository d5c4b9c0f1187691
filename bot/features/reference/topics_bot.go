package reference

import (
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/features/history"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// botTopics are no part of the game: they are how the bot keeps its books.
func botTopics() []ruleTopic {
	return []ruleTopic{{
		title: "Undo", terms: []string{"history", "mistake"},
		text: card.Points(
			"You can undo your own changes, and the GM anyone's: with the **Undo** button, `/undo` or `/history`.",
			"Dice, reveals and changes to the campaign itself stand. Undoing damage offers the same number again. There is no redo.",
			"A later change to the same record must be undone first. So must one that has taken its name or place, or that depends on it.",
			card.F("Undoing asks first if the change is over %.0f minutes old, and `/undo` also if you have rolled since.", history.FreshChange.Minutes()),
			card.F("The last %d changes can be undone, and `/history` keeps the last %d changes and rolls. The Loyalty ledger is kept for good.",
				store.KeptImages, store.KeptEntries),
		),
	}, {
		title: "Limits", terms: []string{"maximum"},
		text: card.Paragraphs("Passing a limit is refused, and nothing is cut short. Deleting always works.", card.Points(
			card.F("**A server**: %d campaigns", rules.MaxCampaigns),
			card.F("**A campaign**: %d characters, %d followers, %d monsters, %d NPCs, %d foes in a fight, and %d MiB of records",
				rules.RolePC.Limit(), rules.RoleFollower.Limit(), rules.RoleMonster.Limit(), rules.RoleNPC.Limit(), rules.MaxFoes, rules.MaxCampaignBytes>>20),
			card.F("**A creature**: %d members, %d tags, %d moves, %d attacks, %d items and %d conditions",
				rules.MaxMembers, rules.MaxTags, rules.MaxMoves, rules.MaxAttacks, rules.MaxItems, rules.MaxConditions),
			card.F("**Text**: %d characters for a name, %d for a tag, %d for a note and %d for a description",
				rules.MaxName, rules.MaxTag, rules.MaxNote, rules.MaxDescription),
			card.F("**A number**: ±%d", rules.MaxNumber),
			card.F("**A roll**: %d dice, %d sides and %d characters", dice.MaxDice, dice.MaxSides, dice.MaxLength),
			card.F("**An upload**: %d MiB", rules.MaxUploadBytes>>20),
			card.F("**A half-finished builder, or the buttons under a roll**: %d days", int(store.Month/(24*time.Hour))),
		)),
	}}
}
