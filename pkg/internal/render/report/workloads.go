package report

import (
	"fmt"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

const workloadLegend = "A burst's probability is the share of hours " +
	"in which a class exceeded its baseline by a burst's least size. " +
	"The ranges come from the busiest of those hours. " +
	"Not every version of powersched accepts the range flags."

// workloadSection describes the jobs of each accounting log.
func workloadSection(set *dataset.Set, _ Options) *Section {
	if len(set.Workloads) == 0 {
		return nil
	}

	section := &Section{Title: "Workload", Legend: document.Say(workloadLegend)}
	jobs := 0
	var warnings []document.Line
	for _, workload := range set.Workloads {
		jobs += workload.Jobs
		addWorkload(&section.Details, workload)

		title := "Warning"
		if len(set.Workloads) > 1 {
			title = workload.Source
		}
		for _, flag := range workload.Flags {
			warnings = append(warnings, flagLine(title, flag))
		}
	}

	section.Finding = document.Say("%s in %s, with %s.",
		phrase.Count(jobs, "job"), phrase.Count(len(set.Workloads), "log"), phrase.Count(len(warnings), "warning"))
	addAttention(&section.Summary, capped(warnings, maxConcerns))
	return section
}

func addWorkload(doc *document.Document, workload *record.Workload) {
	doc.Heading(2, workload.Source)
	doc.Paragraph(workloadCounts(workload))
	doc.Paragraph(append(document.Say("Suggested flags: "), code(workload.SuggestedFlags)...))
	doc.FitTable(momentTable(workload))
	doc.FitTable(burstTable(workload))
}

// workloadCounts accounts for every row of the log.
func workloadCounts(workload *record.Workload) document.Line {
	line := document.Say("%s over %s, %d of them with a submission.",
		phrase.Count(workload.Jobs, "job"), phrase.Count(workload.HoursObserved, "hour"), workload.ActiveHours)

	if workload.StepRows > 0 {
		line = line.Then(" Not counted: %s.", phrase.Count(workload.StepRows, "job step"))
	}
	for _, cause := range workload.Skipped {
		line = line.Then(" Skipped, %s: %s.", cause.Key, phrase.Count(cause.Value, "row"))
	}
	return line
}

func momentTable(workload *record.Workload) *document.Table {
	table := new(document.Table)
	table.Labels("Measure")
	table.Numbers("Mean", "σ", "Correlation with duration")

	table.Add(momentRow("arrivals per hour", workload.ArrivalsPerHour, nil)...)
	table.Add(momentRow("duration, hours", workload.DurationHours, nil)...)
	table.Add(momentRow("nodes", workload.Nodes, workload.CorrDurationNodes)...)
	table.Add(momentRow("cores per node", workload.Cores, workload.CorrDurationCores)...)
	return table
}

func momentRow(measure string, moments record.Moments, correlation *float64) []document.Cell {
	return document.Cells(
		measure,
		optional(moments.Mean, phrase.Number),
		optional(moments.Std, phrase.Number),
		optional(correlation, phrase.Number),
	)
}

func burstTable(workload *record.Workload) *document.Table {
	table := new(document.Table)
	table.Labels("Class")
	table.Numbers("Jobs", "Baseline", "Burst probability", "By volume", "Burst hours")
	table.Numbers("Burst jobs", "Hours", "Nodes", "Cores")

	table.Add(burstRow("small", workload.Small)...)
	table.Add(burstRow("heavy", workload.Heavy)...)
	return table
}

func burstRow(class string, bursts record.Bursts) []document.Cell {
	return document.Cells(
		class,
		strconv.Itoa(bursts.JobsInClass),
		fmt.Sprint(bursts.Baseline),
		fmt.Sprintf("%.4f", bursts.EventProb),
		fmt.Sprintf("%.4f", bursts.VolumeProb),
		strconv.Itoa(bursts.BurstHours),
		burstRange(bursts.Jobs),
		burstRange(bursts.Duration),
		burstRange(bursts.Nodes),
		burstRange(bursts.Cores),
	)
}

func burstRange(interval *record.Interval) string {
	if interval == nil {
		return absent
	}
	if interval.Low == interval.High {
		return fmt.Sprintf("%g", interval.Low)
	}
	return fmt.Sprintf("%g–%g", interval.Low, interval.High)
}
