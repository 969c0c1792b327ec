package web_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

var summaryFile = regexp.MustCompile(`^(?:wrk/|k6-summary/|locust/.*_stats\.csv)`)

// figuresOf gives a run's figures under the names that the reference has for them.
func figuresOf(run *record.Run) map[string]float64 {
	figures := map[string]float64{
		"Failure Count":            float64(run.Errors),
		"Non-2xx or 3xx responses": float64(run.Errors),
		"http_req_failed":          float64(run.Errors) / float64(run.Requests),
	}
	for metric, names := range map[string][]string{
		"requests_per_second": {"http_reqs.rate", "Requests/s", "Requests/sec"},
		"latency_mean":        {"http_req_duration.avg", "Average Response Time", "Latency Avg"},
		"latency_p95":         {"http_req_duration.p(95)", "95%"},
		"latency_p99":         {"Latency 99%"},
		"transfer_rate":       {"Transfer/sec"},
	} {
		for _, name := range names {
			figures[name] = run.Metrics.Get(metric)
		}
	}
	return figures
}

func TestRealFilesGiveTheReferenceValues(t *testing.T) {
	for _, row := range fixture.Rows(t, fixture.Shared(t, "more/expected.tsv"), "\t") {
		if !summaryFile.MatchString(row[0]) {
			continue
		}

		text := fixture.Read(t, fixture.Shared(t, "more/"+row[0]))
		t.Run(strings.Join(row[:3], " "), func(t *testing.T) {
			runs := ft.Scan(t, format.Options{All: true}, ft.Files{"out": text}).Runs
			name, isNamed := strings.CutPrefix(row[1], "Name=")
			i := slices.IndexFunc(runs, func(run *record.Run) bool {
				return !isNamed || strings.HasSuffix(ft.Pairs(run.Config), name)
			})
			if i < 0 {
				t.Fatalf("no run has %s", row[1])
			}
			checkReference(t, runs[i], row[2], row[3])
		})
	}
}

func checkReference(t *testing.T, run *record.Run, name, value string) {
	t.Helper()
	switch {
	case value == "breached":
		ft.Want(t, "flag", run.Flags[0].Message, "k6's threshold rate<0.01 on http_req_failed was breached")
	case name == "status":
		ft.Want(t, name, run.Status, value)
	case name == "vus_max":
		ft.Want(t, name, run.Config.Get(name), value)
	default:
		want, _ := parse.Number(value)
		fixture.Near(t, name, figuresOf(run)[name], want, 1e-9)
	}
}
