package report

import (
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// runSection shows runs that have not been grouped, a row for each. Runs with the same keys share a table.
func runSection(set *dataset.Set, _ Options) *Section {
	runs := set.Measurements()
	if len(runs) == 0 {
		return nil
	}

	configs := distinctNames(runs, func(run *record.Run) string { return settings.Key(run.Config) })
	section := &Section{
		Title: "Runs",
		Finding: document.Say("%s of %s, as they were read. To grade them, pipe through `bx-group | bx-cv` first.",
			phrase.Count(len(runs), "record"), phrase.Count(len(configs), "configuration")),
	}
	if len(set.Diffs) > 0 {
		// A gate that makes its own runs writes them beside its verdict.
		section.Finding = document.Say("%s of %s.",
			phrase.Count(len(runs), "record"), phrase.Count(len(configs), "configuration"))
	}
	addAttention(&section.Summary, flagLines(flagsOfRuns(runs)))

	families := lists.Partition(runs, func(run *record.Run) string { return settings.Family(run.Config) })
	section.Details.Heading(2, "Values")
	for _, family := range families {
		slices.SortStableFunc(family, func(a, b *record.Run) int { return settings.Compare(a.Config, b.Config) })
		addRunTables(&section.Details, family)
	}
	return section
}

func flagsOfRuns(runs []*record.Run) []record.Flag {
	var flags []record.Flag
	for _, run := range runs {
		flags = append(flags, run.Flags...)
	}
	return flags
}

// addRunTables shows the runs of one family.
func addRunTables(doc *document.Document, runs []*record.Run) {
	configs := lists.Map(runs, func(run *record.Run) record.Fields { return run.Config })
	labels := settings.Label(configs, dataset.RunRoles(runs))
	doc.Paragraph(settingsLine("Settings", labels.Shared))

	table := newRunTable(runs, labelsIfAny(labels))
	rowsOf := func(column runColumn) []int { return column.rows }
	for _, part := range tableParts(len(runs), runColumns(readingsOf(runs)), rowsOf) {
		doc.FitTable(table.with(part.rows, part.columns))
	}
}

// A runTable is the part of a table of runs that says which run each row is.
type runTable struct {
	labels rowLabels
	// sources names the file of each run. They are empty if all come from one.
	sources []string
}

func newRunTable(runs []*record.Run, labels rowLabels) runTable {
	sources := lists.Map(runs, func(run *record.Run) string { return run.Source })
	if allEqual(sources) {
		return runTable{labels: labels, sources: make([]string, len(runs))}
	}

	folder := settings.CommonFolder(sources)
	short := lists.Map(sources, func(source string) string { return strings.TrimPrefix(source, folder) })
	return runTable{labels: labels, sources: short}
}

// with returns a table of some of the runs, and some of their metrics.
func (t runTable) with(rows []int, columns []runColumn) *document.Table {
	table := t.labels.newTable().Labels("source").Numbers(headingsOf(columns)...)
	for _, row := range rows {
		table.Add(slices.Concat(t.labels.cells(row), document.Cells(t.sources[row]), cellsInRow(columns, row))...)
	}
	return table
}

func hasMetric(run *record.Run, metric string) bool {
	_, found := run.Metrics.Lookup(metric)
	return found
}
