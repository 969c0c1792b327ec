package loadtest

import (
	"strings"
	"testing"
	"time"

	"bx/pkg/record"
)

// editedReport returns the sample report with one piece of its text replaced.
//
// In the sample, step 1 runs from second 0 to 3 and is stable from second 1.
// Step 2 is stable from second 4, and two failures end it at second 5.
func editedReport(t *testing.T, old, replacement string) string {
	t.Helper()

	text := sample(t, "interuss.json")
	if !strings.Contains(text, old) {
		t.Fatalf("the sample lacks %s", old)
	}
	return strings.Replace(text, old, replacement, 1)
}

func TestRecordedVerdictsAreKeptAndExplained(t *testing.T) {
	got := read(t, Options{}, sample(t, "interuss.json"))
	got.wantSteps(t, "1 Completed", "2 Unstable")
	got.wantProblems(t)

	// Three flights of a second each end in the two seconds of the first sample.
	wantMetrics(t, got.runs[0], map[string]float64{"throughput": 1.5, "failure_rate": 0, "latency_mean": 1})
	wantText(t, got.runs[0].Config.Get("scenario").String(), "demo")
	wantText(t, got.runs[1].Reason, "Unstable: 2 failures, limit 1")
	wantText(t, got.runs[1].Step.LoadEnded, "a step was Unstable")
}

func TestQueriesCountOnlyOnRequestAndAreNeverCopied(t *testing.T) {
	got := read(t, Options{Operations: []string{"query.put"}}, sample(t, "interuss.json"))
	got.wantSteps(t, "1 Completed", "2 Unstable")
	wantMetrics(t, got.runs[0], map[string]float64{"throughput": 0.5, "latency_mean": 0.5})

	line, err := record.Append(nil, got.runs[0])
	if err != nil || strings.Contains(string(line), "PLANTED") {
		t.Errorf("got %s, %v", line, err)
	}
}

func TestAVerdictThatNoCriterionExplainsIsFlagged(t *testing.T) {
	got := read(t, Options{}, editedReport(t, `"2s"`, `"9s"`))
	got.wantSteps(t, "1 Completed", "2 Unstable")

	run := got.runs[0]
	if !run.Step.Unexplained || len(run.Flags) != 1 {
		t.Fatalf("unexplained is %v, with the flags %v", run.Step.Unexplained, run.Flags)
	}
	wantText(t, run.Flags[0].Message,
		"the step at load 1 is Completed, but no criterion explains this verdict; the users' tasks may have ended")
}

func TestASampleOfNoLengthIsFlagged(t *testing.T) {
	got := read(t, Options{Replay: true}, editedReport(t, `"2s"`, `"0s"`))
	got.wantSteps(t, "1 Completed", "2 Completed")
	wantText(t, got.runs[0].Reason, "Completed, but its sample has no length, so its throughput means nothing")
	wantText(t, got.runs[1].Step.LoadEnded,
		"no criterion ended it: the test was stopped, or the report is an intermediate one")
}

func TestAReplayMayEndInTheSecondAfterTheStep(t *testing.T) {
	got := read(t, Options{Replay: true}, editedReport(t, `"2s"`, `"2.5s"`))
	got.wantSteps(t, "1 Completed", "2 Unstable")

	flags := got.runs[0].Flags
	if len(flags) != 1 {
		t.Fatalf("got the flags %v", flags)
	}
	wantText(t, flags[0].Message, "the verdict at load 1 was reached in the second after the step's recorded end")
}

func TestTheUsersCriteriaGetNoExtraSecond(t *testing.T) {
	got := read(t, Options{Sample: 2500 * time.Millisecond}, sample(t, "interuss.json"))
	got.wantSteps(t, "1 Undetermined", "2 Unstable")
	wantText(t, got.runs[0].Step.Recorded, "Completed")
}

func TestALimitReplacesTheReportsInstability(t *testing.T) {
	got := read(t, Options{MaxLatency: 900 * time.Millisecond}, sample(t, "interuss.json"))
	got.wantSteps(t, "1 StabilityNotAchieved", "2 StabilityNotAchieved")
}

func TestOnlyTheFirstStepThatEndsTheLoadIsMarked(t *testing.T) {
	got := read(t, Options{}, editedReport(t, `"completed_steps": 9`, `"completed_steps": 1`))
	got.wantSteps(t, "1 Completed", "2 Unstable")
	wantText(t, got.runs[0].Step.LoadEnded, "1 step completed, limit 1")
	wantText(t, got.runs[1].Step.LoadEnded, "")
}

func TestAStepWithoutAVerdictWasCompleted(t *testing.T) {
	got := read(t, Options{}, editedReport(t, `"termination_reason": "Completed", `, ""))
	got.wantSteps(t, "1 Completed", "2 Unstable")
}

func TestTheCountingRuleIsInferredFromTheVerdicts(t *testing.T) {
	// Two failures that began before step 2 would have ended it before it became stable.
	const early = `{"t0": "2026-03-01T10:00:02Z", "t1": "2026-03-01T10:00:03.5Z"}, `

	got := read(t, Options{}, editedReport(t, `"unsuccessful": [`, `"unsuccessful": [`+early+early))
	got.wantSteps(t, "1 Completed", "2 Unstable")
	wantText(t, got.runs[1].Step.Criterion, "2 failures, limit 1")
}

func TestAReportWithoutCriteriaCannotBeCheckedOrReplayed(t *testing.T) {
	const lacks = "in: demo: the report lacks the criteria of this scenario's load"
	text := editedReport(t, `"load": "ramp"`, `"load": "other"`)

	unchecked := read(t, Options{}, text)
	unchecked.wantSteps(t, "1 Completed", "2 Unstable")
	unchecked.wantProblems(t, lacks+"; its verdicts are taken unchecked")

	replayed := read(t, Options{Replay: true}, text)
	replayed.wantSteps(t)
	replayed.wantProblems(t, lacks)

	options := withCriteria(t, "throughput_stability_criteria: {phase_duration_at_least: 1s}")
	byFile := read(t, options, text)
	byFile.wantSteps(t, "1 Completed", "2 Completed")
	byFile.wantProblems(t)
}

func TestUnusableStepsAreAProblemOfTheirScenario(t *testing.T) {
	const unreadable = "in: demo: step 1 lacks a readable load_factor, start_time, " +
		"throughput_stability_time or end_time"

	read(t, Options{}, editedReport(t, `"load_factor": 1.0`, `"load_factor": null`)).wantProblems(t, unreadable)
	read(t, Options{}, editedReport(t, `stability_time": "`, `stability_time": "x`)).wantProblems(t, unreadable)
	read(t, Options{}, editedReport(t, `"steps"`, `"other"`)).wantProblems(t, "in: demo: it has no finished step")
}

func TestADamagedReportIsAnError(t *testing.T) {
	read(t, Options{}, sample(t, "interuss.json")+"{}").wantError(t, "text follows the report")
	read(t, Options{}, editedReport(t, `"t0"`, `"t2"`)).wantError(t, "an operation lacks t0 or t1")
	read(t, Options{}, editedReport(t, `"t1": "`, `"t1": "x`)).wantError(t, "not RFC 3339")

	const noResults = `{"codebase_version": "v1", "configuration": {}, "report": null}`
	read(t, Options{}, noResults).wantError(t, "it may be a configuration")
}
