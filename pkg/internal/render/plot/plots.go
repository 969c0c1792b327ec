// Package plot turns records into figures. Each kind of plot has a file of its own, and a line in the table here.
package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/chart"
	"bx/pkg/record"
)

// A Kind is one way to draw records.
type Kind struct {
	Name string
	// topic names the section of a report that the plot belongs in.
	topic string
	// needs says what the input lacks if draw returns nil.
	needs string
	draw  func(*Data) *chart.Figure
	// suits reports whether this is the plot to draw when none is named.
	suits func(*Data) bool
}

func always(*Data) bool { return true }
func never(*Data) bool  { return false }

// kinds are in order of preference.
var kinds = []Kind{
	{"diff", "diffs", "diffs, from bx-diff", diffs, always},
	{"fit", "fits", "fits, from bx-fit", fits, always},
	{"steps", "steps", "the steps of a load test, from bx-steps", steps, always},
	{"trend", "stats", "stats with an axis; name one with `bx-cv --across KEY`", trend, suitsTrend},
	{"bars", "stats", "stats, runs or groups", bars, always},
	{"cv", "stats", "configurations with two runs or more", spread, never},
	{"heatmap", "stats", "stats, runs or groups", heatmap, never},
}

// Names returns the names of the kinds.
func Names() (names []string) {
	for _, kind := range kinds {
		names = append(names, kind.Name)
	}
	return names
}

// Data is records, arranged for drawing.
type Data struct {
	*dataset.Set
	// Columns names the config key whose values stand side by side.
	Columns string
	// EveryPanel lifts the limit on panels, for when each gets a file of its own.
	EveryPanel bool
	// Points are the configurations of the stats, setup by setup.
	Points []*dataset.Point

	setups []*dataset.Setup
	shared record.Fields
}

// Arrange prepares records for drawing.
func Arrange(set *dataset.Set, columns string) *Data {
	setups, labels := dataset.Setups(set.Stats)
	return &Data{Set: set, Columns: cmp.Or(columns, dataset.DefaultColumns(setups)), Points: dataset.Points(setups), setups: setups, shared: labels.Shared}
}

// Draw returns the named kind of figure, or for "" the one that suits the records.
func (d *Data) Draw(name string) (*chart.Figure, error) {
	for _, kind := range kinds {
		if kind.Name != name && (name != "" || !kind.suits(d)) {
			continue
		}
		if figure := kind.draw(d); figure != nil {
			return d.withLeftOut(figure), nil
		}
		if name != "" {
			return nil, fmt.Errorf("--plot %s needs %s", name, kind.needs)
		}
	}
	return d.withLeftOut(&chart.Figure{Title: "No results to draw", PanelHeight: 0.4}), nil
}

// Suitable returns the figure that suits a section of a report, or nil.
func (d *Data) Suitable(topic string) *chart.Figure {
	for _, kind := range kinds {
		if kind.topic == topic && kind.suits(d) {
			if figure := kind.draw(d); figure != nil {
				return figure
			}
		}
	}
	return nil
}

func (d *Data) withLeftOut(figure *chart.Figure) *chart.Figure {
	failed := map[string]bool{}
	for i, run := range d.Failed {
		if run.Step == nil {
			failed[cmp.Or(run.Run, fmt.Sprint(i))] = true
		}
	}
	var parts []string
	if len(failed) > 0 {
		parts = append(parts, phrase.Count(len(failed), "failed run"))
	}
	if len(d.Problems) > 0 {
		parts = append(parts, phrase.Count(len(d.Problems), "unreadable result"))
	}
	if len(parts) > 0 {
		figure.Notes = append(figure.Notes, "Left out: "+phrase.List(parts, 2)+"; bx-render md lists them.")
	}
	for _, s := range d.Stats {
		if i := slices.IndexFunc(s.Flags, func(f record.Flag) bool { return f.Type == record.FlagMixed || f.Type == record.FlagSkewed }); i >= 0 {
			figure.Notes = append(figure.Notes, "Caution: "+phrase.Sentence(strings.ReplaceAll(s.Flags[i].Message, "`", "")))
			break
		}
	}
	return figure
}

const maxPanels = 12

