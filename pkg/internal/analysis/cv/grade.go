package cv

import (
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
	"bx/pkg/stats"
)

// Grades lists the grades from best to worst.
var Grades = []string{record.Excellent, record.Good, record.Acceptable, record.Poor}

// Grade grades a CV in percent. A CV that equals a threshold gets the worse grade.
func Grade(cv float64, thresholds []float64) string {
	for i, limit := range thresholds {
		if cv < limit {
			return Grades[i]
		}
	}
	return record.Poor
}

var errThresholds = errors.New("want three rising percentages, such as 1,3,5")

// ParseThresholds reads Options.Thresholds from text such as "1,3,5" or "1%, 3%, 5%".
func ParseThresholds(text string) ([]float64, error) {
	var thresholds []float64
	previous := 0.0
	for item := range strings.SplitSeq(text, ",") {
		digits := strings.TrimSuffix(strings.TrimSpace(item), "%")
		threshold, ok := parse.Number(digits)
		if !ok || threshold <= previous {
			return nil, errThresholds
		}
		thresholds = append(thresholds, threshold)
		previous = threshold
	}

	if len(thresholds) != len(Grades)-1 {
		return nil, errThresholds
	}
	return thresholds, nil
}

// setOverall gives every stat of a setup the summary of all its graded CVs.
func setOverall(setup []*record.Stat) {
	var cvs []float64
	for _, s := range setup {
		if s.CV != nil && !s.Ungraded {
			cvs = append(cvs, *s.CV)
		}
	}
	if len(cvs) == 0 {
		return
	}

	average := stats.Mean(cvs)
	overall := &record.Overall{
		AvgCV:    average,
		MedianCV: stats.Median(cvs),
		MaxCV:    slices.Max(cvs),
		Letter:   letter(average),
	}
	for _, s := range setup {
		s.Overall = overall
	}
}

// letter grades a whole setup by its average CV in percent. The user's thresholds do not move these limits.
func letter(averageCV float64) string {
	switch {
	case averageCV < 0.5:
		return "A+"
	case averageCV < 1:
		return "A"
	case averageCV < 2:
		return "A-"
	case averageCV < 3:
		return "B+"
	case averageCV < 5:
		return "B"
	case averageCV < 7.5:
		return "B-"
	}
	return "C"
}
