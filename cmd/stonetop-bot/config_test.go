package main

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rs/zerolog"
)

const examplePath = "../../config.example.toml"

// settingsFrom loads a file under an environment that holds only these NAME=value pairs.
func settingsFrom(t *testing.T, file string, environment ...string) (settings, error) {
	t.Helper()
	for field := range reflect.TypeFor[settings]().Fields() {
		t.Setenv("STONETOP_"+field.Tag.Get("env"), "")
	}
	for _, pair := range environment {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
	path := filepath.Join(t.TempDir(), "config.toml")
	writeFile(t, path, file)
	return loadSettings(path)
}

func TestExampleHasEverySettingAtItsDefault(t *testing.T) {
	example, err := os.ReadFile(examplePath)
	if err != nil {
		t.Fatal(err)
	}
	for field := range reflect.TypeFor[settings]().Fields() {
		if !regexp.MustCompile(`STONETOP_` + field.Tag.Get("env") + `\n(# )?` + field.Tag.Get("toml") + ` = `).Match(example) {
			t.Errorf("the example does not document %s", field.Name)
		}
	}
	if got, err := settingsFrom(t, string(example)); err != nil || !reflect.DeepEqual(got, defaultSettings()) {
		t.Errorf("the example gives %+v, %v; want the defaults", got, err)
	}
}

func TestSettings(t *testing.T) {
	got, err := settingsFrom(t, "\ufefftoken = \"Bot abc.def \"\r\ndb = 'C:\\games\\a.db'\r\nlog_level = \"warn\"\r\n",
		"STONETOP_LOG_LEVEL=DEBUG")
	if err != nil || got.Token != "abc.def" || got.DB != `C:\games\a.db` || got.LogLevel != logLevel(zerolog.DebugLevel) {
		t.Errorf("a file from Notepad, under the environment, gives %+v, %v", got, err)
	}
	if got, err := settingsFrom(t, "", `STONETOP_TOKEN="abc.def"`); err != nil || got.Token != "abc.def" {
		t.Errorf("a token with its quotes gives %q, %v", got.Token, err)
	}
	if _, err := loadSettings(filepath.Join(t.TempDir(), "absent.toml")); err == nil {
		t.Error("a named file that is missing was passed over")
	}
}

func TestBadSettings(t *testing.T) {
	for _, c := range []struct{ file, environment, want string }{
		{file: `tokn = "hushword"`, want: `no setting "tokn"`},
		{file: "[discord]\ntoken = \"hushword\"", want: `no setting "discord"`},
		{file: `token = hushword.abc`, want: "line 1: put the token in double quotes"},
		{file: `token = “hushword”`, want: "line 1: put the token in double quotes"},
		{file: `tokn = hushword`, want: "line 1"},
		{file: `hushword.abc.def`, want: "line 1"},
		{file: `token = "hush word"`, want: "copy it again"},
		{file: `db = "C:\games\a.db"`, want: "single quotes"},
		{file: `db = ""`, want: "db cannot be empty"},
		{file: `log_level = "loud"`, want: "debug, info, warn or error"},
		{file: `log_level = ""`, want: "debug, info, warn or error"},
		{file: `api_url = "discord.com"`, want: "api_url must look like"},
		{file: `purge_after_days = -1`, want: "purge_after_days"},
		{environment: "STONETOP_PURGE_AFTER_DAYS=30d", want: "STONETOP_PURGE_AFTER_DAYS"},
		{environment: "STONETOP_API_URL=ftp://127.0.0.1", want: "api_url must look like"},
	} {
		_, err := settingsFrom(t, c.file, strings.Fields(c.environment)...)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s%s gives %v, want %q and no token", c.file, c.environment, err, c.want)
		}
	}
}
