package session

import (
	"cmp"
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/follower"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/party"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The GM's review between sessions, one follower at a time. Each panel that it opens leads back to it.

const (
	reviewButton command.Button[reviewArgs] = "review"
	reviseButton command.Button[reviseArgs] = "revise"
	partButton   command.Button[partArgs]   = "part-ways"
)

// reviewArgs holds a place by id, which stays true when a follower leaves during the review.
type reviewArgs struct{ From rules.ID }

// ReviewQuestions are the chapter's "Updating followers", in its order.
var ReviewQuestions = []string{
	"Do their instinct and cost still fit?",
	"Has a tag or move stopped fitting, or have they shown a new one?",
	"Are they hardier or frailer? Much more or less dangerous?",
	"Have they become lasting trouble, and so a threat?",
	"If they are a group, has anyone joined or left?",
	"Do they still take orders, and from the same PC?",
}

// partingButtons change who a follower is, or whom they follow.
func partingButtons(c *command.Ctx, b *rules.Being) []card.Button {
	who := option.Ref[option.FormerFollower]{Being: b}
	return []card.Button{
		widget.ConvertButton.New(c, "Threat", widget.ConvertArgs{Who: option.Ref[option.Convertible](who), Into: widget.IntoThreat}),
		follower.RosterButton.New(c, "Roster", widget.RosterArgs{Follower: who}).If(b.IsGroup()),
		follower.TransferButton.New(c, "New leader", follower.TransferArgs{Follower: who}),
		partButton.New(c, "Stop following…", partArgs{who}),
	}
}

type partArgs struct {
	Follower option.Ref[option.FormerFollower]
}

// askParting offers the ways to stop being a follower. They act at once, so the review itself has none of their buttons.
func askParting(c *command.Ctx, a partArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	return c.Lead(c.Onward(card.Card{Title: b.Name, Large: true, Color: card.Sky, Body: card.Points(
		"**Retire**: they leave the lists, and keep their Loyalty in case they return.",
		"**NPC**: they are still about, with their own life to live.",
		"**Monster**: they may fight the PCs.",
	)}.With(
		party.StatusButton.New(c, "Retire", party.StatusArgs{Follower: option.Ref[option.FormerAlly](a.Follower), Status: party.Retired}),
		widget.ConvertButton.New(c, "NPC", widget.ConvertArgs{Who: option.Ref[option.Convertible](a.Follower), Into: widget.IntoNPC}),
		widget.ConvertButton.New(c, "Monster", widget.ConvertArgs{Who: option.Ref[option.Convertible](a.Follower), Into: widget.IntoMonster}),
	))), nil
}

// revision is the title of a step of the follower builder.
type revision string

func (revision) Choices() []names.Choice {
	return []names.Choice{
		{Value: "Instinct", Label: "Instinct"}, {Value: "Cost", Label: "Cost"}, {Value: "Tags", Label: "Tags"},
		{Value: "Moves", Label: "Moves"}, {Value: "Hit points", Label: "Max HP"}, {Value: builder.DamageTitle, Label: "Damage"},
	}
}

type reviseArgs struct {
	Follower option.Ref[option.FormerFollower]
	Step     revision
}

func revise(c *command.Ctx, a reviseArgs) (command.Reply, error) {
	if a.Follower.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	return follower.Builder.OpenAt(c, builder.Edit(a.Follower.Being), string(a.Step))
}

func turnReview(c *command.Ctx, a reviewArgs) (command.Reply, error) {
	shown, _ := reviewCard(c, a)
	return c.Show(shown), nil
}

// reviewCard shows the first follower whose id is at least From. After the last come the threats and the NPCs.
func reviewCard(c *command.Ctx, a reviewArgs) (shown card.Secret, hasAny bool) {
	all := game.ActiveFollowers(c)
	slices.SortFunc(all, func(a, b rules.Listing) int { return cmp.Compare(a.ID, b.ID) })
	at, _ := slices.BinarySearchFunc(all, a.From, func(l rules.Listing, id rules.ID) int { return cmp.Compare(l.ID, id) })
	var back card.Button
	if at > 0 {
		back = reviewButton.New(c, "Back", reviewArgs{all[at-1].ID})
	}
	if at == len(all) {
		shown, hasAny = worldCard(c, lastReview(c), reviewButton.New(c, "", a))
		return shown.With(back), hasAny
	}
	b := c.Game().Being(all[at].ID)
	questions := card.Text("Change what no longer fits, or go on.")
	if at == 0 { // they are the same for everyone
		questions = card.Bullets(ReviewQuestions)
	}
	shown = card.SheetFor(b, c.Actor).Edit(func(shown *card.Card) {
		shown.Footer = fmt.Sprintf("Updating followers, %d of %d", at+1, len(all))
		shown.Divide()
		shown.Add("Has play changed them?", questions)
	})
	for _, part := range revision("").Choices() {
		shown = shown.With(reviseButton.New(c, part.Label, reviseArgs{option.Ref[option.FormerFollower]{Being: b}, revision(part.Value)}))
	}
	shown = shown.With(partingButtons(c, b)...).Edit(func(shown *card.Card) { *shown = shown.From(reviewButton.New(c, "", reviewArgs{b.ID})) })
	return shown.With(back, reviewButton.New(c, "Next", reviewArgs{b.ID + 1}).Primary()), true
}
