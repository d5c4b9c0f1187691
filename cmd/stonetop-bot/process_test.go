package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"go.uber.org/goleak"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/sandbox"
)

const (
	// asProgram makes the test binary run main, so that tests can start, signal and kill the real program.
	asProgram = "TEST_AS_STONETOP_BOT"
	testToken = "a.secret-token"
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	status := m.Run()
	leak := goleak.Find()
	for tries := 0; leak != nil && tries < 20; tries++ { // discordgo sleeps for a second as it closes
		leak = goleak.Find()
	}
	if leak != nil {
		fmt.Println(leak)
		status = 1
	}
	os.Exit(status)
}

// machine is a folder to run the program in, with a stand-in for Discord.
type machine struct {
	t        testing.TB
	discord  *sandbox.Discord
	folder   string
	database string
	env      []string
	// through, if set, is a command that runs the program, and input is the program's standard input.
	through []string
	input   io.Reader
}

func newMachine(t testing.TB) *machine {
	m := &machine{t: t, discord: sandbox.Start(), folder: t.TempDir()}
	t.Cleanup(m.discord.Close)
	m.database = filepath.Join(m.folder, "stonetop.db")
	m.env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "STONETOP_") })
	m.env = append(m.env, asProgram+"=1", "GORACE=atexit_sleep_ms=0", "STONETOP_TOKEN="+testToken, "STONETOP_API_URL="+m.discord.API())
	return m
}

// process is one run of the program.
type process struct {
	*exec.Cmd
	t      testing.TB
	output *playtest.LogBuffer
	ended  chan struct{}
}

func (m *machine) launch(args ...string) *process {
	m.t.Helper()
	self, err := os.Executable()
	if err != nil {
		m.t.Fatal(err)
	}
	line := slices.Concat(m.through, []string{self}, args)
	p := &process{Cmd: exec.Command(line[0], line[1:]...), t: m.t, output: &playtest.LogBuffer{}, ended: make(chan struct{})}
	p.Dir, p.Env, p.Stdin, p.Stdout, p.Stderr = m.folder, m.env, m.input, p.output, p.output
	if err := p.Start(); err != nil {
		m.t.Fatal(err)
	}
	go func() {
		_ = p.Wait() // exit reads the status
		close(p.ended)
	}()
	m.t.Cleanup(func() {
		p.kill()
		if strings.Contains(p.output.String(), testToken) || strings.Contains(p.output.String(), "DATA RACE") {
			m.t.Errorf("the program printed its token, or raced:\n%s", p.output)
		}
	})
	return p
}

// start runs the bot, and returns once it is online.
func (m *machine) start() *process {
	m.t.Helper()
	p := m.launch()
	p.await(`"online"`)
	return p
}

// expect runs the program to its end, and checks its status and what it said.
func (m *machine) expect(status int, says string, args ...string) {
	m.t.Helper()
	m.launch(args...).exit(status, says)
}

func (p *process) await(says string) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(p.output.String(), says); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("the program never said %s:\n%s", says, p.output)
		}
	}
}

func (p *process) exit(status int, says string) {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(time.Minute):
		p.t.Fatalf("the program did not end:\n%s", p.output)
	}
	if got := p.ProcessState.ExitCode(); got != status || !strings.Contains(p.output.String(), says) {
		p.t.Errorf("%q ended with status %d, want %d and %q:\n%s", p.Args[1:], got, status, says, p.output)
	}
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended
	<-p.ended
}

// seat returns the GM of a new server.
func (m *machine) seat() sandbox.Seat { return sandbox.NewConsole(m.discord, nil, io.Discard).Seat }

func begin(seat sandbox.Seat, line string) (*sandbox.Exchange, error) {
	call, err := seat.Discord.Parse(line)
	if err != nil {
		return nil, err
	}
	return seat.Run(call)
}

// answer waits for an interaction's first answer.
func (m *machine) answer(x *sandbox.Exchange, err error) *sandbox.Message {
	m.t.Helper()
	if err == nil {
		err = x.Wait()
	}
	if err != nil {
		m.t.Fatal(err)
	}
	shown := m.discord.Answer(x)
	for deadline := time.Now().Add(time.Minute); len(shown.Components) == 0 && time.Now().Before(deadline); shown = m.discord.Answer(x) {
		time.Sleep(time.Millisecond) // it was deferred
	}
	return shown
}

func (m *machine) recruit(seat sandbox.Seat) {
	m.t.Helper()
	m.press(seat, m.answer(begin(seat, "/follower create name:Bryn")), "Save")
}

func (m *machine) press(seat sandbox.Seat, on *sandbox.Message, label string) {
	m.t.Helper()
	buttons := on.Controls(discordgo.ButtonComponent)
	i := slices.IndexFunc(buttons, func(button sandbox.Component) bool { return button.Label == label })
	if i < 0 {
		m.t.Fatalf("there is no button %q on:\n%.500s", label, on.Text())
	}
	m.answer(seat.Click(on, buttons[i]))
}

func (m *machine) shows(seat sandbox.Seat, line, want string) {
	m.t.Helper()
	if got := m.answer(begin(seat, line)).Text(); !strings.Contains(got, want) {
		m.t.Errorf("%s shows %q, want %q", line, got, want)
	}
}
