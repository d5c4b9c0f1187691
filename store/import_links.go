package store

import (
	"cmp"
	"fmt"
	"slices"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// links checks what no record can tell alone: that the records of an export agree with each other.
type links struct {
	beings map[rules.ID]outline
	census rules.Census
	// later waits for the whole file, whose sections may come in any order.
	later []func() error
}

// outline is as much of a being as other records depend on.
type outline struct {
	role  rules.Role
	maxHP int
}

func newLinks() links {
	return links{beings: map[rules.ID]outline{}, census: rules.NewCensus(rules.Actor{GM: true})}
}

func (l *links) addBeing(at position, b *rules.Being) error {
	if err := l.census.Admit(b); err != nil {
		return at.refuse(err.Error())
	}
	l.beings[b.ID] = outline{b.Role, b.MaxHP()}
	return nil
}

func (l *links) addFight(at position, fight *rules.Fight) error {
	l.checkLater(at, func() error { return l.checkFight(fight) })
	return nil
}

// addTask keeps only the ids, since decoded dice are large. It asks nothing of members and foes: in play too, a task
// outlasts their removal.
func (l *links) addTask(at position, task *rules.Task) error {
	switch {
	case task.Balk != nil:
		l.checkLater(at, func() error { return l.follower("balk", task.Balk.Being) })
	case task.Errand != nil:
		l.checkLater(at, func() error { return l.follower("errand", task.Errand.Being) })
	case task.Call != nil:
		l.checkLater(at, func() error { return l.checkAsked(task.Beings()) })
	default:
		targets := task.Harm.Targets()
		l.checkLater(at, func() error { return l.checkTargets(targets) })
	}
	return nil
}

func (l *links) checkTargets(targets []rules.Who) error {
	for i, target := range targets {
		if _, err := l.fighter(fmt.Sprintf("harm.hits[%d]", i), target.Being); err != nil {
			return err
		}
	}
	return nil
}

func (l *links) checkLater(at position, check func() error) {
	l.later = append(l.later, func() error {
		if err := check(); err != nil {
			return at.refuse(err.Error())
		}
		return nil
	})
}

func (l *links) check() error {
	for _, check := range l.later {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (l *links) checkFight(fight *rules.Fight) error {
	if fight.ID == 0 {
		return rules.Refuse("id must be a number above 0.")
	}
	for i, pack := range fight.Packs {
		key := fmt.Sprintf("packs[%d]", i)
		kind, err := l.fighter(key, pack.Being)
		switch {
		case err != nil:
			return err
		case kind.role.IsPublic():
			return rules.Refuse("%s.being is %d, a %s, and a foe must be a monster or an NPC.", key, pack.Being, names.Label(kind.role))
		case slices.ContainsFunc(fight.Packs[:i], func(earlier rules.Pack) bool { return earlier.Being == pack.Being }):
			return rules.Refuse("%s.being is %d, which an earlier pack has. Put its foes in one pack.", key, pack.Being)
		}
		for j, foe := range pack.Bodies {
			if foe.HP > kind.maxHP {
				return rules.Refuse("%s.foes[%d].hp is %d, above the max_hp of %d.", key, j, foe.HP, kind.maxHP)
			}
		}
	}
	for i, battle := range fight.Battles {
		if _, err := l.fighter(fmt.Sprintf("battles[%d].ours", i), battle.Ours.Being); err != nil {
			return err
		}
		if _, err := l.fighter(fmt.Sprintf("battles[%d].theirs", i), battle.Theirs.Being); err != nil {
			return err
		}
	}
	return nil
}

func (l *links) being(key string, id rules.ID) (outline, error) {
	b, found := l.beings[id]
	if !found {
		return b, rules.Refuse("%s.being is %d, and none of the beings has that id.", key, id)
	}
	return b, nil
}

func (l *links) fighter(key string, id rules.ID) (outline, error) {
	b, err := l.being(key, id)
	if err == nil && b.maxHP == 0 {
		return b, rules.Refuse("%s.being is %d, which has no stats.", key, id)
	}
	return b, err
}

func (l *links) follower(key string, id rules.ID) error {
	b, err := l.being(key, id)
	if err == nil && b.role != rules.RoleFollower {
		return rules.Refuse("%s.being is %d, which is not a follower.", key, id)
	}
	return err
}

func (l *links) checkAsked(awaited []rules.ID) error {
	for _, id := range awaited {
		if b, err := l.being("call.asked", id); id != 0 && (err != nil || !b.role.IsPublic()) {
			return cmp.Or(err, rules.Refuse("call.asked.being is %d, which is neither a character nor a follower.", id))
		}
	}
	return nil
}
