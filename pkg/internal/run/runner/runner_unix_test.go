//go:build unix

package runner

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
)

func shell(script string) Command {
	return Command{Args: []string{"sh", "-c", script}}
}

// eachWay runs a test with a shell that is started as a program, and with the runner's own.
func eachWay(t *testing.T, test func(t *testing.T, shell func(script string) Command)) {
	t.Run("program", func(t *testing.T) { test(t, shell) })
	t.Run("script", func(t *testing.T) { test(t, func(script string) Command { return Command{Script: script} }) })
}

// outputOf runs a command that must succeed, and returns what it wrote.
func outputOf(t *testing.T, command Command) (stdout, stderr string) {
	t.Helper()
	create := func() *os.File {
		file, err := os.CreateTemp(t.TempDir(), "")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		return file
	}
	command.Stdout = create()
	command.Stderr = create()

	result, err := command.Run(t.Context())
	if err != nil || result.Failure != nil || result.Elapsed <= 0 {
		t.Errorf("got %+v, %v", result, err)
	}
	return fixture.Read(t, command.Stdout.Name()), fixture.Read(t, command.Stderr.Name())
}

func TestASuccessGivesItsOutputAndTime(t *testing.T) {
	eachWay(t, func(t *testing.T, shell func(string) Command) {
		stdout, stderr := outputOf(t, shell("cat; echo out; echo err >&2"))
		if stdout != "out\n" || stderr != "err\n" {
			t.Errorf("got %q on stdout and %q on stderr", stdout, stderr)
		}
	})
}

func TestAScriptMeansWhatItMeansToTheShell(t *testing.T) {
	for script, want := range map[string]string{
		`echo $# "$1" $?`:                       "0  0\n",
		`trap 'echo last' EXIT; echo first # )`: "first\nlast\n",
		"cat <<end\ntwo\nlines\nend":            "two\nlines\n",
		`kill -0 $$ && echo alive`:              "alive\n",
		`echo $PPID`:                            strconv.Itoa(os.Getpid()) + "\n",
	} {
		if got, _ := outputOf(t, Command{Script: script}); got != want {
			t.Errorf("%s printed %q, want %q", script, got, want)
		}
	}
}

func TestExitingWithZeroDoesNotUndoATimeout(t *testing.T) {
	eachWay(t, func(t *testing.T, shell func(string) Command) {
		command := shell(`trap "exit 0" TERM; sleep 600 & wait`)
		command.Timeout = 100 * time.Millisecond

		result, err := command.Run(t.Context())
		if err != nil || result.Failure == nil || result.Failure.Error() != "the command timed out after 100ms" {
			t.Errorf("got %+v, %v", result, err)
		}
	})
}

func TestAFailureIsAResultAndNoError(t *testing.T) {
	slow := shell("exec sleep 600")
	slow.Timeout = 10 * time.Millisecond

	for want, command := range map[string]Command{
		"the command failed: exit status 3":     shell("exit 3"),
		"the command failed: exit status 4":     {Script: "exit 4"},
		"the command failed: cannot run ./none": {Args: []string{"./none"}},
		"the command timed out after 10ms":      slow,
	} {
		result, err := command.Run(t.Context())
		if err != nil || result.Failure == nil || !strings.HasPrefix(result.Failure.Error(), want) {
			t.Errorf("got %+v, %v; want %q", result, err, want)
		}
	}
}

func TestAnInterruptionEndsEvenAChildThatIgnoresIt(t *testing.T) {
	eachWay(t, checkInterruption)
}

func checkInterruption(t *testing.T, shell func(string) Command) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = reader.Close() })

	// The interruption comes once the child has said that it ignores SIGTERM.
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		bufio.NewScanner(reader).Scan()
	}()

	command := shell(`(trap "" TERM; echo ready; sleep 60; echo survived) & wait`)
	command.Stdout = writer
	if _, err := command.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}

	// The pipe ends only when every process that could write to it has gone.
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	rest, err := io.ReadAll(reader)
	if err != nil || len(rest) > 0 {
		t.Errorf("the child went on to write %q; %v", rest, err)
	}
}

func TestASignalEndsTheContext(t *testing.T) {
	ctx, stop := UntilInterrupted(t.Context())
	defer stop()

	// The command sends the signal to its parent, which is this test.
	_, err := shell("kill -HUP $PPID; exec sleep 60").Run(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want an interruption", err)
	}
}

func TestCheckProgramNamesAMissingOne(t *testing.T) {
	if err := CheckProgram("sh"); err != nil {
		t.Error(err)
	}

	const want = "cannot run bx-none: executable file not found in $PATH"
	if err := CheckProgram("bx-none"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}
