package sacct

import (
	"errors"
	"strings"
	"time"

	"bx/pkg/internal/input/sheet"
	"bx/pkg/record"
)

const secondsPerHour = 3600

// A job is one usable row.
type job struct {
	// hour is the hour of its submission, counted from 1970.
	hour int64
	// duration is in hours.
	duration float64
	nodes    float64
	// cores are per node.
	cores float64
}

// A jobLog is the jobs of one file, with counts of all that distorts them.
type jobLog struct {
	source  string
	options *Options
	columns columns
	jobs    []job

	// steps counts the rows that are steps of a job, and so no jobs themselves.
	steps int
	// skipped counts the other rows that were left out, by cause. The first of them are problems.
	skipped  record.Map[int]
	problems []*record.Problem

	// These count the jobs that were kept, though their figures mislead.
	running       int
	neverStarted  int
	waitingArrays int
	repeatedIDs   int
	seenIDs       map[string]bool
}

func newJobLog(source string, options *Options) *jobLog {
	return &jobLog{source: source, options: options, seenIDs: map[string]bool{}}
}

func (l *jobLog) readHeader(names []string, decimalMark sheet.Mark, line int) error {
	found, err := findColumns(names, decimalMark)
	if err != nil {
		return &record.Problem{Source: l.source, Line: line, Message: err.Error()}
	}
	l.columns = found
	return nil
}

func (l *jobLog) readRow(r row, line int) {
	// A step has an id such as 101.batch.
	if strings.Contains(r.cell(l.columns.id), ".") {
		l.steps++
		return
	}

	submitted, ok := l.columns.submitTime(r)
	if !ok {
		l.skip(line, "no submit time like 2026-03-01T10:00:00")
		return
	}
	if !l.options.includes(submitted) {
		// The user asked for this, so it is no problem.
		l.countSkipped("outside --since and --until")
		return
	}

	j, err := l.parseJob(r, submitted)
	if err != nil {
		l.skip(line, err.Error())
		return
	}
	l.jobs = append(l.jobs, j)
	l.countDistortions(r)
}

func (l *jobLog) parseJob(r row, submitted time.Time) (job, error) {
	seconds, ok := l.columns.elapsedSeconds(r)
	if !ok {
		return job{}, errors.New("no elapsed time")
	}
	nodes, ok := l.columns.count(r.cell(l.columns.nodes))
	if !ok {
		return job{}, errors.New("no node count")
	}
	cores, ok := l.columns.count(r.cell(l.columns.cores))
	if !ok {
		return job{}, errors.New("no core count")
	}

	if l.columns.coresAreTotal && nodes > 0 {
		cores /= nodes
	}
	return job{
		hour:     submitted.Truncate(time.Hour).Unix() / secondsPerHour,
		duration: seconds / secondsPerHour,
		nodes:    nodes,
		cores:    cores,
	}, nil
}

// maxProblems bounds the bad rows that are named one by one. All are counted.
const maxProblems = 20

// skip leaves out a row that cannot be used.
func (l *jobLog) skip(line int, cause string) {
	l.countSkipped(cause)
	if len(l.problems) < maxProblems {
		problem := &record.Problem{Source: l.source, Line: line, Message: "the row is skipped: " + cause}
		l.problems = append(l.problems, problem)
	}
}

func (l *jobLog) countSkipped(cause string) {
	l.skipped.Set(cause, l.skipped.Get(cause)+1)
}

// countDistortions notes in what ways the figures of a job mislead.
func (l *jobLog) countDistortions(r row) {
	state := r.cell(l.columns.state)
	start := r.cell(l.columns.start)
	switch {
	case state == "PENDING" || start == "None" || start == "Unknown":
		l.neverStarted++
	case state == "RUNNING" || r.cell(l.columns.end) == "Unknown":
		l.running++
	}

	// The tasks of an array that have yet to start share one row, with an id such as 103_[8-99].
	id := r.cell(l.columns.id)
	if strings.Contains(id, "_[") {
		l.waitingArrays++
	}

	// An id that was cut off ends in a plus, and may stand for several jobs.
	if id == "" || strings.HasSuffix(id, "+") {
		return
	}
	if l.seenIDs[id] {
		l.repeatedIDs++
	}
	l.seenIDs[strings.Clone(id)] = true // the clone lets go of the rest of the line
}
