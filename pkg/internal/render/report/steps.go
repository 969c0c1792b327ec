package report

import (
	"cmp"
	"fmt"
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

const stepLegend = "A step's figures cover the time from when it became stable to its end. " +
	"Latency is the mean, or the percentile named, and covers failed operations too. " +
	"Only a Completed step's throughput means something. The others are never averaged or fitted."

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
	section.Details.Heading(2, "Steps")
	addSteps(&section.Details, steps)

	configs := lists.Map(steps, func(step *record.Run) record.Fields {
		return step.Config.Without(dataset.LoadKey(step))
	})
	labels := settings.Label(configs, dataset.RunRoles(steps))
	section.Details.Paragraph(settingsLine("Settings", labels.Shared))
}

// addSeveralTests names the broken tests in the finding, compares all in a table, and gives each a heading.
func addSeveralTests(section *Section, tests []dataset.LoadTest) {
	var broken []string
	for _, test := range tests {
		section.Details.Heading(2, test.Name)
		section.Details.Paragraph(testOutcome(test.Steps))
		addSteps(&section.Details, test.Steps)

		if lowestBrokenStep(test.Steps) != nil {
			broken = append(broken, test.Name)
		}
	}

	section.Summary.Heading(2, "Tests")
	section.Summary.FitTable(testTable(tests))

	if len(broken) == 0 {
		section.Finding = section.Finding.Then(" The system broke in none of the %d tests.", len(tests))
		return
	}
	warning := fmt.Sprintf("The system broke in %d of %d tests", len(broken), len(tests))
	section.Finding = thenBold(section.Finding, warning).Then(": %s.", phrase.List(broken, maxNamesListed))
}

// testTable gives the outcome of each test in a row.
func testTable(tests []dataset.LoadTest) *document.Table {
	table := new(document.Table).Labels("test").Numbers("highest stable throughput").Text("at", "broke at")
	table.KeepTogether()

	for _, test := range tests {
		cells := document.Cells(test.Name, absent, absent, absent)
		if best := fastestGoodStep(test.Steps); best != nil {
			cells[1].Text = throughputOf(best)
			cells[2].Text = describeLoad(best)
		}
		if broken := lowestBrokenStep(test.Steps); broken != nil {
			cells[3] = document.Cell{Text: describeLoad(broken), Tone: broken.Step.Verdict, Strong: true}
		}
		table.Add(cells...)
	}
	return table
}

func throughputOf(step *record.Run) string {
	return unit.Show(step.Metrics.Get(dataset.StepThroughput), step.Units.Get(dataset.StepThroughput))
}

// lowestBrokenStep returns the step with the least load that broke the system, or nil.
// That need not be the first, since a search goes back down after a step that failed.
func lowestBrokenStep(steps []*record.Run) *record.Run {
	broken := lists.Filter(steps, brokeSystem)
	if len(broken) == 0 {
		return nil
	}

	return slices.MinFunc(broken, compareLoads)
}

func compareLoads(a, b *record.Run) int {
	return settings.CompareValues(dataset.Load(a), dataset.Load(b))
}

// inOrderOfLoad sorts the steps of a search. A test that returns to a load keeps its order, which shows the recovery.
func inOrderOfLoad(steps []*record.Run) []*record.Run {
	loads := distinctNames(steps, func(step *record.Run) string { return dataset.Load(step).String() })
	if len(loads) < len(steps) {
		return steps
	}
	return slices.SortedStableFunc(slices.Values(steps), compareLoads)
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
		line = line.Then("The highest stable throughput is %s, at %s. ", throughputOf(best), describeLoad(best))
	}

	broken := lowestBrokenStep(steps)
	if broken == nil {
		return line.Then("No step broke the system.")
	}

	line = append(line, document.Bold("The system broke at "+describeLoad(broken))...)
	return line.Then(": %s", withWhatFailed(broken.Step.Criterion, broken.Step))
}

// withWhatFailed makes a sentence of a step's cause, and adds one on the operations that failed, if they are known.
func withWhatFailed(cause string, step *record.Step) string {
	if step.Failing == "" {
		return phrase.Sentence(cause)
	}

	failing := "What failed: " + phrase.Sentence(step.Failing)
	if cause == "" {
		return failing
	}
	return phrase.Sentence(cause) + " " + failing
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
	steps = inOrderOfLoad(steps)
	table := stepTable(steps)
	if table.Fits() {
		doc.FitTable(table)
	} else {
		doc.FitTable(table.Without(causeHeading, failingHeading))
		doc.List(causeLines(steps))
	}

	for _, step := range steps {
		why := step.Step.LoadEnded
		if why != "" {
			doc.Paragraph(document.Say("Why the load ended at %s: %s", dataset.Load(step), phrase.Sentence(why)))
		}
	}
}

// causeLines tells each cause once, with the steps that it decided.
func causeLines(steps []*record.Run) []document.Line {
	causeOf := func(step *record.Run) string { return withWhatFailed(stepCause(step.Step), step.Step) }
	explained := lists.Filter(steps, func(step *record.Run) bool {
		return stepCause(step.Step) != "" || step.Step.Failing != ""
	})

	return lists.Map(lists.Partition(explained, causeOf), func(same []*record.Run) document.Line {
		loads := distinctNames(same, func(step *record.Run) string { return dataset.Load(step).String() })
		return document.Say("At %s %s: %s", dataset.LoadKey(same[0]), phrase.List(loads, len(loads)), causeOf(same[0]))
	})
}

// These columns of a table of steps hold text of any length.
const (
	causeHeading   = "cause"
	failingHeading = "what failed"
)

// shortLatencies names the latency once, so that all of a step's figures fit one table.
var shortLatencies = strings.NewReplacer(
	dataset.StepLatencyMean, "latency",
	dataset.StepLatencyP95, "p95",
	dataset.StepLatencyP99, "p99",
)

func stepTable(steps []*record.Run) *document.Table {
	measured := readingsOf(steps)
	var shown record.Map[[]reading]
	for _, metric := range stepMetrics {
		shown.Set(metric, measured.Get(metric))
	}

	columns := runColumns(shown)
	headings := headingsOf(columns)
	if len(measured.Get(dataset.StepLatencyMean)) > 0 {
		headings = lists.Map(headings, shortLatencies.Replace)
	}

	table := new(document.Table).Labels(dataset.LoadKey(steps[0]))
	table.Text("verdict").Numbers(headings...).Text(causeHeading, failingHeading)
	table.Columns[0].Numeric = true

	for i, step := range steps {
		cells := []document.Cell{{Text: dataset.Load(step).String()}, stepVerdictCell(step)}
		cells = append(cells, cellsInRow(columns, i)...)
		cells = append(cells, document.Cells(stepCause(step.Step), step.Step.Failing)...)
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
