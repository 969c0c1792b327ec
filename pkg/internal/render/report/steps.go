package report

import (
	"cmp"
	"slices"
	"strings"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

const stepLegend = "A step's figures cover the time from when it became stable to its end, " +
	"and latency covers failed operations too. " +
	"Only a Completed step's throughput means something; the others are never averaged or fitted."

// stepMetrics are the columns of a table of steps. One that no step has is left out.
var stepMetrics = []string{
	dataset.StepThroughput,
	dataset.StepFailureRate,
	dataset.StepLatencyMean,
	dataset.StepLatencyP95,
	dataset.StepLatencyP99,
}

// stepSection tells how much load each test's system bore, and shows its steps.
func stepSection(set *dataset.Set, _ Options) *Section {
	tests := set.LoadTests()
	if len(tests) == 0 {
		return nil
	}

	var steps []*record.Run
	for _, test := range tests {
		steps = append(steps, test.Steps...)
	}
	completed := lists.Filter(steps, dataset.IsGoodStep)
	section := &Section{
		Title:   "Load steps",
		Finding: document.Say("%d of %s completed.", len(completed), phrase.Count(len(steps), "step")),
		Legend:  document.Say(stepLegend),
	}
	addAttention(&section.Summary, flagLines(flagsOfRuns(steps)))

	if len(tests) == 1 {
		addOnlyTest(section, steps)
	} else {
		addSeveralTests(section, tests)
	}
	return section
}

// addOnlyTest makes the outcome of the one test the finding of the section.
func addOnlyTest(section *Section, steps []*record.Run) {
	section.Finding = append(section.Finding.Then(" "), testOutcome(steps)...)
	addSteps(&section.Details, steps)

	configs := lists.Map(steps, func(step *record.Run) record.Fields {
		return step.Config.Without(dataset.LoadKey(step))
	})
	labels := settings.Label(configs, dataset.RunRoles(steps))
	section.Details.Paragraph(settingsLine("Settings", labels.Shared))
}

// addSeveralTests gives each test a heading with its outcome, and counts the broken ones in the finding.
func addSeveralTests(section *Section, tests []dataset.LoadTest) {
	broken := 0
	for _, test := range tests {
		section.Details.Heading(2, test.Name)
		section.Details.Paragraph(testOutcome(test.Steps))
		addSteps(&section.Details, test.Steps)

		if slices.ContainsFunc(test.Steps, brokeSystem) {
			broken++
		}
	}

	section.Finding = section.Finding.Then(" The system broke in %d of %s.", broken, phrase.Count(len(tests), "test"))
}

func brokeSystem(step *record.Run) bool {
	verdict := step.Step.Verdict
	return verdict == record.StepUnstable || verdict == record.StepStabilityNotAchieved
}

// testOutcome gives a test's highest stable throughput, and the lowest load at which the system broke.
func testOutcome(steps []*record.Run) document.Line {
	var line document.Line
	best := fastestGoodStep(steps)
	if best != nil {
		throughput := unit.Show(best.Metrics.Get(dataset.StepThroughput), best.Units.Get(dataset.StepThroughput))
		line = line.Then("The highest stable throughput is %s, at %s. ", throughput, describeLoad(best))
	}

	broken := lists.Filter(steps, brokeSystem)
	if len(broken) == 0 {
		return line.Then("No step broke the system.")
	}

	// A search tries its loads in any order.
	lowest := slices.MinFunc(broken, compareLoads)
	line = append(line, document.Bold("The system broke at "+describeLoad(lowest))...)
	line = line.Then(": %s", phrase.Sentence(lowest.Step.Criterion))
	if lowest.Step.Failing != "" {
		line = line.Then(" What failed: %s.", lowest.Step.Failing)
	}
	return line
}

func compareLoads(a, b *record.Run) int {
	loadA, _ := dataset.Load(a).Float()
	loadB, _ := dataset.Load(b).Float()
	return cmp.Compare(loadA, loadB)
}

// fastestGoodStep returns the good step with the highest throughput, or nil.
func fastestGoodStep(steps []*record.Run) *record.Run {
	candidates := lists.Filter(steps, func(step *record.Run) bool {
		return dataset.IsGoodStep(step) && hasMetric(step, dataset.StepThroughput)
	})
	if len(candidates) == 0 {
		return nil
	}

	return slices.MaxFunc(candidates, func(a, b *record.Run) int {
		return cmp.Compare(a.Metrics.Get(dataset.StepThroughput), b.Metrics.Get(dataset.StepThroughput))
	})
}

// describeLoad gives a step's axis and its value, as in "load 20".
func describeLoad(step *record.Run) string {
	return dataset.LoadKey(step) + " " + dataset.Load(step).String()
}

// addSteps shows the steps of one test, and why no further step followed.
func addSteps(doc *document.Document, steps []*record.Run) {
	doc.Table(stepTable(steps))
	for _, step := range steps {
		why := step.Step.LoadEnded
		if why != "" {
			doc.Paragraph(document.Say("Why the load ended at %s: %s", dataset.Load(step), phrase.Sentence(why)))
		}
	}
}

func stepTable(steps []*record.Run) *document.Table {
	measured := metricsOfRuns(steps)
	metrics := lists.Filter(stepMetrics, func(metric string) bool { return slices.Contains(measured, metric) })

	table := new(document.Table)
	table.Numbers(dataset.LoadKey(steps[0]))
	table.Text("verdict")
	table.Numbers(metrics...)
	table.Text("cause")

	namesFailures := slices.ContainsFunc(steps, func(step *record.Run) bool { return step.Step.Failing != "" })
	if namesFailures {
		table.Text("what failed")
	}

	figures := metricCells(steps, metrics)
	for i, step := range steps {
		cells := []document.Cell{{Text: dataset.Load(step).String()}, stepVerdictCell(step)}
		cells = append(cells, figures[i]...)
		cells = append(cells, document.Cell{Text: stepCause(step.Step)})
		if namesFailures {
			cells = append(cells, document.Cell{Text: step.Step.Failing})
		}
		table.Add(cells...)
	}
	return table
}

func stepVerdictCell(step *record.Run) document.Cell {
	verdict := step.Step.Verdict
	if step.Step.Unexplained {
		return document.Cell{Text: verdict + " (flagged)", Tone: record.Unsure, Strong: true}
	}
	return document.Cell{Text: verdict, Tone: verdict, Strong: !dataset.IsGoodStep(step)}
}

// stepCause gives what decided the verdict, and the test's own verdict where a replay disagrees with it.
func stepCause(step *record.Step) string {
	if step.Recorded == "" || step.Recorded == step.Verdict {
		return step.Criterion
	}
	return strings.TrimSpace(step.Criterion + " (recorded as " + step.Recorded + ")")
}
