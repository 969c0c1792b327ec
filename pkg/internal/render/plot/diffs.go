package plot

import (
	"fmt"
	"math"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

const maxChanges = 36

var verdictKeys = map[string]chart.Key{
	record.Worse:   {Name: "worse", Color: chart.Alarm, Shape: chart.Square},
	record.Changed: {Name: "changed", Color: chart.RGB(0xCC79A7), Shape: chart.Diamond},
	record.Better:  {Name: "better", Color: chart.Blue, Shape: chart.Circle},
	record.Unsure:  {Name: "unsure", Color: chart.RGB(0xE69F00), Shape: chart.Triangle},
	record.Same:    {Name: "same", Color: chart.RGB(0x777777), Shape: chart.Diamond},
}

// changeAxis is linear, unless one large change would squeeze the small ones: then it is linear near zero and logarithmic beyond.
func changeAxis(reach float64) (chart.Axis, func(percent float64) float64) {
	axis := chart.Axis{Label: "change, %", Zero: true}
	if reach <= 60 {
		return axis, func(percent float64) float64 { return percent }
	}
	at := func(percent float64) float64 { return math.Asinh(percent / 5) }
	axis.Label += " (compressed away from zero)"
	for _, tick := range []float64{-1e4, -1000, -100, -20, -5, 0, 5, 20, 100, 1000, 1e4} {
		axis.Ticks, axis.Names = append(axis.Ticks, at(tick)), append(axis.Names, fmt.Sprint(tick))
	}
	return axis, at
}

func diffs(d *Data) *chart.Figure {
	if len(d.Diffs) == 0 {
		return nil
	}
	all, labels := dataset.Changes(d.Diffs)
	margin := max(0, all[0].Margin)
	figure := &chart.Figure{Title: dataset.Versus(d.Diffs), Subtitle: subtitle(fmt.Sprintf("Change with its 95%% interval; the band is the margin of ±%g%%", margin), labels.Shared)}
	changes := slices.DeleteFunc(slices.Clone(all), func(c dataset.Change) bool { return c.Change == nil })
	if n := len(all) - len(changes); n > 0 {
		figure.Notes = append(figure.Notes, "Not drawn: "+phrase.Count(n, "result")+" on one side only, or with a base of 0; bx-render md lists them.")
	}
	changes = first(figure, changes, maxChanges, "changes, the regressions first", chooseMetrics+" or "+chooseConfigs)
	bottom, reach := float64(len(changes))-0.5, margin
	for _, c := range changes {
		reach = max(reach, math.Abs(*c.Change))
	}
	axis, at := changeAxis(reach)
	panel := &chart.Panel{X: axis, Y: chart.Axis{Categories: []string{}}}
	panel.Marks = []chart.Mark{
		chart.Rect{From: chart.Point{X: at(-margin), Y: -0.5}, To: chart.Point{X: at(margin), Y: bottom}, Fill: chart.Faint(chart.Muted, 0.12), Backdrop: true},
		chart.Line{Points: []chart.Point{{Y: -0.5}, {Y: bottom}}, Color: chart.Muted, Width: 0.8},
	}
	names, longest := brief(labels.Names), 0
	for i, c := range changes {
		name, y, key := c.Metric, float64(i), verdictKeys[c.Verdict]
		if len(labels.Keys) > 0 {
			name = names[c.Index] + " · " + name
		}
		panel.Y.Categories, longest = append(panel.Y.Categories, name), max(longest, len(name))
		end := *c.Change
		if ci := c.ChangeCI; ci != nil {
			// One huge interval would squeeze all the others, so it runs off the axis.
			loose := max(-ci.Low, ci.High) > 3*reach
			panel.Marks = append(panel.Marks, chart.Whisker{From: chart.Point{X: at(ci.Low), Y: y}, To: chart.Point{X: at(ci.High), Y: y}, Color: key.Color, Loose: loose})
			if !loose && end < 0 {
				end = ci.Low
			} else if !loose {
				end = ci.High
			}
		}
		panel.Marks = append(panel.Marks, chart.Dots{Points: []chart.Point{{X: at(*c.Change), Y: y}}, Color: key.Color, Shape: key.Shape},
			chart.Label{At: chart.Point{X: at(end), Y: y}, Text: phrase.Signed(*c.Change), Beyond: true})
		if key.Name != "" && !slices.Contains(figure.Legend, key) {
			figure.Legend = append(figure.Legend, key)
		}
	}
	figure.Panels, figure.PanelWidth, figure.PanelHeight = []*chart.Panel{panel}, 7+min(5, 0.06*float64(longest)), 0.8+0.24*float64(max(3, len(changes)))
	return figure
}
