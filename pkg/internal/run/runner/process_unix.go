//go:build unix

package runner

import (
	"os"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

const shellPath = "/bin/sh"

// ownGroup puts a command in a process group of its own, so that ending it ends its children too.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true}
}

// startShell starts a shell that runs the script.
func startShell(script string, streams []*os.File) (*process, error) {
	return startProgram([]string{shellPath, "-c", script, ShellName}, streams, ownGroup())
}

func (p *process) askToStop() { p.signalAll(syscall.SIGTERM) }

func (p *process) killChildren() { p.signalAll(syscall.SIGKILL) }

// hasChildrenLeft reports whether the group of a command that has exited still has a process.
func (p *process) hasChildrenLeft() bool {
	// timeToExit is for a child that the command told to stop as its last act.
	const timeToExit = 10 * time.Millisecond

	// The signal 0 is not sent. It only asks whether there is a process to send it to.
	isAnyLeft := func() bool { return syscall.Kill(-p.group, 0) == nil }
	if !isAnyLeft() {
		return false
	}
	time.Sleep(timeToExit)
	return isAnyLeft()
}

// signalAll sends a signal to a command and all its children. An error only means that no process is left.
func (p *process) signalAll(signal syscall.Signal) {
	// kill(2) takes a negative id for a group's.
	_ = syscall.Kill(-p.group, signal)

	// A program such as timeout(1) starts a group of its own, unless it leads one already.
	if p.Pid != p.group {
		_ = syscall.Kill(-p.Pid, signal)
	}
}

// usage returns what a process that has exited used.
func (p *process) usage(state *os.ProcessState) *Usage {
	usage := &Usage{CPU: state.UserTime() + state.SystemTime()}

	counts, ok := state.SysUsage().(*syscall.Rusage)
	if ok && (p.startedSmall || exceedsOwnPeak(peakOf(counts))) {
		usage.PeakMemory = peakOf(counts)
	}
	return usage
}

// lastOwnPeak spares small commands the cost of a new reading, which could only be higher.
var lastOwnPeak atomic.Int64

// exceedsOwnPeak reports whether a child's peak memory is clearly above that of bx. A child starts
// out with its parent's peak, and keeps it when it loads its own program, so only a higher one is its own.
func exceedsOwnPeak(peak int64) bool {
	// The kernel counts pages in batches, so two readings of one peak differ a little.
	const slack = 1.25

	isAbove := func(own int64) bool { return float64(peak) > slack*float64(own) }
	if !isAbove(lastOwnPeak.Load()) {
		return false
	}

	own, known := ownPeak()
	lastOwnPeak.Store(own)
	return known && isAbove(own)
}

// peakOf returns the peak memory in bytes. Only Apple's systems count it so; the others count KiB.
func peakOf(counts *syscall.Rusage) int64 {
	peak := int64(counts.Maxrss) //nolint:unconvert // The field is narrower on some systems.
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
