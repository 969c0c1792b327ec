package diff

import (
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/analysis/limit"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Goal says what makes a side the best.
type Goal struct {
	// Metric is what the sides are ranked by.
	Metric string
	// Limits must all be met by a side that wins.
	Limits limit.List
}

// Names returns the names of the metrics in the goal.
func (g Goal) Names() []string {
	return append([]string{g.Metric}, g.Limits.Metrics()...)
}

// Resolve returns the goal with the names that the sides have for its metrics. It is an error if they lack one.
func (g Goal) Resolve(sides Sides) (Goal, error) {
	stats := sides.stats()
	if len(stats) == 0 {
		return g, nil
	}

	metrics := dataset.Metrics(stats)
	for _, name := range g.Names() {
		found, err := dataset.FindMetric(name, metrics)
		if err != nil {
			return Goal{}, err
		}
		if found == "" {
			return Goal{}, dataset.UnknownMetric(name, metrics)
		}
		if name == g.Metric {
			g.Metric = found
		}
	}

	limits, err := limit.Resolve(g.Limits, stats)
	return Goal{Metric: g.Metric, Limits: limits}, err
}

// KeyOfBest returns the key whose values are ranked if the user names none: the axis, where the
// stats differ along it. Otherwise it returns "", which leaves the choice to [SidesOfKey].
func KeyOfBest(stats []*record.Stat) (string, error) {
	var axes []string
	for _, same := range lists.Partition(stats, func(s *record.Stat) string { return s.Axis }) {
		points := lists.Map(same, func(s *record.Stat) string { return s.Config.Get(s.Axis).String() })
		if len(lists.Distinct(points)) > 1 {
			axes = append(axes, same[0].Axis)
		}
	}

	switch len(axes) {
	case 0:
		return "", nil
	case 1:
		return axes[0], nil
	}
	return "", errors.New("name what to compare with --by; the results have the axes " + phrase.List(axes, len(axes)))
}

// Best finds the best side for each combination of the other settings, and compares the
// rest with it. The goal must have been resolved, and the stats need their means.
func Best(sides Sides, goal Goal, options Options) (Result, error) {
	if len(options.Metrics) > 0 {
		options.Metrics = slices.Concat(options.Metrics, goal.Names())
	}
	metrics := newMetricRules(&options)

	contests := contestsOf(sides, goal.Metric)
	var cases []*caseComparison
	var measured []*comparison
	for _, c := range contests {
		if err := c.rank(goal, metrics, &options); err != nil {
			return Result{}, err
		}
		if err := c.compare(sides, metrics, &options); err != nil {
			return Result{}, err
		}
		for _, rival := range c.rivals {
			cases = append(cases, rival.comparison)
			measured = append(measured, rival.comparison.measured...)
		}
	}
	if err := metrics.checkUsed(); err != nil {
		return Result{}, err
	}

	adjustPValues(measured)
	for _, c := range measured {
		c.setVerdict()
	}

	level := levelOfLeads(contests)
	for _, c := range contests {
		c.judge(level)
	}
	return Result{Diffs: diffsOf(measured), Notes: notesOf(cases)}, nil
}

// all returns the base and the cases, in the natural order of their names.
func (s Sides) all() []Side {
	all := append([]Side{s.Base}, s.Cases...)
	slices.SortStableFunc(all, func(a, b Side) int { return settings.CompareValues(a.Name, b.Name) })
	return all
}

func (s Sides) stats() []*record.Stat {
	return slices.Concat(lists.Map(s.all(), func(side Side) []*record.Stat { return side.Stats })...)
}

func unknownDirection(metric string) error {
	word := phrase.ShellWord(metric)
	return fmt.Errorf("say which way %s is better, with `--higher %s` or `--lower %s`", metric, word, word)
}
