// Package history follows each metric of each configuration through time, finds
// where its level changed, and judges its newest points for a gate.
//
// It takes runs, groups and stats in any order, and gives history records. It does
// not use package group's configurations, since a setting that changes over time
// parts repeats but must not part a history. The work has five steps:
//
//  1. [Collector.Take] keeps what is needed of each run (entry.go).
//  2. The runs are gathered into points (points.go, paths.go), and those are put
//     in order (order.go, sequence.go). The result is a timeline.
//  3. keys.go and hidden.go decide which keys tell series apart, and series.go
//     makes the series.
//  4. detect.go, partition.go and firm.go find the changes in each, and drift.go a creep.
//  5. limit.go and gate.go judge the newest points.
//
// Start reading at [Collector.Histories]. docs/history.md states the method.
package history

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parallel"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// Options are the user's choices.
type Options struct {
	// By is the key of which each point is a value, record.ByRun, or "" to choose one.
	By string
	// Order is the key whose values order the points, record.OrderInput, or "" to go by time.
	Order string
	// Also and Ignore list the keys that must, and must not, tell series apart.
	Also, Ignore []string
	// Metrics, Higher and Lower are globs of the metrics to follow, and of those with each direction.
	Metrics, Higher, Lower []string

	// Gate asks for a verdict on the newest points.
	Gate bool
	// Margin is the worsening, in percent, that the gate always allows.
	Margin float64
	// MaxFailures is the percentage of the newest requests that may fail.
	MaxFailures float64
	// Except holds globs of settings' values. The gate does not judge a series that has one.
	Except []string
	// Accept holds globs of the keys that may change, though they are a load, a workload or a status.
	Accept []string
}

// Defaults returns the options that apply when the user gives none.
func Defaults() Options {
	const margin = 5
	return Options{Margin: margin, MaxFailures: outcome.DefaultMaxFailures}
}

// A Result holds the histories, and what the user must be told about them.
type Result struct {
	Histories []*record.History
	// Notes tell what was inferred, and what is lacking.
	Notes []string
	Findings
}

// Histories returns a history for each metric of each configuration. Call it once, after the last record.
func (c *Collector) Histories() (Result, error) {
	c.addStats()
	if err := c.checkKeys(); err != nil {
		return Result{}, err
	}

	timelines, err := c.timelines()
	if err != nil {
		return Result{}, err
	}

	var all []*series
	for _, t := range timelines {
		all = append(all, t.series()...)
	}
	all, err = c.selectMetrics(all)
	if err != nil {
		return Result{}, err
	}
	slices.SortStableFunc(all, func(a, b *series) int { return settings.Compare(a.Config, b.Config) })

	searched := len(lists.Filter(all, (*series).canBeSearched))
	parallel.Each(all, func(s **series) { (*s).findChanges(searched) })

	result := Result{
		Histories: lists.Map(all, func(s *series) *record.History { return &s.History }),
		Notes:     notesOf(all),
	}
	if c.options.Gate {
		result.Findings, err = gate(all, &c.options)
	}
	return result, err
}

// selectMetrics keeps the series of the metrics that the user wants, and settles their directions.
func (c *Collector) selectMetrics(all []*series) ([]*series, error) {
	wanted := dataset.NewPatterns(c.options.Metrics)
	higher := dataset.NewPatterns(c.options.Higher)
	lower := dataset.NewPatterns(c.options.Lower)

	for _, s := range all {
		isHigher := higher.Matches(s.Metric)
		isLower := lower.Matches(s.Metric)
		switch {
		case isHigher && isLower:
			return nil, errors.New("both --higher and --lower match " + s.Metric)
		case isHigher:
			s.Better = record.Higher
		case isLower:
			s.Better = record.Lower
		case unit.Contradicts(s.Metric, s.Unit, s.Better):
			s.Better = ""
		case s.Better == "":
			s.Better = unit.Better(s.Metric, s.Unit)
		}
	}

	kept := lists.Filter(all, func(s *series) bool { return wanted.Selects(s.Metric) })
	return kept, cmp.Or(wanted.Unused("metric"), higher.Unused("metric"), lower.Unused("metric"))
}

// notesOf returns what was inferred or is in doubt, and says which series could not be searched.
func notesOf(all []*series) []string {
	const maxFlagsTold = 6

	var notes, drifts []string
	for _, s := range all {
		for _, flag := range s.Flags {
			if flag.Type == record.FlagDrift {
				drifts = append(drifts, s.describe()+": "+flag.Message)
			} else {
				notes = append(notes, flag.Message)
			}
		}
	}
	notes = lists.Distinct(notes)
	notes = notes[:min(len(notes), maxFlagsTold)]

	switch {
	case len(drifts) == 1:
		notes = append(notes, "there is a drift in "+drifts[0])
	case len(drifts) > 1:
		notes = append(notes, fmt.Sprintf("there is a drift in %d series, such as %s", len(drifts), drifts[0]))
	}

	skipped := lists.Filter(all, func(s *series) bool { return !s.canBeSearched() })
	if len(skipped) == 0 {
		return notes
	}

	longest := slices.MaxFunc(skipped, func(a, b *series) int { return len(a.Points) - len(b.Points) })
	if len(skipped) < len(all) {
		return append(notes, fmt.Sprintf("%d of %d series could not be searched for changes, such as %s: %s",
			len(skipped), len(all), longest.describe(), longest.Reason))
	}

	const none = "no series could be searched for changes, not even the longest: "
	return append(notes, none+longest.Reason+longest.hint())
}

// describe names a series in full.
func (s *series) describe() string {
	if len(s.Config) == 0 {
		return s.Metric
	}
	return s.Metric + " of " + settings.Describe(s.Config)
}

// hint suggests how the same runs might give a longer series, or is "".
func (s *series) hint() string {
	switch {
	case len(s.Points) >= minPoints || len(s.Points) == 0:
		return ""
	case len(s.timeline.points) >= minPoints:
		return fmt.Sprintf("; the input has %s, so if a key parts them needlessly, give `--ignore KEY`",
			phrase.Count(len(s.timeline.points), "point"))
	case len(s.samples) >= minPoints:
		return "; to make more points of these runs, give `--by KEY` or `--by run`"
	}
	return ""
}
