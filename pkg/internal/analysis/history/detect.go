package history

import (
	"math"
	"slices"

	"bx/pkg/stats"
)

// This file finds the levels of a series. It works on values that a scale has made relative.

const (
	// minSegment is the fewest points that make a level. Fewer cannot be told from a spike.
	minSegment = 3
	minPoints  = 2 * minSegment

	// The noise is taken from the steps between neighbours, which a few changes of level hardly affect.
	// In normal noise, their sizes have this quantile at so many deviations.
	stepQuantile     = 0.75
	stepInDeviations = 1.627
	// minNoise keeps a series without noise from dividing by zero.
	minNoise = 1e-4

	// A spike is so many deviations from the median of the points around it.
	spikeDeviations = 3
	spikeWindow     = 5

	// penaltyFactor times σ² ln n is what a further level must save in squared errors.
	penaltyFactor = 5

	// A change must be so many standard errors, and this ratio.
	minStandardErrors = 4
	minRatio          = 1.01
	// maxCorrelation bounds the allowance for noise that wanders.
	maxCorrelation = 0.9
)

// A segment is the points from start up to but not including end, which share a level.
type segment struct {
	start, end int
	// mean is that of the points without their spikes.
	mean float64
}

func (s segment) length() float64 { return float64(s.end - s.start) }

// A detection is the levels of a series, of which there is at least one, and the deviation of a single point.
type detection struct {
	segments []segment
	noise    float64
	// unconfirmed are the segments before those with weak changes between them were joined.
	unconfirmed []segment
}

// detect needs at least minPoints values.
func detect(y []float64) detection {
	noise := noiseOf(y)
	smooth := withoutSpikes(y, noise)
	penalty := penaltyFactor * noise * noise * math.Log(float64(len(y)))

	unconfirmed := partition(smooth, penalty)
	segments := confirm(smooth, slices.Clone(unconfirmed), noise)
	return detection{segments: segments, noise: noise, unconfirmed: unconfirmed}
}

// noiseOf estimates the standard deviation of one point.
func noiseOf(y []float64) float64 {
	steps := make([]float64, len(y)-1)
	for i := range steps {
		steps[i] = math.Abs(y[i+1] - y[i])
	}
	return max(stats.Quantile(steps, stepQuantile)/stepInDeviations, minNoise)
}

// withoutSpikes puts the median of the points around it in the place of each point that lies far from that.
func withoutSpikes(y []float64, noise float64) []float64 {
	smooth := slices.Clone(y)
	for i := range y {
		start := max(0, min(i-spikeWindow/2, len(y)-spikeWindow))
		window := [spikeWindow]float64(y[start:])
		slices.Sort(window[:])

		median := window[spikeWindow/2]
		if math.Abs(y[i]-median) > spikeDeviations*noise {
			smooth[i] = median
		}
	}
	return smooth
}

func newSegment(y []float64, start, end int) segment {
	return segment{start: start, end: end, mean: stats.Mean(y[start:end])}
}

// confirm joins the segments on either side of the weakest change, until all that remain are strong enough.
func confirm(y []float64, segments []segment, noise float64) []segment {
	for len(segments) > 1 {
		variance := effectiveVariance(y, segments, noise)

		weakest, least := 0, math.Inf(1)
		for i := range len(segments) - 1 {
			if own := strength(segments[i], segments[i+1], variance); own < least {
				weakest, least = i, own
			}
		}
		if least >= 1 {
			break
		}

		joined := newSegment(y, segments[weakest].start, segments[weakest+1].end)
		segments = slices.Replace(segments, weakest, weakest+2, joined)
	}
	return segments
}

// strength is at least 1 for a change that is both clear and large enough.
func strength(older, newer segment, variance float64) float64 {
	size := math.Abs(newer.mean - older.mean)
	standardError := math.Sqrt(variance * (1/older.length() + 1/newer.length()))
	return min(size/standardError/minStandardErrors, size/math.Log(minRatio))
}

// effectiveVariance is the variance about the levels, raised because neighbours that err alike are less evidence.
func effectiveVariance(y []float64, segments []segment, noise float64) float64 {
	var squares, products, previous float64
	for _, s := range segments {
		for _, value := range y[s.start:s.end] {
			residual := value - s.mean
			squares += residual * residual
			products += residual * previous
			previous = residual
		}
	}

	// Without noise the residuals are only errors of rounding, which are all alike.
	const roundingSquares = 1e-20
	correlation := 0.0
	if squares > roundingSquares {
		correlation = max(0, min(products/squares, maxCorrelation))
	}

	variance := max(squares/float64(len(y)-len(segments)), noise*noise)
	return variance * (1 + correlation) / (1 - correlation)
}
