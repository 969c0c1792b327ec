package repeat

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/group"
	"bx/pkg/internal/analysis/pipeline"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// evidence is all that the whole rounds have given.
type evidence struct {
	rounds int
	runs   []*record.Run
	// failed are those of the runs that failed, and were not skipped on purpose.
	failed   []*record.Run
	problems []*record.Problem
	// roundOf gives the round of each run, by its identity.
	roundOf map[string]int
}

// add takes the records of the next round.
func (e *evidence) add(records []record.Record) {
	if e.roundOf == nil {
		e.roundOf = map[string]int{}
	}

	e.rounds++
	for _, rec := range records {
		switch rec := rec.(type) {
		case *record.Problem:
			e.problems = append(e.problems, rec)
		case *record.Run:
			e.runs = append(e.runs, rec)
			e.roundOf[rec.Run] = e.rounds
			if rec.Failed() && !rec.Skipped {
				e.failed = append(e.failed, rec)
			}
		}
	}
}

// isSpoilt reports whether something failed or could not be read. No number of further rounds makes up for that.
func (e *evidence) isSpoilt() bool {
	return len(e.failed) > 0 || len(e.problems) > 0
}

// unread words the problems, in one line or none.
func (e *evidence) unread() []string {
	if len(e.problems) == 0 {
		return nil
	}
	count := phrase.Count(len(e.problems), "result")
	return []string{fmt.Sprintf("%s could not be read, the first at %s", count, e.problems[0].Place())}
}

// A sample is the runs so far, grouped as bx-group would.
type sample struct {
	// stats have one value for each round that has the metric, and no statistics.
	stats []*record.Stat
	// leftOut are the runs that are in none of the stats.
	leftOut []*record.Run
}

func (e *evidence) sample() (sample, error) {
	collector := pipeline.New(group.Options{})
	for _, run := range e.runs {
		// Grouping may add to the config of a run that it leaves out.
		if !dataset.Usable(run) {
			run = new(*run)
			run.Config = slices.Clone(run.Config)
		}
		collector.Add(run)
	}

	values, err := collector.Values()
	for _, stat := range values {
		e.averageRounds(stat)
	}
	return sample{stats: values, leftOut: collector.Failed}, err
}

// graded returns the stats as bx-cv would.
func (s sample) graded() ([]*record.Stat, error) {
	return cv.Compute(s.stats, cv.Defaults())
}

// averageRounds leaves a stat one value for each round. A command may write several results for
// one configuration, but they share the luck of their moment, and so are not independent evidence.
func (e *evidence) averageRounds(stat *record.Stat) {
	present := lists.Filter(lists.Indexes(stat.Values), func(i int) bool { return !math.IsNaN(stat.Values[i]) })
	rounds := lists.Partition(present, func(i int) int { return e.roundOf[stat.Runs[i].Run] })

	var means record.Series
	var refs []record.RunRef
	for _, indexes := range rounds {
		values := lists.Map(indexes, func(i int) float64 { return stat.Values[i] })
		means = append(means, stats.Mean(values))

		ref := stat.Runs[indexes[0]]
		for _, i := range indexes[1:] {
			ref.Requests += stat.Runs[i].Requests
			ref.Errors += stat.Runs[i].Errors
		}
		refs = append(refs, ref)
	}
	stat.Values = means
	stat.Runs = refs
}
