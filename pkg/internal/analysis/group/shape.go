package group

import (
	"slices"

	"bx/pkg/record"
)

// Nearly all rows of a table have the same metrics as the one before. A bucket only appends the
// values of such rows to one list, and sorts them into its columns later. That touches far less memory.

// A shape is a list of metrics with their units. Rows of one shape have the very same pointer to it.
type shape struct {
	names []string
	units record.Map[string]
}

// shapeOf returns the shape of a run, or nil if it says more of its metrics than a shape can tell.
func (g *Grouper) shapeOf(run *record.Run) *shape {
	if len(run.Better)+len(run.Ungraded)+len(run.Exact) > 0 || len(run.Metrics) == 0 {
		return nil
	}

	if !g.lastShape.describes(run) {
		g.lastShape = &shape{units: slices.Clone(run.Units)}
		for _, metric := range run.Metrics {
			g.lastShape.names = append(g.lastShape.names, metric.Key)
		}
	}
	return g.lastShape
}

func (s *shape) describes(run *record.Run) bool {
	if s == nil || len(s.names) != len(run.Metrics) {
		return false
	}
	for i, name := range s.names {
		if run.Metrics[i].Key != name {
			return false
		}
	}
	return slices.Equal(s.units, run.Units)
}

// addValues adds the metrics of the bucket's last row. of is the run's shape, or nil.
func (b *bucket) addValues(run *record.Run, of *shape, options *rules) {
	if of != nil && of == b.shape {
		b.addUnsorted(run)
		return
	}

	b.sortIntoColumns()
	b.addMetrics(run, b.rowCount-1, options)

	b.shape = nil
	if b.hasJustTheColumnsOf(run) {
		b.shape = of
	}
}

// addUnsorted is addValues for a run that has the bucket's shape.
func (b *bucket) addUnsorted(run *record.Run) {
	// A new block spares copying the values so far, as a list that grows would.
	if len(b.unsorted) == cap(b.unsorted) {
		if b.unsorted != nil {
			b.filled = append(b.filled, b.unsorted)
		}
		b.unsorted = make([]float64, 0, min(b.rowCount, maxBlock)*len(run.Metrics))
	}

	for i := range run.Metrics {
		b.unsorted = append(b.unsorted, run.Metrics[i].Value)
	}
}

// hasJustTheColumnsOf reports whether the columns are the metrics of the last row's run, in their order.
func (b *bucket) hasJustTheColumnsOf(run *record.Run) bool {
	if len(run.Metrics) != len(b.columns) {
		return false
	}
	for i, c := range b.columns {
		if c.name != run.Metrics[i].Key || len(c.values) != b.rowCount {
			return false
		}
	}
	return true
}

// sortIntoColumns moves the unsorted values to their columns.
func (b *bucket) sortIntoColumns() {
	if len(b.unsorted) == 0 {
		return
	}

	b.filled = append(b.filled, b.unsorted)
	width := len(b.columns)
	for position, c := range b.columns {
		values := slices.Grow(c.values, b.rowCount-len(c.values))
		for _, block := range b.filled {
			for i := position; i < len(block); i += width {
				values = append(values, block[i])
			}
		}
		c.values = values
	}

	b.unsorted = nil
	b.filled = nil
}
