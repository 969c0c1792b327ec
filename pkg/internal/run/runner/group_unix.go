//go:build unix

package runner

import (
	"os/exec"
	"syscall"
)

// runWithChildren runs a command in a process group of its own, so that ending it ends its children too.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return signalGroup(cmd, syscall.SIGTERM) }

	err := cmd.Run()
	if err != nil && cmd.Process != nil {
		// A child may have ignored SIGTERM, or outlived a command that failed.
		// An error here only means that no process is left.
		_ = signalGroup(cmd, syscall.SIGKILL)
	}
	return err
}

// signalGroup sends a signal to a command and all its children.
func signalGroup(cmd *exec.Cmd, signal syscall.Signal) error {
	// The group has the id of its first process, and kill(2) takes a negative id for a group's.
	return syscall.Kill(-cmd.Process.Pid, signal)
}
