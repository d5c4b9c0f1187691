package reference

import (
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/moves"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

const (
	rulesButton command.Button[rulesPageArgs] = "rules"
	rulesMenu   command.Button[rulesMenuArgs] = "rules-in"
)

// ruleChapter is as many topics as fit one menu.
type ruleChapter struct {
	title  string
	topics []ruleTopic
}

// ruleTopic is one rule, in our own words. Its numbers come from the code that applies it.
type ruleTopic struct {
	title string
	// terms are the other words that people look it up by.
	terms []string
	text  card.Text
	// tables follow the text.
	tables []card.Block
	// rulings are our decisions where the book is silent.
	rulings []card.Text
}

var rulebook = []ruleChapter{
	{"Dice and moves", moveTopics()}, {"Followers", followerTopics()}, {"Harm, rest and gear", harmTopics()},
	{"Building and converting", buildingTopics()}, {"Characters and the village", villageTopics()},
	{"The bot's own rules", botTopics()},
}

// ruleIndex lists each title and term, with its topic's title as the value.
var ruleIndex = func() (index []names.Choice) {
	var terms []names.Choice
	for _, chapter := range rulebook {
		for _, topic := range chapter.topics {
			index = append(index, names.Choice{Value: topic.title, Label: topic.title})
			for _, term := range topic.terms {
				terms = append(terms, names.Choice{Value: topic.title, Label: term})
			}
		}
	}
	seen := map[string]bool{} // a word that two topics share leads to the first
	return slices.DeleteFunc(append(index, terms...), func(entry names.Choice) bool {
		repeated := seen[names.Fold(entry.Label)]
		seen[names.Fold(entry.Label)] = true
		return repeated
	})
}()

var ruleKeys = names.Keys(ruleIndex)

// ruleName is the option that names a topic.
type ruleName string

// suggestTopics suggests each topic once, under the title or term that fits best.
func suggestTopics(typed string) (choices []names.Choice) {
	for _, found := range names.Pick(ruleIndex, names.Rank(typed, ruleKeys, len(ruleKeys))) {
		if found.Label != found.Value {
			found.Label = found.Value + " · " + found.Label
		}
		if !names.Has(choices, found.Value) {
			choices = append(choices, found)
		}
	}
	return choices
}

// Complete suggests topics, and then moves that have no topic of their own.
func (ruleName) Complete(c *command.Ctx, typed string) []names.Choice {
	choices := suggestTopics(typed)
	const mostTopics = card.MenuSize - 8
	suggested := option.SuggestMoves(c, typed, func(l rules.MoveListing) bool { return typed != "" && !slices.Contains(ruleKeys, l.Key) })
	if len(suggested) > 0 {
		choices = append(choices[:min(len(choices), mostTopics)], suggested...)
	}
	return choices[:min(len(choices), card.MenuSize)]
}

// title finds the topic that typed text means: a title, a term, the start of either, or the label that autocomplete showed.
func (typed ruleName) title() (string, error) {
	words, _, _ := strings.Cut(string(typed), " · ")
	found, rivals := names.Match(unnumbered(words), ruleKeys)
	if found >= 0 {
		return ruleIndex[found].Value, nil
	}
	var titles []string
	for _, rival := range names.Pick(ruleIndex, rivals) {
		titles = append(titles, "“"+rival.Value+"”")
	}
	switch titles = names.Unique(titles); len(titles) {
	case 0:
		return "", rules.Refuse("I have no rule about “%s”. /rules with no topic lists them all.", words)
	case 1: // a wrong guess here changes nothing
		return ruleIndex[rivals[0]].Value, nil
	}
	return "", rules.Refuse("I can't tell which rule “%s” is. Try %s.", words, names.Join(titles, "or"))
}

// move returns the move that typed text means. A topic comes first, unless only the move's name is given in full.
func (typed ruleName) move(c *command.Ctx, isTopic bool) (move option.Move, found bool) {
	if slices.Contains(ruleKeys, names.Fold(string(typed))) || move.Resolve(c, string(typed)) != nil || move.Listed == "" {
		return move, false
	}
	isKey := string(typed) == string(move.Listed)
	return move, !isTopic || isKey || names.Same(c.Game().Move(move.Listed).Name, string(typed))
}

type rulesArgs struct {
	Topic ruleName `help:"A move, rule or word, such as piercing" max:"100"`
}

func lookUpRule(c *command.Ctx, a rulesArgs) (command.Reply, error) {
	if a.Topic == "" {
		return c.Show(ruleContents(c)), nil
	}
	title, err := a.Topic.title()
	if move, isMove := a.Topic.move(c, err == nil); isMove {
		title, err = move.Listed.Rule().Name, nil
		if !names.Has(ruleIndex, title) {
			return moves.Show(c, move)
		}
	}
	if err != nil {
		return command.Reply{}, err
	}
	return turnRules(c, rulesPageArgs{Topic: ruleTitle(title)})
}

// ruleTitle is a topic's title, as a button carries it.
type ruleTitle string

func (t ruleTitle) Key() string { return string(t) }

type rulesPageArgs struct {
	Topic ruleTitle
	Post  bool
}

// rulesMenuArgs only tells the menus of one message apart.
type rulesMenuArgs struct{ Chapter int }

func pickRule(c *command.Ctx, _ rulesMenuArgs) (command.Reply, error) {
	return turnRules(c, rulesPageArgs{Topic: ruleTitle(c.Request.Pick())})
}

// turnRules shows a topic, or the contents if there is none by that title.
func turnRules(c *command.Ctx, a rulesPageArgs) (command.Reply, error) {
	for i, chapter := range rulebook {
		at := slices.IndexFunc(chapter.topics, func(topic ruleTopic) bool { return topic.title == string(a.Topic) })
		if at < 0 {
			continue
		}
		shown := chapter.topics[at].card()
		if a.Post {
			return command.Public(shown), nil
		}
		shown.Menus = []card.Menu{chapterMenu(c, i)}
		return c.Show(shown.With(
			rulesButton.New(c, "Show the table", rulesPageArgs{a.Topic, true}), rulesButton.New(c, "All rules", rulesPageArgs{}),
		)), nil
	}
	return c.Show(ruleContents(c)), nil
}

func ruleContents(c *command.Ctx) card.Card {
	contents := card.Card{Title: "Rules", Large: true, Color: card.Sky, Footer: credit, Body: card.Lines(
		"Every rule that I apply, in my own words. Where the book is silent, my choice is marked as a ruling.",
		"Pick one below, or look up any word: `/rules topic:piercing`",
	)}
	for i := range rulebook {
		contents.Menus = append(contents.Menus, chapterMenu(c, i))
	}
	return contents
}

func chapterMenu(c *command.Ctx, chapter int) card.Menu {
	var options []names.Choice
	for _, topic := range rulebook[chapter].topics {
		options = append(options, names.Choice{Value: topic.title, Label: topic.title, Hint: strings.Join(topic.terms, ", ")})
	}
	return rulesMenu.Menu(c, rulebook[chapter].title, options, rulesMenuArgs{chapter})
}

func (t ruleTopic) card() card.Card {
	shown := card.Card{Title: t.title, Large: true, Body: t.text, Blocks: slices.Clone(t.tables), Color: card.Sky}
	shown.Add("Our ruling, where the book is silent", card.Points(t.rulings...))
	return shown
}

// glossary lists each choice with its hint.
func glossary(choices []names.Choice) card.Text {
	var items []card.Text
	for _, choice := range choices {
		items = append(items, card.F("**%s**: %s", names.Capital(choice.Label), choice.Hint))
	}
	return card.Points(items...)
}

var leadingNumber = regexp.MustCompile(`^\+?d?\d+ `)

// unnumbered leaves the number off a tag such as "2 piercing" or "+1 damage".
func unnumbered(tag string) string { return leadingNumber.ReplaceAllString(tag, "") }
