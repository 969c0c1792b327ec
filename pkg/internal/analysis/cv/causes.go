package cv

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// With these levels, about one in twenty clean series of ten runs gets some flag.
const (
	// outlierLevel is the p-value under which a run is an outlier.
	outlierLevel = 0.05
	// orderLevel is the p-value under which runs drift, or the first is a warm-up.
	orderLevel = 0.015
	// outlierFloor is the least fraction by which an outlier lies off the median.
	// Among rounded values that are mostly equal, any other would pass the test.
	outlierFloor = 0.05
	// minOrderedRuns is where the tests of order begin to have any power.
	minOrderedRuns = 4
)

// flagCauses names what probably made the values vary: a step, a warm-up, a drift,
// two clusters or an outlier.
func (s summary) flagCauses(sampleStd float64) {
	// Most steady series need no test at all.
	floor := outlierFloor * math.Abs(*s.Median)
	allNearMedian := *s.Max-*s.Median <= floor && *s.Median-*s.Min <= floor
	if allNearMedian && !s.Ordered {
		return
	}

	logs := sync.OnceValue(func() []float64 { return logsIfPositive(s.Values) })
	pattern := ""
	if s.Ordered && s.N >= minOrderedRuns {
		pattern = s.flagPatternInOrder(logs())
	}
	if boundary, found := findClusters(s.Values); found && pattern != record.FlagStep {
		s.flagClusters(boundary)
	}

	if !s.mayHaveOutlier(sampleStd) {
		return
	}
	found, ok := findOutlier(s.Values, logs())
	isTheWarmup := pattern == record.FlagWarmup && found.index == 0
	if ok && !isTheWarmup {
		s.flagOutlier(found)
	}
}

// flagPatternInOrder flags a step, a warm-up or a drift, and returns the type of that flag, or "".
func (s summary) flagPatternInOrder(logs []float64) string {
	if at, found := findStep(logs); found {
		s.flagStep(at)
		return record.FlagStep
	}

	// A warm-up can look like a drift, and the reverse. The smaller p-value decides.
	_, pDrift, _ := stats.Drift(logs)
	pWarmup := stats.Warmup(logs)
	driftFitsBetter := pDrift < pWarmup
	switch {
	case pWarmup < orderLevel && !driftFitsBetter:
		s.flagWarmup()
		return record.FlagWarmup
	case pDrift < orderLevel:
		s.flagDrift()
		return record.FlagDrift
	}
	return ""
}

func (s summary) flagWarmup() {
	others := s.Values[1:]
	mean := stats.Mean(others)
	offset := (s.Values[0] - mean) / math.Abs(mean)

	cause := fmt.Sprintf("the first run, %s, is %s the others, like a warm-up", s.runName(0), describeOffset(offset))
	s.raise(record.FlagWarmup, cause, s.runAt(0), s.cvOf(others))
}

func (s summary) flagDrift() {
	slope, _, residual := stats.Drift(s.Values)
	size := math.Abs(*s.Mean)
	percent := 100 * slope * float64(s.N-1) / size

	cause := fmt.Sprintf("the runs change over time, by %s of the mean from first to last", phrase.Signed(percent))
	s.raise(record.FlagDrift, cause, record.RunRef{}, residual/size)
}

func (s summary) flagOutlier(found outlier) {
	others := slices.Concat(s.Values[:found.index], s.Values[found.index+1:])

	cause := fmt.Sprintf("%s is an outlier, %s the median", s.runName(found.index), describeOffset(found.offset))
	s.raise(record.FlagOutlier, cause, s.runAt(found.index), s.cvOf(others))
}

// flagErrors names the run in which the most requests failed, if any did.
func (s summary) flagErrors() {
	worst := slices.IndexFunc(s.Runs, func(run record.RunRef) bool { return run.Errors > 0 })
	if worst < 0 {
		return
	}

	var clean []float64
	for i, run := range s.Runs {
		if run.Errors == 0 {
			clean = append(clean, s.Values[i])
		} else if run.Errors > s.Runs[worst].Errors {
			worst = i
		}
	}

	run := s.Runs[worst]
	requests := max(run.Requests, run.Errors)
	cause := fmt.Sprintf("%d of %d requests failed in %s", run.Errors, requests, s.runName(worst))
	othersWithErrors := s.N - len(clean) - 1
	if othersWithErrors > 0 {
		cause += ", and some in " + phrase.Count(othersWithErrors, "other run")
	}
	s.raise(record.FlagErrors, cause, run, s.cvOf(clean))
}

