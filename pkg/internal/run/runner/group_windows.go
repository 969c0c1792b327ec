package runner

import (
	"os/exec"
	"strconv"
)

// runWithChildren runs a command so that ending it ends its children too.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.Cancel = func() error {
		// The flag /T takes in the whole tree of processes, and /F ends them by force.
		pid := strconv.Itoa(cmd.Process.Pid)
		return exec.Command("taskkill", "/T", "/F", "/PID", pid).Run()
	}
	return cmd.Run()
}
