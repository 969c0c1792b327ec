package export

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/base/natural"
	"bx/pkg/internal/input/ndjson"
	"bx/pkg/record"
)

// documentKinds are the kinds of record that a document lists, in order.
var documentKinds = []string{"run", "group", "stat", "diff", "fit", "history", "workload", "problem"}

// A Document gathers records, unchanged, into one JSON object with a list for
// each kind. The zero value is an empty document.
type Document struct {
	entriesByKind map[string][]entry
}

// An entry is one record of a document.
type entry struct {
	json string
	// Runs and problems are sorted by source and position, so that shards may come
	// in any order. Other records leave these empty, and so keep their order.
	source   string
	position int
}

// Add adds a record.
func (d *Document) Add(item ndjson.Item) error {
	line, err := item.Append(nil)
	if err != nil {
		return err
	}

	added := entry{json: strings.TrimSuffix(string(line), "\n")}
	switch rec := item.Record.(type) {
	case *record.Run:
		added.source = rec.Source
		added.position = rec.Seq
	case *record.Problem:
		added.source = rec.Source
		added.position = rec.Line
	}

	if d.entriesByKind == nil {
		d.entriesByKind = map[string][]entry{}
	}
	kind := item.Record.Kind()
	d.entriesByKind[kind] = append(d.entriesByKind[kind], added)
	return nil
}

// Write writes the document, with each record on a line of its own.
func (d *Document) Write(w io.Writer) error {
	// A bufio.Writer keeps its first error for Flush, so the writes need no checks.
	out := bufio.NewWriter(w)

	_, _ = fmt.Fprintf(out, "{\n  \"v\": %d", record.Version)
	for _, kind := range documentKinds {
		_, _ = fmt.Fprintf(out, ",\n  %q: ", listName(kind))
		writeList(out, d.sortedEntries(kind))
	}
	_, _ = out.WriteString("\n}\n")

	return out.Flush()
}

// listName returns the plural of a kind.
func listName(kind string) string {
	if kind == "history" {
		return "histories"
	}
	return kind + "s"
}

func (d *Document) sortedEntries(kind string) []entry {
	entries := d.entriesByKind[kind]
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(
			natural.Compare(a.source, b.source),
			cmp.Compare(a.position, b.position),
		)
	})

	// Several shards may report the same problem, such as a broken sidecar.
	if kind == "problem" {
		return slices.Compact(entries)
	}
	return entries
}

func writeList(out *bufio.Writer, entries []entry) {
	if len(entries) == 0 {
		_, _ = out.WriteString("[]")
		return
	}

	separator := "["
	for _, e := range entries {
		_, _ = fmt.Fprintf(out, "%s\n    %s", separator, e.json)
		separator = ","
	}
	_, _ = out.WriteString("\n  ]")
}
