package report

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// A concern is one item in the list of what needs attention in the stats.
type concern struct {
	line     document.Line
	advice   string
	priority priority
	// size orders the concerns of one priority, the largest first. It is the CV
	// for noise, and otherwise the number of results that are affected.
	size float64
	// headline is set if the concern is grave enough for the report's first paragraph.
	headline string
}

// concerns returns what the flags call attention to, the most important first.
// There is a concern for each set of flags that are about the same thing.
func (v *statView) concerns() []concern {
	var sightings []sighting
	for _, setup := range slices.Concat(v.setups, v.mixed) {
		for _, r := range resultsOf(setup) {
			sightings = append(sightings, r.sightings()...)
		}
	}

	var concerns []concern
	for _, same := range gatherSightings(sightings) {
		concerns = append(concerns, v.flagConcern(same))
	}
	if needsSeveralSplits(sightings) {
		tip := document.Say("`bx-group --split` makes all these splits at once, each only where it applies.")
		concerns = append(concerns, concern{line: tip, priority: priorityGrouping})
	}

	slices.SortStableFunc(concerns, func(a, b concern) int {
		return cmp.Or(
			cmp.Compare(a.priority, b.priority),
			cmp.Compare(b.size, a.size),
		)
	})
	return concerns
}

// concernLines words the concerns. Advice that applies to several is given with the first.
func concernLines(concerns []concern) []document.Line {
	given := map[string]bool{"": true}
	return lists.Map(concerns, func(c concern) document.Line {
		if given[c.advice] {
			return c.line
		}
		given[c.advice] = true
		return sentences(c.line, document.Say("%s", c.advice))
	})
}

// needsSeveralSplits reports whether mixed runs call for several remedies that `bx-group --split` would apply.
func needsSeveralSplits(sightings []sighting) bool {
	splittable := lists.Filter(sightings, func(s sighting) bool {
		// --split cannot turn a metric into a setting.
		return s.flag.Type == record.FlagMixed && s.flag.Basis != record.BasisNumericSetting
	})

	fixes := distinctNames(splittable, func(s sighting) string { return s.flag.Fix })
	return len(fixes) > 1
}

// flagConcern tells sightings that are about the same thing.
func (v *statView) flagConcern(same []sighting) concern {
	worst := slices.MaxFunc(same, func(a, b sighting) int { return compareNoise(a.result, b.result) })
	if isCauseOfNoise(worst.flag) && worst.stat.CV != nil {
		return v.explainedNoiseConcern(same, worst)
	}

	kind := kindOf(worst.flag)
	message := v.paths.shorten(phrase.Sentence(same[0].flag.Message))
	return concern{
		line:     document.Bold(worst.title()).Then("%s: %s", v.whereSeen(same, same[0]), message),
		priority: kind.priority,
		size:     float64(len(same)),
		headline: kind.headline,
	}
}

// title starts the item about a sighting. A slow peer is called by its key, as in "Slow rank".
func (s sighting) title() string {
	if s.flag.Type == record.FlagStraggler && s.setup.Axis != "" {
		return "Slow " + s.setup.Axis
	}
	return kindOf(s.flag).title
}

// explainedNoiseConcern tells a cause of noise, what it does to the worst result, and what to do about it.
func (v *statView) explainedNoiseConcern(same []sighting, worst sighting) concern {
	flag, stat := worst.flag, worst.stat

	// A flag has a Cause only if its Message goes on to give the CV, which is told better below.
	cause := v.paths.shorten(cmp.Or(flag.Cause, flag.Message))
	line := document.Bold(worst.title()).Then("%s: %s.", v.whereSeen(same, worst), cause)

	if flag.CVWithout != nil && flag.GradeWithout != stat.Grade {
		line = line.Then(" It raises the CV of %s from %s to %s.",
			worst.subject(), phrase.Percent(*flag.CVWithout), phrase.Percent(*stat.CV))

		others := len(same) - 1
		if others > 0 {
			line = line.Then(" %s %s affected.", phrase.Count(others, "more result"), phrase.Verb(others, "is", "are"))
		}
	}
	return concern{line: line, advice: kindOf(flag).advice, priority: priorityNoise, size: *stat.CV}
}

// whereSeen words where sightings are, to follow a title, as in " in small at
// threads 2 and 4". It leaves out whatever is true of the whole report.
// Where they are in several setups, it names that of the example.
func (v *statView) whereSeen(same []sighting, example sighting) string {
	points := lists.Distinct(lists.Map(same, func(s sighting) *dataset.Point { return s.point }))
	if len(points) == len(v.points) {
		return ""
	}

	setup := example.setup
	setupNames := distinctNames(same, func(s sighting) string { return s.setup.Name })
	if len(setupNames) > 1 {
		return " in " + phrase.Count(len(points), "configuration") + ", such as " + setup.Name
	}

	// The message about a straggler already names its point.
	isWholeSetup := len(points) >= v.pointsIn[setup.Name]
	if isWholeSetup || same[0].flag.Type == record.FlagStraggler {
		return v.inSetup(setup)
	}

	values := distinctNames(points, (*dataset.Point).Place)
	return v.inSetup(setup) + " at " + setup.Axis + " " + phrase.List(values, maxValuesListed)
}

// inSetup gives " in " and the setup's name, or nothing if the report has no other setup.
func (v *statView) inSetup(setup *dataset.Setup) string {
	if len(v.pointsIn) == 1 {
		return ""
	}
	return " in " + setup.Name
}
