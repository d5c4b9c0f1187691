package threat

import (
	"cmp"
	"errors"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
)

// subject is the option that names anyone, or else a threat that has yet to be made.
type subject struct {
	option.Ref[option.Anyone]
	newName string
}

// Resolve takes a name that means nobody as a new threat's.
func (s *subject) Resolve(c *command.Ctx, typed string) error {
	err := s.Ref.Resolve(c, typed)
	_, isKey := option.ParseKey(typed)
	if _, isDraft := errors.AsType[command.WayOn](err); err == nil || isKey || isDraft {
		return err
	}
	s.newName = typed
	return nil
}

// holderOf returns the being that holds, or would hold, someone's threat. Its id is 0 if it has yet to be made.
func holderOf(c *command.Ctx, who rules.Who) (*rules.Being, error) {
	b, err := game.Load(c, who.Being)
	if err != nil || who.Number == 0 {
		return b, err
	}
	member := b.Numbered(who.Number)
	if member == nil {
		return nil, rules.ErrGone
	}
	return cmp.Or(c.Game().Being(member.Was), StandIn(member.FullName(b.Name), b)), nil
}

// StandIn returns a hidden NPC to hold the threat of a group's member, who has no place for one. It is kept at the id in
// the member's Was. It is called “Eira of Crew”, so that “Eira” still finds the member.
func StandIn(member string, group *rules.Being) *rules.Being {
	return &rules.Being{Name: card.Clip(member+" of "+group.Name, rules.MaxName), Role: rules.RoleNPC}
}

// newID gives a holder that has yet to be made its id. A member's is kept in their Was.
func newID(c *command.Ctx, who rules.Who) rules.ID {
	if who.Number == 0 {
		return c.Tx.NewID()
	}
	group := c.Game().Being(who.Being)
	member := group.Numbered(who.Number)
	if member.Was == 0 {
		member.Was = c.Tx.NewID()
		game.Save(c, group)
	}
	return member.Was
}
