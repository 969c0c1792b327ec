package plot

import (
	"fmt"
	"math"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/chart"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// maxChanges is how many changes one figure shows.
const maxChanges = 36

// verdictKeys gives each verdict a shape as well as a colour.
var verdictKeys = map[string]chart.Key{
	record.Worse:   {Name: "worse", Color: chart.Alarm, Shape: chart.Square},
	record.Changed: {Name: "changed", Color: chart.RGB(0xCC79A7), Shape: chart.Diamond},
	record.Better:  {Name: "better", Color: chart.Blue, Shape: chart.Circle},
	record.Unsure:  {Name: "unsure", Color: chart.RGB(0xE69F00), Shape: chart.Triangle},
	record.Same:    {Name: "same", Color: chart.RGB(0x777777), Shape: chart.Diamond},
}

// drawDiffs draws a row for each change, with its interval, the regressions at the top.
func drawDiffs(d *Data) *chart.Figure {
	if len(d.Diffs) == 0 {
		return nil
	}

	all, labels := dataset.Changes(d.Diffs)
	margin := max(0, all[0].Margin)
	lead := fmt.Sprintf("Change with its 95%% interval; the band is the margin of ±%g%%", margin)
	figure := &chart.Figure{Title: wording.Versus(d.Diffs), Subtitle: subtitle(lead, labels.Shared)}

	changes := changesToDraw(figure, all)
	names := changeNames(changes, labels)
	scale := newChangeScale(changes, margin)
	panel := &chart.Panel{
		X:     scale.axis(),
		Y:     chart.Axis{Categories: names},
		Marks: marginMarks(scale, margin, len(changes)),
	}

	for row, change := range changes {
		key, known := verdictKeys[change.Verdict]
		if known {
			addToLegend(figure, key)
		}
		addChange(panel, change.Diff, float64(row), scale, key)
	}

	figure.Panels = []*chart.Panel{panel}
	sizeForChanges(figure, names)
	return figure
}

// changesToDraw returns the first changes that have a size, and notes the others on the figure.
func changesToDraw(figure *chart.Figure, all []dataset.Change) []dataset.Change {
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

	return keepFirst(figure, sized, maxChanges, "changes, the regressions first", chooseMetrics+" or "+chooseConfigs)
}

// changeNames names each change by its metric, and by its configuration if there are several.
func changeNames(changes []dataset.Change, labels settings.Labels) []string {
	configs := shortenNames(labels.Names)
	return lists.Map(changes, func(change dataset.Change) string {
		if len(labels.Keys) == 0 {
			return change.Metric
		}
		return configs[change.Index] + " · " + change.Metric
	})
}

// sizeForChanges makes room for the rows and their names.
func sizeForChanges(figure *chart.Figure, names []string) {
	const (
		plotWidth      = 7
		characterWidth = 0.06
		maxNameWidth   = 5
		marginHeight   = 0.8
		rowHeight      = 0.24
		minRows        = 3
	)

	nameWidth := min(maxNameWidth, characterWidth*float64(longestLength(names)))
	figure.PanelWidth = plotWidth + nameWidth
	figure.PanelHeight = marginHeight + rowHeight*float64(max(minRows, len(names)))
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
func addChange(panel *chart.Panel, diff *record.Diff, row float64, scale changeScale, key chart.Key) {
	change := *diff.Change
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
		chart.Label{At: scale.point(labelAt, row), Text: phrase.Signed(change), Beyond: true},
	)
}

// outerEnd returns the end of the interval that lies in the direction of the change.
func outerEnd(interval *record.Interval, change float64) float64 {
	if change < 0 {
		return interval.Low
	}
	return interval.High
}

const (
	// maxLinearChange is the largest change, in percent, that leaves small ones visible on a linear axis.
	maxLinearChange = 60
	// linearRange is how far from zero, in percent, a compressed axis stays about linear.
	linearRange = 5
	// maxIntervalReach is how many times the largest change an interval may reach, and still fit on the axis.
	maxIntervalReach = 3
)

// compressedTicks are the changes, in percent, that a compressed axis names.
var compressedTicks = []float64{-1e4, -1000, -100, -20, -5, 0, 5, 20, 100, 1000, 1e4}

// A changeScale places changes on an axis. It is linear, unless one large change
// would squeeze the small ones. Then it is linear near zero and logarithmic beyond.
type changeScale struct {
	// largest is the size of the largest change, in percent, or the margin if that is larger.
	largest float64
}

func newChangeScale(changes []dataset.Change, margin float64) changeScale {
	largest := margin
	for _, change := range changes {
		largest = max(largest, math.Abs(*change.Change))
	}
	return changeScale{largest: largest}
}

func (s changeScale) isLinear() bool {
	return s.largest <= maxLinearChange
}

// position returns where on the axis a change lies.
func (s changeScale) position(percent float64) float64 {
	if s.isLinear() {
		return percent
	}
	return math.Asinh(percent / linearRange)
}

func (s changeScale) point(percent, row float64) chart.Point {
	return chart.Point{X: s.position(percent), Y: row}
}

// runsOff reports whether an interval is so wide that making room for it would squeeze all the others.
func (s changeScale) runsOff(interval *record.Interval) bool {
	return max(-interval.Low, interval.High) > maxIntervalReach*s.largest
}

func (s changeScale) axis() chart.Axis {
	if s.isLinear() {
		return chart.Axis{Label: "change, %", Zero: true}
	}

	return chart.Axis{
		Label: "change, % (compressed away from zero)",
		Zero:  true,
		Ticks: lists.Map(compressedTicks, s.position),
		Names: lists.Map(compressedTicks, func(tick float64) string { return fmt.Sprint(tick) }),
	}
}
