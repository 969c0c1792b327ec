package runner

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// ownGroup asks for nothing, since Windows finds the children of a process by itself.
func ownGroup() *syscall.SysProcAttr { return nil }

// startScript starts cmd.exe, which has its own rules of quoting. With /S it only takes off the outer quotes.
func startScript(script string, streams []*os.File) (*process, error) {
	system := &syscall.SysProcAttr{CmdLine: `cmd.exe /D /S /C "` + script + `"`}
	return startProgram([]string{"cmd.exe"}, streams, system)
}

// askToStop ends the whole tree of processes (/T) by force (/F). If that fails, the caller kills the process.
func (p *process) askToStop() {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.group)).Run()
}

// killChildren does nothing, since the children of a process that has exited cannot be found.
func (p *process) killChildren() {}

// hasChildrenLeft cannot tell, for the same reason.
func (p *process) hasChildrenLeft() bool { return false }

// usage returns nil. Windows leaves out a command's children, so for a script it would describe only the shell.
func (p *process) usage(*os.ProcessState) *Usage { return nil }
