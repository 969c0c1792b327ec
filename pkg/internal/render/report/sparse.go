package report

import (
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/record"
)

// Where each row has a few of very many metrics, one table of them all would be nearly empty, and
// its size would be the square of the input's. Such metrics are shown a batch at a time, each
// with only the rows that have one of them.

const (
	// A table is sparse if it has more than maxEmptyCells empty cells, and emptyPerFilled for each that is filled.
	maxEmptyCells  = 20_000
	emptyPerFilled = 10
	// metricsPerBatch fills a few tables of the page's width.
	metricsPerBatch = 24
)

// A tablePart is some columns of a table, and the indexes of the rows to show with them.
type tablePart[Column any] struct {
	columns []Column
	rows    []int
}

// tableParts returns a table as one part, unless it is sparse. rowsOf gives the rows in which a column is filled.
func tableParts[Column any](rows int, columns []Column, rowsOf func(Column) []int) []tablePart[Column] {
	filled := 0
	for _, column := range columns {
		filled += len(rowsOf(column))
	}

	empty := rows*len(columns) - filled
	if empty <= maxEmptyCells || empty <= emptyPerFilled*filled {
		everyRow := lists.Indexes(make([]struct{}, rows))
		return []tablePart[Column]{{columns: columns, rows: everyRow}}
	}

	var parts []tablePart[Column]
	for some := range slices.Chunk(columns, metricsPerBatch) {
		used := slices.Concat(lists.Map(some, rowsOf)...)
		slices.Sort(used)
		parts = append(parts, tablePart[Column]{columns: some, rows: slices.Compact(used)})
	}
	return parts
}

// A batch is some measures, and the part of a family that has them.
type batch struct {
	*family
	shown []dataset.Measure
}

// batches returns the measures as one batch of the whole family, unless that would be sparse.
func (f *family) batches(measures []dataset.Measure) []batch {
	whole := []batch{{family: f, shown: measures}}
	if len(f.points)*len(measures) <= maxEmptyCells || len(measures) <= metricsPerBatch {
		return whole
	}

	pointsWith := map[string][]int{}
	for i, point := range f.points {
		for _, stat := range point.Stats {
			pointsWith[stat.Metric] = append(pointsWith[stat.Metric], i)
		}
	}

	parts := tableParts(len(f.points), measures, func(m dataset.Measure) []int { return pointsWith[m.Metric] })
	if len(parts) == 1 {
		return whole
	}
	return lists.Map(parts, func(part tablePart[dataset.Measure]) batch {
		return batch{family: f.only(part.rows), shown: part.columns}
	})
}

// only returns the family with just the points at the indexes. They keep the labels that they have in the whole.
func (f *family) only(indexes []int) *family {
	part := *f
	part.points = itemsAt(f.points, indexes)
	part.configs = itemsAt(f.configs, indexes)
	part.labels = settings.Labels{
		Keys:  f.labels.Keys,
		Names: itemsAt(f.labels.Names, indexes),
		Short: itemsAt(f.labels.Short, indexes),
	}
	part.scales = map[dataset.Measure]scale{}
	if f.pivot == nil {
		return &part
	}

	// Rows that all agree in a key still need it, to be told from those of other batches.
	part.pivot = dataset.NewPivot(part.points, f.pivot.Key)
	indexOf := lists.Positions(part.points)
	rowLabels := settings.Labels{
		Keys: lists.Filter(f.labels.Keys, func(key string) bool { return key != f.pivot.Key }),
		Short: lists.Map(part.pivot.Rows, func(row dataset.Row) record.Fields {
			return part.labels.Short[indexOf[row.Points[0]]].Without(f.pivot.Key)
		}),
	}
	rowLabels.Names = lists.Map(rowLabels.Short, settings.Describe)
	part.rows = labelsIfAny(rowLabels)
	return &part
}

func itemsAt[T any](items []T, indexes []int) []T {
	return lists.Map(indexes, func(i int) T { return items[i] })
}
