// Package wording holds the phrases that reports and plots have in common, so
// that a picture and the text beside it say the same thing in the same words.
// Each function takes records, or a part of a dataset, and gives plain text.
package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// byInput is the value of a diff's By when its sides are whole inputs, and not the values of a key.
const byInput = "input"

// Versus says what the diffs compare, as in "version 2 against 1". There must be at least one diff.
func Versus(diffs []*record.Diff) string {
	first := diffs[0]
	base := cmp.Or(first.Base.String(), "none")
	other := cmp.Or(first.Case.String(), "none")

	switch {
	case first.Best != nil:
		// Each configuration may have another base.
		return "Each " + first.By + " against the best"
	case dataset.HasSeveralCases(diffs):
		return "Each " + first.By + " against " + base
	case first.By == byInput:
		return other + " against " + base
	}
	return first.By + " " + other + " against " + base
}

// ModelName names a fit's kind of curve.
func ModelName(fit *record.Fit) string {
	if fit.Model == record.ModelUSL {
		return "USL"
	}

	switch fit.Degree {
	case 1:
		return "linear"
	case 2:
		return "quadratic"
	case 3:
		return "cubic"
	}
	return fmt.Sprintf("degree %d", fit.Degree)
}

// Peak says where a USL fit peaks, or that it does not. It is a sentence without its subject.
func Peak(fit *record.Fit) string {
	if fit.Peak == nil {
		return "has no peak: it never turns down"
	}

	load := phrase.Number(fit.Peak.Load)
	throughput := unit.Show(fit.Peak.Throughput, fit.YUnit)
	return fmt.Sprintf("peaks at %s %s, with %s", fit.X, load, throughput)
}

// PointHeading names a point by its place on its axis, as in "3" or "3: constant".
func PointHeading(point *dataset.Point) string {
	if point.Note == "" {
		return point.Place()
	}
	return point.Place() + ": " + point.Note
}

// ColumnHeading names a column of a pivot by its value, or by its lack of the key.
func ColumnHeading(pivot *dataset.Pivot, column dataset.Column) string {
	if column.Value.Absent() {
		return "no " + pivot.Key
	}
	return column.Value.String()
}

// Span gives the range of some counts, as in "3–5", or "3" if they agree. There must be at least one.
func Span(counts []int) string {
	low, high := slices.Min(counts), slices.Max(counts)
	if low == high {
		return strconv.Itoa(low)
	}
	return fmt.Sprintf("%d–%d", low, high)
}
