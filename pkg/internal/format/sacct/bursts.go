package sacct

import (
	"fmt"
	"math"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// isSmall reports whether a job is in no way larger than the small class.
func (o *Options) isSmall(j job) bool {
	return j.duration <= o.Small.Hours && j.nodes <= o.Small.Nodes && j.cores <= o.Small.Cores
}

// isHeavy reports whether a job is in no way smaller than the heavy class.
func (o *Options) isHeavy(j job) bool {
	return j.duration >= o.Heavy.Hours && j.nodes >= o.Heavy.Nodes && j.cores >= o.Heavy.Cores
}

// describeBursts says how the jobs of one class arrive. The baseline is their
// usual number in an active hour, and an hour's excess is what it has beyond
// that. A burst is assumed to have the given number of jobs.
func describeBursts(jobs []job, assumed record.Interval, axis timeAxis, options *Options) record.Bursts {
	perHour := countPerHour(jobs)
	counts := lists.Map(axis.active, func(hour int64) float64 { return perHour[hour] })
	baseline := stats.Quantile(counts, options.BaselineQuantile)
	excesses := excessesOver(baseline, counts)

	// The hours with the largest excesses show what a burst is like. If there are none, all the jobs must do.
	leastExcess := stats.Quantile(excesses, options.EventQuantile)
	burstSizes := atLeast(leastExcess, excesses)
	burstJobs := jobs
	if len(burstSizes) > 0 {
		burstJobs = lists.Filter(jobs, func(j job) bool { return perHour[j.hour]-baseline >= leastExcess })
	}

	hours := float64(axis.hours)
	events := atLeast(assumed.Low, excesses)
	return record.Bursts{
		JobsInClass: len(jobs),
		Baseline:    baseline,
		EventProb:   float64(len(events)) / hours,
		VolumeProb:  volumeProbability(excesses, assumed, hours),
		BurstHours:  len(burstSizes),
		Jobs:        wholeRange(burstSizes, options.RangeQuantiles),
		Duration:    wholeRange(lists.Map(burstJobs, durationOf), options.RangeQuantiles),
		Nodes:       wholeRange(lists.Map(burstJobs, nodesOf), options.RangeQuantiles),
		Cores:       wholeRange(lists.Map(burstJobs, coresOf), options.RangeQuantiles),
	}
}

// excessesOver returns by how much the counts that lie above the baseline do so.
func excessesOver(baseline float64, counts []float64) []float64 {
	var excesses []float64
	for _, count := range counts {
		if count > baseline {
			excesses = append(excesses, count-baseline)
		}
	}
	return excesses
}

func atLeast(least float64, values []float64) []float64 {
	return lists.Filter(values, func(x float64) bool { return x >= least })
}

// volumeProbability returns how likely a burst of the assumed mean size would
// have to be in each hour, for bursts to account for all the excess jobs.
func volumeProbability(excesses []float64, assumed record.Interval, hours float64) float64 {
	volume := 0.0
	for _, excess := range excesses {
		volume += excess
	}
	return min(1, volume/(hours*midpoint(assumed)))
}

func midpoint(ends record.Interval) float64 {
	return (ends.Low + ends.High) / 2
}

// wholeRange returns the span between two quantiles, widened to whole numbers
// of at least 1, as the generator wants them. It is nil without values.
func wholeRange(values []float64, quantiles record.Interval) *record.Interval {
	if len(values) == 0 {
		return nil
	}
	low := math.Floor(stats.Quantile(values, quantiles.Low))
	high := math.Ceil(stats.Quantile(values, quantiles.High))
	return &record.Interval{Low: max(1, low), High: max(1, low, high)}
}

// suggestFlags returns the flags with which powersched's generator would imitate the bursts.
func suggestFlags(w *record.Workload) string {
	flags := []string{
		fmt.Sprintf("--wg-burst-small-prob %.4f", w.Small.EventProb),
		fmt.Sprintf("--wg-burst-heavy-prob %.4f", w.Heavy.EventProb),
	}
	flags = appendClassFlags(flags, "--wg-burst-small", w.Small)
	flags = appendClassFlags(flags, "--wg-burst-heavy", w.Heavy)
	return strings.Join(flags, " ")
}

func appendClassFlags(flags []string, prefix string, bursts record.Bursts) []string {
	flags = appendRangeFlags(flags, prefix+"-jobs", bursts.Jobs)
	flags = appendRangeFlags(flags, prefix+"-duration", bursts.Duration)
	flags = appendRangeFlags(flags, prefix+"-nodes", bursts.Nodes)
	return appendRangeFlags(flags, prefix+"-cores", bursts.Cores)
}

// appendRangeFlags adds nothing for a range that the log does not show, so that the generator keeps its default.
func appendRangeFlags(flags []string, prefix string, ends *record.Interval) []string {
	if ends == nil {
		return flags
	}
	return append(flags, fmt.Sprintf("%s-min %.0f", prefix, ends.Low), fmt.Sprintf("%s-max %.0f", prefix, ends.High))
}
