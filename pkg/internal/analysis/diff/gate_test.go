package diff

import (
	"strconv"
	"strings"
	"testing"

	"bx/pkg/record"
)

func gateAt(margin float64) Options {
	return Options{Margin: margin, Gate: true}
}

func twice(x float64) []float64 {
	return []float64{x, x}
}

func TestGateGoesByEvidence(t *testing.T) {
	const pass, fail, open = record.GatePass, record.GateFail, record.GateInconclusive
	tests := []struct {
		name        string
		metric      string
		base, other []float64
		gate        string
		// says is part of the one line that explains a gate which does not pass.
		says string
	}{
		{name: "unchanged", metric: "time", base: around(100), other: around(100), gate: pass},
		{name: "faster", metric: "time", base: around(100), other: around(50), gate: pass},
		{name: "slower", metric: "time", base: around(100), other: around(120), gate: fail, says: "new: time +20.0% ("},
		{name: "less work", metric: "qps", base: around(100), other: around(80), gate: fail, says: "is worse beyond"},
		{name: "just within", metric: "time", base: around(100), other: around(104), gate: open, says: "runs a side"},
		{name: "on the margin", metric: "time", base: around(100), other: around(105), gate: open, says: "too near"},
		{name: "no direction", metric: "score", base: around(100), other: around(80), gate: open, says: "--higher"},
		{name: "one run", metric: "time", base: []float64{1}, other: []float64{1}, gate: open, says: "at least 3"},
		{name: "missing", metric: "time", base: around(100), gate: open, says: "is missing: only in the base"},
		{name: "constant, on the margin", metric: "time", base: twice(20), other: twice(21), gate: pass},
		{name: "constant, beyond", metric: "time", base: twice(20), other: twice(22), gate: fail, says: "+10.0%"},
		{name: "constant score", metric: "score", base: twice(20), other: twice(9), gate: open, says: "--lower"},
		{name: "up from 0", metric: "allocs", base: twice(0), other: twice(0.01), gate: fail, says: "allocs is worse"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			d := diffOf(t, gateAt(5), test.metric, test.base, test.other)
			wantEqual(t, "gate", d.Gate, test.gate)

			found := Explain([]*record.Diff{d}, 0)
			wantEqual(t, "has an offender", len(found.Offenders) > 0, test.gate == fail)
			wantEqual(t, "is undecided", len(found.Undecided) > 0, test.gate == open)

			lines := strings.Join(append(found.Offenders, found.Undecided...), "\n")
			if !strings.Contains(lines, test.says) {
				t.Errorf("the gate says %q, want %q in that", lines, test.says)
			}
		})
	}
}

func TestNegativeMarginDemandsAGain(t *testing.T) {
	wantEqual(t, "unchanged", diffOf(t, gateAt(-10), "time", around(100), around(100)).Gate, record.GateFail)
	wantEqual(t, "a fifth faster", diffOf(t, gateAt(-10), "time", around(100), around(80)).Gate, record.GatePass)
}

// A loss of 8% lies 3.4 standard errors beyond the margin. With four degrees of
// freedom, p is about 0.013: under 0.05 alone, but not as one test in ten.
func TestFailingIsCorrectedForTheNumberOfTests(t *testing.T) {
	gateAmong := func(count int) string {
		older := side(statOf("i=0", "time", around(100)...))
		newer := side(statOf("i=0", "time", around(108)...))
		for i := 1; i < count; i++ {
			unchanged := statOf("i="+strconv.Itoa(i), "time", around(100)...)
			older.Stats = append(older.Stats, unchanged)
			newer.Stats = append(newer.Stats, unchanged)
		}
		return compared(t, gateAt(5), older, newer)[0].Gate
	}

	wantEqual(t, "alone", gateAmong(1), record.GateFail)
	wantEqual(t, "among ten", gateAmong(10), record.GateInconclusive)
}

func TestCounterIsJudgedOnlyIfTheUserChoseIt(t *testing.T) {
	counter := statOf("", "requests", 100, 100)
	counter.Ungraded = true
	options := gateAt(5)

	diffs := compared(t, options, side(counter), side(counter))
	wantEqual(t, "by default", Explain(diffs, 0).Undecided, []string{"there is no metric to judge"})

	options.Metrics = []string{"requests"}
	diffs = compared(t, options, side(counter), side(counter))
	wantEqual(t, "when chosen", diffs[0].Gate, record.GatePass)
}

func TestFindingsNameTheConfigurationAndFailedRuns(t *testing.T) {
	diffs := compared(t, gateAt(5),
		side(statOf("name=a", "time", 1, 1), statOf("name=b", "time", 1, 1)),
		side(statOf("name=a", "time", 1, 1), statOf("name=b", "time", 2, 2)),
	)

	found := Explain(diffs, 2)
	wantEqual(t, "findings", found, Findings{
		Offenders: []string{"new: time of b +100% (+100% to +100%) is worse beyond the margin"},
		Undecided: []string{"the input has 2 records of failed runs"},
	})
	wantEqual(t, "failure", found.Failure(5), "1 regression beyond the margin of 5%")
}
