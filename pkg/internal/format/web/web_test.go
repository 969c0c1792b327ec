package web_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/input/scan"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "formats", name))
}

func TestEachFigureOfWrkHasItsOwnUnit(t *testing.T) {
	run := ft.Read(t, "out", sample(t, "wrk.txt")+"95% 1ms\n").Clean(t, 1)[0]
	ft.Want(t, "config", ft.Pairs(run.Config), "path=/cart threads=2 connections=16")
	ft.Want(t, "metrics", ft.Metrics(run),
		"requests_per_second=500req/s latency_mean=32ms latency_p50=0.9ms latency_p99=1200ms")
	ft.Want(t, "requests and errors", []int{run.Requests, run.Errors}, "[5002 12]")
}

func TestEachTestInWrksOutputPassesOrFailsByItself(t *testing.T) {
	whole := sample(t, "wrk.txt")
	cut, _, _ := strings.Cut(whole, "  Thread Stats")
	const refusal = "unable to connect to localhost:8080 Connection refused"
	text := refusal + "\n" + cut + whole +
		strings.Replace(whole, "responses: 10", "responses: 5000", 1) +
		strings.Replace(whole, "in 10.00s", "in 3.00s", 1)

	runs := ft.Read(t, "out", text).Clean(t, 5)
	for i, want := range []string{
		refusal,
		"the output ends before the test does",
		"",
		"all 5002 requests failed",
		"the test of 10s was stopped after 3.00s",
	} {
		ft.Want(t, "reason", runs[i].Reason, want)
	}
}

func TestWrksURLGivesUpNoCredentials(t *testing.T) {
	text := strings.Replace(sample(t, "wrk.txt"), "localhost:8080/cart", "ann:hunter2@localhost/a?token=hunter2", 1)
	run := ft.Read(t, "out", text).Clean(t, 1)[0]
	if all := ft.Pairs(run.Config) + ft.Meta(run); strings.Contains(all, "hunter2") {
		t.Errorf("the run holds a credential: %s", all)
	}
}

func TestBothFormsOfK6sSummaryAreReadAlike(t *testing.T) {
	const handled = `{"root_group": {}, "metrics": {
		"vus_max": {"values": {"max": 10}},
		"http_reqs": {"values": {"count": 1000, "rate": 100}},
		"http_req_failed": {"values": {"passes": 3, "fails": 997}, "thresholds": {"rate<0.01": {"ok": true}}},
		"http_req_duration": {"values": {"avg": 90, "med": 80, "p(95)": 250},
			"thresholds": {"p(95)<200": {"ok": false}}}}}`

	for _, text := range []string{sample(t, "k6-summary.json"), handled} {
		run := ft.Read(t, "out", text).Clean(t, 1)[0]
		ft.Want(t, "settings", ft.Pairs(run.Config)+ft.Meta(run), "vus_max=10")
		ft.Want(t, "metrics", ft.Metrics(run),
			"requests_per_second=100req/s latency_mean=90ms latency_p50=80ms latency_p95=250ms")
		ft.Want(t, "requests, errors and flags", []int{run.Requests, run.Errors, len(run.Flags)}, "[1000 3 1]")
		ft.Want(t, "flag", run.Flags[0].Message, "k6's threshold p(95)<200 on http_req_duration was breached")
	}
}

func TestAK6TestWithoutHTTPIsMeasuredByItsIterations(t *testing.T) {
	const text = `{"metrics": {"iterations": {"count": 80, "rate": 8}, "iteration_duration": {"avg": 5},
		"grpc_req_duration": {"avg": 4}, "dropped_iterations": {"count": 20}}}`
	run := ft.Read(t, "out", text).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), "iterations_per_second=8ops/s iteration_duration=5ms latency_mean=4ms")
	ft.Want(t, "flag", run.Flags[0].Type+": "+run.Flags[0].Message, "incomplete: 20 of 100 iterations were dropped")
}

func TestEachRowOfLocustsStatsIsARun(t *testing.T) {
	runs := ft.Read(t, "out", sample(t, "locust.csv")).Clean(t, 3)
	ft.Want(t, "config", ft.Pairs(runs[0].Config), "name=GET /cart")
	ft.Want(t, "metrics", ft.Metrics(runs[0]),
		"requests_per_second=30req/s latency_mean=20.5ms latency_p50=18ms latency_p95=40ms latency_p99=55ms")
	ft.Want(t, "errors", runs[0].Errors, "6")
	ft.Want(t, "reason", runs[1].Reason, "no request was completed")
}

func TestLocustsStatsWithoutTheirTotalAreAProblem(t *testing.T) {
	cut, _, _ := strings.Cut(sample(t, "locust.csv"), ",Aggregated")
	ft.Read(t, "out", cut).WantProblems(t, "cut short")
}

func TestADamagedRowOfLocustIsAProblem(t *testing.T) {
	damaged := strings.Replace(sample(t, "locust.csv"), "20.5", "#REF!", 1)
	ft.Read(t, "out", damaged).WantProblems(t, "out:2: the row of")
}

func TestLocustsFailuresAndExceptionsAreNoResults(t *testing.T) {
	result := ft.Scan(t, format.Options{}, ft.Files{
		"a_failures.csv":   "Method,Name,Error,Occurrences\nGET,/cart,timed out,6\n",
		"a_exceptions.csv": "Count,Message,Traceback,Nodes\n2,oops,line 3,local\n",
	})
	result.Clean(t, 0)
	result.WantSkip(t, "a_failures.csv", scan.SkipRepeat, "failures")
	result.WantNotes(t, "raised exceptions")
}
