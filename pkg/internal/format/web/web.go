// Package web reads the summaries that k6, wrk and Locust write at the end of a load
// test, and gives a run for each test or each row. Package loadtest reads what such
// tools write while a test runs, and judges its steps.
//
// The three share the names of their metrics, which are in this file. Each format is
// one file. Start reading at locust.go, which is the simplest.
package web

import (
	"fmt"

	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// addRequestRate adds the rate of all requests. It is not named throughput, as that counts only successes.
func addRequestRate(run *scan.Draft, perSecond float64) {
	run.AddMetric("requests_per_second", perSecond, "req/s")
}

// addLatency adds a figure such as "mean" or "p99.9". Only the usual ones are shown without --all.
func addLatency(run *scan.Draft, figure string, millis float64) {
	switch figure {
	case "mean", "p50", "p95", "p99":
		run.AddMetric("latency_"+figure, millis, "ms")
	default:
		run.AddExtra("latency_"+figure, millis, "ms")
	}
}

// percentile names a percentile as metrics do, such as "p99.9".
func percentile(percent float64) string { return "p" + record.Number(percent).String() }

// countRequests records how the requests fared, and fails a run in which none succeeded.
func countRequests(run *scan.Draft, requests, failures int) {
	run.Requests = requests
	run.Errors = min(failures, requests)

	switch {
	case requests == 0:
		run.Fail("no request was completed")
		run.DiscardMetrics()
	case failures >= requests:
		run.Fail("all %d requests failed", requests)
	}
}

func addFlag(run *scan.Draft, flagType, format string, args ...any) {
	run.Flags = append(run.Flags, record.Flag{Type: flagType, Message: fmt.Sprintf(format, args...)})
}
