package nixl

import (
	"slices"
	"strconv"

	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// A roundCounter finds the runs within one log. A rank makes each measurement once in a run,
// so its second belongs to a second run, as when logs are joined or a test loops.
type roundCounter map[measurementKey]*rounds

// A measurementKey is the same for the samples that repeat one measurement.
type measurementKey struct {
	rankInPhase
	params      string
	firstMetric string
}

// A rounds is how often a measurement has been made, and its last values.
type rounds struct {
	count int
	last  record.Map[float64]
}

// runID returns the name of the next sample's run, given that of the log's first run.
func (c roundCounter) runID(first string, s *sample) string {
	key := measurementKey{
		rankInPhase: rankInPhase{rank: s.rank, phase: s.phase},
		params:      settings.Key(s.params),
		firstMetric: s.metrics[0].Key,
	}
	if c[key] == nil {
		c[key] = &rounds{}
	}
	seen := c[key]

	// The very same figures are a line that was printed or pasted twice.
	if !slices.Equal(seen.last, s.metrics) {
		seen.count++
		seen.last = s.metrics
	}
	if seen.count == 1 {
		return first
	}
	return scan.ID(first, strconv.Itoa(seen.count))
}
