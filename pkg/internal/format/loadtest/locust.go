package loadtest

import (
	"bytes"
	"errors"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/sheet"
)

// locustTool stands for Locust's history. That has running totals in place of
// operations, so it is not among the tools, and totals.go judges it.
var locustTool = &tool{name: "locust"}

// locustTotalRow is the name of the row that ends the rows of each second.
const locustTotalRow = "Aggregated"

var locustColumns = []string{"Timestamp", "User Count", "Name", "Total Request Count", "Total Failure Count"}

// isLocustHistory reports whether a file starts like the NAME_stats_history.csv of `locust --csv NAME`.
func isLocustHistory(head []byte) bool {
	if !hasAll(bytes.ToLower(firstBytes(head, headerWindow)), "user count") {
		return false
	}
	table := sheet.Sniff(head)
	return table != nil && hasColumns(table, locustColumns)
}

// locustNearMiss explains Locust's files that cannot be judged. A history comes here only with --follow.
func locustNearMiss(head []byte) error {
	switch {
	case hasAll(head, "Timestamp,User Count,"):
		return errors.New("a history of Locust is judged when its test is over; read it without --follow")
	case hasAll(head, "Type,Name,Request Count,"):
		return scan.NotResult("it is Locust's summary, which has no steps; give the file that ends in _history.csv")
	}
	return nil
}

// readLocustHistory emits a run for each plateau of the user count.
func (o *Options) readLocustHistory(in *scan.Input) error {
	in.Format = locustTool.name
	if err := o.checkLoadKind(locustTool); err != nil {
		return err
	}
	if o.fromFile != nil {
		return errors.New("--criteria needs single operations, and Locust's history has only totals; use the flags")
	}

	table, text, err := sheet.Open(in.Content, in.File.Limits)
	if err != nil {
		return err
	}
	mark, _, err := table.Decimal()
	if err != nil {
		return err
	}

	history := locustHistory{wanted: o.Operations}
	visit := func(cells []string, line int) error {
		r := &row{mark: mark, get: func(name string) string { return cellOf(table, cells, name) }}
		history.add(r)
		if r.err != nil {
			in.BadLine(line, r.err.Error())
		}
		return nil
	}
	if err := table.Rows(text, in.File.Limits, visit, in.BadLine); err != nil {
		return err
	}
	if err := history.check(); err != nil {
		return err
	}

	o.judgeTotals(in, locustTool, history.readings)
	return nil
}

func cellOf(table *sheet.Layout, cells []string, heading string) string {
	column := table.Column(heading)
	if column < 0 {
		return ""
	}
	return cells[column]
}

// A locustHistory gathers one reading from the rows of each second.
type locustHistory struct {
	// wanted holds the names whose rows count. Without any, the row of totals does.
	wanted []string
	names  nameTable
	// next sums the rows of the current second, and isSpoilt says that one of them was unusable.
	next     reading
	isSpoilt bool
	readings []reading
}

func (h *locustHistory) add(r *row) {
	name := r.get("Name")
	isTotal := name == locustTotalRow && r.get("Type") == ""
	if !isTotal {
		h.names.number(name)
	}

	if (isTotal && len(h.wanted) == 0) || (!isTotal && slices.Contains(h.wanted, name)) {
		requests := r.amount("Total Request Count")
		h.next.requests += int(requests)
		h.next.failures += int(r.amount("Total Failure Count"))
		h.next.millis += requests * r.amount("Total Average Response Time")
		h.isSpoilt = h.isSpoilt || r.err != nil
	}
	if !isTotal {
		return
	}

	h.next.at = r.time("Timestamp")
	h.next.users = r.amount("User Count")
	if r.err == nil && !h.isSpoilt {
		h.readings = append(h.readings, h.next)
	}
	h.next = reading{}
	h.isSpoilt = false
}

// check refuses a history that counts nothing of what was asked for.
func (h *locustHistory) check() error {
	if len(h.readings) == 0 {
		return errors.New("this history of Locust has no usable row named " + locustTotalRow)
	}

	missing := lists.Filter(h.wanted, func(name string) bool { return !slices.Contains(h.names.names, name) })
	switch {
	case len(missing) == 0:
		return nil
	case len(h.names.names) == 0:
		return errors.New("--operations needs a row for each name; run Locust with --csv-full-history")
	}
	return phrase.Unknown("operation type", missing[0], h.names.names)
}
