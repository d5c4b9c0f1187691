package rules

import (
	"slices"
	"strings"
	"time"

	"stonetop-bot/rules/names"
)

// ID numbers a record within its campaign, or a campaign within its server. None is ever reused.
type ID uint64

// Role is what a being is to the table.
type Role string

// The roles.
const (
	RoleFollower Role = "follower"
	RoleMonster  Role = "monster"
	RoleNPC      Role = "npc"
	RolePC       Role = "pc"
	// RoleThreat is for a threat or a hazard that is nobody in particular.
	RoleThreat Role = "threat"
)

var roles = []names.Choice{
	{Value: "follower", Label: "follower"}, {Value: "monster", Label: "monster"},
	{Value: "npc", Label: "NPC"}, {Value: "pc", Label: "character"}, {Value: "threat", Label: "threat"},
}

// Choices lists the roles.
func (Role) Choices() []names.Choice { return roles }

// WithArticle returns "a follower" or "an NPC".
func (r Role) WithArticle() string {
	if r == RoleNPC {
		return "an " + names.Label(r)
	}
	return "a " + names.Label(r)
}

// IsPublic reports whether beings in this role are known to the whole table.
func (r Role) IsPublic() bool { return r == RoleFollower || r == RolePC }

// NeedsStats reports whether beings in this role always have stats.
func (r Role) NeedsStats() bool { return r == RoleFollower || r == RoleMonster }

// Limit returns how many beings in this role a campaign can hold.
func (r Role) Limit() int {
	return map[Role]int{RolePC: 50, RoleFollower: 300, RoleMonster: 1000, RoleNPC: 1000, RoleThreat: 200}[r]
}

// Being is anyone in the game. Its role decides which optional parts it has.
type Being struct {
	ID          ID       `json:"id" merge:"key"`
	Name        string   `json:"name" validate:"required,name"`
	Role        Role     `json:"role" validate:"required,enum" merge:"whole"`
	Tags        []string `json:"tags,omitempty" validate:"tags"`
	Qualities   []string `json:"qualities,omitempty" validate:"lines" label:"special qualities"`
	Instinct    string   `json:"instinct,omitzero" validate:"note"`
	Moves       []string `json:"moves,omitempty" validate:"lines"`
	Description string   `json:"description,omitzero" validate:"prose"`
	Persona     Persona  `json:"persona,omitzero" validate:"omitzero"`

	Stats *Stats `json:"stats,omitzero"`
	Build Build  `json:"build,omitzero" validate:"omitzero"`
	// Body is the body of a lone being. A group has Members instead.
	Body    Body   `json:"body,omitzero" validate:"omitzero"`
	Members []Body `json:"members,omitempty" validate:"max=100,dive"`
	// Departed is the highest number of a member who has left the roster.
	Departed  int `json:"highest_departed,omitzero" validate:"count"`
	Readiness int `json:"readiness,omitzero" validate:"count" merge:"tally"`
	// Attacked is set from an attack made while holding Readiness, until they say whether they held their ground.
	Attacked bool `json:"attacked,omitzero"`
	Gear     Gear `json:"gear,omitzero" validate:"omitzero"`

	// InFormation is set while Readiness comes from a formation that attacking does not break.
	InFormation bool `json:"in_formation,omitzero"`
	// Taken is the moves and features that they have.
	Taken  []Move `json:"taken,omitempty" validate:"max=100,dive,required,name" label:"moves and features"`
	Tracks Tracks `json:"tracks,omitempty" validate:"max=20,dive"`
	// Elsewhere says where an ally is who is not with the party.
	Elsewhere string `json:"elsewhere,omitzero" validate:"name"`
	Origin    Origin `json:"origin,omitzero" validate:"name"`
	// Camped is when they last made camp.
	Camped time.Time `json:"camped,omitzero"`

	Follower *Follower `json:"follower,omitzero"`
	PC       *PC       `json:"pc,omitzero"`
	Threat   *Threat   `json:"threat,omitzero"`
	// Dormant is the follower's part of someone who is not one now: a former follower, or one that the GM has prepared.
	Dormant *Follower `json:"dormant_follower,omitzero"`

	Private  Private  `json:"private,omitzero" validate:"omitzero"`
	Lore     Lore     `json:"lore,omitzero" validate:"omitzero"`
	Known    Known    `json:"known,omitzero" validate:"omitzero"`
	Withheld Withheld `json:"withheld,omitzero" validate:"omitzero"`
}

