package dataset

import (
	"maps"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A Pivot lays points out in rows and columns, for a table, a chart or a sheet.
//
// With a key, each value of that key is a column, and the points that differ in
// that key alone share a row. Pivoted on "threads", four points become:
//
//	              1     2
//	model=small   •     •
//	model=large   •     •
//
// Without a key, each point is a row and there are no columns, which leaves that
// direction to the metrics.
//
// A caller may cut Rows or Columns short. The methods then cover what is left.
type Pivot struct {
	Key     string
	Rows    []Row
	Columns []Column
}

// A Row is the points that differ only in the pivot's key.
type Row struct {
	// Config lacks the key.
	Config record.Fields
	Points []*Point
}

// A Column is the points that have one value of the pivot's key.
type Column struct {
	// Value is absent in the column of the points that lack the key.
	Value record.Value

	pointsByRow map[int]*Point
}

// NewPivot arranges points by a key, with rows and columns in natural order.
// If the key is "", the rows are the points in the order given.
func NewPivot(points []*Point, key string) *Pivot {
	if key == "" {
		return &Pivot{Rows: lists.Map(points, rowOfOne)}
	}

	rows := rowsWithout(points, key)
	return &Pivot{Key: key, Rows: rows, Columns: columnsOf(rows, key)}
}

func rowOfOne(point *Point) Row {
	return Row{Config: point.Config, Points: []*Point{point}}
}

// rowsWithout gathers the points that differ in the key alone.
func rowsWithout(points []*Point, key string) []Row {
	parts := lists.Partition(points, func(point *Point) string { return settings.Key(point.Config, key) })
	rows := lists.Map(parts, func(same []*Point) Row {
		return Row{Config: same[0].Config.Without(key), Points: same}
	})

	slices.SortStableFunc(rows, func(a, b Row) int { return settings.Compare(a.Config, b.Config) })
	return rows
}

// columnsOf makes a column for each value of the key.
func columnsOf(rows []Row, key string) []Column {
	var values []record.Value
	pointsByValue := map[string]map[int]*Point{}
	for i, row := range rows {
		for _, point := range row.Points {
			value := point.Config.Get(key)
			if pointsByValue[value.String()] == nil {
				pointsByValue[value.String()] = map[int]*Point{}
				values = append(values, value)
			}
			pointsByValue[value.String()][i] = point
		}
	}

	return lists.Map(settings.Distinct(values), func(value record.Value) Column {
		return Column{Value: value, pointsByRow: pointsByValue[value.String()]}
	})
}

// Points returns the points, row by row.
func (p *Pivot) Points() []*Point {
	var points []*Point
	for _, row := range p.Rows {
		points = append(points, row.Points...)
	}
	return points
}

// Stats returns the stats, row by row.
func (p *Pivot) Stats() []*record.Stat {
	return StatsOf(p.Points())
}

// Metrics returns the names of the metrics, in the order first seen.
func (p *Pivot) Metrics() []string {
	return Metrics(p.Stats())
}

// Labels names the rows by what tells them apart.
func (p *Pivot) Labels() settings.Labels {
	configs := lists.Map(p.Rows, func(row Row) record.Fields { return row.Config })
	roles := settings.MergeRoles(p.Points(), (*Point).Roles)
	return settings.Label(configs, roles)
}

// ColumnOf returns the index of the column in which a point stands, or -1 if that was cut off.
func (p *Pivot) ColumnOf(point *Point) int {
	value := point.Config.Get(p.Key).String()
	return slices.IndexFunc(p.Columns, func(column Column) bool { return column.Value.String() == value })
}

// RowsIn returns, in order, the indexes of the rows that have a point in any of the columns.
func (p *Pivot) RowsIn(columns []Column) []int {
	used := map[int]bool{}
	for _, column := range columns {
		for row := range column.pointsByRow {
			if row < len(p.Rows) {
				used[row] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// Stat returns the row's first stat of a metric, or nil. In a pivot without a key it is the only one.
func (r Row) Stat(metric string) *record.Stat {
	for _, point := range r.Points {
		stat := point.Stat(metric)
		if stat != nil {
			return stat
		}
	}
	return nil
}

// Runs returns the most runs that any stat of the row has.
func (r Row) Runs() int {
	return slices.Max(RunCounts(r.Points))
}

// Stat returns the stat of a metric where the column crosses the row with the given index, or nil.
func (c Column) Stat(row int, metric string) *record.Stat {
	point := c.pointsByRow[row]
	if point == nil {
		return nil
	}
	return point.Stat(metric)
}

// Point returns the point where the column crosses the row with the given index, or nil.
func (c Column) Point(row int) *Point {
	return c.pointsByRow[row]
}

// Blocks parts the columns into the sets that have rows in common, the fullest first.
// Columns of different sets were never measured alike, so they need not share a table.
func (p *Pivot) Blocks() [][]Column {
	blockOf := lists.Indexes(p.Columns)
	for _, row := range p.Rows {
		joined := lists.Map(row.Points, func(point *Point) int { return blockOf[p.ColumnOf(point)] })
		for column, block := range blockOf {
			if slices.Contains(joined, block) {
				blockOf[column] = joined[0]
			}
		}
	}

	parts := lists.Partition(lists.Indexes(p.Columns), func(column int) int { return blockOf[column] })
	blocks := lists.Map(parts, func(columns []int) []Column {
		return lists.Map(columns, func(column int) Column { return p.Columns[column] })
	})
	slices.SortStableFunc(blocks, func(a, b []Column) int { return countPoints(b) - countPoints(a) })
	return blocks
}

func countPoints(columns []Column) int {
	points := 0
	for _, column := range columns {
		points += len(column.pointsByRow)
	}
	return points
}
