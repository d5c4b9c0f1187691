package rules

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

// Solitary is the organization of a monster that was once one person.
const Solitary Organization = "solitary"

// IsKind reports whether a monster stands for many creatures, so that recruiting one should leave the rest in the bestiary.
func (b *Being) IsKind() bool {
	return !b.IsIndividual() && !b.IsGroup() && (b.HasTag("horde") || b.HasTag(groupTag))
}

// HasUnrevealed reports whether the table would learn anything from seeing the being's card as a follower.
func (b *Being) HasUnrevealed() bool {
	return b.PublicName() == "" || slices.ContainsFunc(StatBlock, func(fact Fact) bool { return b.Has(fact) && !b.Knows(fact) })
}

// SetRole puts a being in another role, with the stats, gear and wounds that it has. One with no stats gets them from its
// answers, unless it becomes an NPC. A follower's cost and Loyalty wait for the day that they follow again.
func (b *Being) SetRole(role Role) {
	if b.Role.IsPublic() {
		b.Reveal("", FactName)
	}
	wasMonster := b.Role == RoleMonster
	if b.Stats != nil && wasMonster != (role == RoleMonster) {
		b.freezeStats()
	}
	// The table does not know that someone whom it has met has turned on it.
	b.Known.Undeclared = role == RoleMonster && b.Known.Seen
	if b.Follower != nil && role != RoleFollower { // they may come back under another leader
		b.Follower.Shares = 0
	}
	b.Role, b.Dormant, b.Follower = role, b.Bond(), nil
	b.SetReadiness(0)
	b.Elsewhere = ""
	if b.Body.Status == Retired {
		b.Body.Status = Ready
	}
	tags := slices.Clone(b.Tags)
	if role == RoleFollower {
		b.Follower, b.Dormant = cmp.Or(b.Dormant, &Follower{}), nil
		b.Follower.Retired, b.Follower.Prepared = false, false
		tags = slices.DeleteFunc(tags, func(tag string) bool { return Organizations.Has(Trait(names.Fold(tag))) })
	}
	size := b.Build.Size
	b.SetTags(tags)
	if role == RoleMonster {
		b.Build.Organization = cmp.Or(b.Build.Organization, b.Build.FormerOrganization, Solitary)
		b.Build.Size = cmp.Or(size, b.Build.Size)
	}
	if b.Stats == nil && role.NeedsStats() {
		b.Rebuild()
		FitHP(b.Bodies(), 0, b.MaxHP())
	}
	b.SyncTags()
}

// AddNote adds a line to the GM's notes, unless they have it.
func (b *Being) AddNote(line string) {
	if !strings.Contains(b.Private.Notes, line) {
		b.Private.Notes = lines(b.Private.Notes, line)
	}
}

// Join makes a lone being a member of the group. They take the group's stats, and keep their wounds, their gear and
// whatever sets them apart. What a member has no place for goes into the GM's notes on them.
func (b *Being) Join(joiner *Being) (*Body, error) {
	switch {
	case !b.IsGroup():
		return nil, MakeGroup.Refuse("%s is not a group.", b.Name)
	case joiner.IsGroup():
		return nil, Refuse("%s is a group. Convert its members one at a time.", joiner.Name)
	case slices.ContainsFunc(Present(b.Bodies()), func(m *Body) bool { return names.Same(m.Name, joiner.Name) }):
		return nil, Refuse("%s already has a member called %s. Give this one another name.", b.Name, joiner.Name)
	}
	if err := b.AddMembers(joiner.Name); err != nil {
		return nil, err
	}
	member, own := &b.Members[len(b.Members)-1], joiner.Body
	switch wounds := joiner.MaxHP() - own.HP; {
	case wounds > 0 && own.HP == 0:
		member.HP = 0
	case wounds > 0: // joining a frailer group fells nobody
		member.HP = max(b.MaxHP()-wounds, 1)
	}
	if own.Status != Retired {
		member.Status = own.Status
	}
	member.Condition, member.Recovered, member.Undefined, member.Mourned = own.Condition, own.Recovered, own.Undefined, own.Mourned
	member.Was, member.Persona, member.Private = joiner.ID, joiner.Persona, joiner.Private
	member.Tags = slices.DeleteFunc(slices.Clone(joiner.Tags), func(tag string) bool {
		return b.HasTag(tag) || b.HasTag(tag+"s") || Organizations.Has(Trait(names.Fold(tag)))
	})
	member.Moves = slices.DeleteFunc(slices.Clone(joiner.Moves), func(move string) bool { return slices.Contains(b.Moves, move) })
	member.Private.Notes = lines(member.Private.Notes, joiner.leftovers())
	if len([]rune(member.Private.Notes)) > MaxDescription {
		return nil, Refuse("%s's description, lore and notes must fit a member's notes, which hold %d characters. Shorten them first.",
			joiner.Name, MaxDescription)
	}
	for _, item := range joiner.Gear.Items {
		isIssued := func(own Item) bool { return len(own.Carriers) == 0 && names.Same(own.Name, item.Name) }
		if !slices.ContainsFunc(b.Gear.Items, isIssued) {
			item.Carriers = []int{member.Number}
			b.Gear.Items = append(b.Gear.Items, item)
		}
	}
	b.Gear.Supplies += joiner.Gear.Supplies
	return member, nil
}

