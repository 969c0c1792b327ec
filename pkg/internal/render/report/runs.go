package report

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/cv"
	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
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
	doc.FitTable(runTable(runs, labelsIfAny(labels)))
}

// metricsOfRuns returns the names of the metrics, in the order first seen.
func metricsOfRuns(runs []*record.Run) []string {
	var names []string
	for _, run := range runs {
		for _, metric := range run.Metrics {
			if !slices.Contains(names, metric.Key) {
				names = append(names, metric.Key)
			}
		}
	}
	return names
}

// runTable has a row for each run. If the runs come from several files, it names each one's.
func runTable(runs []*record.Run, labels rowLabels) *document.Table {
	sources := distinctNames(runs, func(run *record.Run) string { return run.Source })
	folder := settings.CommonFolder(sources)
	headings, figures := metricCells(runs, metricsOfRuns(runs))

	table := labels.newTable().Labels("source").Numbers(headings...)
	for i, run := range runs {
		var source document.Cell
		if len(sources) > 1 {
			source.Text = strings.TrimPrefix(run.Source, folder)
		}
		table.Add(slices.Concat(labels.cells(i), []document.Cell{source}, figures[i])...)
	}
	return table
}

func hasMetric(run *record.Run, metric string) bool {
	_, found := run.Metrics.Lookup(metric)
	return found
}

// metricCells returns a heading for each metric, and a row of cells for each run. Some run must have each metric.
func metricCells(runs []*record.Run, metrics []string) (headings []string, rows [][]document.Cell) {
	rows = make([][]document.Cell, len(runs))
	for _, metric := range metrics {
		for _, measured := range byKindOfUnit(runs, metric) {
			heading, cells := metricColumn(measured, metric)

			headings = append(headings, heading)
			for i, run := range runs {
				rows[i] = append(rows[i], cmp.Or(cells[run], document.Cell{Text: absent}))
			}
		}
	}
	return headings, rows
}

// byKindOfUnit parts the runs that have a metric into those whose units can share a column.
func byKindOfUnit(runs []*record.Run, metric string) [][]*record.Run {
	measured := lists.Filter(runs, func(run *record.Run) bool { return hasMetric(run, metric) })
	units := distinctNames(measured, func(run *record.Run) string { return run.Units.Get(metric) })

	return lists.Partition(measured, func(run *record.Run) int {
		return slices.IndexFunc(units, func(other string) bool {
			_, convertible := unit.Convert(1, run.Units.Get(metric), other)
			return convertible
		})
	})
}

// metricColumn shows a metric of runs that all have it, in one unit, and marks the slow ones among peers.
func metricColumn(runs []*record.Run, metric string) (heading string, cells map[*record.Run]document.Cell) {
	firstUnit := runs[0].Units.Get(metric)
	values := lists.Map(runs, func(run *record.Run) float64 {
		value, _ := unit.Convert(run.Metrics.Get(metric), run.Units.Get(metric), firstUnit)
		return value
	})
	s := exactScale(metric, firstUnit, values)
	slow := slowPeers(runs, metric, unit.Better(metric, firstUnit))

	cells = map[*record.Run]document.Cell{}
	for i, run := range runs {
		cells[run] = document.Cell{Text: s.number(values[i])}
		if slow[run] {
			cells[run] = markedSlow(document.Cell{Text: s.number(values[i]), Tone: record.Poor})
		}
	}
	return s.heading(metric), cells
}

// valuesOf returns a metric of runs that all have it.
func valuesOf(runs []*record.Run, metric string) []float64 {
	return lists.Map(runs, func(run *record.Run) float64 { return run.Metrics.Get(metric) })
}

// slowPeers finds the runs in which a metric lags behind that of the other peers of the same job.
func slowPeers(runs []*record.Run, metric, better string) map[*record.Run]bool {
	peers := lists.Filter(runs, func(run *record.Run) bool {
		return run.Roles.Get(run.Axis) == record.RolePeer && !slices.Contains(run.Ungraded, metric)
	})

	slow := map[*record.Run]bool{}
	for _, job := range lists.Partition(peers, jobOf) {
		for i, offset := range cv.Stragglers(valuesOf(job, metric), better) {
			slow[job[i]] = offset != 0
		}
	}
	return slow
}

// jobOf is equal for the peers that ran together, wherever each of them was placed.
func jobOf(peer *record.Run) string {
	config := settings.WithoutRole(peer.Config, peer.Roles, record.RolePlacement)
	return peer.Run + settings.Key(config, peer.Axis)
}
