package report

import (
	"fmt"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// A bestView is the diffs of a search for the best side. diffbestfinding.go words
// its answer, and diffbesttables.go has its tables.
type bestView struct {
	diffs []*record.Diff
	// metric is what the sides are ranked by.
	metric string
	limits []record.Limit
	// contests are shown, and lone are left out as they have one side. If all have one side, all are shown.
	contests, lone []*dataset.Contest

	configs configNames
	sides   sideNames
	// metrics holds the diffs by their metric, the leading ones first, and values spells each.
	metrics [][]*record.Diff
	values  map[string]diffValues
}

func newBestView(diffs []*record.Diff) *bestView {
	v := &bestView{
		diffs:  diffs,
		metric: diffs[0].Best.Metric,
		limits: diffs[0].Best.BaseLimits,
		sides:  newSideNames(diffs),
		values: map[string]diffValues{},
	}

	all := dataset.Contests(diffs)
	v.contests = all
	if slices.ContainsFunc(all, hasRivals) {
		v.contests = lists.Filter(all, hasRivals)
		v.lone = lists.Filter(all, func(c *dataset.Contest) bool { return !hasRivals(c) })
	}

	shown := slices.Concat(lists.Map(v.contests, func(c *dataset.Contest) []*record.Diff { return c.Leader.Diffs })...)
	v.configs = newConfigNames(shown)
	byMetric, _ := dataset.ByMetric(shown)
	v.metrics = lists.Partition(slices.Concat(byMetric...), func(diff *record.Diff) string { return diff.Metric })
	for _, same := range v.metrics {
		v.values[same[0].Metric] = v.valuesOf(same)
	}
	return v
}

func hasRivals(contest *dataset.Contest) bool { return len(contest.Candidates) > 1 }

func (v *bestView) section() *Section {
	section := &Section{Title: "Best " + v.metric, Finding: v.finding(), Legend: v.legend()}

	if len(v.contests) == 1 || !hasRivals(v.contests[0]) {
		section.Summary.FitTable(v.standingsTable())
	} else {
		section.Summary.FitTable(v.winnersTable())
		section.Details.Heading(2, "Every "+v.sides.heading())
		section.Details.FitTable(v.standingsTable())
	}

	absences := capped(v.absenceLines(), maxConcerns)
	addAttention(&section.Summary, slices.Concat(v.obstacleLines(), absences, v.concerns()))

	v.addOtherMetrics(&section.Details)
	section.Details.Paragraph(settingsLine("All share", v.configs.Shared))
	return section
}

// obstacleLines tell why sides cannot win, where that is not for a limit, which the tables show.
func (v *bestView) obstacleLines() []document.Line {
	var lines []document.Line
	for _, contest := range v.contests {
		hindered := lists.Filter(contest.Candidates, func(side *dataset.Candidate) bool {
			return side.Obstacle != "" && !breaksLimit(side)
		})

		for _, same := range lists.Partition(hindered, func(side *dataset.Candidate) string { return side.Obstacle }) {
			line := document.Bold("Cannot win").Then(": %s %s", v.sides.heading(), v.list(same))
			if name := v.configs.of(contest.First); name != "" {
				line = line.Then(" in %s", name)
			}
			lines = append(lines, line.Then(", as %s", phrase.Sentence(same[0].Obstacle)))
		}
	}
	return capped(lines, maxConcerns)
}

// absenceLines has a line for each contest that lacks a side which another has.
func (v *bestView) absenceLines() []document.Line {
	if !hasRivals(v.contests[0]) {
		return nil
	}

	sidesOf := lists.Map(v.contests, func(contest *dataset.Contest) []string {
		return lists.Map(contest.Candidates, func(side *dataset.Candidate) string { return v.sides.of(side.Name) })
	})
	all := lists.Distinct(slices.Concat(sidesOf...))

	var lines []document.Line
	for i, contest := range v.contests {
		lacking := lists.Filter(all, func(name string) bool { return !slices.Contains(sidesOf[i], name) })
		if len(lacking) > 0 {
			lines = append(lines, document.Bold("No result").Then(": %s %s in %s.",
				v.sides.heading(), phrase.List(lacking, maxSidesListed), v.configs.of(contest.First)))
		}
	}
	return lines
}

// concerns are those about the metric that ranks the sides.
func (v *bestView) concerns() []document.Line {
	ranked := lists.Filter(v.diffs, func(diff *record.Diff) bool { return diff.Metric == v.metric })
	return diffConcerns(ranked, func(diff *record.Diff) string {
		return fmt.Sprintf("%s, between %s and %s,", diff.Metric, v.sides.of(diff.Base), v.sides.of(diff.Case))
	})
}

// loneLine counts the configurations that have nothing to be compared with.
func (v *bestView) loneLine() document.Line {
	if len(v.lone) == 0 {
		return nil
	}

	names := distinctNames(v.lone, func(c *dataset.Contest) string { return v.sides.of(c.Leader.Name) })
	return document.Say("%s left out, since no other %s has the same settings; %s %s %s.",
		phrase.Count(len(v.lone), "configuration")+phrase.Verb(len(v.lone), " is", " are"), v.sides.heading(),
		phrase.Verb(len(v.lone), "it has", "they have"), v.sides.heading(), phrase.List(names, maxSidesListed))
}

func (v *bestView) legend() document.Line {
	if !hasRivals(v.contests[0]) {
		return nil
	}
	if v.hasSingleRuns() {
		return document.Say("A change is against the leader. Three runs of each would let bx test the leads.")
	}
	return document.Say("A value is a mean, ± its CV. A change is that of the geometric mean against the leader, " +
		"with its 95%% interval. A side is behind if that is significant at 5%% after allowing for the number of " +
		"sides and combinations. Otherwise it is tied, which means that these runs cannot tell it from the leader.")
}
