package importer

import (
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/archive"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// roomToPlay is how much of a campaign's room an import leaves free, so that it cannot stop the game.
const roomToPlay = 256 << 10

// plan is what saving a bundle would do to the campaign as it is now.
type plan struct {
	entries   []placed
	portraits []portrait
	// offered is what is new to the campaign, taken is as much of that as is wanted and fits, and known is the rest.
	offered, taken, known tally
	// shown names those whom the table knows, and whose picture it would therefore see.
	shown   []string
	notices []notice
}

// placed is an entry with its place in the campaign.
type placed struct {
	*entry
	name string
	// isRival is set for a move whose published one has already been replaced, so that it must stand beside that.
	isRival bool
}

func planFor(c *command.Ctx, b *bundle, wanted []kind) plan {
	p := plan{offered: tally{}, taken: tally{}, known: tally{pictures: b.Unchanged}}
	p.placeEntries(c, b, wanted)
	p.placePortraits(c, b, wanted)
	p.notices = slices.Concat(b.LeftOut, p.notices)
	return p
}

func (p *plan) placeEntries(c *command.Ctx, b *bundle, wanted []kind) {
	if len(b.Entries) == 0 {
		return
	}
	beings, library, room := castOf(c), libraryOf(c), store.RoomForRecords(c.Tx)-roomToPlay
	tooMany, tooLarge := tally{}, tally{}
	var doubts []notice
	for i := range b.Entries {
		e := &b.Entries[i]
		if e.Origin != "" && (beings.origins[e.Origin] || library.origins[e.Origin]) {
			p.known.add(e.Kind, e.Name)
			continue
		}
		p.offered.add(e.Kind, e.Name)
		if !slices.Contains(wanted, e.Kind) {
			continue
		}
		if e.Size > room {
			tooLarge.add(e.Kind, e.Name)
			continue
		}
		place, hasRoom := admitEntry(e, beings, library)
		if !hasRoom {
			tooMany.add(e.Kind, e.Name)
			continue
		}
		room -= e.Size
		p.entries = append(p.entries, place)
		p.taken.add(e.Kind, place.name)
		if text := place.doubts(); text != "" {
			doubts = append(doubts, notice{place.name, text})
		}
	}
	p.notices = slices.Concat(tooMany.notices(noRoomFor), tooLarge.notices(noRoomForRecords), doubts)
}

func admitEntry(e *entry, beings cast, l *library) (place placed, hasRoom bool) {
	place = placed{entry: e, name: e.Name}
	switch {
	case e.Being != nil:
		name, noRoom := beings.admit(e.Being, e.Source)
		return placed{entry: e, name: name}, noRoom == nil
	case e.Move != nil && e.Move.Move != "":
		place.isRival = l.replaced[e.Move.Move]
		if place.isRival {
			place.name = l.inUse[moves].Claim(e.Name, e.Source)
		}
	default:
		place.name = l.inUse[e.Kind].Claim(e.Name, e.Source)
	}
	l.room[e.Kind]--
	return place, l.room[e.Kind] >= 0
}

func (place placed) doubts() string {
	if place.name == place.Name {
		return place.Doubts
	}
	return strings.TrimSpace(fmt.Sprintf("The name %s is taken. %s", place.Name, place.Doubts))
}

func noRoomForRecords(kind) string {
	return "Left out, since a campaign holds at most " + store.FormatBytes(rules.MaxCampaignBytes) + " of records"
}

func noRoomFor(k kind) string {
	const lead = "Left out, since a campaign holds at most "
	if k == npcs || k == followers {
		return fmt.Sprint(lead, rules.RoleNPC.Limit(), " NPCs and prepared followers")
	}
	limits := map[kind]int{
		monsters: rules.RoleMonster.Limit(), moves: rules.MaxOwnMoves, tables: rules.MaxTables, pictures: store.MaxPictures,
	}
	return lead + k.count(limits[k])
}

// placePortraits passes over anyone who has since gone, been given another picture, or left the actor's charge.
func (p *plan) placePortraits(c *command.Ctx, b *bundle, wanted []kind) {
	newcomers := map[rules.Origin]string{}
	for _, place := range p.entries {
		newcomers[place.Origin] = place.name
	}
	for _, given := range b.Portraits {
		being := store.Beings.Get(c.Tx, given.Who.Being)
		if given.Newcomer != "" {
			given.Name = newcomers[given.Newcomer]
		}
		if given.Name == "" || given.Newcomer == "" && !given.stillSuits(c, being) {
			continue
		}
		p.offered.add(given.Kind, given.Name)
		if !slices.Contains(wanted, given.Kind) {
			continue
		}
		p.portraits = append(p.portraits, given)
		p.taken.add(given.Kind, given.Name)
		if being != nil && being.PublicName() != "" {
			p.shown = append(p.shown, given.Name)
		}
	}
}

func (p portrait) stillSuits(c *command.Ctx, b *rules.Being) bool {
	if b == nil || !c.Actor.Leads(b) {
		return false
	}
	persona := b.PersonaOf(p.Who.Number)
	return persona != nil && card.PictureOf(*persona) == p.Was
}

// library is the moves and tables that a campaign already has, as far as admitting more goes.
type library struct {
	inUse   map[kind]archive.Names
	room    map[kind]int
	origins map[rules.Origin]bool
	// replaced holds the keys of the published moves that the campaign has its own versions of.
	replaced map[rules.Move]bool
}

func libraryOf(c *command.Ctx) *library {
	l := &library{
		inUse: map[kind]archive.Names{moves: {}, tables: {}}, room: map[kind]int{moves: rules.MaxOwnMoves, tables: rules.MaxTables},
		origins: map[rules.Origin]bool{}, replaced: map[rules.Move]bool{},
	}
	for move := range view.Moves(c.Game(), c.Actor) {
		l.inUse[moves].Add(move.Name)
		if move.ID != 0 {
			l.origins[move.Origin], l.replaced[move.Move] = true, true
			l.room[moves]--
		}
	}
	for table := range store.RollTables.Listings(c.Tx) {
		l.inUse[tables].Add(table.Name)
		l.origins[table.Origin] = true
		l.room[tables]--
	}
	return l
}
