package cv

import (
	"fmt"
	"math"
	"slices"
	"time"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// Runs may lie on two levels: one before some run and one after it, which is a
// step, or in no order, which makes two clusters.
const (
	// minLevelRuns is the fewest runs in which two levels are sought.
	minLevelRuns = 6
	// minRunsOnLevel tells a level from a lone outlier.
	minRunsOnLevel = 2
	// stepLevel is the p-value under which there is a step, corrected for the places that were tried.
	stepLevel = 0.005
	// maxStepResidue is the share of a line's squared residuals that a step must stay under, to be no drift.
	maxStepResidue = 0.4
	// minClusterGap is the empty space between two clusters, in deviations within them.
	minClusterGap = 6
	// minClusterOffset is the least fraction by which two clusters differ. Rounded values always cluster.
	minClusterOffset = 0.1
)

// A cut parts a series into the values before an index and the rest.
type cut struct {
	at int
	// residue is the sum of the squared distances of the values from the mean of their part.
	residue float64
}

// bestCut returns the cut that leaves the least residue.
func bestCut(values []float64) cut {
	// About their mean the values sum to 0, so the sum before a cut gives the means of both parts.
	mean := stats.Mean(values)
	total := 0.0
	for _, x := range values {
		total += (x - mean) * (x - mean)
	}

	n := float64(len(values))
	best := cut{residue: math.Inf(1)}
	sum := 0.0
	for i, x := range values[:len(values)-1] {
		sum += x - mean
		before := float64(i + 1)
		residue := max(0, total-sum*sum*n/(before*(n-before)))
		if residue < best.residue {
			best = cut{at: i + 1, residue: residue}
		}
	}
	return best
}

// makesLevels reports whether the cut leaves enough of n values on each side.
func (c cut) makesLevels(n int) bool {
	return c.at >= minRunsOnLevel && n-c.at >= minRunsOnLevel
}

// deviation returns the pooled deviation within the two parts of n values.
func (c cut) deviation(n int) float64 {
	return math.Sqrt(c.residue / float64(n-2))
}

// findStep returns the index of the first run on a new level. logs are in the order of the runs.
func findStep(logs []float64) (at int, found bool) {
	n := len(logs)
	if n < minLevelRuns {
		return 0, false
	}
	best := bestCut(logs)
	if !best.makesLevels(n) {
		return 0, false
	}

	before, after := logs[:best.at], logs[best.at:]
	difference := stats.Difference{
		Estimate: stats.Mean(after) - stats.Mean(before),
		StdErr:   best.deviation(n) * math.Sqrt(1/float64(len(before))+1/float64(len(after))),
		DF:       float64(n - 2),
	}
	isReal := best.residue == 0 || difference.P()*float64(n-1) < stepLevel

	_, _, aboutLine := stats.Drift(logs)
	lineResidue := aboutLine * aboutLine * float64(n-2)
	return best.at, isReal && best.residue < maxStepResidue*lineResidue
}

func (s summary) flagStep(at int) {
	before, after := s.Values[:at], s.Values[at:]
	change := 100 * (stats.Mean(after) - stats.Mean(before)) / math.Abs(stats.Mean(before))

	from := s.runName(at)
	if when, known := parse.Time(s.runAt(at).Time); known {
		from += ", on " + when.Format(time.DateOnly)
	}
	cause := fmt.Sprintf("the runs step by %s from %s", phrase.Signed(change), from)
	s.raise(record.FlagStep, cause, s.runAt(at), s.cvWithin(before, after))
}

// cvWithin returns the pooled CV of two sets of values about their own means, as a fraction.
func (s summary) cvWithin(first, second []float64) float64 {
	squares := func(values []float64) float64 {
		cv := s.cvOf(values)
		return cv * cv * float64(len(values)-1)
	}
	return math.Sqrt((squares(first) + squares(second)) / float64(len(first)+len(second)-2))
}

// findClusters returns the lowest value of the higher of two clusters.
func findClusters(values []float64) (boundary float64, found bool) {
	n := len(values)
	if n < minLevelRuns {
		return 0, false
	}

	// Most series show without sorting that they have no gap.
	if !mayHaveGap(values) {
		return 0, false
	}

	sorted := slices.Clone(values)
	slices.Sort(sorted)
	logs := logsIfPositive(sorted)
	best := bestCut(logs)
	if !best.makesLevels(n) {
		return 0, false
	}

	below, above := sorted[best.at-1], sorted[best.at]
	isWide := above-below > minClusterOffset*math.Abs(below)
	isClear := logs[best.at]-logs[best.at-1] > minClusterGap*best.deviation(n)
	return above, isWide && isClear
}

// mayHaveGap reports false only if no two neighbouring values are far enough apart to lie in two clusters.
func mayHaveGap(values []float64) bool {
	low, high := slices.Min(values), slices.Max(values)
	if high-low < minClusterOffset*math.Abs(low) {
		return false
	}

	// A gap between positive values is at least twice as wide as such a bin, and so leaves one empty.
	const maxBins = 64
	width := minClusterOffset * low / 2
	if low <= 0 || (high-low)/width >= maxBins {
		return true
	}

	var filled [maxBins]bool
	for _, x := range values {
		filled[int((x-low)/width)] = true
	}
	return slices.Contains(filled[:int((high-low)/width)], false)
}

// maxRunsNamed is how many runs of the smaller cluster are named.
const maxRunsNamed = 3

func (s summary) flagClusters(boundary float64) {
	clusters := lists.Partition(lists.Indexes(s.Values), func(i int) bool { return s.Values[i] >= boundary })
	slices.SortStableFunc(clusters, func(a, b []int) int { return len(a) - len(b) })

	valueAt := func(i int) float64 { return s.Values[i] }
	fewer, more := lists.Map(clusters[0], valueAt), lists.Map(clusters[1], valueAt)
	cause := fmt.Sprintf("the runs fall into two clusters: %d near %s, and %d near %s, which are %s",
		len(more), unit.Show(stats.Median(more), s.Unit),
		len(fewer), unit.Show(stats.Median(fewer), s.Unit),
		s.runNames(clusters[0]))
	s.raise(record.FlagClusters, cause, s.runAt(clusters[0][0]), s.cvWithin(fewer, more))
}

// runNames names several runs: by their positions if they share a file, and else each by itself.
func (s summary) runNames(indexes []int) string {
	files := lists.Distinct(lists.Map(indexes, func(i int) string { return s.runAt(i).Source }))
	if len(files) > 1 {
		return phrase.List(lists.Map(indexes, s.runName), maxRunsNamed)
	}

	positions := lists.Map(indexes, func(i int) string { return fmt.Sprint(i + 1) })
	return "runs " + phrase.List(positions, maxRunsNamed)
}
