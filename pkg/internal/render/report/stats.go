package report

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// A statView is the stats of a report, arranged in the ways that the parts of their section need.
type statView struct {
	stats  []*record.Stat
	points []*dataset.Point
	setups []*dataset.Setup
	// labels name the setups.
	labels settings.Labels
	// ranked holds the indexes of the setups, from the most repeatable to the least.
	ranked []int
	paths  *pathShortener
}

func newStatView(all []*record.Stat) *statView {
	setups, labels := dataset.Setups(all)
	return &statView{
		stats:  all,
		points: dataset.Points(setups),
		setups: setups,
		labels: labels,
		ranked: dataset.Ranked(setups),
		paths:  newPathShortener(all),
	}
}

// statSection tells how well the results repeat.
func statSection(set *dataset.Set, options Options) *Section {
	if len(set.Stats) == 0 {
		return nil
	}

	view := newStatView(set.Stats)
	concerns := view.concerns()
	section := &Section{
		Title:   "Repeatability",
		Finding: view.finding(concerns),
		Legend:  gradeLegend(dataset.Thresholds(set.Stats)),
	}

	view.addRanking(&section.Summary)

	lines := lists.Map(concerns, func(c concern) document.Line { return c.line })
	addAttention(&section.Summary, slices.Concat(capped(lines, maxConcerns), view.certainty()))
	section.Summary.Paragraph(view.paths.note())

	section.Details.Heading(2, "Results")
	view.addTables(&section.Details, options.Columns)
	return section
}

// finding says what was measured, how it was graded, and what to distrust.
func (v *statView) finding(concerns []concern) document.Line {
	line := document.Say("%s, with %s. ", v.scope(), runsEach(dataset.RunCounts(v.points)))

	graded := len(lists.Filter(v.stats, hasCV))
	if graded > 0 {
		line = line.Then("%s.", gradeCounts(v.stats, graded))
	} else {
		reasons := distinctNames(v.stats, func(stat *record.Stat) string { return stat.Reason })
		line = line.Then("Nothing can be graded: %s.", phrase.List(reasons, maxNamesListed))
	}

	// If the runs may be wrongly grouped, a verdict on their grades would mislead.
	for _, c := range concerns {
		if c.headline != "" {
			return thenBold(line, c.headline)
		}
	}
	if graded == 0 {
		return line
	}
	return append(line.Then(" "), v.verdict()...)
}

// scope counts what was measured, as in "6 configurations (2 setups across threads)".
func (v *statView) scope() string {
	configurations := phrase.Count(len(v.points), "configuration")
	sweeps := lists.Filter(v.setups, func(setup *dataset.Setup) bool { return len(setup.Points) > 1 })
	if len(sweeps) == 0 {
		return configurations
	}

	setups := phrase.Count(len(v.setups), "setup")
	axes := distinctNames(sweeps, func(setup *dataset.Setup) string { return setup.Axis })
	return fmt.Sprintf("%s (%s across %s)", configurations, setups, phrase.List(axes, maxNamesListed))
}

// gradeCounts gives a sentence such as "Of 5 graded results, 3 are Good and 2 Poor", without its full stop.
func gradeCounts(all []*record.Stat, graded int) string {
	counts := map[string]int{}
	for _, stat := range all {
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

	text := fmt.Sprintf("Of %s, %s", phrase.Count(graded, "graded result"), phrase.List(parts, len(parts)))
	withoutCV := len(all) - graded
	if withoutCV > 0 {
		text += fmt.Sprintf("; %d more %s no grade", withoutCV, phrase.Verb(withoutCV, "has", "have"))
	}
	return text
}

// verdict names what to distrust: the setup with the most Poor results, if any has one.
func (v *statView) verdict() document.Line {
	thresholds := dataset.Thresholds(v.stats)
	poorFrom := thresholds[len(thresholds)-1]

	noisy := v.setupsWithPoorResults()
	if len(noisy) == 0 {
		return document.Say("No result varies by %g%% or more.", poorFrom)
	}

	worst := slices.MaxFunc(noisy, func(a, b *dataset.Setup) int {
		return len(poorStats(a)) - len(poorStats(b))
	})
	poor := poorStats(worst)
	highestCV := slices.Max(lists.Map(poor, cvOrZero))
	line := document.Bold("Distrust "+v.distrusted(worst)).Then(": %s %s by %g%% or more, up to %s",
		phrase.Count(len(poor), "result"), phrase.Verb(len(poor), "varies", "vary"),
		poorFrom, phrase.Percent(highestCV))

	others := len(noisy) - 1
	if others == 0 {
		return line.Then(".")
	}
	return line.Then("; %s also %s Poor results.", phrase.Count(others, "other"), phrase.Verb(others, "has", "have"))
}

// setupsWithPoorResults puts the least repeatable first, so that it wins a tie for the worst.
func (v *statView) setupsWithPoorResults() []*dataset.Setup {
	var noisy []*dataset.Setup
	for _, i := range slices.Backward(v.ranked) {
		if len(poorStats(v.setups[i])) > 0 {
			noisy = append(noisy, v.setups[i])
		}
	}
	return noisy
}

// maxMetricsDistrusted is how many Poor metrics are named, before the whole setup is distrusted.
const maxMetricsDistrusted = 2

// distrusted names the Poor results of a setup: by their metrics, by the setup, or by both.
func (v *statView) distrusted(setup *dataset.Setup) string {
	poorMetrics := dataset.Metrics(poorStats(setup))
	if len(v.setups) == 1 {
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

func isPoor(stat *record.Stat) bool {
	return stat.Grade == record.Poor && hasCV(stat)
}

func poorStats(setup *dataset.Setup) []*record.Stat {
	return lists.Filter(dataset.StatsOf(setup.Points), isPoor)
}

// gradeUses tells what a result of each grade but Poor is good enough for.
var gradeUses = []string{"finding small regressions", "comparing configurations", "seeing large differences only"}

func gradeLegend(thresholds []float64) document.Line {
	var grades []string
	for i, threshold := range thresholds {
		grades = append(grades, fmt.Sprintf("%s, under %g%%, is fit for %s", cv.Grades[i], threshold, gradeUses[i]))
	}

	const legend = "A cell is the mean over the runs, with their CV: the standard deviation as a share of the mean. " +
		"%s; Poor, in bold, needs its cause found first. " +
		"The letter grades the average CV, from A+ under 0.5%% to C at 7.5%% or more."
	return document.Say(legend, strings.Join(grades, "; "))
}
