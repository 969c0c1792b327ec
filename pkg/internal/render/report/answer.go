package report

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// This file says which configuration is best in the leading metric, and by how much.

// answer is the part of the finding that names the best. Unlike benchmarks have no best among them.
func (v *statView) answer() document.Line {
	main := v.mainFamily()
	switch {
	case len(v.families) == 0:
		return nil
	case main == nil:
		return document.Say("They are of %d kinds, each with its own results below.", len(v.families))
	case len(v.families) == 1 && len(v.points) == 1:
		return main.valuesLine()
	case len(v.families) == 1:
		return main.answer()
	}

	scope := document.Say("%d of them are of one kind, %s.", len(main.points), main.name())
	return sentences(scope, main.answer())
}

// valuesLine gives the leading values of a family's first configuration.
func (f *family) valuesLine() document.Line {
	values := f.describeValues(f.points[0], f.measures[:f.leading], f.quantity)
	if values == "" {
		return nil
	}
	return document.Say("Its %s.", values)
}

// A speller gives a point's value of a measure for a sentence.
type speller func(*dataset.Point, dataset.Measure) string

// describeValues gives a phrase such as "time is 3.00 s and size is 2 kB", or "" if the point has none of the measures.
func (f *family) describeValues(point *dataset.Point, measures []dataset.Measure, spell speller) string {
	var parts []string
	for _, measure := range measures {
		if measure.Of(point) != nil {
			parts = append(parts, measure.Metric+" is "+spell(point, measure))
		}
	}
	return phrase.List(parts, len(parts))
}

// mean spells a point's mean with its unit, and with the digits that it has in the tables.
func (f *family) mean(point *dataset.Point, measure dataset.Measure) string {
	return f.scaleOf(measure).quantity(measure.Mean(point))
}

// quantity is like mean, with the CV if there is one.
func (f *family) quantity(point *dataset.Point, measure dataset.Measure) string {
	return f.mean(point, measure) + spread(measure.Of(point))
}

// answer names the best of the family in its first metric. It is empty if there is nothing to compare.
func (f *family) answer() document.Line {
	if len(f.measures) == 0 {
		return nil
	}

	measure := f.measures[0]
	sorted := measure.BestFirst(f.points)
	if len(sorted) < 2 {
		return nil
	}

	best, worst := sorted[0], sorted[len(sorted)-1]
	switch {
	case measure.Mean(best) == measure.Mean(worst):
		return document.Say("All have the same %s, %s.", measure.Metric, f.mean(best, measure))
	case measure.Better == "" || best.IsPeer() || !areAlternatives(measure, best, worst):
		return sentences(f.rangeLine(measure, best, worst), f.standingLine(measure))
	}

	comparison := f.standingLine(measure)
	if comparison == nil {
		comparison = f.runnerUpLine(measure, sorted)
	}
	return sentences(f.bestLine(measure, best), comparison)
}

// maxAlternativeRatio is how many times one result may exceed another before they are
// taken for different amounts of work. The least work would otherwise be called the best.
const maxAlternativeRatio = 1000

func areAlternatives(measure dataset.Measure, a, b *dataset.Point) bool {
	smallest, largest := sizeRange([]float64{measure.Mean(a), measure.Mean(b)})
	return largest <= maxAlternativeRatio*smallest
}

// rangeLine gives both ends of a measure, where neither can be called the best.
func (f *family) rangeLine(measure dataset.Measure, first, last *dataset.Point) document.Line {
	if measure.Mean(first) > measure.Mean(last) {
		first, last = last, first
	}
	return document.Say("The %s ranges from %s (%s) to %s (%s).", measure.Metric,
		unit.Show(measure.Mean(first), measure.Unit), f.nameOf(first),
		unit.Show(measure.Mean(last), measure.Unit), f.nameOf(last))
}

// superlative is the word for the best value of a measure that has a direction.
func superlative(measure dataset.Measure) string {
	if measure.Better == record.Higher {
		return "highest"
	}
	return "lowest"
}

// bestLine names the best configuration, and what it costs in the other leading metrics.
func (f *family) bestLine(measure dataset.Measure, best *dataset.Point) document.Line {
	line := document.Say("The %s %s is", superlative(measure), measure.Metric)
	line = thenBold(line, f.quantity(best, measure)).Then(", %s.", f.placeOf(best))

	others := f.describeValues(best, f.measures[1:max(1, f.leading)], f.quantity)
	if others != "" {
		line = line.Then(" There, %s.", others)
	}
	if f.hasRepeats && measure.Of(best).N == 1 {
		line = thenBold(line, "That configuration has only one run.")
	}
	if isFlattered(measure.Of(best)) {
		line = thenBold(line, "Part of its work failed, which may flatter it.")
	}
	return line
}

