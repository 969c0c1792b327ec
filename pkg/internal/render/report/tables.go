package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// Tables are kept about as wide as a pull request's page.
const (
	maxPointsAcross  = 8
	maxMetricsAcross = 6
)

// A cellMaker formats the stats of one table, with one unit for each metric.
type cellMaker struct {
	units map[string]string
	// graded says that some stat has a CV, so that those without one must say so.
	graded bool
}

func newCellMaker(all []*record.Stat) cellMaker {
	m := cellMaker{units: map[string]string{}, graded: slices.ContainsFunc(all, func(s *record.Stat) bool { return s.CV != nil })}
	for _, same := range lists.Partition(all, func(s *record.Stat) string { return s.Metric }) {
		m.units[same[0].Metric] = dataset.DisplayUnit(same)
	}
	return m
}

// show gives x in the column's unit, unless that would take many zeros.
func show(x float64, from, to string) string {
	if converted, _ := unit.Convert(x, from, to); math.Abs(converted) < 0.01 || math.Abs(converted) >= 1e6 {
		return unit.Show(x, from)
	}
	return unit.Format(x, from, to)
}

func (m cellMaker) cell(s *record.Stat) document.Cell {
	if s == nil || s.Mean == nil {
		return document.Cell{Text: absent}
	}
	cell := document.Cell{Text: show(*s.Mean, s.Unit, m.units[s.Metric]), Tone: s.Grade, Strong: s.Grade == record.Poor}
	if s.CV != nil {
		cell.Text += " (±" + phrase.Percent(*s.CV) + ")"
	} else if m.graded {
		cell.Text += " (N/A)"
	}
	if slices.ContainsFunc(s.Flags, func(f record.Flag) bool { return f.Type == record.FlagStraggler }) {
		cell.Text, cell.Strong = "slow: "+cell.Text, true
	}
	return cell
}

func (v *statView) tables(d *document.Document, columns string) {
	if columns = cmp.Or(columns, dataset.DefaultColumns(v.setups)); columns != "" {
		v.tablesByMetric(d, columns)
		return
	}
	// A sweep of one point is no sweep, and shares a table with its like.
	var flat []*dataset.Point
	for _, i := range v.ranked {
		setup := v.setups[i]
		if len(setup.Points) == 1 {
			continue
		}
		if len(v.setups) > 1 {
			heading := setup.Name
			if setup.Overall != nil {
				heading += " (" + setup.Overall.Letter + ")"
			}
			d.Heading(3, heading)
		}
		if len(v.labels.Keys) > maxLabelColumns {
			d.Paragraph(shared("Settings", v.labels.Short[i]))
		}
		axisTable(d, setup)
	}
	setupNames := map[*dataset.Point]string{}
	for _, setup := range v.setups {
		if len(setup.Points) == 1 {
			flat = append(flat, setup.Points...)
			setupNames[setup.Points[0]] = setup.Name
		}
	}
	families := lists.Partition(flat, func(p *dataset.Point) string { return settings.Family(p.Config) })
	for _, family := range families {
		labels := settings.Label(each(family, func(p *dataset.Point) record.Fields { return p.Config }), nil)
		if len(family) == 1 {
			labels.Names[0] = setupNames[family[0]]
		}
		if len(families) > 1 || len(flat) < len(v.points) {
			d.Heading(3, familyName(family, labels))
		}
		d.Paragraph(shared("Settings", slices.DeleteFunc(slices.Clone(labels.Shared), func(e record.Entry[record.Value]) bool {
			return !v.labels.Shared.Get(e.Key).Absent()
		})))
		flatTables(d, family, labels)
	}
}

func familyName(family []*dataset.Point, labels settings.Labels) string {
	if len(family) == 1 || len(family[0].Config) == 0 {
		return labels.Names[0]
	}
	key := family[0].Config[0].Key
	return key + " " + phrase.List(distinct(family, func(p *dataset.Point) string { return phrase.Shorten(p.Config.Get(key).String(), 48) }), 2)
}

func runCount(p *dataset.Point) document.Cell { return document.Cell{Text: strconv.Itoa(p.N)} }

