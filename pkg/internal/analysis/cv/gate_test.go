package cv

import (
	"math"
	"strings"
	"testing"

	"bx/pkg/record"
)

// The CV of 99, 100 and 101 is 1%. By the chi-squared table for two degrees of
// freedom, its 95% interval runs from 0.52% to 6.29%.
func TestGateJudgesTheCVOrItsInterval(t *testing.T) {
	stats := computed(t, Defaults(), timesOf(99, 100, 101))
	const line = "all runs: time has a CV of 1.00%"
	const lineWithInterval = line + " (0.52% to 6.29%)"

	tests := []struct {
		name string
		gate Gate
		want Findings
	}{
		{name: "under the limit", gate: Gate{MaxCV: 2}},
		{name: "over the limit", gate: Gate{MaxCV: 0.9}, want: Findings{Offenders: []string{line}}},
		{name: "certainly under", gate: Gate{MaxCV: 7, Certain: true}},
		{
			name: "certainly over",
			gate: Gate{MaxCV: 0.5, Certain: true},
			want: Findings{Offenders: []string{lineWithInterval}},
		},
		{
			name: "uncertain",
			gate: Gate{MaxCV: 2, Certain: true},
			want: Findings{Undecided: []string{
				lineWithInterval + ", which may lie on either side of the limit; more runs would tell",
			}},
		},
	}
	for _, test := range tests {
		wantEqual(t, test.name, test.gate.Judge(stats, nil), test.want)
	}
}

func TestOutlierKeepsACertainGateFromPassing(t *testing.T) {
	stats := computed(t, Defaults(), timesOf(100, 101, 99, 100, 120))
	found := Gate{MaxCV: 90, Certain: true}.Judge(stats, nil)
	wantEqual(t, "undecided", len(found.Undecided), 1)
	wantEqual(t, "offenders", found.Offenders, nil)
}

func TestGateDoesNotPassWithoutEvidence(t *testing.T) {
	gate := Gate{MaxCV: 5}
	wantEqual(t, "no input", gate.Judge(nil, nil).Undecided, []string{"nothing to judge: the input has no runs"})

	stats := computed(t, Defaults(), with("name", "a", timesOf(99, 100)), with("name", "b", timesOf(1)))
	crashed := &record.Run{Source: "c.json", Status: record.StatusFailed, Reason: "crashed"}
	crashed.Config.Set("name", record.Text("c"))
	wantEqual(t, "undecided", gate.Judge(stats, []*record.Run{crashed, crashed}).Undecided, []string{
		"b: nothing to judge: only one run",
		"c.json: nothing to judge: no run of its configuration succeeded (crashed)",
	})
}

func TestSteadyFailuresDoNotPass(t *testing.T) {
	withErrors := timesOf(99, 100)
	withErrors.Runs = []record.RunRef{{Requests: 100, Errors: 30}, {Requests: 100}}
	incomplete := timesOf(99, 100)
	incomplete.Flags = []record.Flag{{Type: record.FlagIncomplete, Message: "half was cut off"}}
	failed := &record.Run{Status: record.StatusFailed}

	tests := []struct {
		stat    *record.Stat
		leftOut []*record.Run
		says    string
	}{
		{stat: withErrors, says: "30 of 200 requests failed, which is over 10%"},
		{stat: incomplete, says: "half was cut off"},
		{stat: with("success", "false", timesOf(99, 100)), says: "success=false says that the runs failed"},
		{stat: timesOf(99, 100), leftOut: []*record.Run{failed, failed, failed}, says: "3 of 5 runs failed"},
	}
	for _, test := range tests {
		found := Gate{MaxCV: 5, MaxFailures: 10}.Judge(computed(t, Defaults(), test.stat), test.leftOut)
		if len(found.Undecided) != 1 || !strings.Contains(found.Undecided[0], test.says) {
			t.Errorf("the gate says %q, want %q in that", found.Undecided, test.says)
		}
	}

	tolerant := Gate{MaxCV: 5, MaxFailures: 15}
	wantEqual(t, "within the limit", tolerant.Judge(computed(t, Defaults(), withErrors), nil), Findings{})
}

func TestSkippedRunsAndExactMetricsPass(t *testing.T) {
	exact := with("name", "a", timesOf(100))
	exact.Exact = true
	skipped := &record.Run{Status: record.StatusFailed, Skipped: true}
	skipped.Config.Set("name", record.Text("b"))

	found := Gate{MaxCV: 5}.Judge(computed(t, Defaults(), exact), []*record.Run{skipped})
	wantEqual(t, "findings", found, Findings{Notes: []string{"skipped on purpose: b"}})
}

func TestMetricOfOneRunOrOfOtherConfigurationsIsNotJudged(t *testing.T) {
	memory := func(values ...float64) *record.Stat { return &record.Stat{Metric: "memory", Values: values} }

	stats := computed(t, Defaults(), timesOf(100), memory(5, 5))
	wantEqual(t, "one run", Gate{MaxCV: 5}.Judge(stats, nil).Undecided, []string{
		"all runs: time cannot be judged: only one run",
	})

	all := []*record.Stat{with("name", "a", timesOf(1)), with("name", "b", memory(1)), with("model", "m", memory(1))}
	wantEqual(t, "lacking", Lacking(all, []string{"t*", "*"}), []string{"b: nothing to judge: it lacks t*"})
}

func TestUngradedMetricIsJudgedOnlyOnRequest(t *testing.T) {
	noisy := timesOf(90, 100, 110)
	noisy.Ungraded = true
	stats := computed(t, Defaults(), noisy)

	wantEqual(t, "by default", Gate{MaxCV: 5}.Judge(stats, nil), Findings{
		Undecided: []string{"all runs: nothing to judge: it has no graded metric"},
	})

	gate := Gate{MaxCV: 5, Ungraded: true}
	wantEqual(t, "on request", gate.Failure(gate.Judge(stats, nil)), "1 CV is over the limit of 5%")
}

func TestUnboundedRangeHasNoUpperEnd(t *testing.T) {
	wantEqual(t, "range", Range(&record.Interval{Low: 12, High: math.Inf(1)}), "12.0% or more")
}