func isFlattered(stat *record.Stat) bool {
	return dataset.HasFlag(stat.Flags, record.FlagIncomplete) || hasManyErrors(stat)
}

// runnerUpLine gives the best of another setup, or the next best point if there is only one setup.
func (f *family) runnerUpLine(measure dataset.Measure, sorted []*dataset.Point) document.Line {
	setupOf := func(point *dataset.Point) string { return settings.Key(f.labelOf(point), point.Axis()) }
	best := setupOf(sorted[0])

	other := slices.IndexFunc(sorted, func(point *dataset.Point) bool { return setupOf(point) != best })
	next := sorted[max(other, 1)]
	if measure.Mean(next) == measure.Mean(sorted[0]) {
		return document.Say("It is the same %s.", f.placeOf(next))
	}

	subject := "The next best " + measure.Metric
	if other > 1 {
		subject = "The best of another setup"
	}
	line := document.Say("%s is %s, %s.", subject, f.quantity(next, measure), f.placeOf(next))
	if measure.AreClose(sorted[0], next) {
		line = line.Then(" That gap is within the noise.")
	}
	return sentences(line, f.otherMetricsLine(sorted[0], next))
}

// otherMetricsLine warns if the best in the first metric loses to the next in most metrics, at the same load.
func (f *family) otherMetricsLine(best, next *dataset.Point) document.Line {
	lost := lists.Filter(f.measures, func(m dataset.Measure) bool { return m.Beats(next, best) })
	if best.At.String() != next.At.String() || 2*len(lost) <= len(f.measures) {
		return nil
	}
	return document.Say("But that one is the better in %d of the %d metrics.", len(lost), len(f.measures))
}

// standingLine says which value of the key across is best most often, like for like. It is empty if there is none.
func (f *family) standingLine(measure dataset.Measure) document.Line {
	if f.pivot == nil || f.pivot.Key == f.points[0].Axis() {
		return nil
	}

	standings := f.pivot.Standings(measure)
	first := standings[0]
	isLevel := len(standings) > 1 && standings[1].Wins == first.Wins
	if first.Wins == 0 || isLevel {
		return nil
	}

	line := document.Say("With the other settings equal,")
	line = thenBold(line, f.pivot.Key+" "+wording.ColumnHeading(f.pivot, first.Column))
	line = line.Then(" has the %s %s in %d of %s.", superlative(measure), measure.Metric,
		first.Wins, phrase.Count(first.Rows, "comparison"))
	if len(first.Leads) > 0 {
		line = line.Then(" It leads by %s.", percentRange(first.Leads))
	}
	if first.Draws > 0 {
		line = line.Then(" In %d, the best two are equal or within the noise.", first.Draws)
	}
	return line
}

// percentRange gives "2.00% to 15.0%", or one percentage if they look alike.
func percentRange(percents []float64) string {
	low, high := phrase.Percent(slices.Min(percents)), phrase.Percent(slices.Max(percents))
	if low == high {
		return low
	}
	return low + " to " + high
}

// labelOf returns the settings that tell a point from the family's others.
func (f *family) labelOf(point *dataset.Point) record.Fields {
	return f.labels.Short[slices.Index(f.points, point)]
}

func (f *family) nameOf(point *dataset.Point) string {
	return f.labels.Names[slices.Index(f.points, point)]
}

// placeOf says where a value was measured, as in "from small at threads 4".
func (f *family) placeOf(point *dataset.Point) string {
	axis := point.Axis()
	if !slices.Contains(f.labels.Keys, axis) {
		return "from " + f.nameOf(point)
	}

	at := "at " + axis + " " + point.Place()
	if point.Note != "" {
		at += " (" + point.Note + ")"
	}
	if len(f.labels.Keys) == 1 {
		return at
	}

	setups := lists.Map(f.labels.Short, func(own record.Fields) record.Fields { return own.Without(axis) })
	names := settings.Label(setups, f.roles()).Names
	return "from " + names[slices.Index(f.points, point)] + " " + at
}
