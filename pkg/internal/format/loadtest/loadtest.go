// Package loadtest reads the output of a load test, and gives a run record for
// each of its steps, with a verdict on whether the step was stable.
//
// There are two kinds of input. A report of InterUSS's benchmarker lists its own
// steps, criteria and verdicts, which are checked or replayed (interuss.go). The
// other tools only list their operations. Each of them has a file that turns one
// line into an event (k6.go, jmeter.go, vegeta.go and plain.go). The steps are
// then found as plateaus of the load, either in a whole file (operations.go) or
// while the test is running (follow.go). The load is the sum over all
// workers (workers.go), or a measured arrival rate (rates.go).
// Package criteria gives the verdicts. Locust's history has only running totals
// (locust.go), whose differences are judged in totals.go.
//
// All times are microseconds. Start reading at [Options.ReadOperations].
package loadtest

import "bx/pkg/internal/input/scan"

// Read emits a run for each step of any load test.
func (o *Options) Read(in *scan.Input) error {
	if IsReport(in.Content.Head()) {
		return o.ReadReport(in)
	}
	return o.ReadOperations(in)
}
