package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"reflect"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/caarlos0/env/v11"
	"github.com/rs/zerolog"

	"stonetop-bot/bot/discord"
)

const (
	envPrefix = "STONETOP_"
	// maxConfigBytes is small because the parser's memory grows with the square of a key's depth.
	maxConfigBytes = 4 << 10
)

// settings is config.toml, under the environment. config.example.toml documents each one.
type settings struct {
	Token          string   `toml:"token" env:"TOKEN"`
	DB             string   `toml:"db" env:"DB"`
	API            apiURL   `toml:"api_url" env:"API_URL"`
	LogLevel       logLevel `toml:"log_level" env:"LOG_LEVEL"`
	HealthAddress  string   `toml:"health_address" env:"HEALTH_ADDRESS"`
	PurgeAfterDays uint16   `toml:"purge_after_days" env:"PURGE_AFTER_DAYS"`
}

func defaultSettings() settings {
	api, _ := url.Parse(discord.DefaultAPI) // a constant
	return settings{DB: "stonetop.db", API: apiURL{api}, LogLevel: logLevel(zerolog.InfoLevel)}
}

func loadSettings(path string) (settings, error) {
	s := defaultSettings()
	file := cmp.Or(path, "config.toml")
	if err := s.readFile(file); err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
		return s, fmt.Errorf("%s: %w", file, err)
	}
	err := env.ParseWithOptions(&s, env.Options{Prefix: envPrefix})
	if bad, ok := errors.AsType[env.ParseError](err); ok { // it names the Go field
		field, _ := reflect.TypeFor[settings]().FieldByName(bad.Name)
		return s, fmt.Errorf("%s%s: %w", envPrefix, field.Tag.Get("env"), bad.Err)
	} else if err != nil {
		return s, err
	}
	s.Token = strings.TrimPrefix(strings.Trim(s.Token, " \t\r\n\"'"), "Bot ")
	switch {
	case strings.ContainsFunc(s.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return s, errors.New("the token holds a space or a character that no token has; copy it again")
	case s.DB == "":
		return s, errors.New("db cannot be empty")
	}
	return s, nil
}

func (s *settings) readFile(path string) error {
	text, err := readConfig(path)
	if err != nil {
		return err
	}
	var parsed toml.Primitive // syntax first, since the parser's messages quote the line, which may hold the token
	meta, err := toml.Decode(string(text), &parsed)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		advice := `write each setting as name = "value", and a Windows path in single quotes`
		if syntax.LastKey == "token" {
			advice = "put the token in double quotes"
		}
		return fmt.Errorf("line %d: %s", syntax.Position.Line, advice)
	}
	if err == nil {
		err = meta.PrimitiveDecode(parsed, s)
	}
	if unknown := meta.Undecoded(); err == nil && len(unknown) > 0 {
		return fmt.Errorf("there is no setting %q; config.example.toml lists them", unknown[0].String())
	}
	return err
}

func readConfig(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxConfigBytes+1))
	if len(text) > maxConfigBytes {
		return nil, fmt.Errorf("a settings file can be at most %d KiB; is this the right one?", maxConfigBytes>>10)
	}
	return text, err
}

type apiURL struct{ url *url.URL }

func (a *apiURL) UnmarshalText(text []byte) (err error) {
	if a.url, err = url.Parse(string(text)); err != nil || a.url.Host == "" || a.url.Scheme != "http" && a.url.Scheme != "https" {
		return errors.New("api_url must look like " + discord.DefaultAPI)
	}
	return nil
}

// logLevel takes fewer words than zerolog, for which an empty one would hide every line.
type logLevel zerolog.Level

func (l *logLevel) UnmarshalText(text []byte) error {
	level, err := zerolog.ParseLevel(string(text))
	if err != nil || level < zerolog.DebugLevel || level > zerolog.ErrorLevel {
		return errors.New("log_level must be debug, info, warn or error")
	}
	*l = logLevel(level)
	return nil
}

func (s settings) logger() zerolog.Logger {
	log := zerolog.New(os.Stderr)
	if isTerminal(os.Stderr) {
		log = zerolog.New(zerolog.NewConsoleWriter(func(w *zerolog.ConsoleWriter) { w.Out = os.Stderr }))
	}
	return log.Level(zerolog.Level(s.LogLevel)).With().Timestamp().Logger()
}