func (d *Data) panelLimit(usual int) int {
	if d.EveryPanel {
		return 1000
	}
	return usual
}

// first keeps the first items, and notes on the figure how to choose others.
func first[T any](figure *chart.Figure, items []T, limit int, what, how string) []T {
	if len(items) <= limit {
		return items
	}
	figure.Notes = append(figure.Notes, fmt.Sprintf("Shows %d of %d %s; choose with %s.", limit, len(items), what, how))
	return items[:limit]
}

const (
	chooseMetrics = "--metric GLOB"
	chooseConfigs = "--where KEY=VALUE"
)

// subtitle joins a lead to the briefest of the settings that all share.
func subtitle(lead string, shared record.Fields) string {
	parts := []string{lead}
	for _, field := range shared {
		if len(parts) <= 5 && len(field.Value.String()) <= 48 {
			parts = append(parts, settings.Phrase(field))
		}
	}
	return strings.TrimPrefix(strings.Join(parts, " · "), " · ")
}

func runsLead(points []*dataset.Point) string {
	low, high := math.MaxInt, 0
	for _, point := range points {
		low, high = min(low, point.N), max(high, point.N)
	}
	switch {
	case high <= 1:
		return "One run each"
	case low == high:
		return fmt.Sprintf("Mean ± σ of %d runs", low)
	}
	return fmt.Sprintf("Mean ± σ of %d–%d runs", low, high)
}

// A gauge gives one metric's values in the unit in which they read best.
type gauge struct{ unit string }

func gaugeOf(points []*dataset.Point, metric string) gauge {
	var same []*record.Stat
	for _, point := range points {
		if s := point.Stat(metric); s != nil {
			same = append(same, s)
		}
	}
	return gauge{dataset.DisplayUnit(same)}
}

func (g gauge) label() string {
	return cmp.Or(map[string]string{"s": "seconds", "h": "hours", "B": "bytes"}[g.unit], g.unit)
}

// of returns NaN, which is not drawn, for a missing value or a unit that does not fit.
func (g gauge) of(x *float64, from string) float64 {
	if x == nil {
		return math.NaN()
	}
	if converted, ok := unit.Convert(*x, from, g.unit); ok {
		return converted
	}
	return math.NaN()
}

func metricsOf(points []*dataset.Point) []string {
	return dataset.Metrics(slices.DeleteFunc(dataset.StatsOf(points), func(s *record.Stat) bool { return s.Mean == nil }))
}

// inFamilies reports whether metrics come as mean, p90 and p95, which read best down a column.
func inFamilies(metrics []string) bool {
	return len(metrics) > 6 && strings.HasSuffix(metrics[0], "_mean") && strings.HasSuffix(metrics[3], "_mean") && strings.HasSuffix(metrics[6], "_mean")
}

// doubles reports whether sorted values grow by factors rather than by steps.
func doubles(values []float64) bool {
	n := len(values)
	if n < 3 || values[0] <= 0 {
		return false
	}
	typical := math.Pow(values[n-1]/values[0], 1/float64(n-1))
	return typical >= 1.9 && values[n-1]-values[n-2] >= 1.9*(values[1]-values[0])
}

// sample thins items evenly to at most limit.
func sample[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	out := make([]T, limit)
	for i := range out {
		out[i] = items[i*len(items)/limit]
	}
	return out
}

// brief takes off what all names start with, up to a separator, so that their ends stay in view.
func brief(names []string) []string {
	if len(names) < 2 || !slices.ContainsFunc(names, func(name string) bool { return len(name) > 36 }) {
		return names
	}
	prefix := names[0]
	for _, name := range names {
		for !strings.HasPrefix(name, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	cut := strings.LastIndexAny(prefix, "/.:") + 1
	if cut < 12 {
		return names
	}
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = "…" + name[cut:]
	}
	return short
}

// GradeColor is the colour of a grade. Its lightness tells it too.
func GradeColor(grade string) chart.Color {
	hex, ok := map[string]uint32{record.Excellent: 0x0072B2, record.Good: 0x9BD1F2, record.Acceptable: 0xF5E56B, record.Poor: 0xC44E00}[grade]
	if !ok {
		hex = 0xDDDDDD
	}
	return chart.RGB(hex)
}