// leftovers writes out the parts of a being that a member cannot have.
func (b *Being) leftovers() (text string) {
	var cost string
	if f := b.Bond(); f != nil {
		cost = f.Cost
	}
	for _, part := range [][2]string{
		{"Description", b.Description}, {"Own instinct", cmp.Or(b.Withheld.Instinct, b.Instinct)},
		{"Hidden tags", strings.Join(b.Withheld.Tags, ", ")},
		{"Own cost", cost}, {"Special qualities", strings.Join(b.Qualities, "; ")},
		{"Tactics", strings.Join(b.Lore.Tactics, "; ")}, {"Something interesting", b.Lore.Interesting},
		{"Something useful", b.Lore.Useful},
		{"Custom player moves", b.Lore.PlayerMoves},
		{"Features", strings.Join(b.FeatureNames(), ", ")}, {"Tracks", strings.Join(Strings(b.Tracks), ", ")},
	} {
		if part[1] != "" {
			text = lines(text, part[0]+": "+part[1])
		}
	}
	return text
}

// Leave takes a member out of the group, and returns them as a lone follower with the group's stats, cost and leader.
// Their id is the one they had before joining, if any. The group keeps its Loyalty and supplies.
func (b *Being) Leave(number int) (*Being, error) {
	i := slices.IndexFunc(b.Members, func(m Body) bool { return m.Number == number })
	switch {
	case i < 0:
		return nil, Refuse("They are no longer in %s.", b.Name)
	case len(b.Members) == 1:
		return nil, Refuse("%s is the last of %s. Convert the group itself.", b.Members[i].FullName(b.Name), b.Name)
	}
	member := b.Members[i]
	tags := names.Unique(slices.Concat(b.Tags, member.Tags))
	lone := &Being{
		ID: member.Was, Name: member.FullName(b.Name), Role: RoleFollower, Persona: member.Persona, Private: member.Private,
		Tags:     slices.DeleteFunc(tags, func(tag string) bool { return names.Same(tag, groupTag) }),
		Moves:    names.Unique(slices.Concat(b.Moves, member.Moves)),
		Instinct: b.Instinct, Qualities: b.Qualities, Withheld: b.Withheld, Taken: b.Taken, Elsewhere: b.Elsewhere,
		Stats: new(*b.Stats), Build: b.Build, Gear: Gear{Ammo: b.Gear.Ammo},
		Follower: &Follower{Leader: b.Follower.Leader, Cost: b.Follower.Cost},
		Body: Body{
			HP: member.HP, Status: member.Status, Condition: member.Condition,
			Recovered: member.Recovered, Undefined: member.Undefined, Mourned: member.Mourned,
		},
	}
	for _, item := range b.Gear.Items {
		if item.CarriedBy(&member) {
			item.Carriers = nil
			lone.Gear.Items = append(lone.Gear.Items, item)
		}
	}
	b.RemoveMember(number)
	return lone, nil
}

// MergeThreatRecord takes in the NPC record that held a member's threat while they were in a group.
func (b *Being) MergeThreatRecord(record *Being) {
	p, q := &b.Private, record.Private
	p.Home, p.Concept, p.Embodiment = cmp.Or(p.Home, q.Home), cmp.Or(p.Concept, q.Concept), cmp.Or(p.Embodiment, q.Embodiment)
	p.Connections, p.Motivations = lines(p.Connections, q.Connections), lines(p.Motivations, q.Motivations)
	p.Notes = lines(p.Notes, q.Notes, record.leftovers())
	b.Threat = record.Threat
}

// lines joins the texts that are not empty.
func lines(texts ...string) string { return joined("\n", texts...) }

func joined(between string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), between)
}

// IsIndividual reports whether a being is someone in particular, and so more than an entry of the bestiary.
func (b *Being) IsIndividual() bool { return b.Role != RoleMonster || b.Dormant != nil }

// IsPrepared reports whether the being is a follower whom the GM has yet to introduce.
func (b *Being) IsPrepared() bool { return b.Role == RoleNPC && b.Dormant != nil && b.Dormant.Prepared }

// KeepAsPrep turns a new follower into the GM's prep: an NPC whom the table has not met, with the follower's part waiting.
func (b *Being) KeepAsPrep() {
	b.Dormant, b.Follower, b.Role = b.Follower, nil, RoleNPC
	b.Dormant.Leader, b.Dormant.Prepared = Person{}, true
}

// freezeStats keeps a being's numbers as they are, since the other role's tables would give others.
func (b *Being) freezeStats() {
	plain := b.plainAttacks(b.Features())
	b.Build = Build{
		Protection: b.Build.Protection, Printed: AllPrinted, Stacking: b.Stats.Armor - b.protection(),
		FormerOrganization: cmp.Or(b.Build.Organization, b.Build.FormerOrganization),
	}
	b.Build.keepPlain(plain, b.Features())
}
