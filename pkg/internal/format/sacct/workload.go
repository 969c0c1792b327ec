package sacct

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// sampleDDOF makes a standard deviation that of a sample.
const sampleDDOF = 1

// A timeAxis is the hours over which a log's rates are taken. It holds only the
// hours with a submission, since one stray date can make the axis huge.
type timeAxis struct {
	// active is in order.
	active []int64
	// hours is the length of the axis.
	hours int
}

func newTimeAxis(perHour map[int64]float64, activeOnly bool) timeAxis {
	active := slices.Sorted(maps.Keys(perHour))
	if activeOnly {
		return timeAxis{active: active, hours: len(active)}
	}
	span := active[len(active)-1] - active[0] + 1
	return timeAxis{active: active, hours: int(span)}
}

// workload describes a log that has one job or more.
func (l *jobLog) workload() *record.Workload {
	perHour := countPerHour(l.jobs)
	axis := newTimeAxis(perHour, l.options.ActiveHoursOnly)
	durations := lists.Map(l.jobs, durationOf)
	nodes := lists.Map(l.jobs, nodesOf)
	cores := lists.Map(l.jobs, coresOf)
	smallJobs := lists.Filter(l.jobs, l.options.isSmall)
	heavyJobs := lists.Filter(l.jobs, l.options.isHeavy)

	w := &record.Workload{
		Source:        l.source,
		Jobs:          len(l.jobs),
		StepRows:      l.steps,
		Skipped:       l.skipped,
		HoursObserved: axis.hours,
		ActiveHours:   len(axis.active),

		ArrivalsPerHour:   arrivalMoments(len(l.jobs), perHour, axis),
		DurationHours:     moments(durations),
		Nodes:             moments(nodes),
		Cores:             moments(cores),
		CorrDurationNodes: correlation(durations, nodes),
		CorrDurationCores: correlation(durations, cores),

		Small: describeBursts(smallJobs, l.options.Small.Burst, axis, l.options),
		Heavy: describeBursts(heavyJobs, l.options.Heavy.Burst, axis, l.options),
	}
	for _, cause := range l.skipped {
		w.SkippedRows += cause.Value
	}

	w.SuggestedFlags = suggestFlags(w)
	w.Flags = l.distortions(w)
	return w
}

func durationOf(j job) float64 { return j.duration }
func nodesOf(j job) float64    { return j.nodes }
func coresOf(j job) float64    { return j.cores }

// countPerHour returns the number of submissions in each hour that has any.
func countPerHour(jobs []job) map[int64]float64 {
	perHour := map[int64]float64{}
	for _, j := range jobs {
		perHour[j.hour]++
	}
	return perHour
}

// arrivalMoments returns the mean and deviation of the submissions in an hour, over the whole axis.
func arrivalMoments(jobs int, perHour map[int64]float64, axis timeAxis) record.Moments {
	hours := float64(axis.hours)
	mean := float64(jobs) / hours

	// Each idle hour lies the whole mean below the mean.
	idleHours := hours - float64(len(axis.active))
	squares := idleHours * mean * mean
	for _, hour := range axis.active {
		deviation := perHour[hour] - mean
		squares += deviation * deviation
	}

	std := math.Sqrt(squares / (hours - sampleDDOF))
	return record.Moments{Mean: &mean, Std: record.Finite(std)}
}

func moments(values []float64) record.Moments {
	return record.Moments{
		Mean: record.Finite(stats.Mean(values)),
		Std:  record.Finite(stats.Std(values, sampleDDOF)),
	}
}

// correlation returns Pearson's coefficient, or nil unless both series vary.
func correlation(x, y []float64) *float64 {
	bothVary := stats.Std(x, sampleDDOF) > 0 && stats.Std(y, sampleDDOF) > 0
	if !bothVary {
		return nil
	}
	return record.Finite(stat.Correlation(x, y, nil))
}
