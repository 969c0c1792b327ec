package group

import (
	"math"
	"slices"
	"unique"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// A bucket holds the records of one configuration as a table, with a row for
// each record and a column for each metric. A value takes eight bytes.
type bucket struct {
	config record.Fields
	// axis is the key of config along which the runs were swept, or "".
	axis string
	// roles holds the roles that the runs declare, of hidden keys too.
	roles record.Roles
	// inferred says that in some record only their types told settings from metrics.
	inferred bool
	// namePattern is that of the runs. Where they disagree, the one that sorts last stands.
	namePattern string

	rowCount int
	// origins has one entry for each row. It stays nil while every row has the bareOrigin.
	origins []*origin
	store   *originStore
	columns []*column
	// columnIndex holds the first columns of a bucket that has many, while rows are being added.
	columnIndex map[columnKey]*column
	// unsorted holds, row by row, the values of the latest rows that have this shape. The columns lack them so far.
	// It is the last block of them, and filled holds the blocks before it.
	unsorted []float64
	filled   [][]float64
	shape    *shape
	// order lists the rows by their origins, without copies. It is set after the last row, unless origins is nil.
	order []int
	// mayHaveCopies is false if every row had an identity of its own when the order was set.
	mayHaveCopies bool

	// failed holds the runs of this configuration that have no row, because they failed.
	failed []failedRun
	// found lists the keys of config that were inferred.
	found []string
}

// A column is one metric in one unit.
type column struct {
	name     string
	unit     string
	better   string
	ungraded bool
	exact    bool
	// note says why the column was renamed, if it was.
	note string

	// firstMetric and position put the columns in their records' order, whatever the
	// order of the records. Of the records that have this metric, firstMetric is the
	// least name that one begins with, and position the earliest place that one gives it.
	firstMetric string
	position    int

	// values has NaN where a row lacks the metric, and may end before the last row.
	values []float64
}

// addOrigin starts a row.
func (b *bucket) addOrigin(from *origin) {
	row := b.rowCount
	b.rowCount++

	if b.origins == nil && from != bareOrigin {
		b.origins = slices.Repeat([]*origin{bareOrigin}, row)
	}
	if b.origins != nil {
		b.origins = append(b.origins, from)
	}
}

// add appends a row. of is the run's shape, or nil.
func (b *bucket) add(run *record.Run, from *origin, of *shape, options *rules) {
	b.addOrigin(from)

	b.inferred = b.inferred || run.Inferred
	if run.NamePattern > b.namePattern {
		b.namePattern = run.NamePattern
	}
	if len(run.Roles) > 0 {
		b.addRoles(run.Roles)
	}

	// Where runs name different axes, the one that sorts last stands, whichever came first.
	if run.Axis > b.axis && !b.config.Get(run.Axis).Absent() {
		b.axis = run.Axis
	}

	b.addValues(run, of, options)
}

// addMetrics writes each metric of a run into its column.
func (b *bucket) addMetrics(run *record.Run, row int, options *rules) {
	units, directions := settings.Indexed(run.Units), settings.Indexed(run.Better)
	ungraded, exact := settings.NewKeySet(run.Ungraded), settings.NewKeySet(run.Exact)

	for position, metric := range run.Metrics {
		// A plain record's number is no metric once the user has named it as a key.
		if run.Inferred && options.names(metric.Key) {
			continue
		}

		c := b.columnOf(metric.Key, units.Get(metric.Key), position)
		c.position = min(c.position, position)
		c.better = max(c.better, directions.Get(metric.Key))
		c.ungraded = c.ungraded || ungraded.Has(metric.Key)
		c.exact = c.exact || exact.Has(metric.Key)

		firstMetric := run.Metrics[0].Key
		if c.firstMetric == "" || firstMetric < c.firstMetric {
			c.firstMetric = interned(firstMetric)
		}

		c.values = padded(c.values, row)
		c.values = append(c.values[:row], metric.Value)
	}
}

// columnOf returns the column of a metric in a unit, which it adds if there is none yet.
// position is the metric's place in its record, which is usually the column's place too.
func (b *bucket) columnOf(name, unitName string, position int) *column {
	if position < len(b.columns) && b.columns[position].holds(name, unitName) {
		return b.columns[position]
	}
	if c := b.findColumn(name, unitName); c != nil {
		return c
	}

	c := &column{name: interned(name), unit: interned(unitName), position: position}
	b.columns = append(b.columns, c)
	return c
}

// A columnKey is a metric's name and unit.
type columnKey struct{ name, unit string }

// findColumn returns nil if there is no such column.
func (b *bucket) findColumn(name, unitName string) *column {
	const maxSearched = 32
	if len(b.columns) <= maxSearched {
		for _, c := range b.columns {
			if c.holds(name, unitName) {
				return c
			}
		}
		return nil
	}

	if b.columnIndex == nil {
		b.columnIndex = map[columnKey]*column{}
	}
	for _, c := range b.columns[len(b.columnIndex):] {
		b.columnIndex[columnKey{name: c.name, unit: c.unit}] = c
	}
	return b.columnIndex[columnKey{name: name, unit: unitName}]
}

// release empties a bucket whose groups have been made, so that its memory can serve the next one's.
// The Grouper still has the bucket that this one is a copy of, so the parts that they share are emptied.
func (b *bucket) release() {
	clear(b.origins)
	for _, c := range b.columns {
		c.values = nil
	}
	b.order = nil
}

// orderedCopy returns a copy of a bucket that has all its rows, with their order set. It shares the rows themselves.
func (b *bucket) orderedCopy() *bucket {
	b.sortIntoColumns()
	ordered := *b
	ordered.roles = slices.Clone(b.roles)
	if b.origins != nil {
		ordered.order = b.sortedRows()
		ordered.mayHaveCopies = !allDiffer(ordered.order, func(row int) uint64 { return b.origins[row].identity })
	}
	return &ordered
}

// sortedRows returns the numbers of the rows in the order of their origins.
func (b *bucket) sortedRows() []int {
	rows := lists.Indexes(b.origins)
	slices.SortStableFunc(rows, func(x, y int) int { return compareOrigins(b.origins[x], b.origins[y]) })
	return rows
}

func (c *column) holds(name, unitName string) bool {
	return c.name == name && c.unit == unitName
}

// at returns the value in a row, or NaN if the row lacks the metric.
func (c *column) at(row int) float64 {
	if row < len(c.values) {
		return c.values[row]
	}
	return math.NaN()
}

// valuesIn returns the values of those of the rows that have the metric.
func (c *column) valuesIn(rows []int) []float64 {
	values := make([]float64, 0, len(rows))
	for _, row := range rows {
		x := c.at(row)
		if !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	return values
}

// padded appends missing values until there are at least length.
func padded(values []float64, length int) []float64 {
	for len(values) < length {
		values = append(values, math.NaN())
	}
	return values
}

// interned shares one copy of a name among all buckets, which also keeps it in the processor's cache.
func interned(name string) string {
	return unique.Make(name).Value()
}