// Persona is what anyone who meets a being can tell.
type Persona struct {
	Pronouns    string   `json:"pronouns,omitzero" validate:"tag"`
	Occupation  string   `json:"occupation,omitzero" validate:"name"`
	Traits      []string `json:"traits,omitempty" validate:"lines"`
	Impressions []string `json:"impressions,omitempty" validate:"max=3,dive,min=1,note"`
	Picture     string   `json:"picture,omitzero" validate:"omitempty,note,http_url"`
	// Portrait is an uploaded picture. The campaign may lack it, as after an import.
	Portrait PictureKey `json:"portrait,omitzero" validate:"tag"`
}

// PictureKey names a picture that the store keeps, by its content.
type PictureKey string

// Private is the GM's prep. No player sees it, whatever the being becomes.
type Private struct {
	Home        string `json:"home,omitzero" validate:"name"`
	Concept     string `json:"concept,omitzero" validate:"note"`
	Connections string `json:"connections,omitzero" validate:"prose"`
	Motivations string `json:"motivations,omitzero" validate:"prose"`
	Embodiment  string `json:"embodiment,omitzero" validate:"note"`
	Notes       string `json:"notes,omitzero" validate:"prose" label:"GM's notes"`
}

// Lore is the optional part of a monster's write-up. It is secret until revealed.
type Lore struct {
	Tactics     []string `json:"tactics,omitempty" validate:"lines"`
	Interesting string   `json:"interesting,omitzero" validate:"prose" label:"something interesting"`
	Useful      string   `json:"useful,omitzero" validate:"prose" label:"something useful"`
	PlayerMoves string   `json:"player_moves,omitzero" validate:"prose"`
}

// HasTag reports whether the being has a tag, however it was typed.
func (b *Being) HasTag(tag string) bool {
	return slices.ContainsFunc(b.Tags, func(own string) bool { return names.Same(own, tag) })
}

// Leader returns the player who speaks for a follower or plays a PC. It is zero for everyone else,
// and for a follower of the whole party.
func (b *Being) Leader() Person {
	switch {
	case b.Follower != nil:
		return b.Follower.Leader
	case b.PC != nil:
		return b.PC.Player
	}
	return Person{}
}

// Gone reports whether the being has died or retired, and so leaves the lists.
func (b *Being) Gone() bool {
	return b.HasRetired() || len(Present(b.Bodies())) == 0
}

// HasRetired reports whether a follower has retired as a whole.
func (b *Being) HasRetired() bool { return b.Follower != nil && b.Follower.Retired }

// FormatInstinct puts typed words into the book's form, "to ...".
func FormatInstinct(typed string) string {
	typed = names.Line(typed)
	if len(typed) > 3 && strings.EqualFold(typed[:3], "to ") {
		typed = typed[3:]
	}
	if typed == "" {
		return ""
	}
	return "to " + typed
}

func (b *Being) consistent() error {
	switch {
	case names.Fold(b.Name) == "" || b.Name != names.Line(b.Name):
		return Refuse("name needs at least one visible character, on one line.")
	case (b.Follower != nil) != (b.Role == RoleFollower), (b.PC != nil) != (b.Role == RolePC), b.Role == RoleThreat && b.Threat == nil:
		return Refuse("role is %s, which does not match the parts that %s has.", b.Role, b.Name)
	case b.Stats == nil && b.Role.NeedsStats():
		return Refuse("stats cannot be empty for a %s.", names.Label(b.Role))
	case b.Body.Number != 0:
		return Refuse("body.number belongs only to a member of a group.")
	}
	if err := checkNumbers("members", b.Members); err != nil {
		return err
	}
	for _, body := range b.Bodies() {
		if body.HP > b.MaxHP() {
			return Refuse("hp is %d, above the max_hp of %d.", body.HP, b.MaxHP())
		}
	}
	return nil
}
