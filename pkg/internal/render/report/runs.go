package report

import (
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
	"bx/pkg/stats"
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

// addRunTables shows the runs of one family. Many metrics are spread over several tables.
func addRunTables(doc *document.Document, runs []*record.Run) {
	configs := lists.Map(runs, func(run *record.Run) record.Fields { return run.Config })
	labels := settings.Label(configs, dataset.RunRoles(runs))
	doc.Paragraph(settingsLine("Settings", labels.Shared))

	for _, metrics := range evenChunks(metricsOfRuns(runs), maxMetricsAcross) {
		doc.Table(runTable(runs, metrics, configLabels(labels)))
	}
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

// runTable shows the runs that have any of the metrics. If the runs come from several files, it names each one's.
func runTable(runs []*record.Run, metrics []string, labels rowLabels) *document.Table {
	sources := distinctNames(runs, func(run *record.Run) string { return run.Source })
	folder := settings.CommonFolder(sources)
	showsSource := len(sources) > 1

	table := labels.newTable()
	table.Numbers(metrics...)
	if showsSource {
		table.Text("source")
	}

	figures := metricCells(runs, metrics)
	for i, run := range runs {
		hasAny := slices.ContainsFunc(metrics, func(metric string) bool { return hasMetric(run, metric) })
		if !hasAny {
			continue
		}

		cells := append(labels.cells(i), figures[i]...)
		if showsSource {
			cells = append(cells, document.Cell{Text: strings.TrimPrefix(run.Source, folder)})
		}
		table.Add(cells...)
	}
	return table
}

func hasMetric(run *record.Run, metric string) bool {
	_, found := run.Metrics.Lookup(metric)
	return found
}

// metricCells returns a row for each run, with a cell for each metric. Some run must have each metric.
func metricCells(runs []*record.Run, metrics []string) [][]document.Cell {
	rows := make([][]document.Cell, len(runs))
	for i := range rows {
		rows[i] = make([]document.Cell, len(metrics))
	}

	for column, metric := range metrics {
		for row, cell := range metricColumn(runs, metric) {
			rows[row][column] = cell
		}
	}
	return rows
}

// metricColumn shows one metric of each run, all in one unit, and marks the slow ones among peers.
func metricColumn(runs []*record.Run, metric string) []document.Cell {
	measured := lists.Filter(runs, func(run *record.Run) bool { return hasMetric(run, metric) })
	firstUnit := measured[0].Units.Get(metric)
	displayUnit := unit.ForDisplay(firstUnit, stats.Median(valuesOf(measured, metric)))
	slow := slowPeers(measured, metric, unit.Better(metric, firstUnit))

	return lists.Map(runs, func(run *record.Run) document.Cell {
		value, found := run.Metrics.Lookup(metric)
		if !found {
			return document.Cell{Text: absent}
		}

		text := quantity(value, run.Units.Get(metric), displayUnit)
		if slow[run] {
			return markedSlow(document.Cell{Text: text, Tone: record.Poor})
		}
		return document.Cell{Text: text}
	})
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
