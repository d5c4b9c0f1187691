package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/rs/zerolog"
	"golang.org/x/term"

	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
)

const (
	introduction = `This is the real bot, playing against a stand-in for Discord. Nothing is kept.
Type a button's name to press it, or a command such as /help. Tab completes,
and "help" lists the console's own words.`
	sampleIntroduction = "You are the GM. Anwen leads Bryn and the Wardens, and Idris has a dog."

	firstScreen = "/stonetop"
)

type tryCommand struct {
	Seed  *uint64 `help:"Roll the same dice each time."`
	JSON  bool    `help:"Print each response as one line of JSON."`
	Empty bool    `help:"Start without the sample party."`
}

func (t tryCommand) Run(ctx context.Context) (err error) {
	folder, err := os.MkdirTemp("", "stonetop-try-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	seed := rand.Uint64()
	if t.Seed != nil {
		seed = *t.Seed
	}
	host := rehearsal.New(ctx, folder, seed, settings{LogLevel: logLevel(zerolog.ErrorLevel)}.logger())
	defer func() { err = errors.Join(err, host.Close()) }()
	if err := host.Restart(); err != nil {
		return err
	}
	console := sandbox.NewConsole(host.Discord, host, io.Discard)
	if !t.Empty {
		if err := console.Script(strings.NewReader(rehearsal.SampleParty)); err != nil {
			return fmt.Errorf("set up the sample party: %w", err)
		}
	}
	console.Out, console.JSON = os.Stdout, t.JSON
	if !isTerminal(os.Stdin) {
		return console.Script(os.Stdin)
	}
	fmt.Println(introduction)
	if !t.Empty {
		fmt.Println(sampleIntroduction)
	}
	fmt.Println()
	return console.Interact(os.Stdin, firstScreen)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
