package report

import (
	"strconv"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/internal/render/wording"
	"bx/pkg/record"
)

// A table of changes has rows for so many points, and for so many series at each.
const (
	maxEventsListed   = 25
	maxShiftsPerEvent = 8
)

// addChangeTable lists changes by their points, the newest first. seriesCount is that of the report.
func addChangeTable(doc *document.Document, heading string, shifts []dataset.Shift, seriesCount int) {
	if len(shifts) == 0 {
		return
	}

	events := dataset.Events(shifts)
	table := new(document.Table).Text(pointHeading(shifts[0].Series), "date").Labels("series")
	table.Numbers("before", "after").Text("unit").Numbers("change").Text("verdict")

	for _, event := range events[:min(len(events), maxEventsListed)] {
		// A row that counts the rest would take the room of one more change.
		listed := event
		if len(event) > maxShiftsPerEvent+1 {
			listed = event[:maxShiftsPerEvent]
		}

		for i, shift := range listed {
			table.Add(changeRow(shift, i == 0)...)
		}
		if rest := event[len(listed):]; len(rest) > 0 {
			table.Add(document.Cells("", "", "… and "+shiftCounts(rest))...)
		}
	}

	if seriesCount == 1 {
		table = table.Without("series")
	}
	doc.Heading(2, heading)
	doc.FitTableByLabels(table)
	if rest := len(events) - maxEventsListed; rest > 0 {
		older := phrase.Count(rest, "older point")
		doc.Paragraph(document.Say("… and changes at %s; `bx-render csv` holds them all.", older))
	}
}

func pointHeading(s *dataset.Series) string {
	if s.By == record.ByRun || s.By == "date" {
		return "at"
	}
	return s.By
}

// changeRow names the point only in the first row of those that share it.
func changeRow(shift dataset.Shift, isFirst bool) []document.Cell {
	var point, date string
	if isFirst {
		point = wording.ShortPoint(shift.At)
		date = wording.Date(shift.Time)
	}
	if strings.Contains(point, date) {
		date = ""
	}

	levels := exactScale("", shift.Series.Unit, []float64{shift.Before, shift.After})
	before, after := levels.number(shift.Before), levels.number(shift.After)
	row := document.Cells(point, date, shift.Series.Name, before, after, levels.unit())
	return append(row,
		document.Cell{Text: wording.ChangeSize(shift.Change), Strong: shift.Firm && shift.Verdict == record.Worse},
		document.Cell{Text: shift.Verdict, Tone: shift.Verdict},
	)
}

const maxSeriesRows = 300

// seriesTable has a row for each series, with a sketch of its points and its latest levels.
func seriesTable(all []*dataset.Series) *document.Table {
	if len(all) > maxSeriesRows {
		all = dataset.MostTelling(all)[:maxSeriesRows]
	}

	table := new(document.Table).Labels("series").Text("course").Numbers("points", "noise").Text("levels")
	for _, s := range all {
		noise := optional(s.Noise, phrase.Percent)
		table.Add(document.Cells(s.Name, sparkline(s), strconv.Itoa(len(s.Points)), noise, describeLevels(s))...)
	}
	return table
}

// describeLevels gives the latest levels, as in "100 → 108 ms". Where none holds, it gives the newest value.
func describeLevels(s *dataset.Series) string {
	const maxLevelsListed = 3

	values := lists.Map(s.Levels(), func(level dataset.Level) float64 { return level.Value })
	switch {
	case len(s.Points) == 0:
		return absent
	case len(values) == 0, wording.Drifts(s):
		return "newest: " + unit.Show(s.Points[len(s.Points)-1].Value, s.Unit)
	}

	var parts []string
	if len(values) > maxLevelsListed {
		parts = append(parts, "…")
		values = values[len(values)-maxLevelsListed+1:]
	}

	levels := exactScale("", s.Unit, values)
	parts = append(parts, lists.Map(values, levels.number)...)
	parts[len(parts)-1] = levels.quantity(values[len(values)-1])
	return strings.Join(parts, " → ")
}
