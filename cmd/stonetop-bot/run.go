package main

import (
	"context"
	"errors"
	"time"

	"stonetop-bot/bot"
	"stonetop-bot/rules/dice"
)

var errNoToken = errors.New(`no bot token is set.

To play without Discord, run:  stonetop-bot try

To get a token, open https://discord.com/developers/applications, choose
New Application, then Bot, then Reset Token. Put it in STONETOP_TOKEN`)

type runCommand struct{}

func (runCommand) Run(ctx context.Context, args *cli) error {
	s, err := loadSettings(args.Config)
	if err != nil {
		return err
	}
	if s.Token == "" {
		return errNoToken
	}
	api, err := s.api()
	if err != nil {
		return err
	}
	b, err := bot.Open(bot.Config{Token: s.Token, API: api, Database: s.DB, Log: s.logger(), Dice: dice.Fair, Now: time.Now})
	if err != nil {
		return err
	}
	return b.Run(ctx, func() {})
}
