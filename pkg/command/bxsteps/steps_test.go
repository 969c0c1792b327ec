package bxsteps

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
)

func TestExitCodesAndMessages(t *testing.T) {
	// The operations take half a second at load 1, and a second at load 2.
	operations := fixture.Read(t, fixture.Root("testdata", "load", "plain.jsonl"))

	t.Chdir(t.TempDir())
	fixture.Write(t, "short.yaml", "step_completion_criteria: {sampling_duration_at_least: 1s}")
	fixture.Write(t, "empty.yaml", "step_completion_criteria: {}")

	cases := []struct {
		args    string
		code    int
		runs    int
		message string
	}{
		{args: "--max-latency 750ms", code: 0, runs: 2, message: "8 operations, 0 failed, in 2 steps"},
		{args: "--criteria short.yaml", code: 0, runs: 2, message: "complete after 1s"},
		{args: "--criteria empty.yaml", code: 2, message: "empty.yaml: step_completion_criteria: the criterion is"},
		{args: "--follow", code: 0, runs: 2, message: "in 2 steps"},
		{args: "--follow --max-latency 750ms", code: 1, runs: 2, message: "load 2: StabilityNotAchieved: mean"},
		{args: "--follow --sample 1m", code: 3, runs: 2, message: "the data left 2 steps undetermined"},
		{args: "--follow .", code: 2, message: "--follow reads one stream"},
		{args: "--follow short.yaml", code: 2, message: "short.yaml: no results"},
	}

	for _, c := range cases {
		var stdout, stderr strings.Builder
		code := Main(strings.Fields(c.args), strings.NewReader(operations), &stdout, &stderr)

		runs := strings.Count(stdout.String(), `"kind":"run"`)
		if code != c.code || runs != c.runs || !strings.Contains(stderr.String(), c.message) {
			t.Errorf("got exit code %d, %d runs and %q; want %+v", code, runs, stderr.String(), c)
		}
	}
}
