package rules

import (
	"slices"

	"stonetop-bot/rules/names"
)

// Some tags are also answers to the builder's questions. Each such fact is asked once, and these keep the two in step.

const groupTag = "group"

var followerSizes = FollowerBody[:2]

// SetTags takes typed tags, and with them the answers that they give.
func (b *Being) SetTags(tags []string) {
	b.Tags = tags
	if b.Role == RoleMonster {
		b.Build.Size = ""
		for _, row := range slices.Concat(Organizations, Sizes) {
			if b.HasTag(row.Value) && Sizes.Has(Trait(row.Value)) {
				b.Build.Size = Size(row.Value)
			} else if b.HasTag(row.Value) {
				b.Build.Organization = Organization(row.Value)
			}
		}
		return
	}
	b.Build.Traits = slices.DeleteFunc(b.Build.Traits, followerSizes.Has)
	for _, row := range followerSizes {
		if b.HasTag(row.Value) {
			b.Build.Traits = append(b.Build.Traits, Trait(row.Value))
		}
	}
}

// SyncTags puts first the tags that the answers give, and drops those that they rule out.
func (b *Being) SyncTags() {
	asked, given := followerSizes, rows(followerSizes, b.Build.Traits...)
	if b.Role == RoleMonster {
		asked, given = slices.Concat(Organizations, Sizes), rows(Organizations, b.Build.Organization)
		if b.Build.Size != Medium {
			given = append(given, rows(Sizes, b.Build.Size)...)
		}
	} else if b.IsGroup() {
		asked, given = slices.Concat(Question{{Value: groupTag}}, asked), slices.Concat(Question{{Value: groupTag}}, given)
	}
	b.Tags = append(given.words(), slices.DeleteFunc(b.Tags, func(tag string) bool { return asked.Has(Trait(names.Fold(tag))) })...)
}

// LacksMembers reports whether a follower is tagged as a group, but has only one body.
func (b *Being) LacksMembers() bool {
	return b.Role == RoleFollower && b.HasTag(groupTag) && !b.IsGroup()
}
