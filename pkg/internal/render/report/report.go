// Package report turns a dataset into the document that Markdown and HTML show.
// It chooses what to say and in which order; package document knows the markup.
//
// A report has a [Section] for each kind of record, and then lists what was left
// out. Start reading at [New]. To add a kind of section, write a function like
// workloadSection in a file of its own, and give it a line in sectionKinds. To
// add a type of flag, give it an entry in flagKinds.
//
// The section on stats is the largest. It starts in stats.go. answer.go names the
// best configuration, layout.go lays the values out, and sightings.go and
// concerns.go make the list of what needs attention.
package report

import (
	"cmp"
	"slices"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/render/document"
)

// Options are the user's choices about a report.
type Options struct {
	// Title replaces the title of the first section.
	Title string
	// Columns names the config key that goes across a table for each metric.
	Columns string
}

// A Report has a section for each kind of record that there is.
type Report struct {
	Title    string
	Sections []*Section
	// LeftOut lists the problems, the failed runs and the dropped values.
	LeftOut document.Document
}

// A Section is what the report says of one kind of record.
type Section struct {
	// Topic is what the section is about: diffs, histories, stats, fits, steps, workloads, groups or runs.
	Topic string
	Title string
	// Finding is the answer, in a few sentences.
	Finding document.Line
	// Summary supports the finding, and Details hold the rest.
	Summary document.Document
	Details document.Document
	// Legend explains the section's terms, at the end of the report.
	Legend document.Line
}

// A sectionKind is one kind of section that a report can have.
type sectionKind struct {
	topic string
	// build returns nil if the set has no records for the section.
	build func(*dataset.Set, Options) *Section
}

const (
	diffsTopic = "diffs"
	runsTopic  = "runs"
)

// sectionKinds are in the order in which they are shown: conclusions first, and raw runs last.
var sectionKinds = []sectionKind{
	{topic: diffsTopic, build: diffSection},
	{topic: historiesTopic, build: historySection},
	{topic: "stats", build: statSection},
	{topic: "fits", build: fitSection},
	{topic: "steps", build: stepSection},
	{topic: "workloads", build: workloadSection},
	{topic: "groups", build: groupSection},
	{topic: runsTopic, build: runSection},
}

// New builds the report. It has at least one section, even for an empty set.
func New(set *dataset.Set, options Options) *Report {
	var sections []*Section
	for _, kind := range sectionKinds {
		section := kind.build(set, options)
		if section != nil {
			section.Topic = kind.topic
			sections = append(sections, section)
		}
	}
	if len(sections) == 0 {
		sections = append(sections, emptySection())
	}

	// A reader who stops after the first paragraph must still learn that something is missing.
	first := sections[0]
	if failures := failedRequestsNote(set); failures != nil {
		first.Finding = append(first.Finding.Then(" "), failures...)
	}
	counts := leftOutCounts(set)
	if counts != "" {
		first.Finding = first.Finding.Then(" Left out: %s.", counts)
	}

	var note document.Document
	note.Paragraph(inferredNote(set))
	first.Summary = slices.Concat(note, first.Summary)

	return &Report{
		Title:    cmp.Or(options.Title, first.Title),
		Sections: sections,
		LeftOut:  leftOut(set),
	}
}

func emptySection() *Section {
	return &Section{
		Title:   "Benchmark results",
		Finding: document.Say("There are no results to report."),
	}
}

// Document lays the report out from top to bottom.
func (r *Report) Document() document.Document {
	var doc document.Document
	for i, section := range r.Sections {
		doc = slices.Concat(doc, r.opening(i), section.Summary, section.Details)
	}
	return slices.Concat(doc, r.LeftOut, r.Legends())
}

// opening returns the title and the finding of the i-th section.
func (r *Report) opening(i int) document.Document {
	title := r.Sections[i].Title
	if i == 0 {
		title = r.Title
	}

	var doc document.Document
	doc.Heading(1, title)
	doc.Paragraph(r.Sections[i].Finding)
	return doc
}

// Legends explains the terms of every section. It is empty if no section has a legend.
func (r *Report) Legends() document.Document {
	var doc document.Document
	for _, section := range r.Sections {
		if section.Legend == nil {
			continue
		}

		if len(doc) == 0 {
			doc.Heading(2, "How to read this")
		}
		doc.Paragraph(section.Legend)
	}
	return doc
}
