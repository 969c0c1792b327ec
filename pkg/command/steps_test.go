package command

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

type expectedOutcome struct {
	Reason    string  `json:"termination_reason"`
	StableAt  *string `json:"throughput_stability_time"`
	End       *string `json:"end_time"`
	Confirmed bool    `json:"recorded_instants_confirmed"`
}

func (want expectedOutcome) check(t *testing.T, what string, step *record.Step) {
	t.Helper()
	instant := func(text *string) (at time.Time) {
		if text != nil {
			at, _ = time.Parse(time.RFC3339Nano, *text)
		}
		return at
	}
	if step.Verdict != want.Reason || !instant(step.StableAt).Equal(instant(want.StableAt)) || !instant(step.End).Equal(instant(want.End)) {
		t.Errorf("%s: got %s from %v to %v, want %s from %v to %v", what, step.Verdict, instant(step.StableAt), instant(step.End), want.Reason, instant(want.StableAt), instant(want.End))
	}
}

func TestInterUSSOracles(t *testing.T) {
	total := 0
	for name, report := range fixture.JSON[map[string]struct {
		Scenarios []struct {
			LoadEnded *bool `json:"load_completion_met"`
			Steps     []struct {
				expectedOutcome
				Replay expectedOutcome
				ByType map[string]struct {
					Throughput *float64
					Failures   *float64 `json:"failure_throughput"`
					Latency    *float64 `json:"latency_all_s"`
				} `json:"by_type"`
			}
		}
	}](t, fixture.Shared(t, "steps/interuss/expected.json")) {
		path := fixture.Shared(t, "steps/interuss/"+name)
		out := pipe(t, "", "bx-steps", "--strict", path)
		if pipe(t, "", "bx-scan", path) != out {
			t.Errorf("bx-scan reads %s differently", name)
		}
		runs, replayed, i := only[*record.Run](t, out), only[*record.Run](t, pipe(t, "", "bx-steps", "--replay", path)), 0
		for _, scenario := range report.Scenarios {
			for _, want := range scenario.Steps {
				what, step := fmt.Sprint(name, " step ", i), runs[i].Step
				if want.Reason == "" {
					want.Reason = record.StepCompleted
				}
				want.check(t, what, step)
				want.Replay.check(t, what+" replayed", replayed[i].Step)
				if empty := want.StableAt != nil && *want.StableAt == *want.End && want.Reason == record.StepCompleted; step.Unexplained != (!want.Replay.Confirmed || empty) {
					t.Errorf("%s: unexplained is %v", what, step.Unexplained)
				}
				for kind, figures := range want.ByType {
					run := runs[i]
					if !strings.HasPrefix(kind, "workflow.") {
						run = only[*record.Run](t, pipe(t, "", "bx-steps", "--operations", kind, path))[i]
					}
					for metric, w := range map[string]*float64{"throughput": figures.Throughput, "failure_rate": figures.Failures, "latency_mean": figures.Latency} {
						// Upstream gives a latency of 0 where there is none.
						if got, ok := run.Metrics.Lookup(metric); w != nil {
							fixture.Near(t, what+" "+metric, got, *w, 1e-9)
						} else if ok {
							t.Errorf("%s has a %s", what, metric)
						}
					}
				}
				i, total = i+1, total+1
			}
			last := runs[i-1].Step
			if met := last.Verdict == record.StepCompleted && !strings.HasPrefix(last.LoadEnded, "no criterion"); scenario.LoadEnded != nil && met != *scenario.LoadEnded {
				t.Errorf("%s: the load ended with %q", name, last.LoadEnded)
			}
		}
	}
	if total != 112 {
		t.Errorf("%d steps", total)
	}
}

func TestRealLoadToolsGiveTheirCounts(t *testing.T) {
	for name, want := range map[string]string{
		"k6/votacao.json.gz": "771 operations, 154 failed", "vegeta/rendergun.json": "100 operations, 36 failed", "vegeta/rendergun.csv": "100 operations, 36 failed",
		"jmeter/HTMLReportTestFile.csv": "255 operations, 3 failed", "jmeter/taurus-slow-stdev.jtl": "599 operations, 63 failed", "jmeter/taurus-tabs.jtl": "4 operations, 0 failed",
	} {
		if _, messages, code := call("", "bx-steps", "--strict", fixture.Shared(t, "steps/"+name)); code != 0 || !strings.Contains(messages, want) {
			t.Errorf("%s: exit %d: %s", name, code, messages)
		}
	}
	if _, messages, _ := call("", "bx-steps", "--operations", "iteration", fixture.Shared(t, "steps/k6/votacao.json.gz")); !strings.Contains(messages, "154 operations, 0 failed") {
		t.Error(messages)
	}
}

func BenchmarkSteps(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		var input strings.Builder
		for i := range count {
			fmt.Fprintf(&input, `{"t0":%.3f,"t1":%.3f,"ok":%v,"load":%d,"user":"u%d"}`+"\n", float64(i)/500, float64(i)/500+0.02, i%1000 != 0, 1+i/5000, i%(1+i/5000))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				pipe(b, input.String(), "bx-steps")
			}
		})
	}
}
