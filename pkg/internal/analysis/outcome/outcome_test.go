package outcome

import (
	"strings"
	"testing"

	"bx/pkg/internal/analysis/dataset"
	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// Three failures fall to three given runs of six in one way of 20. In Fisher's
// tea tasting, three or more of four cups are right in 17 ways of 70.
func TestFishersExactTest(t *testing.T) {
	fixture.Near(t, "all against none", Tally{Failed: 3, Total: 3}.PAbove(Tally{Total: 3}), 1.0/20, 1e-9)
	fixture.Near(t, "tea", Tally{Failed: 3, Total: 4}.PAbove(Tally{Failed: 1, Total: 4}), 17.0/70, 1e-9)
	fixture.Near(t, "one failure", Tally{Failed: 1, Total: 10000}.PAbove(Tally{Total: 10000}), 0.5, 1e-6)
	fixture.Near(t, "fewer", Tally{Total: 9}.PAbove(Tally{Failed: 1, Total: 9}), 1, 1e-9)
}

func TestTalliesCountFailedRunsOnce(t *testing.T) {
	stats := []*record.Stat{
		{Values: record.Series{1}, Runs: []record.RunRef{{Requests: 10}}},
		{Values: record.Series{1, 2}, Runs: []record.RunRef{{Requests: 10}, {Requests: 10, Errors: 2}}},
	}
	failed := []*record.Run{{Run: "job"}, {Run: "job"}, {Requests: 10, Errors: 5}}

	requests := Requests(stats, failed)
	if requests != (Tally{Failed: 7, Total: 30, WorstShare: 0.5}) {
		t.Errorf("got %#v requests", requests)
	}
	runs := Runs(stats, failed)
	if runs.String() != "2 of 4" {
		t.Errorf("got %v runs, want 2 of 4", runs)
	}
}

func TestGoodRunsDoNotDiluteOneThatMostlyFailed(t *testing.T) {
	mostlyFailed := Tally{Failed: 90, Total: 2000, WorstShare: 0.9}
	if !strings.HasPrefix(mostlyFailed.Doubt(10), "90.0% of one run's requests failed") {
		t.Errorf("got the doubt %q", mostlyFailed.Doubt(10))
	}

	partlyFailed := Tally{Failed: 30, Total: 2000, WorstShare: 0.3}
	if partlyFailed.Doubt(10) != "" || mostlyFailed.Doubt(95) != "" {
		t.Error("got a doubt about failures within the limit")
	}
}

func TestStatusInTheConfigSaysThatRunsFailed(t *testing.T) {
	tests := []struct {
		key, value, role string
		want             bool
	}{
		{key: "success", value: "False", want: true},
		{key: "Status", value: "timed out", want: true},
		{key: "failed", value: "yes", want: true},
		{key: "success", value: "true"},
		{key: "result", value: "error"},
		{key: "state", value: "warm"},
		{key: "retry_on_error", value: "true"},
		{key: "status", value: "error", role: record.RoleSetting},
	}
	for _, test := range tests {
		stat := &record.Stat{Roles: record.Roles{{Key: test.key, Value: test.role}}}
		stat.Config.Set(test.key, record.Text(test.value))

		got := StatusDoubt(stat, dataset.NewPatterns([]string{"result"})) != ""
		if got != test.want {
			t.Errorf("%+v: got the opposite", test)
		}
	}
}
