//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A pipeline is commands, each of which reads the output of the one before.
type pipeline [][]string

// then returns the pipeline with more commands at its end.
func (p pipeline) then(commands ...[]string) pipeline {
	return slices.Concat(p, commands)
}

// missing returns the first of the pipeline's programs that is not installed, or "".
func (p pipeline) missing() string {
	for _, args := range p {
		if _, err := exec.LookPath(args[0]); err != nil {
			return args[0]
		}
	}
	return ""
}

// A cost is what one run of a pipeline took.
type cost struct {
	seconds float64
	// peaks holds the most memory of each process, in MiB.
	peaks []float64
}

// run runs the pipeline, and writes its output to out, which may be nil.
// It starts the processes itself, because a shell would hide the memory of each.
func (p pipeline) run(out io.Writer) (cost, error) {
	commands := make([]*exec.Cmd, len(p))
	messages := make([]bytes.Buffer, len(p))
	for i, args := range p {
		commands[i] = exec.Command(args[0], args[1:]...)
		commands[i].Stderr = &messages[i]
	}
	commands[len(p)-1].Stdout = out

	start := time.Now()
	if err := startJoined(commands); err != nil {
		return cost{}, err
	}

	var spent cost
	var failures error
	for i, command := range commands {
		if err := command.Wait(); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w %s", command.Args[0], err, &messages[i]))
		}
		spent.peaks = append(spent.peaks, peakMiB(command.ProcessState))
	}
	spent.seconds = time.Since(start).Seconds()
	return spent, failures
}

// startJoined starts the commands with a pipe from each to the next.
func startJoined(commands []*exec.Cmd) error {
	for i := 1; i < len(commands); i++ {
		readEnd, writeEnd, err := os.Pipe()
		if err != nil {
			return err
		}
		// A reader sees the end of its input only once this process has closed its copies too.
		defer func() { _ = errors.Join(readEnd.Close(), writeEnd.Close()) }()
		commands[i-1].Stdout = writeEnd
		commands[i].Stdin = readEnd
	}

	for _, command := range commands {
		if err := command.Start(); err != nil {
			return err
		}
	}
	return nil
}

func peakMiB(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss)

	// macOS counts bytes, and the other systems KiB.
	if runtime.GOOS == "darwin" {
		return peak / (1 << 20)
	}
	return peak / (1 << 10)
}
