package report

import (
	"cmp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
)

// This file holds the parts of tables that several sections use.

// These limits keep a table about as wide as the page of a pull request.
const (
	maxPointsAcross  = 8
	maxMetricsAcross = 6
	// maxLabelColumns is how many keys get columns of their own, before one name stands for them all.
	maxLabelColumns = 4
)

// rowLabels are the first columns of a table, which say what each row is about.
type rowLabels struct {
	headings []string
	// cells returns the cells under those headings for the i-th configuration.
	cells func(i int) []document.Cell
}

// configLabels labels rows by the keys that tell their configurations apart.
func configLabels(labels settings.Labels) rowLabels {
	if len(labels.Keys) == 0 || len(labels.Keys) > maxLabelColumns {
		return nameLabels("Configuration", labels.Names)
	}

	cells := func(i int) []document.Cell {
		return lists.Map(labels.Keys, func(key string) document.Cell {
			value := labels.Short[i].Get(key)
			return document.Cell{Text: cmp.Or(value.String(), absent)}
		})
	}
	return rowLabels{headings: labels.Keys, cells: cells}
}

// nameLabels labels rows with one column of names.
func nameLabels(heading string, names []string) rowLabels {
	return rowLabels{
		headings: []string{heading},
		cells:    func(i int) []document.Cell { return document.Cells(names[i]) },
	}
}

// noLabels is for a table whose rows are all about one configuration.
func noLabels() rowLabels {
	return rowLabels{cells: func(int) []document.Cell { return nil }}
}

// newTable starts a table with the labels' columns.
func (l rowLabels) newTable() *document.Table {
	return new(document.Table).Text(l.headings...)
}

// evenChunks cuts a list of columns into parts of about equal length, none
// longer than limit, so that a wide table becomes several narrow ones.
func evenChunks[T any](items []T, limit int) [][]T {
	if len(items) == 0 {
		return nil
	}

	parts := divideRoundingUp(len(items), limit)
	length := divideRoundingUp(len(items), parts)
	return slices.Collect(slices.Chunk(items, length))
}

func divideRoundingUp(a, b int) int {
	return (a + b - 1) / b
}

// markedSlow marks the cell of a peer that is slower than the others.
func markedSlow(cell document.Cell) document.Cell {
	cell.Text = "slow: " + cell.Text
	cell.Strong = true
	return cell
}
