package serving

import (
	"fmt"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// requestCounts says how a run's requests ended.
type requestCounts struct {
	successful int
	failed     int
	// known is false if the tool does not say how many succeeded.
	known bool

	// cutOff counts the requests that neither succeeded nor failed.
	cutOff int
	// streams is how many requests were always in flight, or 0 if that was not fixed.
	streams int
	// overallThroughput is the output tokens per second with the cut-off requests, or 0 if it is unknown.
	overallThroughput float64
}

var (
	// throughputs restate each other, so only the first that a run has is graded.
	throughputs = []string{"total_throughput", "output_throughput", "input_throughput", "request_throughput"}
	// workloadMetrics describe the work and not the server, so they are never graded.
	workloadMetrics = []string{"request_concurrency", "prompt_tokens", "output_tokens", "duration"}
)

// judge fails a run that measured nothing. Of any other it chooses which metrics
// are graded, and says if too many requests were cut off.
func judge(run *scan.Draft, requests requestCounts) {
	run.Requests = requests.successful + requests.failed
	run.Errors = requests.failed

	switch {
	case requests.noneSucceeded():
		// The tools write zeros here, which are not measurements.
		run.DiscardMetrics()
		run.Fail("no request succeeded (%d failed)", requests.failed)
	case !run.HasAnyMetric():
		run.Fail("it has none of the metrics that bx reads")
	default:
		markUngraded(run)
		flagCutOff(run, requests)
	}
}

func (c requestCounts) noneSucceeded() bool { return c.known && c.successful == 0 }

func (c requestCounts) total() int { return c.successful + c.failed + c.cutOff }

func markUngraded(run *scan.Draft) {
	if present := lists.Filter(throughputs, run.HasMetric); len(present) > 1 {
		run.Ungraded = present[1:]
	}
	run.Ungraded = append(run.Ungraded, lists.Filter(workloadMetrics, run.HasMetric)...)
}

// A timed benchmark always ends with requests in flight. These shares of all requests count as normal.
const (
	normalCutOffShare = 1.0 / 4
	// normalStreamShare applies if each stream lost only its last request, since no backlog had then built up.
	normalStreamShare = 1.0 / 3
)

func (c requestCounts) tooManyCutOff() bool {
	limit := normalCutOffShare
	if c.cutOff <= c.streams {
		limit = normalStreamShare
	}
	return c.known && c.cutOff > 1 && float64(c.cutOff)/float64(c.total()) > limit
}

func flagCutOff(run *scan.Draft, requests requestCounts) {
	if !requests.tooManyCutOff() {
		return
	}

	message := fmt.Sprintf("%d of %d requests were cut off, and the figures leave them out",
		requests.cutOff, requests.total())
	if requests.overallThroughput > 0 {
		message += fmt.Sprintf("; over all requests the output throughput is %.0f tok/s", requests.overallThroughput)
	}
	run.Flags = append(run.Flags, record.Flag{Type: record.FlagIncomplete, Message: message})
}
