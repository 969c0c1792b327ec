package report

import (
	"slices"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// This file holds the ways in which a family becomes a table.

// keyAcross shows one measure, with the values of the pivot's key across and all other settings down.
func (f *family) keyAcross(measure dataset.Measure) []*document.Table {
	s := f.scaleOf(measure)

	var tables []*document.Table
	var loners []dataset.Column
	blocks := f.pivot.Blocks()
	for _, columns := range blocks {
		if len(columns) == 1 && len(blocks) > 1 {
			loners = append(loners, columns[0])
			continue
		}

		table := f.rows.newTable()
		for _, column := range columns {
			table.Numbers(wording.ColumnHeading(f.pivot, column))
		}
		for _, row := range f.pivotRows(columns, measure, s) {
			table.Add(row...)
		}
		tables = append(tables, table)
	}
	return append(tables, f.keyDown(loners, measure, s))
}

// keyDown lists the columns that share no row with another, and so have nothing to stand beside.
func (f *family) keyDown(columns []dataset.Column, measure dataset.Measure, s scale) *document.Table {
	table := new(document.Table).Labels(f.pivot.Key).Labels(f.rows.headings...).Numbers("value")
	for _, column := range columns {
		for _, row := range f.pivotRows([]dataset.Column{column}, measure, s) {
			table.Add(slices.Concat([]document.Cell{valueCell(column.Value)}, row)...)
		}
	}
	return table
}

// stacked is like keyAcross, for several measures one below the other.
func (f *family) stacked(measures []dataset.Measure) []*document.Table {
	scales := lists.Map(measures, f.scaleOf)
	return lists.Map(f.pivot.Blocks(), func(columns []dataset.Column) *document.Table {
		table := new(document.Table).Labels("metric").Labels(f.rows.headings...)
		table.Numbers(lists.Map(columns, f.headingWithKey)...)

		for i, measure := range measures {
			name := document.Cells(scales[i].heading(measure.Metric))
			for _, row := range f.pivotRows(columns, measure, scales[i]) {
				table.Add(slices.Concat(name, row)...)
			}
		}
		return table
	})
}

// headingWithKey is for a table whose title does not name the key, where a bare number would be a puzzle.
func (f *family) headingWithKey(column dataset.Column) string {
	heading := wording.ColumnHeading(f.pivot, column)
	_, isNumber := column.Value.Float()
	isOnAxis := f.pivot.Key == f.points[0].Axis() && !column.Value.Absent()
	if isNumber || isOnAxis {
		return f.pivot.Key + " " + heading
	}
	return heading
}

// pivotRows returns the labels and values of the rows that have the measure in any of the columns.
func (f *family) pivotRows(columns []dataset.Column, measure dataset.Measure, s scale) [][]document.Cell {
	var rows [][]document.Cell
	for _, i := range f.pivot.RowsIn(columns) {
		points := lists.Map(columns, func(column dataset.Column) *dataset.Point { return column.Point(i) })
		if len(measure.Having(points)) > 0 {
			rows = append(rows, slices.Concat(f.rows.cells(i), f.cells(points, measure, s)))
		}
	}
	return rows
}

// metricsAcross has a row for each configuration, and a column for each measure.
func (f *family) metricsAcross(measures []dataset.Measure) *document.Table {
	labels := f.pointLabels()
	table := labels.newTable()
	rows := lists.Map(lists.Indexes(f.points), func(i int) []document.Cell {
		return slices.Grow(labels.cells(i), len(measures)+1)
	})

	addColumn := func(heading string, cells []document.Cell) {
		table.Numbers(heading)
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	if f.repeatsDiffer() {
		addColumn("runs", f.runCounts())
	}
	for i, measure := range measures {
		s := f.scaleOf(measure)
		addColumn(s.heading(measure.Metric), f.cells(f.points, measure, s))

		// The count of runs would say nothing in a table of its own.
		table.Columns[len(table.Columns)-1].Attached = i == 0
	}

	for _, row := range rows {
		table.Add(row...)
	}
	return table
}

// Configurations can stand side by side if there are at most so many. Beyond a length, a name is no heading.
const (
	maxPointsAcross  = 12
	maxHeadingLength = 28
)

// sideBySide has a column for each configuration. If their names are no headings, a first table gives them letters.
// Letters that run over several tables are hard to follow, so it returns nil unless there are many measures.
func (f *family) sideBySide(measures []dataset.Measure) []*document.Table {
	labels := f.pointLabels()
	if len(labels.headings) == 0 {
		return []*document.Table{f.metricsDown(measures, "metric", []string{"value"})}
	}

	names := lists.Map(lists.Indexes(f.points), func(i int) string { return labels.cells(i)[0].Text })
	hasLongName := slices.ContainsFunc(names, func(name string) bool { return len(name) > maxHeadingLength })
	if len(labels.headings) == 1 && !hasLongName {
		return []*document.Table{f.metricsDown(measures, "metric by "+labels.headings[0], names)}
	}

	letters := lists.Map(lists.Indexes(f.points), func(i int) string { return string(rune('A' + i)) })
	values := f.metricsDown(measures, "metric", letters)
	if !values.Fits() && len(measures) <= len(f.points) {
		return nil
	}

	key := new(document.Table).Labels("column").Labels(labels.headings...)
	for i, letter := range letters {
		key.Add(append(document.Cells(letter), labels.cells(i)...)...)
	}
	return []*document.Table{key, values}
}

// metricsDown has a row for each measure, and a column for each configuration under the given headings.
func (f *family) metricsDown(measures []dataset.Measure, corner string, headings []string) *document.Table {
	table := new(document.Table).Labels(corner).Numbers(headings...)
	for _, measure := range measures {
		s := f.scaleOf(measure)
		table.Add(append(document.Cells(s.heading(measure.Metric)), f.cells(f.points, measure, s)...)...)
	}
	if f.repeatsDiffer() {
		table.Add(append(document.Cells("runs"), f.runCounts()...)...)
	}
	return table
}

// pointLabels labels the configurations. A value on the axis comes with its note, as in "2: constant".
func (f *family) pointLabels() rowLabels {
	labels := labelsIfAny(f.labels)
	cells := func(i int) []document.Cell {
		own := labels.cells(i)
		point := f.points[i]
		if column := slices.Index(labels.headings, point.Axis()); column >= 0 {
			own[column].Text = wording.PointHeading(point)
		}
		return own
	}
	return rowLabels{headings: labels.headings, cells: cells}
}

// repeatsDiffer reports whether the counts of runs need stating. A single run is marked in its cells.
func (f *family) repeatsDiffer() bool {
	return !allEqual(lists.Filter(dataset.RunCounts(f.points), func(runs int) bool { return runs > 1 }))
}

func (f *family) runCounts() []document.Cell {
	return document.Cells(lists.Map(dataset.RunCounts(f.points), strconv.Itoa)...)
}

// scaleOf chooses one unit for a measure, and digits that tell its neighbours apart in any of the layouts.
func (f *family) scaleOf(measure dataset.Measure) scale {
	if known, isKnown := f.scales[measure]; isKnown {
		return known
	}

	neighbours := [][]*dataset.Point{f.points}
	if f.pivot != nil {
		for _, row := range f.pivot.Rows {
			neighbours = append(neighbours, row.Points, measure.BestFirst(row.Points))
		}
	}

	neighbours = append(neighbours, measure.BestTwo(f.points))
	f.scales[measure] = scaleFor(measure, neighbours...)
	return f.scales[measure]
}

// scaleFor makes a scale for lines of points that stand next to each other.
func scaleFor(measure dataset.Measure, lines ...[]*dataset.Point) scale {
	figures := lists.Map(lines, func(points []*dataset.Point) []figure {
		return lists.Map(measure.Having(points), func(point *dataset.Point) figure {
			return figure{value: measure.Mean(point), noise: measure.Noise(point)}
		})
	})
	return newScale(measure.Metric, measure.Unit, figures...)
}

// cells shows a measure of points that are compared with each other. A point may be nil.
func (f *family) cells(points []*dataset.Point, measure dataset.Measure, s scale) []document.Cell {
	best := f.bestToMark(points, measure)
	return lists.Map(points, func(point *dataset.Point) document.Cell {
		cell := f.cell(point, measure, s)
		if best != nil && point == best {
			cell.Strong = true
		}
		return cell
	})
}

// bestToMark returns the one of the points that is shown in bold, or nil.
func (f *family) bestToMark(points []*dataset.Point, measure dataset.Measure) *dataset.Point {
	if !f.marksBest {
		return nil
	}
	best := measure.SoleBest(points)
	if best == nil || isPoor(measure.Of(best)) {
		return nil
	}

	// Only points that differ in one key compare like with like.
	keys := differingKeys(measure.Having(points))
	if len(keys) != 1 {
		return nil
	}

	// Beside grades, a mark on each setup's best load would draw the eye from what matters.
	if f.hasRepeats && keys[0] == best.Axis() {
		return nil
	}
	return best
}

func differingKeys(points []*dataset.Point) []string {
	return settings.Differing(lists.Map(points, func(point *dataset.Point) record.Fields { return point.Config }))
}

// cell shows a mean, and its CV if it has one, as in "12.0 ±1.50%".
func (f *family) cell(point *dataset.Point, measure dataset.Measure, s scale) document.Cell {
	stat := measure.Of(point)
	if stat == nil {
		return document.Cell{Text: absent}
	}

	cell := document.Cell{Text: s.number(measure.Mean(point)) + spread(stat)}
	if stat.N == 1 && f.hasRepeats {
		cell.Text += " (1 run)"
	}
	if isGraded(stat) && !f.isMixed {
		cell.Tone = stat.Grade
	}
	if cell.Tone == record.Poor {
		cell.Text = "Poor: " + cell.Text
	}

	if dataset.HasFlag(stat.Flags, record.FlagStraggler) {
		return markedSlow(cell)
	}
	return cell
}

// spread gives the CV as it follows a mean, or "" if there is none.
func spread(stat *record.Stat) string {
	if !hasCV(stat) {
		return ""
	}
	return " ±" + phrase.Percent(*stat.CV)
}
