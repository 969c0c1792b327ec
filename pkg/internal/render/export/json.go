package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"

	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// A Document gathers records, unchanged, into one JSON object with a list for each kind.
type Document struct{ lines map[string][]entry }

// An entry is a record, with the place by which runs and problems are sorted so that shards may come in any order.
type entry struct {
	text, source string
	position     int
}

var documentKinds = []string{"run", "group", "stat", "diff", "fit", "workload", "problem"}

// Add adds a record.
func (d *Document) Add(item ndjson.Item) error {
	line, err := item.Append(nil)
	if err != nil {
		return err
	}
	if d.lines == nil {
		d.lines = map[string][]entry{}
	}
	e := entry{text: string(line[:len(line)-1])}
	switch rec := item.Record.(type) {
	case *record.Run:
		e.source, e.position = rec.Source, rec.Seq
	case *record.Problem:
		e.source, e.position = rec.Source, rec.Line
	}
	d.lines[item.Record.Kind()] = append(d.lines[item.Record.Kind()], e)
	return nil
}

// Write writes the document, with each record on a line of its own.
func (d *Document) Write(w io.Writer) error {
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(w)
	_, _ = fmt.Fprintf(out, "{\n  \"v\": %d", record.Version)
	for _, kind := range documentKinds {
		_, _ = fmt.Fprintf(out, ",\n  \"%ss\": [", kind)
		separator, end := "", "]"
		entries := d.lines[kind]
		slices.SortStableFunc(entries, func(a, b entry) int {
			return cmp.Or(natural.Compare(a.source, b.source), cmp.Compare(a.position, b.position))
		})
		if kind == "problem" {
			entries = slices.Compact(entries) // each shard reports a broken sidecar
		}
		for _, e := range entries {
			_, _ = fmt.Fprintf(out, "%s\n    %s", separator, e.text)
			separator, end = ",", "\n  ]"
		}
		_, _ = out.WriteString(end)
	}
	_, _ = out.WriteString("\n}\n")
	return out.Flush()
}
