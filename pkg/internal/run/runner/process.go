package runner

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

// gracePeriod is how long a command may take to exit once it is asked to. Then it is killed.
const gracePeriod = 2 * time.Second

// A process is a command that has been started.
type process struct {
	*os.Process
	started time.Time
	// group identifies the process together with its children.
	group int
	// startedSmall says that a small process started this one, so that its peak memory is its own, however low.
	startedSmall bool
}

// startProgram starts a program as a child of bx.
func startProgram(args []string, streams []*os.File, system *syscall.SysProcAttr) (*process, error) {
	path, err := findProgram(args[0])
	if err != nil {
		return nil, err
	}
	attributes := &os.ProcAttr{Env: os.Environ(), Files: streams, Sys: system}

	started := time.Now()
	child, err := os.StartProcess(path, args, attributes)
	if err != nil {
		return nil, err
	}
	return &process{Process: child, started: started, group: child.Pid}, nil
}

// wait waits for the process, and ends it when ctx ends. It returns an error unless the process exited with 0 in time.
func (p *process) wait(ctx context.Context) (Result, error) {
	exited := make(chan struct{})
	callOffEnding := context.AfterFunc(ctx, func() { p.end(exited) })

	state, err := p.Wait()
	result := Result{Elapsed: time.Since(p.started)}
	close(exited)
	inTime := callOffEnding()

	switch {
	case err != nil:
	case !inTime:
		// A command that is asked to stop may exit with 0, although it has not done its work.
		err = ctx.Err()
	case !state.Success():
		err = errors.New(state.String())
	}
	if err != nil {
		// A child may have ignored the request to stop, or outlived a command that failed.
		p.killChildren()
		return result, err
	}

	result.Usage = p.usage(state)
	result.LeftRunning = p.hasChildrenLeft()
	return result, nil
}

// end asks the process and its children to stop, and kills the process unless it exits soon.
func (p *process) end(exited <-chan struct{}) {
	p.askToStop()

	select {
	case <-exited:
	case <-time.After(gracePeriod):
		// An error only means that it has exited after all.
		_ = p.Kill()
	}
}
