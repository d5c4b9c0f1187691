package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/rs/zerolog"

	"stonetop-bot/bot"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/discord"
	"stonetop-bot/rules"
)

type doctorCommand struct {
	Channel channelArgument `arg:"" optional:"" help:"A channel's link or id. Test cards are posted there, and deleted."`
}

var verdictLabels = map[discord.Verdict]string{discord.Passed: "ok", discord.Noted: "note", discord.Failed: "FAIL"}

func (d doctorCommand) Run(ctx context.Context, args *cli) error {
	s, err := loadSettingsWithToken(args.Config)
	if err != nil {
		return err
	}
	router, err := command.NewRouter(bot.Routes(), nil, nil, zerolog.Nop())
	if err != nil {
		return err
	}
	fmt.Println("stonetop-bot", version())
	failed := 0
	doctor := discord.Doctor{
		Token: s.Token, API: s.API.url, Pace: discord.DefaultPace(),
		Commands: router.Definitions(), Channel: rules.ChannelID(d.Channel),
		Report: func(finding discord.Finding) {
			printFinding(finding)
			if finding.Verdict == discord.Failed {
				failed++
			}
		},
	}
	doctor.Examine(ctx)
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted")
	case failed > 0:
		return fmt.Errorf("%d of the checks failed", failed)
	case d.Channel == "":
		fmt.Println("No check failed. To try the cards too, run this again with a channel's link.")
	default:
		fmt.Println("No check failed.")
	}
	return nil
}

func printFinding(finding discord.Finding) {
	fmt.Printf("%-5s %s\n", verdictLabels[finding.Verdict], finding.Subject)
	for _, reason := range finding.Reasons {
		fmt.Printf("      why: %s\n", reason)
	}
	if finding.Fix != "" {
		fmt.Printf("      fix: %s\n", finding.Fix)
	}
}

// channelArgument is a channel's id. It can be given as the link that Copy Link makes, which needs no Developer Mode.
type channelArgument rules.ChannelID

var channelPattern = regexp.MustCompile(`^(?:https://[\w.]+/channels/\d+/)?(\d{1,20})(?:/\d*)?$`)

func (c *channelArgument) UnmarshalText(text []byte) error {
	found := channelPattern.FindSubmatch(text)
	if found == nil {
		return errors.New("give the channel's link or id: right-click it in Discord, and choose Copy Link")
	}
	*c = channelArgument(found[1])
	return nil
}
