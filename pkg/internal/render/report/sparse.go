package report

import (
	"maps"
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

// isSparse reports whether a table is too empty to be built whole.
func isSparse(rows, columns, filled int) bool {
	empty := rows*columns - filled
	return empty > maxEmptyCells && empty > emptyPerFilled*filled
}

// rowsInAny returns, in order, the rows that are in any of the lists.
func rowsInAny(rowLists [][]int) []int {
	return slices.Sorted(maps.Keys(lists.Set(slices.Concat(rowLists...))))
}

// A batch is some measures, and the part of a family that has them.
type batch struct {
	*family
	shown []dataset.Measure
}

// batches returns the measures as one batch of the whole family, unless that would be sparse.
func (f *family) batches(measures []dataset.Measure) []batch {
	whole := []batch{{family: f, shown: measures}}
	if len(f.points)*len(measures) <= maxEmptyCells {
		return whole
	}

	filled := 0
	for _, point := range f.points {
		filled += len(point.Stats)
	}
	if !isSparse(len(f.points), len(measures), filled) {
		return whole
	}

	pointsWith := map[string][]int{}
	for i, point := range f.points {
		for _, stat := range point.Stats {
			pointsWith[stat.Metric] = append(pointsWith[stat.Metric], i)
		}
	}

	var batches []batch
	for some := range slices.Chunk(measures, metricsPerBatch) {
		having := rowsInAny(lists.Map(some, func(m dataset.Measure) []int { return pointsWith[m.Metric] }))
		batches = append(batches, batch{family: f.only(having), shown: some})
	}
	return batches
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
