package export

import (
	"fmt"
	"io"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/unit"
)

// CSV writes all the records as one table. With wide, stats take a row for each
// configuration, and not for each metric. It refuses a huge table that is nearly all empty, before it writes any.
func CSV(w io.Writer, set *dataset.Set, wide bool) error {
	s := &sheet{metricUnits: map[string]string{}}

	if wide {
		s.addWideStats(set.Stats)
	} else {
		for _, stat := range set.Stats {
			s.addStat(stat)
		}
	}
	for _, diff := range set.Diffs {
		s.addDiff(diff)
	}
	for _, fit := range set.Fits {
		s.addFit(fit)
	}
	for _, history := range set.Histories {
		s.addHistory(history)
	}
	for _, workload := range set.Workloads {
		s.addWorkload(workload)
	}
	for _, group := range set.Groups {
		s.addGroup(group)
	}
	for _, run := range slices.Concat(set.Runs, set.Failed) {
		s.addRun(run)
	}
	for _, problem := range set.Problems {
		s.addProblem(problem)
	}

	if err := s.checkSize(); err != nil {
		return fmt.Errorf("%w; %s", err, s.waysToShrink(wide))
	}
	return s.write(w)
}

// waysToShrink tells the user how to get a smaller table.
func (s *sheet) waysToShrink(wide bool) string {
	const choose = "choose with --metric or --where"
	switch {
	case len(s.columns[configPart].names) > len(s.columns[metricPart].names):
		return "most columns are config keys, so choose configurations with --where, or use `bx-render json`"
	case wide:
		return choose + ", or leave out --wide to get a row for each metric"
	}
	return choose + ", or pipe through bx-cv to get a row for each metric"
}

// A sheet is a table of records, in which each metric's column has one unit.
type sheet struct {
	table
	// metricUnits holds the unit of each metric's first value, to which the later ones are converted.
	metricUnits map[string]string
}

// A metricColumn is where the values of one metric, in one unit, go.
type metricColumn struct {
	name string
	// from is the unit of the values, and to is that of the column.
	from, to string
}

// columnFor returns the column for a metric's values in the given unit. Values
// that cannot be converted to the metric's first unit get a column of their own.
func (s *sheet) columnFor(metric, unitName string) metricColumn {
	firstUnit, seen := s.metricUnits[metric]
	if !seen {
		firstUnit = unitName
		s.metricUnits[metric] = unitName
	}

	_, convertible := unit.Convert(1, unitName, firstUnit)
	if !convertible {
		return metricColumn{name: metric + " (" + unitName + ")", from: unitName, to: unitName}
	}
	return metricColumn{name: metric, from: unitName, to: firstUnit}
}

// spell gives a value in the column's unit, or "" if it is missing.
func (c metricColumn) spell(x *float64) string {
	if x == nil {
		return ""
	}

	converted, _ := unit.Convert(*x, c.from, c.to)
	return spellNumber(converted)
}
