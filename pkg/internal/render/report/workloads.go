package report

import (
	"fmt"
	"strconv"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

func workloadSection(set *dataset.Set, _ Options) *Section {
	if len(set.Workloads) == 0 {
		return nil
	}
	section := &Section{Title: "Workload", Legend: document.Say("A burst's probability is the share of hours in which a class exceeded its baseline by a burst's least size. " +
		"The ranges come from the busiest of those hours. Not every version of powersched accepts the range flags.")}
	jobs, warnings := 0, 0
	for _, w := range set.Workloads {
		jobs, warnings = jobs+w.Jobs, warnings+len(w.Flags)
		workloadDetails(&section.Details, w)
	}
	section.Finding = document.Say("%s in %s, with %s.", phrase.Count(jobs, "job"), phrase.Count(len(set.Workloads), "log"), phrase.Count(warnings, "warning"))
	return section
}

func workloadDetails(d *document.Document, w *record.Workload) {
	d.Heading(2, w.Source)
	line := document.Say("%s over %s, %d of them with a submission.", phrase.Count(w.Jobs, "job"), phrase.Count(w.HoursObserved, "hour"), w.ActiveHours)
	if w.StepRows > 0 {
		line = line.Then(" Not counted: %s.", phrase.Count(w.StepRows, "job step"))
	}
	for _, cause := range w.Skipped {
		line = line.Then(" Skipped, %s: %s.", cause.Key, phrase.Count(cause.Value, "row"))
	}
	d.Paragraph(line)
	d.List(each(w.Flags, func(f record.Flag) document.Line {
		return document.Bold("Warning").Then(": %s", phrase.Sentence(f.Message))
	}))
	t := new(document.Table).Text("Measure").Numbers("Mean", "σ", "Correlation with duration")
	add := func(name string, m record.Moments, correlation *float64) {
		t.Add(document.Cells(name, optional(m.Mean, phrase.Number), optional(m.Std, phrase.Number), optional(correlation, phrase.Number))...)
	}
	add("arrivals per hour", w.ArrivalsPerHour, nil)
	add("duration, hours", w.DurationHours, nil)
	add("nodes", w.Nodes, w.CorrDurationNodes)
	add("cores per node", w.Cores, w.CorrDurationCores)
	d.Table(t)
	ends := func(i *record.Interval) string {
		if i == nil {
			return absent
		}
		return fmt.Sprintf("%g–%g", i.Low, i.High)
	}
	t = new(document.Table).Text("Class").Numbers("Jobs", "Baseline", "Burst probability", "By volume", "Burst hours", "Burst jobs", "Hours", "Nodes", "Cores")
	for i, b := range [...]record.Bursts{w.Small, w.Heavy} {
		t.Add(document.Cells([...]string{"small", "heavy"}[i], strconv.Itoa(b.JobsInClass), fmt.Sprint(b.Baseline), fmt.Sprintf("%.4f", b.EventProb), fmt.Sprintf("%.4f", b.VolumeProb),
			strconv.Itoa(b.BurstHours), ends(b.Jobs), ends(b.Duration), ends(b.Nodes), ends(b.Cores))...)
	}
	d.Table(t)
	d.Paragraph(append(document.Say("Suggested flags: "), document.Span{Text: w.SuggestedFlags, Style: document.Code}))
}
