package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/caarlos0/env/v11"
	"github.com/rs/zerolog"

	"stonetop-bot/bot/discord"
)

// settings is config.toml, under the environment. config.example.toml documents each one.
type settings struct {
	Token    string        `toml:"token" env:"TOKEN"`
	DB       string        `toml:"db" env:"DB"`
	APIURL   string        `toml:"api_url" env:"API_URL"`
	LogLevel zerolog.Level `toml:"log_level" env:"LOG_LEVEL"`
}

func loadSettings(path string) (settings, error) {
	s := settings{DB: "stonetop.db", APIURL: discord.DefaultAPI, LogLevel: zerolog.InfoLevel}
	file := cmp.Or(path, "config.toml")
	meta, err := toml.DecodeFile(file, &s)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok && strings.HasSuffix(syntax.LastKey, "token") {
		return s, fmt.Errorf("%s, line %d: put the token in double quotes", file, syntax.Position.Line) // the parser's message would quote it
	}
	if err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
		return s, fmt.Errorf("%s: %w", file, err)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return s, fmt.Errorf("%s: there is no setting %q; config.example.toml lists them", file, unknown[0].String())
	}
	if err := env.ParseWithOptions(&s, env.Options{Prefix: "STONETOP_"}); err != nil {
		return s, err
	}
	s.Token = strings.TrimPrefix(strings.TrimSpace(s.Token), "Bot ")
	return s, nil
}

func (s settings) api() (*url.URL, error) {
	api, err := url.Parse(s.APIURL)
	if err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return nil, errors.New("api_url must look like " + discord.DefaultAPI)
	}
	return api, nil
}

func (s settings) logger() zerolog.Logger {
	log := zerolog.New(os.Stderr)
	if isTerminal(os.Stderr) {
		log = zerolog.New(zerolog.NewConsoleWriter(func(w *zerolog.ConsoleWriter) { w.Out = os.Stderr }))
	}
	return log.Level(s.LogLevel).With().Timestamp().Logger()
}
