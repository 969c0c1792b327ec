package report

import (
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

func stepSection(set *dataset.Set, _ Options) *Section {
	tests, names := set.LoadTests()
	if len(tests) == 0 {
		return nil
	}
	all := slices.Concat(tests...)
	good := where(all, dataset.IsGoodStep)
	section := &Section{Title: "Load steps", Finding: document.Say("%d of %s completed.", len(good), phrase.Count(len(all), "step")),
		Legend: document.Say("A step's figures cover the time from when it became stable to its end, and latency covers failed operations too. " +
			"Only a Completed step's throughput means something; the others are never averaged or fitted.")}
	var flags []record.Flag
	for i, steps := range tests {
		if len(tests) == 1 {
			section.Finding = append(section.Finding.Then(" "), stepFinding(steps)...)
		} else {
			section.Details.Heading(2, names[i])
			section.Details.Paragraph(stepFinding(steps))
		}
		section.Details.Table(stepTable(steps))
		for _, run := range steps {
			if flags = append(flags, run.Flags...); run.Step.LoadEnded != "" {
				section.Details.Paragraph(document.Say("Why the load ended at %s: %s", run.Config.Get("load"), phrase.Sentence(run.Step.LoadEnded)))
			}
		}
	}
	if broken := where(tests, func(steps []*record.Run) bool { return slices.ContainsFunc(steps, isBroken) }); len(tests) > 1 {
		section.Finding = section.Finding.Then(" The system broke in %d of %s.", len(broken), phrase.Count(len(tests), "test"))
	} else {
		section.Details.Paragraph(shared("Settings", settings.Label(each(all, func(r *record.Run) record.Fields { return r.Config.Without("load") }), nil).Shared))
	}
	attention(&section.Summary, flagLines(flags))
	return section
}

func isBroken(run *record.Run) bool {
	return run.Step.Verdict == record.StepUnstable || run.Step.Verdict == record.StepStabilityNotAchieved
}

func stepFinding(steps []*record.Run) (line document.Line) {
	var best *record.Run
	for _, run := range where(steps, dataset.IsGoodStep) {
		if _, ok := run.Metrics.Lookup("throughput"); ok && (best == nil || run.Metrics.Get("throughput") > best.Metrics.Get("throughput")) {
			best = run
		}
	}
	if best != nil {
		line = line.Then("The highest stable throughput is %s, at load %s. ", unit.Show(best.Metrics.Get("throughput"), best.Units.Get("throughput")), best.Config.Get("load"))
	}
	if i := slices.IndexFunc(steps, isBroken); i >= 0 {
		return append(line, document.Bold("The system broke at load "+steps[i].Config.Get("load").String())...).Then(": %s", phrase.Sentence(steps[i].Step.Criterion))
	}
	return line.Then("No step broke the system.")
}

func stepTable(steps []*record.Run) *document.Table {
	metrics := where([]string{"throughput", "failure_rate", "latency_mean", "latency_p95", "latency_p99"}, func(metric string) bool {
		return slices.ContainsFunc(steps, func(r *record.Run) bool {
			_, ok := r.Metrics.Lookup(metric)
			return ok
		})
	})
	columns := each(metrics, func(metric string) []document.Cell { return runColumn(steps, metric) })
	t := new(document.Table).Numbers("load").Text("verdict").Numbers(metrics...).Text("cause")
	for i, run := range steps {
		verdict := document.Cell{Text: run.Step.Verdict, Tone: run.Step.Verdict, Strong: !dataset.IsGoodStep(run)}
		if run.Step.Unexplained {
			verdict.Text, verdict.Tone = verdict.Text+" (flagged)", record.Unsure
		}
		cause := run.Step.Criterion
		if recorded := run.Step.Recorded; recorded != "" && recorded != run.Step.Verdict {
			cause = strings.TrimSpace(cause + " (recorded as " + recorded + ")")
		}
		t.Add(slices.Concat([]document.Cell{{Text: run.Config.Get("load").String()}, verdict}, each(columns, func(column []document.Cell) document.Cell { return column[i] }), document.Cells(cause))...)
	}
	return t
}
