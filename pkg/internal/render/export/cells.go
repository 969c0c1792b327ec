package export

import (
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// A row is one line of a table. Its methods each set one cell or a few, by the name of the column.
type row struct {
	table *table
	kind  string
	// cells holds only those that were set, since a row may fill a few of very many columns.
	// If one was set twice, the later counts.
	cells []cell
}

// A cell is the text in one column of a row.
type cell struct {
	text string
	part part
	// index is the column's position within its part.
	index int32
}

// set sets a cell, and adds its column to the table if that is new.
func (r *row) set(p part, name, value string) {
	index := r.table.columns[p].indexOf(name)
	r.cells = append(r.cells, cell{text: value, part: p, index: int32(index)})
	if value != "" {
		r.table.filled++
	}
}

// metric sets a cell among the columns that are named for metrics.
func (r *row) metric(name, value string) {
	r.set(metricPart, name, value)
}

// text sets a cell among bx's own columns, as do all the methods below.
func (r *row) text(name, value string) {
	r.set(ownPart, name, value)
}

// blank makes sure that the columns exist, and empties their cells.
func (r *row) blank(names ...string) {
	for _, name := range names {
		r.text(name, "")
	}
}

func (r *row) number(name string, x float64) {
	r.text(name, spellNumber(x))
}

// optional leaves the cell empty if the number is missing.
func (r *row) optional(name string, x *float64) {
	if x == nil {
		r.blank(name)
		return
	}
	r.number(name, *x)
}

func (r *row) count(name string, n int) {
	r.number(name, float64(n))
}

// countIfPositive is for the counts in which 0 means that there is none.
func (r *row) countIfPositive(name string, n int) {
	if n <= 0 {
		r.blank(name)
		return
	}
	r.count(name, n)
}

// interval sets a cell for each end.
func (r *row) interval(name string, interval *record.Interval) {
	if interval == nil {
		r.blank(name+"_low", name+"_high")
		return
	}
	r.number(name+"_low", interval.Low)
	r.number(name+"_high", interval.High)
}

// flags puts all the flags into one cell.
func (r *row) flags(flags []record.Flag) {
	texts := lists.Map(flags, func(flag record.Flag) string { return flag.Type + ": " + flag.Message })
	r.text("flags", strings.Join(texts, " | "))
}

// spellNumber gives x at full precision, or "" if it is not finite.
func spellNumber(x float64) string {
	return record.Number(x).String()
}
