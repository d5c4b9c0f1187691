package reference

import (
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules/names"
)

const credit = "Stonetop is by Jeremy Strandberg, published by Lampblack & Brimstone; its text is under CC BY-SA 4.0. This bot is unofficial."

// tour is what /help opens with. Each step works in a new campaign, after those before it.
var tour = []struct{ why, call card.Text }{
	{"**Roll** a move, or any dice.", "/roll dice:+1"},
	{"**Make a follower**, then tap Save.", "/follower create name:Tegan tags:healer, eager cost:praise"},
	{"**Give an order.** Leave out `tag` to see the odds first.", "/follower order follower:Tegan move:Defy Danger tag:eager"},
	{"**Pay their cost** to earn Loyalty. Spend it from their card.", "/loyalty pay follower:Tegan"},
	{"**GM: build a monster**, then tap Save. Only you see it.", "/monster build name:Grey boar size:large"},
	{"**GM: show the table** a glimpse.", "/monster post monster:Grey boar"},
	{"**GM: start a fight**, with a tracker for the table.", "/fight add monster:Grey boar"},
}

const helpMenu command.Button[struct{}] = "help"

type helpArgs struct {
	Command commandName `help:"One command, or a family such as follower" max:"100"`
}

// commandName is the option that names a command.
type commandName string

func (commandName) Complete(c *command.Ctx, typed string) []names.Choice {
	return option.Suggest(strings.TrimPrefix(typed, "/"), helpTopics(c.Docs(), true))
}

// helpTopics lists each family of commands and, if asked, each command too.
func helpTopics(docs []command.Doc, commands bool) []names.Choice {
	var topics []string
	for _, doc := range docs {
		family, _, _ := strings.Cut(doc.Path, " ")
		if topics = append(topics, family); commands {
			topics = append(topics, doc.Path)
		}
	}
	return names.Choices(names.Unique(topics)...)
}

func pickHelp(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return help(c, helpArgs{commandName(strings.Join(c.Request.Picked, ""))})
}

func help(c *command.Ctx, a helpArgs) (command.Reply, error) {
	docs := c.Docs()
	shown := tourCard()
	if a.Command != "" {
		topics := helpTopics(docs, true)
		i, err := option.Choose("command", strings.TrimPrefix(string(a.Command), "/"), topics)
		if err != nil {
			return command.Reply{}, err
		}
		shown = topicCard(topics[i].Value, slices.DeleteFunc(slices.Clone(docs), func(doc command.Doc) bool {
			return !strings.HasPrefix(doc.Path+" ", topics[i].Value+" ")
		}))
	}
	topics := helpTopics(docs, false)
	for i := range topics {
		topics[i].Label = "/" + topics[i].Label
		topics[i].Hint = familyHint(docs, topics[i].Value)
	}
	shown.Color, shown.Menus = card.Sky, []card.Menu{helpMenu.Menu(c, "Every command", topics, struct{}{})}
	return c.Show(shown), nil
}

// familyHint is a lone command's help, or a family's subcommands.
func familyHint(docs []command.Doc, family string) string {
	var subcommands []string
	for _, doc := range docs {
		if doc.Path == family {
			return doc.Help
		}
		if sub, ok := strings.CutPrefix(doc.Path, family+" "); ok {
			subcommands = append(subcommands, sub)
		}
	}
	return strings.Join(subcommands, ", ")
}

func tourCard() card.Card {
	var steps []card.Text
	for _, stop := range tour {
		steps = append(steps, card.Lines(stop.why, "`"+stop.call+"`"))
	}
	steps = append(steps, "Buttons carry on from there. `/move` rolls for your own character, `/pending` lists what is owed, "+
		"`/undo` fixes a slip of the thumb, and `/rules` looks up any rule.")
	return card.Card{Title: "Stonetop in one minute", Body: card.Paragraphs(steps...), Footer: credit}
}

func topicCard(topic string, docs []command.Doc) card.Card {
	var parts []card.Text
	for _, doc := range docs {
		parts = append(parts, card.Lines(card.F("**/%s**: %s%s", doc.Path, doc.Help, card.If(doc.Right == command.GM, " (GM)")), example(doc)))
	}
	shown := card.Card{Title: "/" + topic, Body: card.Paragraphs(parts...), Footer: "For a command's options: /help command:" + docs[0].Path}
	if len(docs) == 1 {
		var options []card.Text
		for _, option := range docs[0].Options {
			options = append(options, card.F("- `%s`%s: %s%s",
				card.Text(option.Name), card.If(option.Required, " (needed)"), option.Help, card.Maybe(" (%s)", card.Commas(names.Labels(option.Choices)))))
		}
		shown.Add("Options", card.Lines(options...))
		shown.Footer = "Who may use it: " + docs[0].Right.String()
	}
	return shown
}

func example(doc command.Doc) card.Text { return "`" + card.Text(doc.Call()) + "`" }
