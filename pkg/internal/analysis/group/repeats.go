package group

import (
	"slices"

	"bx/pkg/record"
)

// expandRepeats puts the measurements within each process in place of their mean.
// They say less than separate runs would, so it flags the group.
func (d *draft) expandRepeats() {
	counts := make([]int, len(d.runs))
	for i, run := range d.runs {
		counts[i] = 1
		for _, metric := range d.repeatsOf(run) {
			counts[i] = max(counts[i], len(metric.Value))
		}
	}
	if slices.Max(counts) == 1 {
		return
	}

	for i, metric := range d.group.Values {
		values := d.expandedValues(metric.Key, metric.Value, counts)
		d.group.Values[i].Value = values
		d.group.N = len(values)
	}

	var refs []record.RunRef
	for i, ref := range d.group.Runs {
		for range counts[i] {
			refs = append(refs, ref)
		}
	}
	d.group.Runs = refs

	// One process lists its repeats in the order in which they ran.
	d.group.Ordered = d.group.Ordered || len(d.runs) == 1
	d.raise(record.Flag{
		Type: record.FlagWithinProcess,
		Message: "the values are repeats within a process, which hide the noise between processes; " +
			"run the benchmark several times and scan all the results",
	})
}

// repeatsOf returns a run's repeats by metric. A run of several records is their mean, and has none.
func (d *draft) repeatsOf(run runRows) record.Map[record.Series] {
	if len(run) > 1 {
		return nil
	}
	return d.originOf(run).repeats
}

// expandedValues returns counts[i] values of a metric for run i. Where a run has
// fewer, missing values follow, so that all metrics stay in step.
func (d *draft) expandedValues(metric string, means record.Series, counts []int) record.Series {
	var values record.Series
	for i, run := range d.runs {
		end := len(values) + counts[i]

		repeats := d.repeatsOf(run).Get(metric)
		if len(repeats) > 0 {
			values = append(values, repeats...)
		} else {
			values = append(values, means[i])
		}
		values = padded(values, end)
	}
	return values
}
