package sweep

import (
	"os/exec"
	"strconv"
)

// runWithChildren runs a command so that ending it ends its children too.
func runWithChildren(command *exec.Cmd) error {
	command.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
	return command.Run()
}
