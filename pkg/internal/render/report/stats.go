package report

import (
	"fmt"
	"slices"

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
	// points holds every configuration, and pointsIn counts them by the name of their setup.
	points   []*dataset.Point
	pointsIn map[string]int
	// labels name all the setups.
	labels settings.Labels

	// mixed holds the configurations whose runs may not be repeats. They are not graded or ranked.
	mixed []*dataset.Setup
	// setups, stats and families hold the others.
	setups   []*dataset.Setup
	stats    []*record.Stat
	families []*family

	// shared holds the settings that all configurations have.
	shared settings.IndexedMap[record.Value]
	paths  *pathShortener
}

func newStatView(all []*record.Stat, columns string) *statView {
	setups, labels := dataset.Setups(all)

	// The keys that restate others are taken out of the setups' names.
	concise := conciseLabels(setups)
	for i, setup := range setups {
		setup.Name = concise.Names[i]
	}

	v := &statView{
		points:   dataset.Points(setups),
		pointsIn: map[string]int{},
		labels:   concise,
		shared:   settings.Indexed(labels.Shared),
		paths:    newPathShortener(all),
	}
	for _, setup := range setups {
		v.add(setup)
	}

	sound := dataset.Points(v.setups)
	v.stats = dataset.StatsOf(sound)
	v.families = newFamilies(sound, columns)
	for _, f := range v.families {
		f.marksBest = !f.points[0].IsPeer()
	}
	return v
}

func conciseLabels(setups []*dataset.Setup) settings.Labels {
	configs := lists.Map(setups, func(setup *dataset.Setup) record.Fields { return setup.Config })
	labels, _ := settings.Concise(configs, settings.MergeRoles(setups, (*dataset.Setup).Roles))
	return labels
}

// add parts a setup into its mixed points and the others.
func (v *statView) add(setup *dataset.Setup) {
	v.pointsIn[setup.Name] += len(setup.Points)

	mixed := *setup
	mixed.Points = lists.Filter(setup.Points, (*dataset.Point).IsMixed)
	if len(mixed.Points) == 0 {
		v.setups = append(v.setups, setup)
		return
	}
	v.mixed = append(v.mixed, &mixed)

	sound := *setup
	sound.Points = lists.Filter(setup.Points, func(point *dataset.Point) bool { return !point.IsMixed() })
	if len(sound.Points) > 0 {
		sound.Overall = cv.WithOverall(dataset.StatsOf(sound.Points))[0].Overall
		v.setups = append(v.setups, &sound)
	}
}

// statSection gives the results, and tells how well they repeat where there are repeats.
func statSection(set *dataset.Set, options Options) *Section {
	if len(set.Stats) == 0 {
		return nil
	}

	view := newStatView(set.Stats, options.Columns)
	concerns := view.concerns()
	section := &Section{Title: view.title(), Finding: view.finding(concerns)}

	noisy := view.unexplainedNoise()
	items := slices.Concat(capped(concernLines(concerns), maxConcerns), view.certainty(), view.noiseLines(noisy))
	addAttention(&section.Summary, items)
	addLimits(section, set)
	addNoiseTable(&section.Summary, noisy)
	section.Summary.Paragraph(view.paths.note())
	view.addRanking(&section.Summary)

	view.addValues(&section.Details)
	view.addMixed(&section.Details, options.Columns)
	section.Details.Paragraph(sharedLine(len(view.points), view.shared.Entries()))
	section.Details.Paragraph(view.closingLine(section.Details))
	section.Legend = view.legend(section.Details)
	return section
}

// title speaks of repeatability only if most configurations were repeated.
func (v *statView) title() string {
	if 2*countSingleRuns(v.points) > len(v.points) {
		return "Results"
	}
	return "Repeatability"
}

func countSingleRuns(points []*dataset.Point) int {
	return len(lists.Filter(points, func(point *dataset.Point) bool { return point.N <= 1 }))
}

// finding says what was measured, which is best, how it was graded, and what to distrust.
func (v *statView) finding(concerns []concern) document.Line {
	trust := sentences(v.grades(), v.mixedLine())

	headlines := distinctNames(concerns, func(c concern) string { return c.headline })
	for _, headline := range headlines {
		if headline != "" {
			trust = sentences(trust, document.Bold(headline))
		}
	}
	return sentences(v.opening(), v.answer()).ThenApart(trust)
}

// opening counts the configurations and their runs.
func (v *statView) opening() document.Line {
	runs := runsEach(dataset.RunCounts(v.points))
	if len(v.points) > 1 && !hasRepeats(v.points) {
		return document.Say("%s, %s, so no difference is tested.", v.scope(), runs)
	}
	return document.Say("%s, with %s.", v.scope(), runs)
}

// grades counts the grades and names what to distrust. It is empty if nothing was repeated.
func (v *statView) grades() document.Line {
	sound := dataset.Points(v.setups)
	if !hasRepeats(sound) {
		return nil
	}

	graded := lists.Filter(v.stats, isGraded)
	if len(graded) == 0 {
		reasons := distinctNames(v.stats, whyNoGrade)
		return document.Say("No result has a grade: %s.", phrase.List(reasons, maxNamesListed))
	}

	line := document.Say("%s.", gradeCounts(graded))

	// One setup makes no ranking, which would otherwise give its letter.
	ranked := v.gradedSetups()
	if len(ranked) == 1 && len(graded) > 1 {
		overall := ranked[0].Overall
		line = line.Then(" The average CV is %s (%s).", phrase.Percent(overall.AvgCV), overall.Letter)
	}

	single := countSingleRuns(sound)
	if single > 0 {
		line = line.Then(" %s %s one run, and so no grade.",
			phrase.Count(single, "configuration"), phrase.Verb(single, "has", "have"))
	}
	return sentences(line, v.verdict())
}

// mixedLine is empty if no configuration is mixed.
func (v *statView) mixedLine() document.Line {
	mixed := len(dataset.Points(v.mixed))
	if mixed == 0 {
		return nil
	}

	warning := fmt.Sprintf("%s %s runs that may not be alike.",
		phrase.Count(mixed, "configuration"), phrase.Verb(mixed, "mixes", "mix"))
	whose := phrase.Verb(mixed, "its", "their")
	return document.Bold(warning).Then(" Distrust %s numbers until the runs are split.", whose)
}

// closingLine follows the tables of single runs, and says what repeats would add. It is empty if there are some.
func (v *statView) closingLine(tables document.Document) document.Line {
	switch {
	case hasRepeats(v.points):
		return nil
	case len(v.points) == 1:
		return document.Say("Three runs would let bx tell how well these values repeat.")
	}

	advice := document.Say("Three runs of each would let bx test the differences.")
	if !slices.ContainsFunc(tables, hasBoldCell) {
		return advice
	}
	return sentences(document.Say("Bold marks the best of values that differ in one setting."), advice)
}

// scope counts what was measured, as in "6 configurations (2 setups across threads)".
func (v *statView) scope() string {
	configurations := phrase.Count(len(v.points), "configuration")
	sweeps := lists.Filter(slices.Concat(v.setups, v.mixed), func(setup *dataset.Setup) bool {
		return setup.Axis != "" && v.pointsIn[setup.Name] > 1
	})
	if len(sweeps) == 0 {
		return configurations
	}

	axes := phrase.List(distinctNames(sweeps, func(setup *dataset.Setup) string { return setup.Axis }), maxNamesListed)
	if len(v.pointsIn) == 1 {
		return configurations + " across " + axes
	}
	return fmt.Sprintf("%s (%s across %s)", configurations, phrase.Count(len(v.pointsIn), "setup"), axes)
}
