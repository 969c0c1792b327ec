package plot

import (
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// verdictKeys gives each verdict a shape as well as a colour.
var verdictKeys = map[string]chart.Key{
	record.Worse:   {Name: "worse", Color: chart.Alarm, Shape: chart.Square},
	record.Changed: {Name: "changed", Color: chart.RGB(0xCC79A7), Shape: chart.Diamond},
	record.Better:  {Name: "better", Color: chart.Blue, Shape: chart.Circle},
	record.Unsure:  {Name: "unsure", Color: chart.RGB(0xE69F00), Shape: chart.Triangle},
	record.Same:    {Name: "same", Color: chart.RGB(0x777777), Shape: chart.Diamond},
}

// untestedKey stands for a change that has no verdict, since a side has only one run.
var untestedKey = chart.Key{Name: "untested: a side has one run", Color: chart.RGB(0xA9B4BD)}

// drawDiffs draws a panel for each metric, with a row for each configuration.
// The changes of a single configuration share one panel, with a row for each metric.
func drawDiffs(d *Data) *chart.Figure {
	if len(d.Diffs) == 0 {
		return nil
	}

	all, labels := dataset.Changes(d.Diffs)
	figure := &chart.Figure{Title: diffTitle(d.Diffs)}
	sized := sizedChanges(figure, all)

	grid := newChangeGrid(d, figure, sized, labels)
	noteHiddenRegressions(figure, sized, grid.changes)
	noteBrokenLimits(figure, grid.changes)

	margin := max(0, all[0].Margin)
	lead := fmt.Sprintf("Change with its 95%% interval; the band is the margin of ±%g%%", margin)
	anyTested := slices.ContainsFunc(grid.changes, func(change dataset.Change) bool { return !isUntested(change.Diff) })
	if !anyTested && len(grid.changes) > 0 {
		lead = "A side has only one run, so no change is tested and any may be noise"
		margin = 0
	}
	figure.Subtitle = subtitle(lead, slices.Concat(grid.rows.Shared, labels.Shared))

	scale := newChangeScale(grid.changes, margin)
	for _, changes := range grid.panels {
		panel := &chart.Panel{
			X:     scale.axis(),
			Y:     chart.Axis{Categories: shortenNames(grid.rows.Names)},
			Marks: marginMarks(scale, margin, len(grid.rows.Names)),
		}
		if !grid.metricsAreRows {
			panel.Title = changes[0].Metric
			panel.Subtitle = direction(changes[0].Better)
		}

		for _, change := range changes {
			addChange(panel, change.Diff, float64(grid.rowOf[change.Diff]), scale)
		}
		figure.Panels = append(figure.Panels, panel)
	}

	figure.Legend = verdictLegend(grid.changes)
	layOutRows(figure, grid.rows)
	return figure
}

// diffTitle says what is compared. Files are named without the folder that they share.
func diffTitle(diffs []*record.Diff) string {
	if best := diffs[0].Best; best != nil && hasSeveralBases(diffs) {
		return "Each " + diffs[0].By + " against its row's leader in " + best.Metric
	}
	if hasSeveralBases(diffs) {
		return "Each " + diffs[0].By + " against the base of its row"
	}

	title := wording.Versus(diffs)
	folder := settings.CommonFolder([]string{diffs[0].Base.String(), diffs[0].Case.String()})
	if len(folder) <= len("/") {
		return title
	}
	return strings.ReplaceAll(title, folder, "")
}

func hasSeveralBases(diffs []*record.Diff) bool {
	return slices.ContainsFunc(diffs, func(d *record.Diff) bool { return d.Base.String() != diffs[0].Base.String() })
}

// sizedChanges returns the changes that have a size, and notes the others on the figure.
func sizedChanges(figure *chart.Figure, all []dataset.Change) []dataset.Change {
	sized := lists.Filter(all, func(change dataset.Change) bool { return change.Change != nil })
	ofFailures := lists.Filter(all, dataset.Change.CountsFailures)
	if len(ofFailures) > 0 {
		addNote(figure, "The changes cover only what succeeded: %s.", ofFailures[0].Reason)
	}

	unsized := len(all) - len(sized) - len(ofFailures)
	if unsized > 0 {
		addNote(figure, "Not drawn: %s on one side only, or with a base of 0; bx-render md lists them.",
			phrase.Count(unsized, "result"))
	}
	return sized
}

func isRegression(change dataset.Change) bool {
	return change.Verdict == record.Worse || change.Gate == record.GateFail
}

// noteHiddenRegressions keeps a figure that lacks room from looking better than the comparison is.
func noteHiddenRegressions(figure *chart.Figure, all, drawn []dataset.Change) {
	hidden := len(lists.Filter(all, isRegression)) - len(lists.Filter(drawn, isRegression))
	if hidden > 0 {
		addNote(figure, "Not drawn: %s; bx-render md lists them.", phrase.Count(hidden, "more regression"))
	}
}

// pastLimitSign follows the changes of a case that is past a limit.
const pastLimitSign = "*"

// noteBrokenLimits explains the sign, if any change has it.
func noteBrokenLimits(figure *chart.Figure, changes []dataset.Change) {
	var broken []string
	for _, change := range changes {
		limits := lists.Filter(change.Limits, record.Limit.Broken)
		broken = append(broken, lists.Map(limits, record.Limit.String)...)
	}

	if len(broken) > 0 {
		addNote(figure, "%s Does not meet %s.", pastLimitSign, strings.Join(lists.Distinct(broken), " or "))
	}
}

// isUntested reports whether a change lacks a verdict because a side has one run. An exact metric needs no more.
func isUntested(diff *record.Diff) bool {
	return diff.Verdict == record.Unsure && (diff.N == 1 || diff.BaseN == 1)
}

func keyOfChange(diff *record.Diff) chart.Key {
	if isUntested(diff) {
		return untestedKey
	}
	return verdictKeys[diff.Verdict]
}

// verdictLegend has a key for each verdict among the changes.
func verdictLegend(changes []dataset.Change) []chart.Key {
	keys := lists.Distinct(lists.Map(changes, func(c dataset.Change) chart.Key { return keyOfChange(c.Diff) }))
	return lists.Filter(keys, func(key chart.Key) bool { return key.Name != "" })
}

// marginMarks draws, behind all the rows, a line at no change and a band for the changes too small to matter.
func marginMarks(scale changeScale, margin float64, rows int) []chart.Mark {
	const (
		bandOpacity = 0.12
		lineWidth   = 0.8
	)

	top, bottom := -0.5, float64(rows)-0.5
	band := chart.Rect{
		From:     scale.point(-margin, top),
		To:       scale.point(margin, bottom),
		Fill:     chart.Faint(chart.Muted, bandOpacity),
		Backdrop: true,
	}
	zero := chart.Line{Points: []chart.Point{{Y: top}, {Y: bottom}}, Color: chart.Muted, Width: lineWidth}
	return []chart.Mark{band, zero}
}

// addChange draws one change as a dot on its interval, with its size written beyond the outer end.
// An untested change is a grey bar, since a dot without an interval would look exact.
func addChange(panel *chart.Panel, diff *record.Diff, row float64, scale changeScale) {
	key := keyOfChange(diff)
	change := *diff.Change
	text := phrase.Signed(change)
	if slices.ContainsFunc(diff.Limits, record.Limit.Broken) {
		text += pastLimitSign
	}

	if isUntested(diff) {
		panel.Marks = append(panel.Marks,
			chart.Rect{From: scale.point(0, row-barWidth/2), To: scale.point(change, row+barWidth/2), Fill: key.Color},
			chart.Label{At: scale.point(change, row), Text: text, Beyond: true},
		)
		return
	}

	labelAt := change
	interval := diff.ChangeCI
	if interval != nil {
		runsOff := scale.runsOff(interval)
		panel.Marks = append(panel.Marks, chart.Whisker{
			From:  scale.point(interval.Low, row),
			To:    scale.point(interval.High, row),
			Color: key.Color,
			Loose: runsOff,
		})
		if !runsOff {
			labelAt = outerEnd(interval, change)
		}
	}

	panel.Marks = append(panel.Marks,
		chart.Dots{Points: []chart.Point{scale.point(change, row)}, Color: key.Color, Shape: key.Shape},
		chart.Label{At: scale.point(labelAt, row), Text: text, Beyond: true},
	)
}

// outerEnd returns the end of the interval that lies in the direction of the change.
func outerEnd(interval *record.Interval, change float64) float64 {
	if change < 0 {
		return interval.Low
	}
	return interval.High
}
