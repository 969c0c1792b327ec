//go:build unix

package runner

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func shell(script string) Command {
	return Command{Args: []string{"sh", "-c", script}}
}

func TestASuccessGivesItsOutputAndTime(t *testing.T) {
	var stdout, stderr strings.Builder
	command := shell("echo out; echo err >&2")
	command.Stdout = &stdout
	command.Stderr = &stderr

	result, err := command.Run(t.Context())
	if err != nil || result.Failure != nil || result.Elapsed <= 0 {
		t.Errorf("got %+v, %v", result, err)
	}
	if stdout.String() != "out\n" || stderr.String() != "err\n" {
		t.Errorf("got %q on stdout and %q on stderr", stdout.String(), stderr.String())
	}
}

func TestAFailureIsAResultAndNoError(t *testing.T) {
	slow := shell("exec sleep 600")
	slow.Timeout = 10 * time.Millisecond

	for want, command := range map[string]Command{
		"the command failed: exit status 3":    shell("exit 3"),
		"the command failed: fork/exec ./none": {Args: []string{"./none"}},
		"the command timed out after 10ms":     slow,
	} {
		result, err := command.Run(t.Context())
		if err != nil || result.Failure == nil || !strings.HasPrefix(result.Failure.Error(), want) {
			t.Errorf("got %+v, %v; want %q", result, err, want)
		}
	}
}

func TestAnInterruptionEndsEvenAChildThatIgnoresIt(t *testing.T) {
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
