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
	priority priority
	// size orders the concerns of one priority, the largest first. It is the CV
	// for noise, and otherwise the number of results that are affected.
	size float64
	// headline is set if the concern is grave enough for the report's first paragraph.
	headline string
}

// concerns returns what needs attention, the most important first. There is a
// concern for each set of flags that are about the same thing, and one for each
// setup with Poor results that no flag explains.
func (v *statView) concerns() []concern {
	var concerns []concern
	var sightings []sighting
	for _, setup := range v.setups {
		found, unexplained := inspect(setup)
		sightings = append(sightings, found...)
		if len(unexplained) > 0 {
			concerns = append(concerns, v.unexplainedNoiseConcern(unexplained))
		}
	}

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

// inspect returns a setup's flags that are worth telling, and its Poor results that none of them explains.
func inspect(setup *dataset.Setup) (sightings []sighting, unexplained []result) {
	for _, r := range resultsOf(setup) {
		own := r.sightings()
		sightings = append(sightings, own...)

		if isPoor(r.stat) && !slices.ContainsFunc(own, sighting.explainsPoorGrade) {
			unexplained = append(unexplained, r)
		}
	}
	return sightings, unexplained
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
		line:     document.Bold(worst.title()).Then("%s: %s", v.whereSeen(same), message),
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
	line := document.Bold(worst.title()).Then("%s: %s.", v.whereSeen(same), cause)

	if flag.CVWithout != nil && flag.GradeWithout != stat.Grade {
		line = line.Then(" That takes the CV of %s from %s (%s) to %s (%s)", worst.subject(),
			phrase.Percent(*flag.CVWithout), flag.GradeWithout,
			phrase.Percent(*stat.CV), stat.Grade)

		others := len(same) - 1
		if others > 0 {
			line = line.Then(", and affects %s", phrase.Count(others, "more result"))
		}
		line = line.Then(".")
	}

	line = line.Then(" %s", kindOf(flag).advice)
	return concern{line: line, priority: priorityNoise, size: *stat.CV}
}

// unexplainedNoiseConcern tells the Poor results of one setup for which no cause was found.
func (v *statView) unexplainedNoiseConcern(poor []result) concern {
	worst := slices.MaxFunc(poor, compareNoise)
	worstCV := *worst.stat.CV
	line := document.Bold("Noisy").Then("%s: %s has a CV of %s",
		v.inSetup(worst.setup), worst.subject(), phrase.Percent(worstCV))

	others := len(poor) - 1
	if others > 0 {
		line = line.Then(", and %s %s Poor", phrase.Count(others, "more result"), phrase.Verb(others, "is", "are"))
	}
	line = line.Then(". No one run explains it")

	lowest, highest := extremeSources(worst.stat)
	if lowest == highest {
		line = line.Then("; steady the machine, or make each run longer.")
	} else {
		line = line.Then("; compare the lowest and highest, %s and %s.",
			v.paths.shorten(lowest), v.paths.shorten(highest))
	}
	return concern{line: line, priority: priorityNoise, size: worstCV}
}

// extremeSources returns the files of a stat's lowest and highest values. Both are "" if the stat does not tell.
func extremeSources(stat *record.Stat) (lowest, highest string) {
	if stat.Min == nil || stat.Max == nil || len(stat.Runs) != len(stat.Values) {
		return "", ""
	}

	low := slices.Index(stat.Values, *stat.Min)
	high := slices.Index(stat.Values, *stat.Max)
	if low < 0 || high < 0 {
		return "", ""
	}
	return stat.Runs[low].Source, stat.Runs[high].Source
}

// whereSeen words where sightings are, to follow a title, as in " in small at
// threads 2 and 4". It leaves out whatever is true of the whole report.
func (v *statView) whereSeen(same []sighting) string {
	points := lists.Distinct(lists.Map(same, func(s sighting) *dataset.Point { return s.point }))
	if len(points) == len(v.points) {
		return ""
	}

	setup := same[0].setup
	setupNames := distinctNames(same, func(s sighting) string { return s.setup.Name })
	if len(setupNames) > 1 {
		return " in " + phrase.Count(len(points), "configuration") + ", such as " + setup.Name
	}

	// The message about a straggler already names its point.
	isWholeSetup := len(points) >= len(setup.Points)
	if isWholeSetup || same[0].flag.Type == record.FlagStraggler {
		return v.inSetup(setup)
	}

	values := distinctNames(points, func(point *dataset.Point) string { return point.At.String() })
	return v.inSetup(setup) + " at " + setup.Axis + " " + phrase.List(values, maxValuesListed)
}

// inSetup gives " in " and the setup's name, or nothing if the report has no other setup.
func (v *statView) inSetup(setup *dataset.Setup) string {
	if len(v.setups) == 1 {
		return ""
	}
	return " in " + setup.Name
}
