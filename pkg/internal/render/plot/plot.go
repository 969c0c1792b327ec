// Package plot turns a dataset into figures. It decides what is drawn where, in
// the units of the data; package chart turns a figure into PNG or SVG.
//
// Start reading at [Data.Draw]. Each kind of plot has a file of its own, with
// one function that returns its figure, and an entry in kinds. Sizes of panels
// are in inches, and those of lines and dots in points.
package plot

import (
	"cmp"
	"fmt"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// A kind is one way to draw records.
type kind struct {
	// name is the value of --plot that asks for it.
	name string
	// topic names the section of a report that the plot belongs in.
	topic string
	// draw returns nil if the data lack what the plot needs.
	draw func(*Data) *chart.Figure
	// needs says what that is.
	needs string
	// suits reports whether the plot may be chosen when the user names none.
	suits func(*Data) bool
}

// kinds are in order of preference.
var kinds = []kind{
	{name: "diff", topic: "diffs", draw: drawDiffs, suits: always, needs: "diffs, from bx-diff"},
	{name: "history", topic: "histories", draw: drawHistories, suits: always, needs: "histories, from bx-history"},
	{name: "fit", topic: "fits", draw: drawFits, suits: always, needs: "fits, from bx-fit"},
	{name: "steps", topic: "steps", draw: drawSteps, suits: always, needs: "the steps of a load test, from bx-steps"},
	{
		name: "dots", topic: "stats", draw: drawDots, suits: suitsDots,
		needs: "stats with an axis, or --columns KEY",
	},
	{
		name: "trend", topic: "stats", draw: drawTrend, suits: suitsTrend,
		needs: "stats with an axis; name one with `bx-cv --across KEY`",
	},
	{name: "bars", topic: "stats", draw: drawBars, suits: always, needs: "stats, runs or groups"},
	{
		name: Tradeoff, topic: "stats", draw: drawTradeoff, suits: never,
		needs: "stats of a throughput and of a latency",
	},
	{name: "cv", topic: "stats", draw: drawSpread, suits: never, needs: "configurations with two runs or more"},
	{name: "heatmap", topic: "stats", draw: drawHeatmap, suits: never, needs: "stats, runs or groups"},
}

func always(*Data) bool { return true }

func never(*Data) bool { return false }

// Names returns the names of the kinds of plot.
func Names() []string {
	return lists.Map(kinds, func(k kind) string { return k.name })
}

// Data is records, arranged for drawing.
type Data struct {
	*dataset.Set
	// Columns names the config key whose values stand side by side.
	Columns string
	// Chosen holds the patterns with which the user chose metrics. Without any, the leading metrics are drawn.
	Chosen []string
	// EveryPanel lifts the limit on panels, for when each gets a file of its own.
	EveryPanel bool
	// Points are the configurations of the stats, setup by setup.
	Points []*dataset.Point

	setups []*dataset.Setup
	// shared holds the settings that all the setups have in common.
	shared record.Fields
}

// Arrange prepares records for drawing. If columns is "", the dataset's default applies.
func Arrange(set *dataset.Set, columns string) *Data {
	setups, labels := dataset.Setups(set.Stats)
	sortByLoad(setups)

	return &Data{
		Set:     set,
		Columns: cmp.Or(columns, dataset.DefaultColumns(setups)),
		Points:  dataset.Points(setups),
		setups:  joinSweeps(setups),
		shared:  labels.Shared,
	}
}

// Draw returns the named kind of figure, or for "" the one that suits the
// records. The figure is meant to stand alone, so its notes tell what was left
// out and what is in doubt.
func (d *Data) Draw(name string) (*chart.Figure, error) {
	if name == Tradeoff {
		if err := d.checkChosen(); err != nil {
			return nil, err
		}
	}

	var figure *chart.Figure
	if name == "" {
		figure = d.firstSuitable(kinds)
	}

	for _, k := range kinds {
		if k.name != name {
			continue
		}

		figure = k.draw(d)
		if figure == nil {
			return nil, fmt.Errorf("--plot %s needs %s", name, k.needs)
		}
	}

	if figure == nil {
		const blankHeight = 0.4
		figure = &chart.Figure{Title: "No results to draw", PanelHeight: blankHeight}
	}
	d.noteLeftOut(figure)
	d.noteFirstDoubt(figure)
	return figure, nil
}

// Suitable returns the figure that suits a section of a report, or nil.
func (d *Data) Suitable(topic string) *chart.Figure {
	return d.firstSuitable(lists.Filter(kinds, func(k kind) bool { return k.topic == topic }))
}

// firstSuitable draws the first of the kinds that suits the data and has something to draw, or returns nil.
func (d *Data) firstSuitable(candidates []kind) *chart.Figure {
	for _, k := range candidates {
		if !k.suits(d) {
			continue
		}

		figure := k.draw(d)
		if figure != nil {
			return figure
		}
	}
	return nil
}
