package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// gradeCounts gives a sentence such as "Of 5 graded results, 3 are Good and 2 Poor", without its full stop.
func gradeCounts(graded []*record.Stat) string {
	if len(graded) == 1 {
		return "The one graded result is " + graded[0].Grade
	}

	counts := map[string]int{}
	for _, stat := range graded {
		counts[stat.Grade]++
	}

	var parts []string
	for _, grade := range cv.Grades {
		n := counts[grade]
		if n == 0 {
			continue
		}

		// Only the first part has a verb.
		if len(parts) == 0 {
			parts = append(parts, fmt.Sprintf("%d %s %s", n, phrase.Verb(n, "is", "are"), grade))
		} else {
			parts = append(parts, fmt.Sprintf("%d %s", n, grade))
		}
	}

	if len(parts) == 1 {
		return fmt.Sprintf("All %d graded results are %s", len(graded), graded[0].Grade)
	}
	return fmt.Sprintf("Of %d graded results, %s", len(graded), phrase.List(parts, len(parts)))
}

// verdict names what to distrust: the least repeatable setup that has a Poor result.
func (v *statView) verdict() document.Line {
	thresholds := dataset.Thresholds(v.stats)
	poorFrom := thresholds[len(thresholds)-1]

	noisy := v.setupsWithPoorResults()
	if len(noisy) == 0 && len(v.ungradedMetrics()) > 0 {
		return document.Say("No graded result varies by %g%% or more.", poorFrom)
	}
	if len(noisy) == 0 {
		return document.Say("No result varies by %g%% or more.", poorFrom)
	}

	// Such metrics stand beside the result, as the CPU time of a command that waits does.
	allPoor := slices.Concat(lists.Map(noisy, poorStats)...)
	counts := func(stat *record.Stat) bool { return !stat.Ungraded }
	if slices.ContainsFunc(v.stats, counts) && !slices.ContainsFunc(allPoor, counts) {
		return document.Say("The Poor results are only those of %s, which the overall grade leaves out.",
			phrase.List(dataset.Metrics(allPoor), maxNamesListed))
	}

	worst := noisy[0]
	poor := poorStats(worst)
	highestCV := slices.Max(lists.Map(poor, cvOrZero))
	line := document.Bold("Distrust " + v.distrusted(worst))
	if len(poor) == 1 {
		line = line.Then(": it varies by %s.", phrase.Percent(highestCV))
	} else {
		line = line.Then(": %d results are Poor, and vary by up to %s.", len(poor), phrase.Percent(highestCV))
	}

	others := len(noisy) - 1
	if others == 0 {
		return line
	}
	return line.Then(" %s also %s Poor results.",
		phrase.Count(others, "other setup"), phrase.Verb(others, "has", "have"))
}

// setupsWithPoorResults puts the least repeatable first.
func (v *statView) setupsWithPoorResults() []*dataset.Setup {
	var noisy []*dataset.Setup
	for _, setup := range v.setups {
		if len(poorStats(setup)) > 0 {
			noisy = append(noisy, setup)
		}
	}

	slices.SortStableFunc(noisy, func(a, b *dataset.Setup) int { return cmp.Compare(averageCV(b), averageCV(a)) })
	return noisy
}

// averageCV is 0 for a setup none of whose metrics counts towards a grade.
func averageCV(setup *dataset.Setup) float64 {
	if setup.Overall == nil {
		return 0
	}
	return setup.Overall.AvgCV
}

// maxMetricsDistrusted is how many Poor metrics are named, before the whole setup is distrusted.
const maxMetricsDistrusted = 2

// distrusted names the Poor results of a setup: by their metrics, by the setup, or by both.
func (v *statView) distrusted(setup *dataset.Setup) string {
	poorMetrics := dataset.Metrics(poorStats(setup))
	if len(v.pointsIn) == 1 {
		return phrase.List(poorMetrics, maxNamesListed)
	}

	allMetrics := dataset.Metrics(dataset.StatsOf(setup.Points))
	if len(poorMetrics) <= maxMetricsDistrusted && len(poorMetrics) < len(allMetrics) {
		return phrase.List(poorMetrics, maxMetricsDistrusted) + " in " + setup.Name
	}
	return setup.Name
}

func hasCV(stat *record.Stat) bool {
	return stat.CV != nil
}

// isGraded reports whether the report counts and marks a stat's grade.
func isGraded(stat *record.Stat) bool {
	return hasCV(stat) && !dataset.IsDescriptive(stat)
}

// whyNoGrade is for a stat that is not graded.
func whyNoGrade(stat *record.Stat) string {
	if hasCV(stat) {
		return stat.Metric + " is ungraded"
	}
	return stat.Reason
}

func isPoor(stat *record.Stat) bool {
	return stat.Grade == record.Poor && isGraded(stat)
}

func poorStats(setup *dataset.Setup) []*record.Stat {
	return lists.Filter(dataset.StatsOf(setup.Points), isPoor)
}

// gradeUses tells what a result of each grade but Poor is good enough for.
var gradeUses = []string{"finding small regressions", "comparing configurations", "seeing large differences only"}

// legend explains the tables of results with repeats. It is empty if there are none.
func (v *statView) legend(tables document.Document) document.Line {
	if !hasRepeats(v.points) {
		return nil
	}

	line := gradeLegend(dataset.Thresholds(dataset.StatsOf(v.points)))
	if slices.ContainsFunc(tables, hasBoldCell) {
		line = line.Then(" Bold marks the best of setups that differ in one setting, " +
			"unless it is Poor or within the noise.")
	}
	if ungraded := v.ungradedMetrics(); len(ungraded) > 0 {
		line = line.Then(" No grade is given to %s, where neither higher nor lower is better.",
			phrase.List(ungraded, maxNamesListed))
	}
	return line
}

// ungradedMetrics returns the metrics that have a CV and yet no grade in the report.
func (v *statView) ungradedMetrics() []string {
	return dataset.Metrics(lists.Filter(lists.Filter(v.stats, dataset.IsDescriptive), hasCV))
}

func gradeLegend(thresholds []float64) document.Line {
	var grades []string
	for i, threshold := range thresholds {
		grades = append(grades, fmt.Sprintf("%s, under %g%%, is fit for %s", cv.Grades[i], threshold, gradeUses[i]))
	}

	const legend = "A cell is the mean of the runs ± their CV, " +
		"which is the standard deviation as a share of the mean. " +
		"%s. A cell marked Poor needs its cause found first. " +
		"A letter grades the average CV, from A+ under 0.5%% to C at 7.5%% or more. " +
		"Differences between means are not tested here; `bx-diff` does that."
	return document.Say(legend, strings.Join(grades, ". "))
}
