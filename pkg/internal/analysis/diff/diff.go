// Package diff tells whether results changed between configurations.
//
// It takes the stats of a base and of one or more cases, and gives a diff record
// for each metric of each configuration. sides.go makes the sides. [Compare], which
// is the place to start reading, takes each case in turn (case.go): it pairs the stats
// (match.go), asks whether the sides are alike (alike.go), and measures each change
// (comparison.go). It then gives verdicts (verdict.go), compares how much failed
// (failures.go) and, if asked, judges all against the margin (gate.go). explain.go
// words what the gate found.
//
// [Best] chooses the base itself. It ranks the sides for each combination of the other
// settings (contest.go), and tests whether the leader is truly ahead (lead.go).
package diff

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/outcome"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// Options are the choices in comparing.
type Options struct {
	// Margin is the change, in percent, that does not matter. Below 0, the gate demands that much gain.
	Margin float64
	// Metrics are patterns of the metrics to compare. Without any, all are compared.
	Metrics []string
	// Higher and Lower are patterns of the metrics in which more, or less, is better.
	Higher, Lower []string
	// Gate has each diff judged against the margin.
	Gate bool
	// GateLevel, unless it is 0, replaces 0.05 as the level of the gate's tests. It is for
	// a caller that applies the gate several times to a growing set of runs.
	GateLevel float64
	// Accept are patterns of the keys in which the sides may differ, though they are a status, a load or a workload.
	Accept []string
	// MaxFailures is the percentage of a side's requests that may fail before its metrics are no evidence.
	MaxFailures float64
}

// Defaults returns the options that apply when no flag is given.
func Defaults() Options {
	return Options{Margin: 5, MaxFailures: outcome.DefaultMaxFailures}
}

// gateLevel returns the level of the gate's tests.
func (o *Options) gateLevel() float64 {
	return cmp.Or(o.GateLevel, alpha)
}

// A Result is all that a comparison found.
type Result struct {
	Diffs []*record.Diff
	// Notes tell what was overlooked or skipped, each as one line for the user.
	Notes []string
	// Findings are set with Options.Gate.
	Findings
}

// Compare compares each case with the base. Of their stats it needs none of the statistics.
func Compare(sides Sides, options Options) (Result, error) {
	metrics := newMetricRules(&options)

	var cases []*caseComparison
	var measured []*comparison
	for _, side := range sides.Cases {
		c, err := compareCase(sides, side, metrics, &options)
		if err != nil {
			return Result{}, err
		}
		cases = append(cases, c)
		measured = append(measured, c.measured...)
	}
	if err := metrics.checkUsed(); err != nil {
		return Result{}, err
	}

	// A verdict depends on how many tests the whole report makes, so none is given before all are made.
	adjustPValues(measured)
	for _, c := range measured {
		c.setVerdict()
	}
	setGeomeans(measured)
	failures := failureRegressions(cases, &options)

	if options.Gate {
		gate(gated(measured, &options), failures, &options)
	}

	result := Result{Diffs: diffsOf(slices.Concat(failures, measured)), Notes: notesOf(cases)}
	if options.Gate {
		result.Findings = explain(result.Diffs, sides, cases)
	}
	return result, nil
}

func diffsOf(all []*comparison) []*record.Diff {
	return lists.Map(all, func(c *comparison) *record.Diff { return &c.Diff })
}

// metricRules are the user's patterns of metrics.
type metricRules struct {
	wanted, higher, lower *dataset.Patterns
}

func newMetricRules(options *Options) *metricRules {
	return &metricRules{
		wanted: dataset.NewPatterns(options.Metrics),
		higher: dataset.NewPatterns(options.Higher),
		lower:  dataset.NewPatterns(options.Lower),
	}
}

// direction tells which way a metric is better, or "" if that is unknown. The
// user's word counts first, then the record's, then the metric's unit and name.
func (r *metricRules) direction(s *record.Stat) (string, error) {
	isHigher := r.higher.Matches(s.Metric)
	isLower := r.lower.Matches(s.Metric)
	switch {
	case isHigher && isLower:
		return "", errors.New("both --higher and --lower match " + s.Metric)
	case isHigher:
		return record.Higher, nil
	case isLower:
		return record.Lower, nil
	case unit.Contradicts(s.Metric, s.Unit, s.Better):
		return "", nil
	case s.Better != "":
		return s.Better, nil
	}
	return unit.Better(s.Metric, s.Unit), nil
}

// checkUsed returns an error if a pattern matched no metric, which is likely a typo.
func (r *metricRules) checkUsed() error {
	return cmp.Or(r.wanted.Unused("metric"), r.higher.Unused("metric"), r.lower.Unused("metric"))
}

// setGeomeans gives each diff the change of its case and metric over all
// configurations, if at least two of them have a ratio.
func setGeomeans(all []*comparison) {
	type caseMetric struct{ name, metric string }
	caseMetricOf := func(c *comparison) caseMetric { return caseMetric{name: c.Case.String(), metric: c.Metric} }

	for _, same := range lists.Partition(all, caseMetricOf) {
		var logRatios []float64
		for _, c := range same {
			if c.scale == logScale {
				logRatios = append(logRatios, c.difference.Estimate)
			}
		}
		if len(logRatios) < 2 {
			continue
		}

		geomean := record.Finite(100 * math.Expm1(stats.Mean(logRatios)))
		for _, c := range same {
			c.Geomean = geomean
		}
	}
}
