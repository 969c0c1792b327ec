// Package report turns records into the document that Markdown and HTML show.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// Options are the user's choices about a report.
type Options struct {
	Title string
	// Columns names the config key that goes across a table for each metric.
	Columns string
}

// A Section is what the report says of one kind of record.
type Section struct {
	// Topic is what the section is about: diffs, stats, fits, steps, workloads, groups or runs.
	Topic string
	Title string
	// Finding is the answer, in a few sentences; Summary supports it, and Details hold the rest.
	Finding          document.Line
	Summary, Details document.Document
	// Legend explains the terms, at the report's end.
	Legend document.Line
}

// A Report has a section for each kind of record that there is.
type Report struct {
	Title    string
	Sections []*Section
	LeftOut  document.Document
}

var sectionBuilders = []struct {
	name  string
	build func(*dataset.Set, Options) *Section
}{
	{"diffs", diffSection}, {"stats", statSection}, {"fits", fitSection}, {"steps", stepSection},
	{"workloads", workloadSection}, {"groups", groupSection}, {"runs", runSection},
}

// New builds the report.
func New(set *dataset.Set, options Options) *Report {
	r := &Report{LeftOut: leftOut(set)}
	for _, topic := range sectionBuilders {
		if section := topic.build(set, options); section != nil {
			section.Topic = topic.name
			r.Sections = append(r.Sections, section)
		}
	}
	if len(r.Sections) == 0 {
		r.Sections = []*Section{{Title: "Benchmark results", Finding: document.Say("There are no results to report.")}}
	}
	if n := len(set.Problems) + len(set.LeftOut()); n > 0 {
		first := r.Sections[0]
		first.Finding = first.Finding.Then(" Left out: %s.", leftOutCounts(set))
	}
	r.Title = cmp.Or(options.Title, r.Sections[0].Title)
	return r
}

// Document lays the report out from top to bottom.
func (r *Report) Document() document.Document {
	var d document.Document
	for i, section := range r.Sections {
		if i == 0 {
			d.Heading(1, r.Title)
		} else {
			d.Heading(1, section.Title)
		}
		d.Paragraph(section.Finding)
		d = slices.Concat(d, section.Summary, section.Details)
	}
	return slices.Concat(d, r.LeftOut, r.Legends())
}

// Legends explains the terms of every section.
func (r *Report) Legends() (d document.Document) {
	for _, section := range r.Sections {
		if section.Legend != nil && d == nil {
			d.Heading(2, "How to read this")
		}
		d.Paragraph(section.Legend)
	}
	return d
}

// maxLabelColumns is how many keys get columns of their own, before one label stands for them all.
const maxLabelColumns = 4

// maxValueWidth bounds a setting in a table or sentence.
const maxValueWidth = 160

// labelled starts a table with the keys that tell the configurations apart,
// and returns a function that gives the cells of each.
func labelled(t *document.Table, labels settings.Labels) func(i int) []document.Cell {
	if len(labels.Keys) == 0 || len(labels.Keys) > maxLabelColumns {
		t.Text("Configuration")
		return func(i int) []document.Cell { return document.Cells(labels.Names[i]) }
	}
	t.Text(labels.Keys...)
	return func(i int) []document.Cell {
		cells := make([]document.Cell, len(labels.Keys))
		for j, key := range labels.Keys {
			cells[j].Text = cmp.Or(labels.Short[i].Get(key).String(), absent)
		}
		return cells
	}
}

const absent = "–"

// shared states once what all configurations have in common.
func shared(lead string, fields record.Fields) document.Line {
	if len(fields) == 0 {
		return nil
	}
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = phrase.Shorten(settings.Phrase(field), maxValueWidth)
	}
	return document.Say("%s: %s.", lead, strings.Join(parts, " · "))
}

// span gives "3" or "3–5".
func span(counts []int) string {
	if low, high := slices.Min(counts), slices.Max(counts); low != high {
		return fmt.Sprintf("%d–%d", low, high)
	}
	return fmt.Sprint(counts[0])
}

// capped cuts a list short, and says where the rest is.
func capped(items []document.Line, limit int) []document.Line {
	if len(items) <= limit+1 {
		return items
	}
	return append(items[:limit:limit], document.Say("… and %d more; `bx-render csv` and `bx-render json` hold them all.", len(items)-limit))
}

func distinct[T any](items []T, name func(T) string) []string {
	var names []string
	seen := map[string]bool{}
	for _, item := range items {
		if n := name(item); !seen[n] {
			seen[n], names = true, append(names, n)
		}
	}
	return names
}

func each[T, U any](items []T, convert func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

func where[T any](items []T, keep func(T) bool) (out []T) {
	for _, item := range items {
		if keep(item) {
			out = append(out, item)
		}
	}
	return out
}
