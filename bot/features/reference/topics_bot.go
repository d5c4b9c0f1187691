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
	size, days := store.FormatBytes, int(store.Month/(24*time.Hour))
	return []ruleTopic{{
		title: "Undo", terms: []string{"history", "mistake"},
		text: card.Points(
			"You can undo your own changes, and the GM anyone's: with the **Undo** button, `/undo` or `/history`.",
			"Dice, reveals and changes to the campaign itself stand. Undoing damage offers the same number again. There is no redo.",
			"An undo puts back only the values that the change altered. A later change to one of those must be undone first. "+
				"So must one that has taken its name or place, or that depends on it. A secret change to someone stands once more of them is revealed.",
			card.F("Undoing asks first if the change is over %.0f minutes old, the button also if it would delete someone, "+
				"and `/undo` also if you have rolled since.", history.FreshChange.Minutes()),
			card.F("The last %d changes can be undone, and `/history` keeps the last %d changes and rolls. The Loyalty ledger is kept for good.",
				store.KeptUndos, store.KeptEntries),
		),
	}, {
		title: "Limits", terms: []string{"maximum"},
		text: card.Paragraphs("Passing a limit is refused, and nothing is cut short. Deleting always works.", card.Points(
			card.F("**A server**: %d campaigns, and %d more that were deleted or replaced", rules.MaxCampaigns, rules.MaxRemoved),
			card.F("**A campaign's set-up**: %d GMs and %d linked channels", rules.MaxGMs, rules.MaxLinks),
			card.F("**A campaign**: %d characters, %d followers, %d monsters, %d NPCs, %d foes in a fight, and %d MiB of records",
				rules.RolePC.Limit(), rules.RoleFollower.Limit(), rules.RoleMonster.Limit(), rules.RoleNPC.Limit(), rules.MaxFoes,
				rules.MaxCampaignBytes>>20),
			card.F("**Beside those**: %d threats that stand alone, %d moves of its own and %d tables",
				rules.RoleThreat.Limit(), rules.MaxOwnMoves, rules.MaxTables),
			card.F("**One player's share**: %s of those records, %d followers, %d moves, %d pending tasks in %s, and %d pictures. "+
				"The GM has no such limit", size(store.MaxPlayerBytes), rules.MaxPlayerFollowers, store.MaxPlayerMoves,
				store.MaxPlayerTasks, size(store.MaxPlayerTaskBytes), store.MaxPlayerPictures),
			card.F("**Pictures**: %d in a campaign, of %s each", store.MaxPictures, size(store.MaxPictureBytes)),
			card.F("**A creature**: %d members, %d tags, %d moves, %d attacks, %d items, %d conditions, %d tracks and %d features",
				rules.MaxMembers, rules.MaxTags, rules.MaxMoves, rules.MaxAttacks, rules.MaxItems, rules.MaxConditions, rules.MaxTracks,
				rules.MaxTaken),
			card.F("**A call for a roll**: %d people", rules.MaxAsked),
			card.F("**Text**: %d characters for a name, %d for a tag, %d for a note and %d for a description",
				rules.MaxName, rules.MaxTag, rules.MaxNote, rules.MaxDescription),
			card.F("**A number**: ±%d", rules.MaxNumber),
			card.F("**A roll**: %d dice, %d sides and %d characters", dice.MaxDice, dice.MaxSides, dice.MaxLength),
			card.F("**An upload**: %d MiB", rules.MaxUploadBytes>>20),
		), "What only buttons, history and undo need makes way by itself, oldest first.", card.Points(
			card.F("**Half-finished builders and long cards' pages**: %d days; %d in a campaign, in %s", days, store.MaxExpiring,
				size(store.MaxDraftBytes)),
			card.F("**Rolls, aid that awaits one, and damage that can be corrected**: %d days; %d of each, in %s", days, store.MaxExpiring,
				size(store.MaxRollBytes)),
			card.F("**History**: %d lines, in %s", store.KeptEntries, size(store.KeptEntryBytes)),
			card.F("**Undo**: %d changes, in %s", store.KeptUndos, size(store.KeptUndoBytes)),
		), "When builders, rolls or undo run out of room, whoever holds most loses theirs first."),
	}}
}
