package micro

import (
	"slices"

	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// On Unix hyperfine reports the peak memory of all the commands that it has run so
// far. A figure that equals an earlier command's says only that this one needed no more.

// inheritedMemory is the flag of a run whose memory is left out for that reason.
var inheritedMemory = record.Flag{
	Type: record.FlagNote,
	Message: "its memory is unknown, as hyperfine repeats the peak of an earlier command; " +
		"run hyperfine for this command alone",
}

// inheritedPeaks returns, for each result, the figure that it may have inherited, or 0 for none.
func inheritedPeaks(results []scan.Members) []float64 {
	inherited := make([]float64, len(results))

	var figures []float64
	for i, result := range results {
		if len(figures) > 0 {
			inherited[i] = figures[len(figures)-1]
		}
		figures = append(figures, scan.Numbers(result["memory_usage_byte"])...)
	}

	// A figure that falls shows that each process was measured by itself.
	if !slices.IsSorted(figures) {
		clear(inherited)
	}
	return inherited
}
