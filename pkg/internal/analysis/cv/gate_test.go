package cv

import (
	"math"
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
	crashed := &record.Run{Source: "c.json", Reason: "crashed"}
	crashed.Config.Set("name", record.Text("c"))
	wantEqual(t, "undecided", gate.Judge(stats, []*record.Run{crashed, crashed}).Undecided, []string{
		"b: nothing to judge: only one run",
		"c.json: nothing to judge: no run of its configuration succeeded (crashed)",
	})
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
