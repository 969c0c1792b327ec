package diff

import (
	"strconv"
	"testing"

	"bx/pkg/record"
)

func failedRuns(config string, count int) []*record.Run {
	runs := make([]*record.Run, count)
	for i := range runs {
		runs[i] = &record.Run{Status: record.StatusFailed, Config: statOf(config, "").Config}
	}
	return runs
}

// withErrors returns a side of three like runs, of which each made so many requests.
func withErrors(requests int, errors [3]int) Input {
	s := statOf("", "time", around(100)...)
	for _, count := range errors {
		s.Runs = append(s.Runs, record.RunRef{Requests: requests, Errors: count})
	}
	return side(s)
}

func TestShareOfFailedRequests(t *testing.T) {
	const pass, fail, open = record.GatePass, record.GateFail, record.GateInconclusive
	tests := []struct {
		name        string
		requests    int
		base, other [3]int
		gate, says  string
	}{
		{name: "most fail", requests: 100, other: [3]int{90, 90, 90}, gate: fail, says: "270 of 300 requests failed"},
		{name: "a stray failure", requests: 10000, other: [3]int{1, 0, 0}, gate: pass},
		// Five failures all fall to one of two equal sides by chance about once in 32 times, and seven once in 128.
		{name: "five", requests: 1000, other: [3]int{2, 2, 1}, gate: open, says: "against 0 of 3000 in the base"},
		{name: "seven", requests: 1000, other: [3]int{2, 2, 3}, gate: fail},
		{name: "few on both", requests: 100, base: [3]int{2, 3, 2}, other: [3]int{3, 3, 2}, gate: pass},
		{name: "fewer", requests: 100, base: [3]int{9, 9, 9}, gate: pass},
		{name: "both", requests: 10, base: [3]int{5, 5, 5}, other: [3]int{5, 5, 5}, gate: open, says: "over 10%"},
		{name: "many in the base", requests: 10, base: [3]int{5, 5, 5}, gate: open, says: "in the base, 15 of 30"},
		{name: "bursts", requests: 1e4, base: [3]int{0, 300, 0}, other: [3]int{0, 200, 250}, gate: open},
		{name: "4% more", requests: 1e7, base: [3]int{1e5, 1e5, 1e5}, other: [3]int{1e5, 1e5, 112e3}, gate: pass},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			older := withErrors(test.requests, test.base)
			newer := withErrors(test.requests, test.other)
			wantGate(t, resultOf(t, gateAt(5), older, newer), test.gate, test.says)
		})
	}
}

func TestMoreFailuresAreADiffWhateverTheMetric(t *testing.T) {
	options := Defaults()
	options.Metrics = []string{"time"}
	d := compared(t, options, withErrors(100, [3]int{}), withErrors(100, [3]int{50, 50, 50}))[0]

	wantEqual(t, "metric", d.Metric, record.MetricFailedRequests)
	wantEqual(t, "verdict", d.Verdict, record.Worse)
	wantEqual(t, "shares", []float64{*d.BaseMean, *d.Mean}, []float64{0, 50})
}

func TestUserMayAllowManyFailuresOnBothSides(t *testing.T) {
	options := gateAt(5)
	options.MaxFailures = 60
	overloaded := withErrors(10, [3]int{5, 5, 5})
	wantGate(t, resultOf(t, options, overloaded, overloaded), record.GatePass, "")
}

func TestColumnOfErrorsCountsThoughItIsNotChosen(t *testing.T) {
	options := gateAt(5)
	options.Metrics = []string{"time"}
	with := func(metric string, values ...float64) Input {
		return side(statOf("", "time", around(100)...), statOf("", metric, values...))
	}

	result := resultOf(t, options, with("error_count", 0, 1, 0), with("error_count", 80, 90, 85))
	wantGate(t, result, record.GateInconclusive, "error_count is higher in every run")

	result = resultOf(t, options, with("error_count", 0, 1, 0), with("error_count", 1, 0, 1))
	wantGate(t, result, record.GatePass, "")

	result = resultOf(t, options, with("fit_error", 0, 1, 0), with("fit_error", 80, 90, 85))
	wantGate(t, result, record.GatePass, "")
}

func TestShareOfFailedRuns(t *testing.T) {
	older := side(statOf("name=a", "time", 99, 100, 101, 99, 100, 101))
	newer := side(statOf("name=a", "time", 100, 100))

	newer.Failed = failedRuns("name=a", 1)
	wantGate(t, resultOf(t, gateAt(5), older, newer), record.GateInconclusive, "1 of 3 runs failed, against 0 of 6")

	newer.Failed = failedRuns("name=a", 8)
	wantGate(t, resultOf(t, gateAt(5), older, newer), record.GateFail, "8 of 10 runs failed, against 0 of 6")
}

func TestFailuresAddUpOverConfigurations(t *testing.T) {
	var older, newer Input
	for i := range 3 {
		older.Stats = append(older.Stats, statOf("build=x i="+strconv.Itoa(i), "time", around(100)...))
		newer.Failed = append(newer.Failed, failedRuns("build=y i="+strconv.Itoa(i), 3)...)
	}
	wantGate(t, resultOf(t, gateAt(5), older, newer), record.GateFail, "9 of 9 runs failed, against 0 of 9")
}

func TestSkipCountsOnlyOnOneSide(t *testing.T) {
	skipping := func(build string) Input {
		input := side(statOf("name=a build="+build, "time", around(100)...))
		input.Failed = failedRuns("name=b build="+build, 1)
		input.Failed[0].Skipped = true
		return input
	}

	result := resultOf(t, gateAt(5), skipping("x"), skipping("y"))
	wantGate(t, result, record.GatePass, "")
	wantEqual(t, "note", result.Notes[1], "skipped on purpose, on both sides: b")

	result = resultOf(t, gateAt(5), side(skipping("x").Stats...), skipping("y"))
	wantGate(t, result, record.GateInconclusive, "skipped on one side only: b")
}