func axisTable(d *document.Document, setup *dataset.Setup) {
	if len(setup.Points) > maxPointsAcross || setup.Axis == "rank" {
		pointsDown(d, setup.Points, func(t *document.Table) func(int) []document.Cell {
			t.Text(setup.Axis)
			return func(i int) []document.Cell { return document.Cells(setup.Points[i].Heading()) }
		})
		return
	}
	pointsAcross(d, setup.Axis, setup.Points, each(setup.Points, (*dataset.Point).Heading))
}

func flatTables(d *document.Document, points []*dataset.Point, labels settings.Labels) {
	metrics := dataset.Metrics(dataset.StatsOf(points))
	// A few configurations with many metrics read better side by side.
	if len(metrics) > maxMetricsAcross && len(points) <= 5 && !slices.ContainsFunc(labels.Names, func(name string) bool { return len(name) > 28 && len(points) > 1 }) {
		pointsAcross(d, "Metric", points, each(labels.Names, func(name string) string { return phrase.Verb(len(points), "Mean (±CV)", name) }))
		return
	}
	pointsDown(d, points, func(t *document.Table) func(int) []document.Cell { return labelled(t, labels) })
}

func pointsAcross(d *document.Document, corner string, points []*dataset.Point, headings []string) {
	all := dataset.StatsOf(points)
	t, maker := new(document.Table).Text(corner).Numbers(headings...), newCellMaker(all)
	for _, metric := range dataset.Metrics(all) {
		t.Add(append(document.Cells(metric), each(points, func(p *dataset.Point) document.Cell { return maker.cell(p.Stat(metric)) })...)...)
	}
	t.Add(append(document.Cells("runs"), each(points, runCount)...)...)
	d.Table(t)
}

// blocks cuts a list into parts of about equal length, none longer than limit.
func blocks[T any](items []T, limit int) [][]T {
	parts := max(1, (len(items)+limit-1)/limit)
	return slices.Collect(slices.Chunk(items, max(1, (len(items)+parts-1)/parts)))
}

func pointsDown(d *document.Document, points []*dataset.Point, start func(*document.Table) func(int) []document.Cell) {
	all := dataset.StatsOf(points)
	maker := newCellMaker(all)
	for _, metrics := range blocks(dataset.Metrics(all), maxMetricsAcross) {
		t := new(document.Table)
		label := start(t)
		t.Numbers("runs").Numbers(metrics...)
		for i, point := range points {
			if slices.ContainsFunc(metrics, func(metric string) bool { return point.Stat(metric) != nil }) {
				t.Add(slices.Concat(label(i), []document.Cell{runCount(point)}, each(metrics, func(metric string) document.Cell { return maker.cell(point.Stat(metric)) }))...)
			}
		}
		d.Table(t)
	}
}

// tablesByMetric gives each metric a table with one key's values across and all else down.
func (v *statView) tablesByMetric(d *document.Document, key string) {
	maker := newCellMaker(v.stats)
	for _, metric := range dataset.Metrics(v.stats) {
		points := where(v.points, func(p *dataset.Point) bool { return p.Stat(metric) != nil })
		rows := dataset.Rows(points, key)
		configs := each(rows, func(row []*dataset.Point) record.Fields { return row[0].Config.Without(key) })
		labels := settings.Label(configs, nil)
		values := settings.Distinct(each(points, func(p *dataset.Point) record.Value { return p.Config.Get(key) }))
		d.Heading(3, metric+" by "+key)
		cells := make(map[string]map[int]*dataset.Point, len(values))
		for i, row := range rows {
			for _, point := range row {
				at := point.Config.Get(key).String()
				if cells[at] == nil {
					cells[at] = map[int]*dataset.Point{}
				}
				cells[at][i] = point
			}
		}
		for _, block := range blocks(values, maxPointsAcross) {
			t := new(document.Table)
			label := labelled(t, labels)
			var used []int
			for _, value := range block {
				t.Numbers(cmp.Or(value.String(), "no "+key))
				for i := range cells[value.String()] {
					used = append(used, i)
				}
			}
			slices.Sort(used)
			for _, i := range slices.Compact(used) {
				t.Add(append(label(i), each(block, func(value record.Value) document.Cell {
					if point := cells[value.String()][i]; point != nil {
						return maker.cell(point.Stat(metric))
					}
					return document.Cell{Text: absent}
				})...)...)
			}
			d.Table(t)
		}
	}
}
