package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Linux starts a process's peak memory at that of the process which made it. bx is larger than many
// commands, and a shell is smaller than nearly all. So a script runs in a subshell, which bx adopts:
//
//  1. bx starts a shell, and that starts a subshell.
//  2. The subshell kills the shell and pauses. As an orphan, it becomes a child of bx.
//  3. bx starts the clock, lets the subshell go on, and waits for it.
//
// The figures are then those of the script alone. They do not hold the time that a shell takes to start.

const (
	// handOver is step 2. To kill, 0 means the process group, in which only the subshell is left.
	handOver = `kill -s KILL $$; kill -s STOP 0; `
	// inSubshell runs the script, which is $1, and leaves it no arguments.
	inSubshell = `eval "shift; $1"`
	// inNewShell is for a script that uses $$, which in a subshell still names the shell that was killed.
	inNewShell = `exec ` + shellPath + ` -c "$1" "$0"`
)

// adopting is held while bx takes in orphans, since that is a setting of the whole process.
var adopting sync.Mutex

// canAdopt tries an empty script, since some emulators and sandboxes lack what adopting needs.
var canAdopt = sync.OnceValue(func() bool {
	p, err := startAdopted("", nil)
	if err == nil {
		_, err = p.wait(context.Background())
	}
	return err == nil
})

func startScript(script string, streams []*os.File) (*process, error) {
	if canAdopt() {
		return startAdopted(script, streams)
	}
	return startShell(script, streams)
}

// startAdopted starts a script in a subshell that is a child of bx.
func startAdopted(script string, streams []*os.File) (*process, error) {
	p, err := pausedSubshell(script, streams)
	if err != nil {
		return nil, fmt.Errorf("cannot start a shell: %w", err)
	}

	p.started = time.Now()
	return p, p.Signal(syscall.SIGCONT)
}

// pausedSubshell takes steps 1 and 2.
func pausedSubshell(script string, streams []*os.File) (*process, error) {
	adopting.Lock()
	defer adopting.Unlock()

	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, err
	}
	// The script's own orphans are not taken in, since nothing here would wait for them.
	defer func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0) }()

	body := inSubshell
	if strings.Contains(script, "$$") {
		body = inNewShell
	}

	// Without a command after the subshell, a shell may save itself the second process.
	args := []string{shellPath, "-c", "(" + handOver + body + "); exit", ShellName, script}
	shell, err := startProgram(args, streams, ownGroup())
	if err != nil {
		return nil, err
	}
	if _, err := shell.Wait(); err != nil {
		return nil, err
	}

	subshell, err := waitForPause(shell.group)
	if err != nil {
		return nil, err
	}
	return &process{Process: subshell, group: shell.group, startedSmall: true}, nil
}

// waitForPause returns the child in a process group, once it has paused.
func waitForPause(group int) (*os.Process, error) {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-group, &status, syscall.WUNTRACED, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
			continue
		case err != nil:
			return nil, err
		case !status.Stopped():
			return nil, errors.New("it ended before it was given the command")
		}
		return os.FindProcess(pid)
	}
}
