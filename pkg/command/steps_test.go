package command

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// An interUSSReport holds what InterUSS's own code found in one of its reports.
type interUSSReport struct {
	Scenarios []struct {
		LoadEnded *bool `json:"load_completion_met"`
		Steps     []interUSSStep
	}
}

// An interUSSStep has a recorded outcome, a replayed one, and figures for each type of operation.
type interUSSStep struct {
	interUSSOutcome
	Replay interUSSOutcome
	ByType map[string]interUSSFigures `json:"by_type"`
}

// An interUSSOutcome has zero for the times that a step lacks.
type interUSSOutcome struct {
	Verdict   string    `json:"termination_reason"`
	StableAt  time.Time `json:"throughput_stability_time"`
	End       time.Time `json:"end_time"`
	Confirmed bool      `json:"recorded_instants_confirmed"`
}

// interUSSFigures are nil for a step that never became stable.
type interUSSFigures struct {
	Throughput  *float64
	FailureRate *float64 `json:"failure_throughput"`
	Latency     *float64 `json:"latency_all_s"`
}

func TestStepsAgreeWithInterUSS(t *testing.T) {
	reports := fixture.JSON[map[string]interUSSReport](t, fixture.Shared(t, "steps/interuss/expected.json"))

	total := 0
	for name, report := range reports {
		for _, scenario := range report.Scenarios {
			total += len(scenario.Steps)
		}
		t.Run(name, func(t *testing.T) { report.check(t, fixture.Shared(t, "steps/interuss/"+name)) })
	}
	if total != 112 {
		t.Errorf("got %d steps, want 112", total)
	}
}

// check compares what bx reads in the report at path with what InterUSS found.
func (want interUSSReport) check(t *testing.T, path string) {
	out := pipe(t, "", "bx-steps", "--strict", path)
	if pipe(t, "", "bx-scan", path) != out {
		t.Error("bx-scan and bx-steps read the report differently")
	}
	recorded := only[*record.Run](t, out)
	replayed := only[*record.Run](t, pipe(t, "", "bx-steps", "--replay", path))

	i := 0
	for _, scenario := range want.Scenarios {
		for _, step := range scenario.Steps {
			t.Run(fmt.Sprint("step ", i), func(t *testing.T) {
				step.checkVerdicts(t, recorded[i].Step, replayed[i].Step)
				step.checkFigures(t, recorded[i], path, i)
			})
			i++
		}

		last := recorded[i-1].Step
		endedByCriterion := last.Verdict == record.StepCompleted && !strings.HasPrefix(last.LoadEnded, "no criterion")
		if scenario.LoadEnded != nil && endedByCriterion != *scenario.LoadEnded {
			t.Errorf("the load ended with %q", last.LoadEnded)
		}
	}
}

func (want interUSSStep) checkVerdicts(t *testing.T, recorded, replayed *record.Step) {
	// Early reports have no verdicts, and list only the steps that completed.
	want.Verdict = cmp.Or(want.Verdict, record.StepCompleted)
	want.check(t, "recorded", recorded)
	want.Replay.check(t, "replayed", replayed)

	hasEmptySample := want.Verdict == record.StepCompleted && want.StableAt.Equal(want.End)
	wantUnexplained := hasEmptySample || !want.Replay.Confirmed
	if recorded.Unexplained != wantUnexplained {
		t.Errorf("unexplained is %v", recorded.Unexplained)
	}
}

// checkFigures checks step i of the report at path, whose run by default is given, for each type of operation.
func (want interUSSStep) checkFigures(t *testing.T, byDefault *record.Run, path string, i int) {
	for operation, figures := range want.ByType {
		run := byDefault
		if !strings.HasPrefix(operation, "workflow.") {
			out := pipe(t, "", "bx-steps", "--operations", operation, path)
			run = only[*record.Run](t, out)[i]
		}

		// Where no operation ended, InterUSS gives a latency of 0 and bx gives none.
		if figures.Latency != nil && *figures.Latency == 0 {
			figures.Latency = nil
		}
		checkStepMetric(t, run, "throughput", figures.Throughput)
		checkStepMetric(t, run, "failure_rate", figures.FailureRate)
		checkStepMetric(t, run, "latency_mean", figures.Latency)
	}
}

// checkStepMetric checks a metric's value, or with nil that the run lacks the metric.
func checkStepMetric(t *testing.T, run *record.Run, metric string, want *float64) {
	t.Helper()

	got, present := run.Metrics.Lookup(metric)
	switch {
	case want == nil && present:
		t.Errorf("%s is %v, and should be missing", metric, got)
	case want != nil && !present:
		t.Errorf("%s is missing, want %v", metric, *want)
	case want != nil:
		fixture.Near(t, metric, got, *want, 1e-9)
	}
}

func (want interUSSOutcome) check(t *testing.T, what string, step *record.Step) {
	t.Helper()

	stableAt := stepTime(t, step.StableAt)
	end := stepTime(t, step.End)
	if step.Verdict != want.Verdict || !stableAt.Equal(want.StableAt) || !end.Equal(want.End) {
		t.Errorf("%s: got %s from %v to %v, want %s from %v to %v",
			what, step.Verdict, stableAt, end, want.Verdict, want.StableAt, want.End)
	}
}

// stepTime reads one of a step's times, and gives zero for one that it lacks.
func stepTime(t *testing.T, text *string) time.Time {
	t.Helper()
	if text == nil {
		return time.Time{}
	}

	at, err := time.Parse(time.RFC3339Nano, *text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestRealLoadToolsGiveTheirCounts(t *testing.T) {
	cases := []struct{ file, flags, want string }{
		{file: "k6/votacao.json.gz", want: "771 operations, 154 failed"},
		{file: "k6/votacao.json.gz", flags: "--operations iteration", want: "154 operations, 0 failed"},
		{file: "vegeta/rendergun.json", want: "100 operations, 36 failed"},
		{file: "vegeta/rendergun.csv", want: "100 operations, 36 failed"},
		{file: "jmeter/HTMLReportTestFile.csv", want: "255 operations, 3 failed"},
		{file: "jmeter/taurus-slow-stdev.jtl", want: "599 operations, 63 failed"},
		{file: "jmeter/taurus-tabs.jtl", want: "4 operations, 0 failed"},
	}

	for _, c := range cases {
		args := []string{"bx-steps", "--strict", fixture.Shared(t, "steps/"+c.file)}
		args = append(args, strings.Fields(c.flags)...)

		_, messages, code := call("", args...)
		if code != 0 || !strings.Contains(messages, ": "+c.want) {
			t.Errorf("%s: exit code %d, and %q; want %q", c.file, code, messages, c.want)
		}
	}
}

func BenchmarkSteps(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		input := risingLoad(count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				pipe(b, input, "bx-steps")
			}
		})
	}
}

// risingLoad writes the operations of a load test that adds a user every ten seconds.
func risingLoad(count int) string {
	const (
		perSecond = 500
		perStep   = 10 * perSecond
		latency   = 0.02
		failEvery = 1000
	)

	var text strings.Builder
	for i := range count {
		start := float64(i) / perSecond
		users := 1 + i/perStep
		fmt.Fprintf(&text, `{"t0":%.3f,"t1":%.3f,"ok":%v,"load":%d,"user":"u%d"}`+"\n",
			start, start+latency, i%failEvery != 0, users, i%users)
	}
	return text.String()
}
