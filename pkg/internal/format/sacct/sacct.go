// Package sacct describes the jobs in Slurm's accounting output.
//
// It takes what sacct prints, in fixed widths, with pipes or as CSV, and gives
// a workload record: how jobs arrive, how large they are, and the burst
// settings with which powersched's generator would imitate them.
//
// Start reading at [Describe]. table.go splits the text into cells, jobs.go
// makes jobs of the rows, and workload.go and bursts.go compute the statistics.
package sacct

import (
	"fmt"
	"iter"
	"strings"
	"time"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A Class is a kind of job that may arrive in bursts. Its hours, nodes and
// cores per node are the most for small jobs, and the least for heavy ones.
type Class struct {
	Hours, Nodes, Cores float64
	// Burst is the number of jobs that a burst is assumed to have.
	Burst record.Interval
}

// Options are the choices in describing a log.
type Options struct {
	Small, Heavy Class
	// ActiveHoursOnly leaves the hours without a submission out of the time axis.
	ActiveHoursOnly bool
	// BaselineQuantile chooses, among the active hours, the number of a class's jobs that is usual.
	BaselineQuantile float64
	// EventQuantile chooses, among the excesses over that baseline, the least that makes a burst hour.
	EventQuantile float64
	// RangeQuantiles are the ends of each suggested range.
	RangeQuantiles record.Interval
	// Since and Until bound the submit time. A zero time is no bound.
	Since, Until time.Time
}

// Defaults returns powersched's choices.
func Defaults() Options {
	return Options{
		Small:            Class{Hours: 8, Nodes: 2, Cores: 16, Burst: record.Interval{Low: 50, High: 250}},
		Heavy:            Class{Hours: 72, Nodes: 4, Cores: 32, Burst: record.Interval{Low: 1, High: 12}},
		BaselineQuantile: 0.5,
		EventQuantile:    0.75,
		RangeQuantiles:   record.Interval{Low: 0.1, High: 0.9},
	}
}

// includes reports whether a job that was submitted at this time is to be counted.
func (o *Options) includes(submitted time.Time) bool {
	tooEarly := !o.Since.IsZero() && submitted.Before(o.Since)
	tooLate := !o.Until.IsZero() && !submitted.Before(o.Until)
	return !tooEarly && !tooLate
}

// A Result is what came of one log.
type Result struct {
	// Workload is nil if the log could not be used. The last of the Problems then says why.
	Workload *record.Workload
	// Problems name the first rows that were skipped.
	Problems []*record.Problem
}

// Describe yields a result for each file, and for each member of an archive.
func Describe(files iter.Seq[*source.File], options Options) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		for file, err := range source.Unpacked(files) {
			var result Result
			if err == nil {
				result, err = describeFile(file, &options)
			}
			if err != nil {
				result.Problems = append(result.Problems, scan.ProblemOf(file.Name, err))
			}
			if !yield(result) {
				return
			}
		}
	}
}

// describeFile reads one log. Its result may hold problems even if there is an error.
func describeFile(file *source.File, options *Options) (Result, error) {
	content, err := file.Open()
	if err != nil {
		return Result{}, err
	}
	defer content.Close()
	if content.IsLFSPointer() {
		return Result{}, source.ErrLFSPointer
	}

	log := newJobLog(file.Name, options)
	if err := readTable(content, file.Limits, log); err != nil {
		return Result{}, err
	}
	if len(log.jobs) == 0 {
		return Result{Problems: log.problems}, noJobsError(log)
	}
	return Result{Workload: log.workload(), Problems: log.problems}, nil
}

// noJobsError says what the rows of a log were, given that none was a usable job.
func noJobsError(log *jobLog) error {
	counts := []string{phrase.Count(log.steps, "job step")}
	for _, cause := range log.skipped {
		counts = append(counts, cause.Key+": "+phrase.Count(cause.Value, "row"))
	}
	return fmt.Errorf("it holds no job that can be used; %s", strings.Join(counts, "; "))
}