// raise flags a cause of noise. run is the one at fault, if one is. cvWithout is
// the fraction that the CV would be without this cause, or NaN if that is undefined.
func (s summary) raise(flagType, cause string, run record.RunRef, cvWithout float64) {
	flag := record.Flag{Type: flagType, Message: cause, Source: run.Source, Run: run.Run}

	percent := record.Finite(100 * cvWithout)
	if percent != nil && s.CV != nil {
		flag.Cause = cause
		flag.CVWithout = percent
		flag.GradeWithout = Grade(*percent, s.Thresholds)
		flag.Message += "; without that the CV is " + phrase.Percent(*percent)
	}
	s.Flags = append(s.Flags, flag)
}

// cvOf returns the CV of some values as a fraction, or NaN if they are too few.
func (s summary) cvOf(values []float64) float64 {
	if len(values) < 2 {
		return math.NaN()
	}
	return stats.Std(values, s.options.DDOF) / math.Abs(stats.Mean(values))
}

// runAt returns where the value at an index came from. It is empty if that is unknown.
func (s summary) runAt(index int) record.RunRef {
	if index < 0 || index >= len(s.Runs) {
		return record.RunRef{}
	}
	return s.Runs[index]
}

// runName names a run by its file where that is enough, and else by its position.
func (s summary) runName(index int) string {
	position := fmt.Sprintf("run %d of %d", index+1, len(s.Values))
	file := s.runAt(index).Source
	if file == "" || file == source.StdinName {
		return position
	}

	sharesFile := s.runAt(index-1).Source == file || s.runAt(index+1).Source == file
	if sharesFile {
		return position + " (in " + file + ")"
	}
	return file
}

// An outlier is the one value that stands out from the others.
type outlier struct {
	index int
	// offset is its distance from the median, as a signed fraction of the median.
	offset float64
}

// mayHaveOutlier reports false only if findOutlier would find none. It spares long series their logarithms.
func (s summary) mayHaveOutlier(sampleStd float64) bool {
	const longSeries = 100
	low, high, mean := *s.Min, *s.Max, *s.Mean
	if s.N < longSeries || low <= 0 {
		return true
	}

	// The logarithms differ by at least 1/high of what the values do. Their mean
	// lies below the logarithm of the values' mean, by no more than sag.
	leastStd := sampleStd / high
	sag := (sampleStd / low) * (sampleStd / low) / 2
	farthest := max(math.Log(high/mean)+sag, math.Log(mean/low))

	// This is the test of stats.Outlier at those bounds, with the normal tail, which is lighter than that of t.
	n := float64(s.N)
	g := farthest / leastStd
	t := math.Sqrt(n * (n - 2) * g * g / max(0, (n-1)*(n-1)-n*g*g))
	leastP := n * math.Erfc(t/math.Sqrt2)
	return leastP < outlierLevel || math.IsNaN(leastP)
}

// findOutlier tests logs, which are the values as logsIfPositive gives them.
func findOutlier(values, logs []float64) (found outlier, ok bool) {
	index, p := stats.Outlier(logs)
	if math.IsNaN(p) || p >= outlierLevel {
		return outlier{}, false
	}

	median := stats.Median(values)
	offset := (values[index] - median) / math.Abs(median)
	return outlier{index: index, offset: offset}, math.Abs(offset) > outlierFloor
}

// logsIfPositive returns the values' logarithms, since noise usually scales with
// the value. If some value has no logarithm, it returns the values themselves.
func logsIfPositive(values []float64) []float64 {
	logs, ok := stats.Logs(values)
	if !ok {
		return values
	}
	return logs
}

// describeOffset words a signed fraction, as in "12.0% below". An offset from 0 is infinite.
func describeOffset(offset float64) string {
	switch {
	case math.IsInf(offset, 0):
		return "far from"
	case offset < 0:
		return phrase.Percent(-100*offset) + " below"
	}
	return phrase.Percent(100*offset) + " above"
}
