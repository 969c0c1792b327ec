// Package export writes records for other programs: as one CSV table, or one JSON document.
package export

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// A part is a run of columns. Where a user's name is taken, the part's prefix sets it apart.
type part int

const (
	configPart part = iota
	ownPart
	metricPart
	parts
)

var prefixes = [parts]string{configPart: "config.", metricPart: "metric."}

// A table gathers rows whose columns are known only at the end.
type table struct {
	names [parts][]string
	index [parts]map[string]int
	rows  []*row
	kinds []string
}

type row struct {
	table *table
	kind  string
	cells [parts][]string
}

func (t *table) add(kind string, config record.Fields) *row {
	r := &row{table: t, kind: kind}
	t.rows = append(t.rows, r)
	if !slices.Contains(t.kinds, kind) {
		t.kinds = append(t.kinds, kind)
	}
	for _, field := range config {
		r.put(configPart, field.Key, field.Value.String())
	}
	return r
}

func (r *row) put(p part, name, value string) *row {
	t := r.table
	i, known := t.index[p][name]
	if !known {
		if t.index[p] == nil {
			t.index[p] = map[string]int{}
		}
		i, t.index[p][name], t.names[p] = len(t.names[p]), len(t.names[p]), append(t.names[p], name)
	}
	if missing := i + 1 - len(r.cells[p]); missing > 0 {
		r.cells[p] = append(slices.Grow(r.cells[p], len(t.names[p])-len(r.cells[p])), make([]string, missing)...)
	}
	r.cells[p][i] = value
	return r
}

func (r *row) text(name, value string) *row { return r.put(ownPart, name, value) }

func (r *row) number(name string, x float64) *row { return r.text(name, record.Number(x).String()) }

func (r *row) count(name string, n int) *row { return r.number(name, float64(n)) }

func (r *row) optional(name string, x *float64) *row { return r.text(name, spell(x)) }

func (r *row) interval(name string, ends *record.Interval) *row {
	if ends == nil {
		return r.text(name+"_low", "").text(name+"_high", "")
	}
	return r.number(name+"_low", ends.Low).number(name+"_high", ends.High)
}

func (r *row) flags(flags []record.Flag) *row {
	var texts []string
	for _, flag := range flags {
		texts = append(texts, flag.Type+": "+flag.Message)
	}
	return r.text("flags", strings.Join(texts, " | "))
}

func spell(x *float64) string {
	if x == nil {
		return ""
	}
	return record.Number(*x).String()
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	trimmed := strings.TrimLeft(text, " \t\r\n")
	if text == "" || !strings.ContainsAny(text[:1], "\t\r") && (trimmed == "" || !strings.ContainsAny(trimmed[:1], "=+-@")) {
		return text
	}
	if _, isNumber := parse.Number(text); isNumber && text[0] == '-' {
		return text
	}
	return "'" + text
}

func (t *table) header() []string {
	var header []string
	taken := map[string]bool{"kind": len(t.kinds) > 1}
	if len(t.kinds) > 1 {
		header = append(header, "kind")
	}
	for _, name := range t.names[ownPart] {
		taken[name] = true
	}
	for p, names := range t.names {
		for _, name := range names {
			for part(p) != ownPart && taken[name] {
				name = prefixes[p] + name
			}
			taken[name], header = true, append(header, inert(name))
		}
	}
	return header
}

func (t *table) write(w io.Writer) error {
	if len(t.rows) == 0 {
		return nil
	}
	out, line := csv.NewWriter(w), t.header()
	if err := out.Write(line); err != nil {
		return err
	}
	for _, r := range t.rows {
		if line = line[:0]; len(t.kinds) > 1 {
			line = append(line, r.kind)
		}
		for p, cells := range r.cells {
			for _, cell := range cells {
				line = append(line, inert(cell))
			}
			line = append(line, make([]string, len(t.names[p])-len(cells))...)
		}
		if err := out.Write(line); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
