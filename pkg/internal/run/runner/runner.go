// Package runner starts, times and stops a command.
//
// It takes a [Command] and gives a [Result], which says how long the command ran,
// what it used and whether it failed. When a command passes its timeout, or the user
// interrupts bx, the command's children are ended with it. The package knows nothing
// of why a command is run, or of what it prints. Start reading at [Command.Run].
// process.go starts a program, and script_linux.go a line for the shell.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// ShellName is the name that the shell of a script is given, and with which it starts its own messages.
// That tells them from those of any other shell that the script starts.
const ShellName = "bx-shell"

// A Command is something to run, with empty input.
type Command struct {
	// Args holds a program and then its arguments, which no shell sees.
	Args []string
	// Script is a line for the system's shell. It is run if Args is empty.
	Script string
	// Stdout and Stderr take the command's output. Where one is nil, that output is dropped.
	Stdout, Stderr *os.File
	// Timeout limits how long the command may run. 0 means that there is no limit.
	Timeout time.Duration
}

// A Result is what became of a command that was not interrupted.
type Result struct {
	// Elapsed is the time on the clock from its start to its exit.
	Elapsed time.Duration
	// Usage is nil if the command failed, or the system does not account for its children.
	Usage *Usage
	// Failure is nil if the command exited with 0. Otherwise it says, in words
	// for the user, that the command timed out, failed or could not be started.
	Failure error
	// LeftRunning says that a command which succeeded has children that outlive it. It is never set on Windows.
	LeftRunning bool
}

// Usage is what a command used, together with the children that it waited for.
type Usage struct {
	// CPU is the time on all processors, in the program and in the kernel.
	CPU time.Duration
	// PeakMemory is the most bytes that any one of the processes had resident.
	// It is 0 if the system's figure may be that of bx, and not the command's own.
	PeakMemory int64
}

// Run runs the command and waits for it. A failure of the command is part of the
// result. Run returns an error only if ctx ended before the command succeeded.
func (c Command) Run(ctx context.Context) (Result, error) {
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}

	limited := ctx
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}

	result, err := c.startAndWait(limited)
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

// startAndWait returns an error unless the command exited with 0 before ctx ended.
func (c Command) startAndWait(ctx context.Context) (Result, error) {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return Result{}, err
	}
	// Nothing that is written to this file can be lost.
	defer func() { _ = null.Close() }()

	p, err := c.start([]*os.File{null, cmp.Or(c.Stdout, null), cmp.Or(c.Stderr, null)})
	if err != nil {
		return Result{}, err
	}
	return p.wait(ctx)
}

// start starts the command with the files as its standard streams.
func (c Command) start(streams []*os.File) (*process, error) {
	if len(c.Args) == 0 {
		return startScript(c.Script, streams)
	}
	return startProgram(c.Args, streams, ownGroup())
}

// CheckProgram returns an error if there is no such program to run.
// It lets a caller refuse a misspelt command before any work is done.
func CheckProgram(name string) error {
	_, err := findProgram(name)
	return err
}

func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		// The outer error only repeats the name.
		return "", fmt.Errorf("cannot run %s: %w", name, errors.Unwrap(err))
	}
	return path, nil
}

// UntilInterrupted returns a context that ends when bx is told to stop, as by Ctrl-C
// or a closed terminal. Commands should run under it, since they do not get the
// terminal's signals themselves. Calling stop gives the signals their usual effect again.
func UntilInterrupted(parent context.Context) (ctx context.Context, stop context.CancelFunc) {
	return signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
