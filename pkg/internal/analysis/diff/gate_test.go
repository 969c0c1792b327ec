package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/record"
)

func gateAt(margin float64) Options {
	options := Defaults()
	options.Margin = margin
	options.Gate = true
	return options
}

// wantGate checks how the whole gate stands, and that its findings hold a text.
func wantGate(t *testing.T, result Result, want, says string) {
	t.Helper()
	got := record.GatePass
	switch {
	case len(result.Offenders) > 0:
		got = record.GateFail
	case len(result.Undecided) > 0:
		got = record.GateInconclusive
	}

	lines := strings.Join(slices.Concat(result.Offenders, result.Undecided), "\n")
	if got != want || !strings.Contains(lines, says) {
		t.Errorf("the gate is %q and says %q; want %q, and %q in that", got, lines, want, says)
	}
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
			older := side(statOf("", test.metric, test.base...))
			newer := side(statOf("", test.metric, test.other...))
			found := resultOf(t, gateAt(5), older, newer)
			wantEqual(t, "gate", found.Diffs[0].Gate, test.gate)
			wantGate(t, found, test.gate, test.says)
		})
	}
}

func TestMarginIsAPercentageOfTheBaseBothWays(t *testing.T) {
	tests := []struct {
		metric        string
		margin, value float64
		want          string
	}{
		{metric: "qps", margin: 5, value: 95.1, want: record.GatePass},
		{metric: "qps", margin: 5, value: 95, want: record.GatePass},
		{metric: "qps", margin: 5, value: 94.9, want: record.GateFail},
		{metric: "qps", margin: 50, value: 55, want: record.GatePass},
		{metric: "qps", margin: 200, value: 1, want: record.GatePass},
		{metric: "qps", margin: -10, value: 110.5, want: record.GatePass},
		{metric: "qps", margin: -10, value: 109.5, want: record.GateFail},
		{metric: "score", margin: 5, value: 95.1, want: record.GatePass},
		{metric: "time", margin: 5, value: 105.1, want: record.GateFail},
	}
	for _, test := range tests {
		d := diffOf(t, gateAt(test.margin), test.metric, twice(100), twice(test.value))
		wantEqual(t, fmt.Sprint(test), d.Gate, test.want)
	}
}

func TestOneRunDecidesAnExactMetric(t *testing.T) {
	exact := func(value float64) Input {
		s := statOf("", "code_bytes", value)
		s.Exact = true
		return side(s)
	}

	wantGate(t, resultOf(t, gateAt(5), exact(100), exact(104)), record.GatePass, "")
	wantGate(t, resultOf(t, gateAt(5), exact(100), exact(150)), record.GateFail, "+50.0%")
}

func TestDirectionAgainstTheUnitIsUnknown(t *testing.T) {
	rate := func(mean float64) Input {
		s := statOf("", "time", around(mean)...)
		s.Unit = "ops/s"
		s.Better = record.Lower
		return side(s)
	}
	wantGate(t, resultOf(t, gateAt(5), rate(1000), rate(700)), record.GateInconclusive, "--higher")
}

func TestIncompleteWorkCannotPassButCanFail(t *testing.T) {
	incomplete := func(mean float64) Input {
		s := statOf("", "time", around(mean)...)
		s.Flags = []record.Flag{{Type: record.FlagIncomplete, Message: "half was cut off"}}
		return side(s)
	}
	whole := side(statOf("", "time", around(100)...))

	wantGate(t, resultOf(t, gateAt(5), whole, incomplete(50)), record.GateInconclusive, "half was cut off")
	wantGate(t, resultOf(t, gateAt(5), incomplete(100), whole), record.GateInconclusive, "half was cut off")
	wantGate(t, resultOf(t, gateAt(5), whole, incomplete(150)), record.GateFail, "+50.0%")
}

func TestMixedRunsPassOnlyIfTheyLieClose(t *testing.T) {
	mixed := func(values ...float64) Input {
		s := statOf("", "time", values...)
		s.Flags = []record.Flag{{Type: record.FlagMixed, Message: "the hosts differ"}}
		return side(s)
	}
	const open = record.GateInconclusive

	wantGate(t, resultOf(t, gateAt(5), mixed(around(100)...), mixed(around(100)...)), record.GatePass, "")

	lostSlowSetup := resultOf(t, gateAt(5), mixed(10, 10, 10, 90, 90, 90), side(statOf("", "time", around(10)...)))
	wantGate(t, lostSlowSetup, open, "can hide a regression: the hosts differ")

	oneSetupSlower := resultOf(t, gateAt(5), mixed(around(100)...), mixed(99, 100, 101, 99, 100, 101, 109, 109))
	wantGate(t, oneSetupSlower, open, "can hide a regression")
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

	result := resultOf(t, options, side(counter), side(counter))
	wantEqual(t, "by default", result.Undecided, []string{"there is no metric to judge"})

	options.Metrics = []string{"requests"}
	diffs := compared(t, options, side(counter), side(counter))
	wantEqual(t, "when chosen", diffs[0].Gate, record.GatePass)
}

func TestFindingsNameTheConfigurationAndFailedRuns(t *testing.T) {
	older := side(statOf("name=a", "time", 1, 1), statOf("name=b", "time", 1, 1))
	newer := side(statOf("name=a", "time", 1, 1), statOf("name=b", "time", 2, 2))
	newer.Failed = failedRuns("name=c", 2)

	found := resultOf(t, gateAt(5), older, newer).Findings
	wantEqual(t, "findings", found, Findings{
		Offenders: []string{"new: time of b +100% (+100% to +100%) is worse beyond the margin"},
		Undecided: []string{"the input has 2 records of failed runs"},
	})
	wantEqual(t, "failure", found.Failure(5), "1 regression beyond the margin of 5%")
}
