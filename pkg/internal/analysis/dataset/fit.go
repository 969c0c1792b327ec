package dataset

import (
	"fmt"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// ModelName names a fit's kind of curve.
func ModelName(f *record.Fit) string {
	switch {
	case f.Model == record.ModelUSL:
		return "USL"
	case f.Degree >= 1 && f.Degree <= 3:
		return [...]string{"linear", "quadratic", "cubic"}[f.Degree-1]
	}
	return fmt.Sprintf("degree %d", f.Degree)
}

// PeakWords says where a USL fit peaks, or that it does not.
func PeakWords(f *record.Fit) string {
	if f.Peak == nil {
		return "has no peak: it never turns down"
	}
	return fmt.Sprintf("peaks at %s %s, with %s", f.X, phrase.Number(f.Peak.Load), unit.Show(f.Peak.Throughput, f.YUnit))
}
