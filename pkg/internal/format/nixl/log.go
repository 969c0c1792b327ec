// Package nixl reads the logs of NIXL EP, an elastic expert-parallel GPU
// benchmark, and of its relatives, and judges whether a run was sound.
package nixl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/source"
)

// fatalTexts are what a sound run never prints, with what each means.
var fatalTexts = [][2]string{
	{"can't open file", "the benchmark script is missing"},
	{"Traceback (most recent call last):", "Python raised an exception"},
	{"Timed out waiting for NIXL EP master services", "the store never came up"},
	{"Timed out waiting for phase", "a phase did not complete in time"},
	{"NIXL EP launch exited before", "the primary launch ended early"},
	{"NIXL EP launch failed", "a launch failed"},
	{"early NIXL EP failure", "a launch failed early"},
	{"no plan phases were found for rank", "a worker got a rank that the plan lacks"},
	{"recvValueWithTimeout failed", "the connection to the store was lost"},
	{"timed out after 300000ms", "a wait on the store expired"},
	{"Failed to prepare remote memory view", "UCX could not be set up"},
	{"Exited with exit code", "a Slurm step failed"},
	{"srun: error:", "srun failed"},
	{"CANCELLED AT", "Slurm cancelled the job or a step"},
	{"oom_kill event", "a task ran out of memory"},
	{"oom-kill event", "a task ran out of memory"},
	{"Worker processes failed", "workers failed"},
	{"Assertion failed:", "a native assertion failed"},
	{"CUDA error", "CUDA failed"},
	{"illegal memory access", "CUDA failed"},
	{"Kineto profiling was requested but is not supported", "kineto is not supported"},
	{"unexpected failures {", "ranks failed against the plan"},
	{"missing expected failures {", "a planned kill did not happen"},
}

var clues = func() *source.Needles {
	needles := []string{"Dispatch", "-> start phase", "-> end phase", "rank failures:", "Killing rank"}
	for _, fatal := range fatalTexts {
		needles = append(needles, fatal[0])
	}
	return source.NewNeedles(needles...)
}()

var sampleClues = source.NewNeedles("Dispatch + combine bandwidth:", "Dispatch bandwidth:", "Dispatch send/recv time:")

// IsLog reports whether text holds measurements.
func IsLog(text []byte) bool {
	return sampleClues.In(source.PlainSpaces(text)) && bytes.Contains(text, []byte("[rank"))
}

type eventKind int

const (
	measured eventKind = iota
	phaseStarted
	phaseEnded
	selfKilled
	failuresDetected
	fatalText
	badSample
)

// An event is one thing that a log says.
type event struct {
	kind              eventKind
	line, rank, phase int
	sample            sample
	// lost are the ranks in failuresDetected; message describes fatalText and badSample.
	lost    []int
	message string
}

// A logReader follows each rank's phase, since ranks drift apart.
type logReader struct {
	phases map[int]int
	visit  func(event)
	line   int
}

// readLog calls visit for each event, and caughtUp whenever it has read all that has arrived.
func readLog(r io.Reader, limits source.Limits, visit func(event), caughtUp func()) error {
	l := &logReader{phases: map[int]int{}, visit: visit}
	return source.Blocks(r, limits, func(block []byte, first int) error {
		for number, text := range clues.Lines(source.PlainSpaces(block), first) {
			l.line = number
			l.readLine(string(text))
		}
		caughtUp()
		return nil
	})
}

// decoration matches terminal colours, and Markdown around pasted logs.
var decoration = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]|\\*\\*|`")

func excerpt(text string) string {
	return secret.Scrub(phrase.Shorten(strings.TrimSpace(source.ToUTF8(text)), 200))
}

func (l *logReader) readLine(text string) {
	for _, fatal := range fatalTexts {
		if strings.Contains(text, fatal[0]) {
			l.visit(event{kind: fatalText, line: l.line, message: fatal[1] + ": " + excerpt(text)})
			break
		}
	}
	if strings.ContainsAny(text, "\x1b*`") {
		text = decoration.ReplaceAllString(text, "")
	}
	// Workers share a stream, so one line may hold several messages.
	for text != "" {
		end := len(text)
		for _, tag := range [...]string{"[rank ", "global_rank="} {
			if i := strings.Index(text[1:min(len(text), end+len(tag))], tag); i >= 0 {
				end = min(end, i+1)
			}
		}
		l.readMessage(text[:end])
		text = text[end:]
	}
}

func cutInt(text string) (n int, rest string, ok bool) {
	rest = strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(rest)])
	return n, rest, err == nil
}

func (l *logReader) event(kind eventKind, rank int) event {
	phase, ok := l.phases[rank]
	if !ok {
		phase = noPhase
	}
	return event{kind: kind, line: l.line, rank: rank, phase: phase}
}

func (l *logReader) readMessage(text string) {
	if rest, ok := strings.CutPrefix(text, "global_rank="); ok {
		if rank, rest, ok := cutInt(rest); ok {
			_, what, _ := strings.Cut(rest, "-> ")
			l.readMarker(rank, what)
		}
	}
	rank, rest, tagged := cutInt(strings.TrimLeft(strings.TrimPrefix(text, "[rank "), " "))
	if tagged = tagged && strings.HasPrefix(text, "[rank ") && strings.HasPrefix(rest, "]"); !tagged {
		if sampleClues.In([]byte(text)) && !strings.Contains(text, "Average ") && !strings.Contains(text, "print(") && !strings.Contains(text, "{") {
			l.visit(event{kind: badSample, line: l.line, message: "a measurement has no rank: " + excerpt(text)})
		}
		return
	}
	e := l.event(measured, rank)
	var err error
	switch e.sample, err = parseSample(rest[1:]); {
	case strings.HasPrefix(rest, "] Killing rank"):
		e.kind = selfKilled
	case errors.Is(err, errNotSample):
		return
	case err != nil:
		if e.kind, e.message = badSample, fmt.Sprintf("%v: %s", err, excerpt(text)); !errors.Is(err, errNotFinite) {
			e.sample.metrics = nil
		}
	}
	e.sample.rank, e.sample.phase = rank, e.phase
	l.visit(e)
}

func (l *logReader) readMarker(rank int, what string) {
	if rest, ok := strings.CutPrefix(what, "start phase "); ok {
		if phase, _, ok := cutInt(rest); ok {
			l.phases[rank] = phase
			l.visit(l.event(phaseStarted, rank))
		}
	} else if rest, ok := strings.CutPrefix(what, "end phase "); ok {
		e := l.event(phaseEnded, rank)
		if e.phase, _, ok = cutInt(rest); ok {
			l.visit(e)
		}
	} else if _, rest, ok := strings.Cut(what, "rank failures: {"); ok {
		e := l.event(failuresDetected, rank)
		list, _, _ := strings.Cut(rest, "}")
		for item := range strings.SplitSeq(list, ",") {
			if lost, _, ok := cutInt(strings.TrimSpace(item)); ok {
				e.lost = append(e.lost, lost)
			}
		}
		l.visit(e)
	}
}
