//go:build unix

package sweep

import (
	"os/exec"
	"syscall"
)

// runWithChildren runs a command in a process group of its own, so that ending it ends its children too.
func runWithChildren(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGTERM) }
	err := command.Run()
	if err != nil && command.Process != nil {
		// Whatever ignored SIGTERM; it is an error only if nothing is left.
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
	}
	return err
}
