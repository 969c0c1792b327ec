// Package runner starts, times and stops a command.
//
// It takes a [Command] and gives a [Result], which says how long the command ran
// and whether it failed. When a command passes its timeout, or the user interrupts
// bx, the command's children are ended with it. The package knows nothing of why a
// command is run, or of what it prints. Start reading at [Command.Run].
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// gracePeriod is how long a command may take to exit once it is asked to. Then it is killed.
const gracePeriod = 2 * time.Second

// A Command is a program to run, with no shell and with empty input.
type Command struct {
	// Args holds the program and then its arguments. It must not be empty.
	Args []string
	// Stdout and Stderr take the command's output. Where one is nil, that output is dropped.
	Stdout, Stderr io.Writer
	// Timeout limits how long the command may run. 0 means that there is no limit.
	Timeout time.Duration
}

// A Result is what became of a command that was not interrupted.
type Result struct {
	// Elapsed is the time on the clock from its start to its exit.
	Elapsed time.Duration
	// Failure is nil if the command exited with 0. Otherwise it says, in words
	// for the user, that the command timed out, failed or could not be started.
	Failure error
}

// Run runs the command and waits for it. A failure of the command is part of the
// result. Run returns an error only if ctx ended before the command succeeded.
func (c Command) Run(ctx context.Context) (Result, error) {
	limited := ctx
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}

	cmd := exec.CommandContext(limited, c.Args[0], c.Args[1:]...)
	cmd.Stdout = c.Stdout
	cmd.Stderr = c.Stderr
	cmd.WaitDelay = gracePeriod

	start := time.Now()
	err := runWithChildren(cmd)
	result := Result{Elapsed: time.Since(start)}

	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case limited.Err() != nil:
		result.Failure = fmt.Errorf("the command timed out after %s", c.Timeout)
	default:
		result.Failure = fmt.Errorf("the command failed: %w", err)
	}
	return result, nil
}

// CheckProgram returns an error if there is no such program to run.
// It lets a caller refuse a misspelt command before any work is done.
func CheckProgram(name string) error {
	if _, err := exec.LookPath(name); err != nil {
		// The outer error only repeats the name.
		return fmt.Errorf("cannot run %s: %w", name, errors.Unwrap(err))
	}
	return nil
}

// UntilInterrupted returns a context that ends when bx is told to stop, as by Ctrl-C
// or a closed terminal. Commands should run under it, since they do not get the
// terminal's signals themselves. Calling stop gives the signals their usual effect again.
func UntilInterrupted(parent context.Context) (ctx context.Context, stop context.CancelFunc) {
	return signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
