package npc

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/features/threat"
	"stonetop-bot/bot/features/voice"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

type showNPCArgs struct {
	NPC option.Ref[option.NPC] `help:"Whom; leave it out to list them"`
}

func showNPC(c *command.Ctx, a showNPCArgs) (command.Reply, error) {
	if a.NPC.Being == nil {
		return listNPCs(c, listArgs{})
	}
	return command.Private(Card(c, a.NPC.Being)), nil
}

const (
	npcListButton command.Button[listArgs] = "npcs"
	npcMenu       command.Button[struct{}] = "pick-npc"
)

func pickNPC(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showNPCArgs
	if err := a.NPC.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return showNPC(c, a)
}

const postNPCButton command.Button[postNPCArgs] = "post-npc"

type postNPCArgs struct {
	NPC      option.Ref[option.NPC] `help:"Whom to show the table" required:""`
	Alias    string                 `help:"What the table calls them, in place of their name" max:"80"`
	TrueName bool                   `help:"Drop their alias, and tell the table their name"`
}

func postNPC(c *command.Ctx, a postNPCArgs) (command.Reply, error) {
	b := a.NPC.Being
	if a.TrueName && a.Alias != "" {
		return command.Reply{}, rules.Refuse("Give an alias or true_name, not both.")
	}
	if err := b.CheckAlias(a.Alias); err != nil {
		return command.Reply{}, err
	}
	alias := b.Known.Alias
	if a.TrueName {
		reveal.Tell(c, b, "", rules.FactName)
	} else {
		reveal.Tell(c, b, a.Alias)
	}
	shown := card.Sheet(view.FirstSight(b))
	if a.TrueName && alias != "" {
		shown.Author = "Known until now as " + alias
	}
	return command.Public(shown), nil
}

const (
	cardButton command.Button[showNPCArgs] = "npc-card"
	moreButton command.Button[showNPCArgs] = "npc-more"
)

// Card is an NPC as the actor knows them. The GM's holds secrets, and has the buttons.
func Card(c *command.Ctx, b *rules.Being) card.Secret { return npcCard(c, b, false) }

// Open is the GM's button that opens an NPC's card.
func Open(c *command.Ctx, label string, b *rules.Being) card.Button {
	return cardButton.New(c, label, showNPCArgs{option.Ref[option.NPC]{Being: b}})
}

func redrawCard(unfolded bool) command.Handler[showNPCArgs] {
	return func(c *command.Ctx, a showNPCArgs) (command.Reply, error) {
		if a.NPC.Being == nil {
			return command.Reply{}, rules.ErrGone
		}
		return c.Show(npcCard(c, a.NPC.Being, unfolded)), nil
	}
}

func npcCard(c *command.Ctx, b *rules.Being, unfolded bool) card.Secret {
	shown, who := card.SheetFor(b, c.Actor), option.Ref[option.NPC]{Being: b}
	if !c.Actor.GM {
		return shown
	}
	post := postNPCButton.New(c, "Post", postNPCArgs{NPC: who})
	return shown.Edit(func(whole *card.Card) {
		*whole = builder.WithGMRow(c, *whole, Open(c, "", b),
			[]card.Button{
				cmp.Or(widget.IntroduceButton(c, b).From(command.NoScreen), post.Primary()), voice.Button(c, b),
				editNPCButton.New(c, "Edit", editNPCArgs{who}),
			},
			append([]card.Button{
				post.If(b.IsPrepared()), postNPCButton.New(c, "Reveal name", postNPCArgs{NPC: who, TrueName: true}).If(b.Known.Alias != ""),
				harm.Attack(c, b), fight.AddFoes(c, "Add to fight", b), threat.Edit(c, "Threat…", b), builder.Convert(c, b),
			}, action.AskOwnMoves(c, b)...),
			moreButton.New(c, "More", showNPCArgs{who}).If(!unfolded),
		)
	})
}
