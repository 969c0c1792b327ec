package export

import (
	"bufio"
	"fmt"
	"io"

	"bx/pkg/internal/stream"
	"bx/pkg/record"
)

// A Document gathers records, unchanged, into one JSON object with a list for each kind.
type Document struct{ lines map[string][][]byte }

var documentKinds = []string{"run", "group", "stat", "diff", "fit", "workload", "problem"}

// Add adds a record.
func (d *Document) Add(item stream.Item) error {
	line, err := item.Append(nil)
	if err != nil {
		return err
	}
	if d.lines == nil {
		d.lines = map[string][][]byte{}
	}
	d.lines[item.Record.Kind()] = append(d.lines[item.Record.Kind()], line[:len(line)-1])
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
		for _, line := range d.lines[kind] {
			_, _ = fmt.Fprintf(out, "%s\n    %s", separator, line)
			separator, end = ",", "\n  ]"
		}
		_, _ = out.WriteString(end)
	}
	_, _ = out.WriteString("\n}\n")
	return out.Flush()
}
