// Command stonetop-bot runs a Discord bot for the tabletop game Stonetop.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

type cli struct {
	Config string `help:"The settings file. By default, config.toml if there is one." placeholder:"FILE"`

	Run     runCommand     `cmd:"" default:"1" help:"Run the bot on Discord (the default)."`
	Try     tryCommand     `cmd:"" help:"Play in the terminal, with no token and no network."`
	Doctor  doctorCommand  `cmd:"" help:"Check the set-up against Discord: the token, the commands and the permissions."`
	Check   checkCommand   `cmd:"" help:"Check the database and its snapshots for damage."`
	Restore restoreCommand `cmd:"" help:"Bring back the database, one server or the damaged records from a snapshot. Stop the bot first."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal does not wait for the bot to finish
	var args cli
	parsed := kong.Parse(&args, kong.Name("stonetop-bot"), kong.Description("A Discord bot for Stonetop."),
		kong.BindTo(ctx, (*context.Context)(nil)))
	err := parsed.Run(&args)
	stop()
	parsed.FatalIfErrorf(err)
}

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println("stonetop-bot", version())
	return err
}

// release is set by deploy/release.sh.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
