package report

import (
	"cmp"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// This file holds the parts of tables that several sections use.

// maxLabelColumns is how many keys get columns of their own, before one name stands for them all.
const maxLabelColumns = 6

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
		return lists.Map(lists.Map(labels.Keys, labels.Short[i].Get), valueCell)
	}
	return rowLabels{headings: labels.Keys, cells: cells}
}

func valueCell(value record.Value) document.Cell {
	return document.Cell{Text: cmp.Or(value.String(), absent)}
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
	return new(document.Table).Labels(l.headings...)
}

// labelsIfAny is like configLabels, but has no columns where no key tells the rows apart.
func labelsIfAny(labels settings.Labels) rowLabels {
	if len(labels.Keys) == 0 {
		return noLabels()
	}
	return configLabels(labels)
}

// allEqual reports whether a column of these values would say the same in every row.
func allEqual[T comparable](values []T) bool {
	return !slices.ContainsFunc(values, func(value T) bool { return value != values[0] })
}

// markedSlow marks the cell of a peer that is slower than the others.
func markedSlow(cell document.Cell) document.Cell {
	cell.Text = "slow: " + cell.Text
	return cell
}

func hasBoldCell(block document.Block) bool {
	isBold := func(cell document.Cell) bool { return cell.Strong }
	hasBold := func(row []document.Cell) bool { return slices.ContainsFunc(row, isBold) }
	return block.Table != nil && slices.ContainsFunc(block.Table.Rows, hasBold)
}
