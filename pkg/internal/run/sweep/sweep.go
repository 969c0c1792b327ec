// Package sweep runs a command once for each of a series of values, and reads its results as they come.
//
// It takes [Options] with a command, a folder for the logs, and a [Schedule] that
// lists the values or says how to search for them. It gives the records in each
// value's output, or a problem for a value that failed. A value whose log is in the
// folder already is not run again, so a sweep that was interrupted can be resumed.
//
// Start reading at [Run]. Package runner handles the processes.
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/run/runner"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// shownPrecision is how finely the time that a command took is shown.
const shownPrecision = 100 * time.Millisecond

// A Summary counts the records that a sweep emitted.
type Summary struct {
	// Usable counts the records that are not problems.
	Usable   int
	Problems int
	// FirstProblem is nil if there was none.
	FirstProblem *record.Problem
}

// A sweeper is one sweep in progress.
type sweeper struct {
	Options
	// started counts the values so far, to number them in messages.
	started int
	summary Summary
}

// Run checks the options and carries out the sweep. A value that fails is emitted
// as a problem, and the sweep goes on. An error means that it could not go on.
func Run(ctx context.Context, options Options) (Summary, error) {
	s := &sweeper{Options: options}
	if err := s.check(); err != nil {
		return Summary{}, err
	}

	lock, err := s.lockFolder()
	if err != nil {
		return Summary{}, err
	}
	// If this fails, the lock still ends with the process.
	defer func() { _ = lock.Close() }()

	if err := errors.Join(s.listKey(), s.checkCommand()); err != nil {
		return Summary{}, err
	}

	ctx, stop := runner.UntilInterrupted(ctx)
	defer stop()

	warnings, err := s.Schedule.follow(func(value float64) (float64, error) {
		return s.measure(ctx, value)
	})
	if ctx.Err() != nil {
		return Summary{}, errors.New("interrupted; the finished logs are kept, and the same command resumes")
	}
	if err != nil {
		return Summary{}, err
	}

	for _, warning := range warnings {
		s.Say("warning: %s %s", s.Metric, warning)
	}
	return s.summary, nil
}

// measure emits the records of one value, and returns the metric that steers the search.
func (s *sweeper) measure(ctx context.Context, value float64) (float64, error) {
	records, err := s.recordsOf(ctx, record.Number(value))
	if err != nil {
		return math.NaN(), err
	}
	if err := s.emit(records); err != nil {
		return math.NaN(), err
	}

	if !s.Schedule.isSearch() {
		return math.NaN(), nil
	}
	return meanOf(s.Metric, records)
}

// recordsOf returns the records in a value's log, and first runs the command if there
// is no usable log. If the value fails, its only record is a problem that says why.
func (s *sweeper) recordsOf(ctx context.Context, value record.Value) ([]record.Record, error) {
	s.started++
	label := fmt.Sprintf("[%d] %s=%s", s.started, s.Key, value)
	files := s.filesOf(value)

	if records, err := s.readLog(files.log); err == nil {
		s.Say("%s: %s, from the saved log", label, phrase.Count(len(records), "run"))
		return records, nil
	}

	s.Say("%s: running", label)
	result, err := files.capture(ctx, s.commandFor(value))
	if err != nil {
		return nil, err
	}
	if result.Failure != nil {
		return s.problemOf(value, result.Failure), nil
	}

	records, unusable := s.readLog(files.log)
	if unusable != nil {
		return s.problemOf(value, unusable), files.rejectLog()
	}

	s.Say("%s: %s in %s", label, phrase.Count(len(records), "run"), result.Elapsed.Round(shownPrecision))
	return records, nil
}

// problemOf returns the records of a value that failed: one problem, which points to the command's output.
func (s *sweeper) problemOf(value record.Value, cause error) []record.Record {
	problem := &record.Problem{
		Source:  filepath.ToSlash(s.filesOf(value).failed),
		Message: fmt.Sprintf("%s=%s: %v", s.Key, value, cause),
	}
	return []record.Record{problem}
}

// emit counts the records, tells the user of the problems among them, and passes them on.
func (s *sweeper) emit(records []record.Record) error {
	for _, rec := range records {
		problem, isProblem := rec.(*record.Problem)
		if !isProblem {
			s.summary.Usable++
			continue
		}

		s.Say("%v", problem)
		s.summary.Problems++
		s.summary.FirstProblem = cmp.Or(s.summary.FirstProblem, problem)
	}
	return s.Emit(records)
}

// meanOf returns the mean of a metric over the runs that did not fail, or NaN if there are none.
// It is an error if those runs have only other metrics, since the search would then be blind.
func meanOf(name string, records []record.Record) (float64, error) {
	var values []float64
	var known []string
	for _, rec := range records {
		run, isRun := rec.(*record.Run)
		if !isRun || run.Failed() {
			continue
		}

		for _, metric := range run.Metrics {
			known = append(known, metric.Key)
			if metric.Key == name {
				values = append(values, metric.Value)
			}
		}
	}

	if len(values) == 0 && len(known) > 0 {
		return math.NaN(), fmt.Errorf("cannot steer: %w; name one with --metric, or list the values with --lambdas",
			phrase.Unknown("metric", name, known))
	}
	return stats.Mean(values), nil
}
