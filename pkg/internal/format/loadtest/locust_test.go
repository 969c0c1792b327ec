package loadtest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/parse"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/format/loadtest"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

const locustHeader = "Timestamp,User Count,Type,Name," +
	"Total Request Count,Total Failure Count,Total Average Response Time\n"

// unobserved ignores all but the runs of a scan.
type unobserved struct{}

func (unobserved) Problem(*record.Problem) {}
func (unobserved) Note(string)             {}
func (unobserved) Done(scan.FileOutcome)   {}

func locustSteps(t *testing.T, options loadtest.Options, text string) []*record.Run {
	t.Helper()
	var runs []*record.Run
	take := func(rec record.Record) error {
		if run, ok := rec.(*record.Run); ok {
			runs = append(runs, run)
		}
		return nil
	}

	files := source.Walk([]string{"-"}, strings.NewReader(text), source.DefaultLimits())
	if err := scan.Records(files, scan.Options{Read: options.Read}, take, unobserved{}); err != nil {
		t.Fatal(err)
	}
	return runs
}

func locustSample(t *testing.T) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "load", "locust_history.csv"))
}

func TestLocustsStepsAreDifferencesOfTotals(t *testing.T) {
	runs := ft.Read(t, "history.csv", locustSample(t)).Clean(t, 2)
	// The first step has 80 requests in 2 s, which took 100 × 18 − 20 × 10 ms.
	ft.Want(t, "metrics", ft.Metrics(runs[0]), "throughput=40ops/s failure_rate=0ops/s latency_mean=0.02s")
	ft.Want(t, "verdict", runs[0].Step.Verdict, "Completed")
	ft.Want(t, "reason", runs[1].Reason, "Unstable: 20 of 120 operations failed, limit 5%")
}

func TestTheFlagsApplyToLocustsSteps(t *testing.T) {
	for want, options := range map[string]loadtest.Options{
		"Completed 50":    {Warmup: time.Second},
		"Completed 30":    {Sample: time.Second},
		"Undetermined 80": {Sample: time.Minute},
		"Unstable 80":     {MaxLatency: 19 * time.Millisecond},
	} {
		run := locustSteps(t, options, locustSample(t))[0]
		ft.Want(t, "verdict and requests", fmt.Sprint(run.Step.Verdict, " ", run.Requests), want)
	}
}

func TestALocustStepWithoutASuccessDoesNotComplete(t *testing.T) {
	runs := locustSteps(t, loadtest.Options{}, locustHeader+"0,5,,Aggregated,9,0,1\n40,5,,Aggregated,9,0,1\n")
	ft.Want(t, "reason", runs[0].Reason, "StabilityNotAchieved: no success for 40s, limit 30s")
}

func TestLocustsTotalsAreNotSubtractedAcrossAReset(t *testing.T) {
	const rows = "0,5,,Aggregated,90,0,1\n1,5,,Aggregated,10,0,1\n11,5,,Aggregated,110,0,1\n"
	runs := ft.Read(t, "history.csv", locustHeader+rows).Clean(t, 1)
	ft.Want(t, "throughput", runs[0].Metrics.Get("throughput"), "10")
}

func TestOperationsChooseAmongLocustsRows(t *testing.T) {
	const rows = "0,5,GET,/a,1,0,1\n0,5,,Aggregated,2,0,1\n10,5,GET,/a,31,0,1\n10,5,,Aggregated,92,50,1\n"
	run := locustSteps(t, loadtest.Options{Operations: []string{"/a"}}, locustHeader+rows)[0]
	ft.Want(t, "metrics", ft.Metrics(run), "throughput=3ops/s failure_rate=0ops/s latency_mean=0.001s")
}

func TestRealHistoriesOfLocustGiveTheReferenceValues(t *testing.T) {
	for _, row := range fixture.Rows(t, fixture.Shared(t, "more/expected.tsv"), "\t") {
		if !strings.HasPrefix(row[0], "locust/") || !strings.Contains(row[1], "User Count") {
			continue
		}

		runs := locustSteps(t, loadtest.Options{}, fixture.Read(t, fixture.Shared(t, "more/"+row[0])))
		i := slices.IndexFunc(runs, func(run *record.Run) bool {
			return strings.Contains(row[1], "User Count="+run.Config.Get("load").String()+",")
		})
		if i < 0 {
			t.Fatalf("%s has no step with %s", row[0], row[1])
		}

		// The reference counts failed requests in its throughput.
		metrics := runs[i].Metrics
		got := metrics.Get("throughput") + metrics.Get("failure_rate")
		if row[4] == "ms" {
			got = 1000 * metrics.Get("latency_mean")
		}
		want, _ := parse.Number(row[3])
		fixture.Near(t, strings.Join(row[:3], " "), got, want, 1e-9)
	}
}
