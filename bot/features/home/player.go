package home

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/character"
	"stonetop-bot/bot/features/follower"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/monster"
	"stonetop-bot/bot/features/moves"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/track"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// drawPlayer adds the actor's character and followers, and returns the buttons that go with them.
func drawPlayer(c *command.Ctx, shown *card.Card, room int) (likeliest, rest []card.Button) {
	pc := c.Game().CharacterOf(c.Actor.ID)
	followers := slices.DeleteFunc(widget.OwnAllies(c, rules.RoleFollower), func(l rules.Listing) bool {
		return c.Actor.GM && l.Leader.ID != c.Actor.ID // the GM has the board for those
	})
	rows := min(mostRows(c), room)
	if len(followers) > rows {
		rows = min(rows, room-1) // the others take a row too
	}
	var cards []names.Choice
	for i, l := range followers {
		if i < rows {
			b := c.Game().Being(l.ID)
			shown.Row(followerLines(c, b), widget.Order(c, b).Primary())
		}
		cards = append(cards, cardOption(l))
	}
	if others := len(followers) - rows; others > 0 {
		line := cmp.Or(card.If(rows > 0, card.F("And %d more", others)), card.F("**Your %d followers**", others))
		shown.Row(line, widget.Order(c, nil))
	}
	newFollower := widget.NewFollower(c)
	former := widget.FormerFollowers(c)
	for _, l := range former {
		past := cardOption(l)
		past.Hint = "No longer with you"
		cards = append(cards, past)
	}
	if len(followers) == 0 && !c.Actor.GM {
		drawNoFollower(c, shown, len(former) > 0)
	}
	if pc != nil {
		shown.Row(characterLines(pc), result.Move(c, "Move", pc, ""))
		cards = slices.Insert(cards, 0, cardOption(pc.Listing()))
	} else if !c.Actor.GM {
		optional := card.Small("A sheet is optional. Without one, I ask for the stat.")
		shown.Row(card.Lines("**Your character**", optional), result.Move(c, "Move", nil, ""))
	}
	shown.Menus = []card.Menu{cardMenu.Menu(c, "Open a card", cards[:min(len(cards), card.MenuSize)], struct{}{})}
	board := loyalty.BoardButton.New(c, "Loyalty", widget.PageArgs{}).If(len(c.Game().InPlay(0, rules.RoleFollower)) > 0)
	hasRow := slices.Contains(shown.AllButtons(), newFollower.Primary())
	likeliest = []card.Button{newFollower.If(len(followers) > 0 || !c.Actor.GM && !hasRow), board, character.New(c).If(pc == nil)}
	if pc != nil {
		shown.Menus = append(shown.Menus, moves.Menu(c, pc))
		likeliest = slices.Insert(likeliest, 0, character.LevelUp(c, pc).Primary())
		likeliest = append(likeliest, track.Panel(c, pc).If(len(pc.Tracks) > 0))
	}
	if c.Actor.GM {
		return nil, slices.DeleteFunc(append(likeliest, newFollower.If(len(followers) == 0)), func(b card.Button) bool { return b == board })
	}
	return likeliest, []card.Button{monster.Bestiary(c), npc.List(c, "NPCs")}
}

// drawNoFollower offers the follower whom the actor has begun, or else a new one.
func drawNoFollower(c *command.Ctx, shown *card.Card, hadOne bool) {
	switch name, draft := follower.Builder.Unsaved(c); {
	case name != "":
		draft.Label = "Finish"
		shown.Row(card.F("**%s** is not saved yet.", name), draft.Primary())
	case hadOne:
		shown.Row("No follower is with you now. Former ones are under **Open a card**.", widget.NewFollower(c).Primary())
	default:
		shown.Row("You have no follower yet. One form makes one.", widget.NewFollower(c).Primary())
	}
}

// mostRows leaves a GM's screen room for rows of its own.
func mostRows(c *command.Ctx) int {
	if c.Actor.GM {
		return 1
	}
	return mostFollowers
}

func cardOption(l rules.Listing) names.Choice {
	return names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name}
}

func followerLines(c *command.Ctx, b *rules.Being) card.Text {
	held := b.Follower.Loyalty
	return card.Lines(
		card.F("%s **%s** · Loyalty %d/%d", card.Pips(held), b.Name, held, rules.MaxLoyalty),
		card.Small(card.Dots(widget.Health(b), widget.Holdings(b), result.AwayWords(c, b))),
	)
}

func characterLines(pc *rules.Being) card.Text {
	return card.Lines(
		card.Dots(card.F("**%s**", pc.Name), widget.Health(pc), card.F("XP %d", pc.PC.XP)),
		card.Small(card.Dots(widget.Holdings(pc), card.Plain(pc.Elsewhere))),
	)
}

const cardMenu command.Button[struct{}] = "home-open"

// openCard shows the actor the card of the character or follower that they picked.
func openCard(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var picked option.Ref[option.FormerAlly]
	if err := picked.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	if picked.Role == rules.RolePC {
		return command.Private(character.Card(c, picked.Being)), nil
	}
	return follower.OpenPicked(c, struct{}{})
}
