package reference

import (
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules/names"
)

const credit = "Stonetop is by Jeremy Strandberg, published by Lampblack & Brimstone; its text is under CC BY-SA 4.0. " +
	"This bot is unofficial."

const helpMenu command.Button[helpMenuArgs] = "help"

// helpMenuArgs only tells the menus of one message apart.
type helpMenuArgs struct{ GM bool }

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
		topics = append(topics, doc.Family())
		if commands {
			topics = append(topics, doc.Path)
		}
	}
	return names.Choices(names.Unique(topics)...)
}

func pickHelp(c *command.Ctx, _ helpMenuArgs) (command.Reply, error) {
	return help(c, helpArgs{commandName(c.Request.Pick())})
}

// familyHint is a lone command's help, or a family's subcommands.
func familyHint(docs []command.Doc, family string) string {
	var subcommands []string
	for _, doc := range docs {
		if doc.Path == family {
			return doc.Description()
		}
		if sub, ok := strings.CutPrefix(doc.Path, family+" "); ok {
			subcommands = append(subcommands, sub)
		}
	}
	return strings.Join(subcommands, ", ")
}

func topicCard(topic string, docs []command.Doc) card.Card {
	var parts []card.Text
	for _, doc := range docs {
		parts = append(parts, card.Lines(card.F("**/%s**: %s", doc.Path, doc.Description()), example(doc)))
	}
	shown := card.Card{Title: "/" + topic, Body: card.Paragraphs(parts...), Footer: "For a command's options: /help command:" + docs[0].Path}
	if len(docs) == 1 {
		var options []card.Text
		for _, option := range docs[0].Options {
			options = append(options, card.F("- `%s`%s: %s%s",
				card.Text(option.Name), card.If(option.Required, " (needed)"), option.Help, card.Maybe(" (%s)",
					card.Commas(names.Labels(option.Choices)))))
		}
		shown.Add("Options", card.Lines(options...))
		shown.Footer = "Who may use it: " + docs[0].Right.String()
	}
	return shown
}

func example(doc command.Doc) card.Text { return "`" + card.Text(doc.Call()) + "`" }

func helpByTap(c *command.Ctx, _ struct{}) (command.Reply, error) { return help(c, helpArgs{}) }

func help(c *command.Ctx, a helpArgs) (command.Reply, error) {
	docs := c.Docs()
	shown := startCard(c)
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
	shown.Color, shown.Large, shown.Menus = card.Sky, true, familyMenus(c)
	return c.Show(shown.With(widget.Home(c).Primary(), rulesButton.New(c, "Rules", rulesPageArgs{}))), nil
}

// familyMenus offers each family of commands: those that anyone has a use for and, to a GM, their own.
func familyMenus(c *command.Ctx) (menus []card.Menu) {
	docs := c.Docs()
	var everyones, gms []names.Choice
	for _, family := range helpTopics(docs, false) {
		family.Label, family.Hint = "/"+family.Label, familyHint(docs, family.Value)
		if slices.ContainsFunc(docs, func(doc command.Doc) bool { return doc.Family() == family.Value && doc.Right == command.GM }) &&
			!slices.Contains(playersFamilies, family.Value) {
			gms = append(gms, family)
		} else {
			everyones = append(everyones, family)
		}
	}
	menus = []card.Menu{helpMenu.Menu(c, "Commands", everyones, helpMenuArgs{})}
	if c.Actor.GM {
		menus = append(menus, helpMenu.Menu(c, "The GM's commands", gms, helpMenuArgs{GM: true}))
	}
	return menus
}

// playersFamilies are mostly for players, though each has a command for the GM.
var playersFamilies = []string{"follower", "campaign"}

func startCard(c *command.Ctx) card.Card {
	steps := []card.Text{
		"**New follower** is one form. **Order** rolls a move for them.",
		"**Pay** their cost to earn Loyalty. **Spend** it when they would rather not.",
		"In a fight, tap **Act** on the pinned tracker.",
	}
	if c.Actor.GM {
		steps = []card.Text{
			"**New monster** is one form. Only you see it, until you **Post** it.",
			"**Add to fight** pins a tracker. **Act** on it is your screen, with **Attack**.",
			"**Import** takes stat blocks, your notes, or a ZIP of the whole game.",
		}
	}
	return card.Card{Title: "How to play", Footer: credit, Body: card.Lines(
		"Everything starts on **Home**, which /stonetop opens.", card.Points(steps...), "A slip of the thumb has **Undo**, or /undo.",
	)}
}
