package report

import (
	"slices"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// This file makes the metrics of single runs into the columns of a table.

// A reading is one metric of one run.
type reading struct {
	// row is the index of the run.
	row   int
	value float64
	unit  string
	// job is "" unless the value is to be compared with those of the run's peers.
	job string
}

// readingsOf returns the readings of each metric, in the order in which the metrics are first seen.
func readingsOf(runs []*record.Run) record.Map[[]reading] {
	var byMetric settings.IndexedMap[[]reading]
	for row, run := range runs {
		units := settings.Indexed(run.Units)
		ungraded := settings.NewKeySet(run.Ungraded)
		job := jobOf(run)

		for _, metric := range run.Metrics {
			r := reading{row: row, value: metric.Value, unit: units.Get(metric.Key)}
			if !ungraded.Has(metric.Key) {
				r.job = job
			}
			byMetric.Set(metric.Key, append(byMetric.Get(metric.Key), r))
		}
	}
	return byMetric.Entries()
}

// jobOf is equal for the peers that ran together, wherever each of them was placed. It is "" for any other run.
func jobOf(run *record.Run) string {
	if run.Roles.Get(run.Axis) != record.RolePeer {
		return ""
	}

	config := settings.WithoutRole(run.Config, run.Roles, record.RolePlacement)
	return run.Run + "\x00" + settings.Key(config, run.Axis)
}

// A runColumn shows a metric in one unit. It has a cell for each of the rows that have a value.
type runColumn struct {
	heading string
	rows    []int
	cells   []document.Cell
}

// runColumns returns a column for each metric, or several if its units cannot share one.
func runColumns(metrics record.Map[[]reading]) []runColumn {
	var columns []runColumn
	for _, metric := range metrics {
		for _, readings := range byKindOfUnit(metric.Value) {
			columns = append(columns, newRunColumn(metric.Key, readings))
		}
	}
	return columns
}

// byKindOfUnit parts the readings of a metric into those whose units can share a column.
func byKindOfUnit(readings []reading) [][]reading {
	units := distinctNames(readings, func(r reading) string { return r.unit })
	return lists.Partition(readings, func(r reading) int {
		return slices.IndexFunc(units, func(other string) bool {
			_, convertible := unit.Convert(1, r.unit, other)
			return convertible
		})
	})
}

// newRunColumn shows readings in one unit, and marks the slow ones among peers.
func newRunColumn(metric string, readings []reading) runColumn {
	firstUnit := readings[0].unit
	values := lists.Map(readings, func(r reading) float64 {
		value, _ := unit.Convert(r.value, r.unit, firstUnit)
		return value
	})
	s := exactScale(metric, firstUnit, values)
	slow := slowPeers(readings, unit.Better(metric, firstUnit))

	column := runColumn{heading: s.heading(metric)}
	for i, r := range readings {
		cell := document.Cell{Text: s.number(values[i])}
		if slow[r.row] {
			cell.Tone = record.Poor
			cell = markedSlow(cell)
		}
		column.rows = append(column.rows, r.row)
		column.cells = append(column.cells, cell)
	}
	return column
}

// slowPeers finds the rows whose reading lags behind those of the other peers of the same job.
func slowPeers(readings []reading, better string) map[int]bool {
	peers := lists.Filter(readings, func(r reading) bool { return r.job != "" })

	slow := map[int]bool{}
	for _, job := range lists.Partition(peers, func(r reading) string { return r.job }) {
		values := lists.Map(job, func(r reading) float64 { return r.value })
		for i, offset := range cv.Stragglers(values, better) {
			slow[job[i].row] = offset != 0
		}
	}
	return slow
}

func headingsOf(columns []runColumn) []string {
	return lists.Map(columns, func(column runColumn) string { return column.heading })
}

// cellsInRow returns the cell of each column in a row.
func cellsInRow(columns []runColumn, row int) []document.Cell {
	return lists.Map(columns, func(column runColumn) document.Cell {
		i, found := slices.BinarySearch(column.rows, row)
		if !found {
			return document.Cell{Text: absent}
		}
		return column.cells[i]
	})
}
