//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"bx/pkg/record"
)

// A pipeline is commands, each of which reads the one before.
type pipeline [][]string

// A contest is one job. bx's time is that of scan, bx-group, bx-cv and the Markdown.
type contest struct {
	name, needs string
	prepare     func() error
	// source is the start of bx's pipeline, up to the groups.
	source pipeline
	// metric is the one whose CVs the peers print, one on each line.
	metric string
	peers  []peer
}

// A peer that is a floor only reads the input, and has no numbers to check.
type peer struct {
	name  string
	run   pipeline
	floor bool
}

type result struct {
	seconds float64
	// peaks holds the most memory of each process, in MiB.
	peaks []float64
}

func (p pipeline) run(out io.Writer) (result, error) {
	var commands []*exec.Cmd
	var messages bytes.Buffer
	var ends []io.Closer
	var input *os.File
	start := time.Now()
	for i, args := range p {
		command := exec.Command(args[0], args[1:]...)
		if input != nil {
			command.Stdin, ends = input, append(ends, input)
		}
		if command.Stdout = out; i < len(p)-1 {
			r, w, err := os.Pipe()
			if err != nil {
				return result{}, err
			}
			command.Stdout, input, ends = w, r, append(ends, w)
		} else {
			command.Stderr = &messages
		}
		if err := command.Start(); err != nil {
			return result{}, err
		}
		commands = append(commands, command)
	}
	var err error
	for _, end := range ends {
		err = errors.Join(err, end.Close())
	}
	var r result
	for _, command := range commands {
		if waitErr := command.Wait(); waitErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w %s", command.Args[0], waitErr, messages.String()))
		}
		peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
		if runtime.GOOS == "darwin" {
			peak /= 1024
		}
		r.peaks = append(r.peaks, peak)
	}
	r.seconds = time.Since(start).Seconds()
	return r, err
}

// check compares the peers' CVs with bx's, in order of size. It runs after the
// timing, because a child is charged with the memory that this process has used.
func (c *contest) check(peers []peer) error {
	var out bytes.Buffer
	if _, err := append(slices.Clip(c.source), []string{"bx-cv", "--metric", c.metric}, []string{"sed", `s/,"values":.*/}/`}).run(&out); err != nil {
		return err
	}
	var want []float64
	for line := range bytes.Lines(out.Bytes()) {
		rec, err := record.Decode(line)
		if err != nil {
			return err
		}
		if s, ok := rec.(*record.Stat); ok && s.CV != nil {
			want = append(want, *s.CV)
		}
	}
	slices.Sort(want)
	for _, p := range peers {
		if p.floor {
			continue
		}
		out.Reset()
		if _, err := p.run.run(&out); err != nil {
			return err
		}
		var got []float64
		for text := range strings.FieldsSeq(out.String()) {
			if x, err := strconv.ParseFloat(text, 64); err == nil {
				got = append(got, x)
			}
		}
		slices.Sort(got)
		if len(want) == 0 || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*b+1e-9 }) {
			return fmt.Errorf("%s gets other numbers than bx: %d CVs against %d", p.name, len(got), len(want))
		}
	}
	return nil
}

func (c *contest) race(rounds int) error {
	entrants := []peer{{name: "bx", run: append(slices.Clip(c.source), []string{"bx-cv"}, []string{"bx-render", "md"}), floor: true}}
	for _, p := range c.peers {
		if _, err := exec.LookPath(p.run[len(p.run)-1][0]); err != nil {
			fmt.Printf("  %-10s skipped: %s is not installed\n", p.name, p.run[len(p.run)-1][0])
		} else {
			entrants = append(entrants, p)
		}
	}
	best := make([]result, len(entrants))
	for round := range rounds {
		for i, p := range entrants {
			r, err := p.run.run(nil)
			if err != nil {
				return err
			}
			if round == 0 || r.seconds < best[i].seconds {
				best[i] = r
			}
		}
	}
	if slices.ContainsFunc(entrants, func(p peer) bool { return !p.floor }) {
		if err := c.check(entrants); err != nil {
			return err
		}
	}
	for i, p := range entrants {
		ratio := fmt.Sprintf("bx is %.1f times as fast", best[i].seconds/best[0].seconds)
		if i == 0 {
			ratio = fmt.Sprintf("by process: %.0f MiB", best[0].peaks)
		} else if best[i].seconds < best[0].seconds {
			ratio = fmt.Sprintf("bx takes %.1f times as long", best[0].seconds/best[i].seconds)
		}
		fmt.Printf("  %-10s %8.3f s %6.0f MiB   %s\n", p.name, best[i].seconds, slices.Max(best[i].peaks), ratio)
	}
	return nil
}
