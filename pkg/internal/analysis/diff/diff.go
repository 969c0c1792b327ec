// Package diff tells whether results changed between configurations.
//
// It takes the stats of a base and of one or more cases, and gives a diff record
// for each metric of each configuration. sides.go makes the sides. [Compare], which
// is the place to start reading, pairs their stats (match.go), measures each change
// (comparison.go), gives it a verdict (verdict.go) and, if asked, judges it against
// the margin (gate.go). [Explain] words what the gate found.
package diff

import (
	"cmp"
	"errors"
	"math"

	"bx/pkg/internal/analysis/dataset"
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
}

// Defaults returns the options that apply when no flag is given.
func Defaults() Options {
	return Options{Margin: 5}
}

// Compare compares each case with the base. Of their stats it needs only the values and the flags.
func Compare(sides Sides, options Options) ([]*record.Diff, error) {
	metrics := newMetricRules(&options)

	var all []*comparison
	for _, side := range sides.Cases {
		template := record.Diff{By: sides.By, Base: sides.Base.Name, Case: side.Name, Margin: options.Margin}
		comparisons, err := compareCase(sides.Base.Stats, side.Stats, template, metrics)
		if err != nil {
			return nil, err
		}
		all = append(all, comparisons...)
	}
	if err := metrics.checkUsed(); err != nil {
		return nil, err
	}

	// A verdict depends on how many tests the whole report makes, so none is given before all are made.
	adjustPValues(all)
	for _, c := range all {
		c.setVerdict()
	}
	setGeomeans(all)
	if options.Gate {
		gate(gated(all, &options))
	}
	return lists.Map(all, func(c *comparison) *record.Diff { return &c.Diff }), nil
}

// compareCase measures each wanted metric of one case. template holds what all their diffs share.
func compareCase(base, other []*record.Stat, template record.Diff, metrics *metricRules) ([]*comparison, error) {
	overlooked := overlookedKeys(base, other)
	pairs, err := match(base, other, overlooked.keys)
	if err != nil {
		return nil, err
	}

	var comparisons []*comparison
	for _, p := range pairs {
		stat := p.either()
		better, err := metrics.direction(stat)
		if err != nil {
			return nil, err
		}
		if !metrics.wanted.Selects(stat.Metric) {
			continue
		}

		c := newComparison(p, template)
		c.Better = better
		c.Flags = append(c.Flags, overlooked.flags...)
		comparisons = append(comparisons, c)
	}
	return comparisons, nil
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
