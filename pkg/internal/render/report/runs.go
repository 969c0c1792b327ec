package report

import (
	"math"
	"slices"
	"strconv"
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

func runConfig(r *record.Run) record.Fields { return r.Config }

func runSection(set *dataset.Set, _ Options) *Section {
	runs := set.Measurements()
	if len(runs) == 0 {
		return nil
	}
	section := &Section{Title: "Runs", Finding: document.Say("%s of %s, as they were read. To grade them, pipe through `bx-group | bx-cv` first.",
		phrase.Count(len(runs), "record"), phrase.Count(len(distinct(runs, func(r *record.Run) string { return settings.Key(r.Config) })), "configuration"))}
	var flags []record.Flag
	for _, run := range runs {
		flags = append(flags, run.Flags...)
	}
	attention(&section.Summary, flagLines(flags))
	for _, family := range lists.Partition(runs, func(r *record.Run) string { return settings.Family(r.Config) }) {
		slices.SortStableFunc(family, func(a, b *record.Run) int { return settings.Compare(a.Config, b.Config) })
		runTables(&section.Details, family)
	}
	return section
}

func runTables(d *document.Document, runs []*record.Run) {
	labels := settings.Label(each(runs, runConfig), nil)
	d.Paragraph(shared("Settings", labels.Shared))
	var metrics []string
	for _, run := range runs {
		for _, metric := range run.Metrics {
			if !slices.Contains(metrics, metric.Key) {
				metrics = append(metrics, metric.Key)
			}
		}
	}
	sources := distinct(runs, func(r *record.Run) string { return r.Source })
	folder := settings.CommonFolder(sources)
	for _, block := range blocks(metrics, maxMetricsAcross) {
		t := new(document.Table)
		label := labelled(t, labels)
		columns := each(block, func(metric string) []document.Cell { return runColumn(runs, metric) })
		if t.Numbers(block...); len(sources) > 1 {
			t.Text("source")
		}
		for i, run := range runs {
			cells := each(columns, func(column []document.Cell) document.Cell { return column[i] })
			if !slices.ContainsFunc(cells, func(c document.Cell) bool { return c.Text != absent }) {
				continue
			}
			if len(sources) > 1 {
				cells = append(cells, document.Cell{Text: strings.TrimPrefix(run.Source, folder)})
			}
			t.Add(append(label(i), cells...)...)
		}
		d.Table(t)
	}
}

// runColumn formats one metric, and marks the slow ones among the ranks of a job.
func runColumn(runs []*record.Run, metric string) []document.Cell {
	cells := slices.Repeat([]document.Cell{{Text: absent}}, len(runs))
	var rows []int
	for i, run := range runs {
		if _, ok := run.Metrics.Lookup(metric); ok {
			rows = append(rows, i)
		}
	}
	value := func(i int) float64 { return runs[i].Metrics.Get(metric) }
	from := runs[rows[0]].Units.Get(metric)
	to := unit.ForDisplay(from, stats.Median(each(rows, value)))
	for _, i := range rows {
		cells[i].Text = show(value(i), runs[i].Units.Get(metric), to)
	}
	ranks := where(rows, func(i int) bool { return runs[i].Axis == "rank" && !slices.Contains(runs[i].Ungraded, metric) })
	for _, job := range lists.Partition(ranks, func(i int) string { return runs[i].Run + settings.Key(runs[i].Config, "rank", "node") }) {
		for j, offset := range cv.Stragglers(each(job, value), unit.Better(metric, from)) {
			if offset != 0 {
				cells[job[j]] = document.Cell{Text: "slow: " + cells[job[j]].Text, Strong: true, Tone: record.Poor}
			}
		}
	}
	return cells
}

// maxValuesShown bounds the values listed for one metric of a group.
const maxValuesShown = 10

func groupSection(set *dataset.Set, _ Options) *Section {
	groups := set.Groups
	if len(groups) == 0 {
		return nil
	}
	counts := each(groups, func(g *record.Group) int { return g.N })
	section := &Section{Title: "Groups", Finding: document.Say("%s, with %s %s%s. To grade them, pipe through `bx-cv` first.",
		phrase.Count(len(groups), "configuration"), span(counts), phrase.Verb(slices.Max(counts), "run", "runs"), phrase.Verb(len(groups), "", " each"))}
	labels := settings.Label(each(groups, func(g *record.Group) record.Fields { return g.Config }), nil)
	t := new(document.Table)
	label := labelled(t, labels)
	t.Text("metric").Numbers("runs").Text("values")
	var flags []record.Flag
	for i, group := range groups {
		flags = append(flags, group.Flags...)
		for _, metric := range group.Values {
			values, name := slices.DeleteFunc(slices.Clone(metric.Value), math.IsNaN), group.Units.Get(metric.Key)
			to := unit.ForDisplay(name, stats.Median(values))
			texts := each(values[:min(len(values), maxValuesShown)], func(x float64) string { return show(x, name, to) })
			if len(values) > maxValuesShown {
				texts = append(texts, "…")
			}
			t.Add(append(label(i), document.Cells(metric.Key, strconv.Itoa(len(values)), strings.Join(texts, ", "))...)...)
		}
	}
	attention(&section.Summary, flagLines(flags))
	section.Details.Paragraph(shared("All share", labels.Shared))
	section.Details.Table(t)
	return section
}
