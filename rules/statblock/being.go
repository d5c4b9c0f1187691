package statblock

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// AsPrep makes a being of the block for the GM, with all that is unclear about it. The table sees none of it until the GM
// has looked it over: a follower waits to be introduced, and a description to be vetted.
func (b Block) AsPrep() (rules.Being, []Flag) {
	if b.MaxHP() == 0 && b.HPVaries {
		stats := *b.Stats
		stats.MaxHP, stats.HPVaries, b.Stats = 1, true, &stats
		b.Flags = slices.Clone(b.Flags)
		b.Settle(HP)
		b.Flags = slices.Insert(b.Flags, 0, Flag{HP, "No one number is given for its HP, so I will ask for one when it comes into play."})
	}
	being, flags := b.As(b.Role, rules.Person{}, true)
	being.Known.Unvetted = being.Description != ""
	if being.Role == rules.RoleMonster {
		being.Private.Home = cmp.Or(being.Private.Home, b.Source)
	}
	if being.Role == rules.RoleFollower {
		being.KeepAsPrep()
	}
	return being, flags
}

// As makes a being of the block, with all that is unclear about it. A follower gets this leader. For someone who
// cannot read the GM's notes, notes and lore go into the description.
func (b Block) As(role rules.Role, leader rules.Person, keepsSecrets bool) (rules.Being, []Flag) {
	b.Flags, b.Role, b.Build.Printed = slices.Clone(b.Flags), role, rules.AllPrinted
	b.SetTags(slices.Clone(b.Tags))
	b.Body.HP = b.MaxHP()
	bond := *cmp.Or(b.Follower, &rules.Follower{})
	b.Follower = nil
	if role == rules.RoleNPC && b.MaxHP() == 0 {
		b.dropStats()
	}
	if role == rules.RoleFollower {
		bond.Leader, b.Follower = leader, &bond
		b.enlist()
	} else if bond.Cost != "" {
		b.Private.Notes = b.lastResort(strings.TrimSpace(b.Private.Notes + "\nCost: " + bond.Cost))
	}
	if rest := secrets(&b.Being); !keepsSecrets && rest != "" {
		b.flag("", "Only a GM has notes, so they are at the end of the description.")
		b.Description, b.Lore, b.Private = b.lastResort(strings.TrimSpace(b.Description+"\n\n"+rest)), rules.Lore{}, rules.Private{}
	}
	return b.Being, b.Flags
}

func (b *Block) enlist() {
	if hinted := b.HintedFeatures(); hinted != nil {
		b.flag("", "A special quality is only words. To have it counted, edit the follower and tick “%s” under Features.",
			strings.Join(hinted, "” and “"))
	}
	if len(b.Roster) > 0 && b.AddMembers(b.Roster...) == nil {
		b.Tags = slices.DeleteFunc(b.Tags, isGroupTag)
		b.Tags = slices.Insert(b.Tags[:min(len(b.Tags), rules.MaxTags-1)], 0, "group")
	} else if slices.ContainsFunc(b.Tags, isGroupTag) {
		b.flag(Members, "This is a group of no fixed number, so it has no members until you give some.")
	}
}

func isGroupTag(tag string) bool {
	word, _, _ := strings.Cut(names.Fold(tag), " (")
	return word == "group"
}

func secrets(b *rules.Being) string {
	parts := slices.Concat(b.Lore.Tactics, []string{
		b.Lore.Interesting, b.Lore.Useful, b.Lore.PlayerMoves, b.Private.Home, b.Private.Notes,
	})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
