// Package limit holds metrics to the bounds that a user sets, such as ttft_p95<500ms.
//
// [Parse] reads a limit from the command line, [Resolve] finds its metric among the
// stats, and [Check] tells how one configuration stands against it. Start reading at Check.
package limit

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// syntax matches a metric, a comparison, a number and a unit, which cannot start like the rest of a number.
var syntax = regexp.MustCompile(`^([^<>]*[^<>=\s])\s*([<>]=?)\s*` +
	`([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*([^<>\d\s.,_][^<>,\s]*)?$`)

// Parse reads a limit such as "ttft_p95<500ms".
func Parse(text string) (record.Limit, error) {
	parts := syntax.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return record.Limit{}, errors.New(
			"want a metric, one of <, <=, > and >=, and a number, in quotes, as in 'ttft_p95<500ms'")
	}

	value, err := strconv.ParseFloat(parts[3], 64)
	if err != nil {
		return record.Limit{}, fmt.Errorf("%s is out of range", parts[3])
	}
	return record.Limit{Metric: parts[1], Comparison: parts[2], Value: value, Unit: parts[4]}, nil
}

// A List is the limits that the user gave.
type List []record.Limit

// Add parses a limit, and adds it to the list.
func (l *List) Add(text string) error {
	parsed, err := Parse(text)
	if err != nil {
		return err
	}
	*l = append(*l, parsed)
	return nil
}

// Metrics returns the metric of each limit.
func (l List) Metrics() []string {
	return lists.Map(l, func(one record.Limit) string { return one.Metric })
}

// Resolve returns the limits with the names that the stats have for their metrics. A name
// that no stat has stays as it is. It is an error if a limit's unit does not suit its metric.
func Resolve(limits List, stats []*record.Stat) (List, error) {
	metrics := dataset.Metrics(stats)

	resolved := slices.Clone(limits)
	for i, given := range limits {
		found, err := dataset.FindMetric(given.Metric, metrics)
		if err != nil {
			return nil, err
		}
		resolved[i].Metric = cmp.Or(found, given.Metric)

		ofMetric := lists.Filter(stats, func(s *record.Stat) bool { return s.Metric == found })
		if err := checkUnit(resolved[i], ofMetric); err != nil {
			return nil, fmt.Errorf("--limit %s: %w", given, err)
		}
	}
	return resolved, nil
}

// checkUnit returns an error unless the limit means one amount for all the stats of its metric.
func checkUnit(l record.Limit, stats []*record.Stat) error {
	units := lists.Distinct(lists.Map(stats, func(s *record.Stat) string { return s.Unit }))
	if l.Unit == "" && len(units) > 1 {
		return fmt.Errorf("%s comes in several units, so the limit needs one", l.Metric)
	}

	for _, own := range units {
		_, suits := boundIn(l, own)
		switch {
		case suits:
		case own == "":
			return fmt.Errorf("the results give no unit for %s, so give the number alone", l.Metric)
		default:
			return fmt.Errorf("%s is in %s, to which %s cannot be converted", l.Metric, own, l.Unit)
		}
	}
	return nil
}
