package system_test

import (
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/record"
)

// metricNames gives bx's name for each measurement in the reference.
var metricNames = map[string]string{
	"iops":         "iops",
	"bw":           "bandwidth",
	"clat mean":    "clat_mean",
	"clat p99":     "clat_p99",
	"retransmits":  "retransmits",
	"jitter_ms":    "jitter",
	"lost_percent": "lost_percent",

	"sum_sent.bits_per_second":                   "sent_throughput",
	"sum_received.bits_per_second":               "throughput",
	"sum_received_bidir_reverse.bits_per_second": "reverse_throughput",
}

func TestRealFilesGiveTheReferenceValues(t *testing.T) {
	for _, row := range fixture.Rows(t, fixture.Shared(t, "more/expected.tsv"), "\t") {
		if !strings.HasPrefix(row[0], "fio/") && !strings.HasPrefix(row[0], "iperf3/") {
			continue
		}

		text := fixture.Read(t, fixture.Shared(t, "more/"+row[0]))
		t.Run(strings.Join(row[:3], " "), func(t *testing.T) {
			runs := ft.Scan(t, format.Options{All: true}, ft.Files{"out": text}).Runs
			checkReference(t, selectRun(t, runs, row[1]), row)
		})
	}
}

func selectRun(t *testing.T, runs []*record.Run, selector string) *record.Run {
	t.Helper()
	wanted := strings.NewReplacer("job=", "name=", ",", " ").Replace(selector)
	for _, run := range runs {
		if selector == "-" || strings.HasPrefix(ft.Pairs(run.Config), wanted) {
			return run
		}
	}
	t.Fatalf("no run has %s", selector)
	return nil
}

func checkReference(t *testing.T, run *record.Run, row []string) {
	t.Helper()
	name, _, _ := strings.Cut(row[2], " (")
	switch name {
	case "status":
		ft.Want(t, name, run.Status, row[3])
	case "error":
		ft.Want(t, name, run.Reason, row[3])
	case "measurements":
		ft.Want(t, name, len(run.Metrics), row[3])
	default:
		got, found := run.Metrics.Lookup(metricNames[name])
		if !found {
			t.Fatalf("the run lacks %s", name)
		}
		if factor, differs := map[string]float64{"ns": 1e3, "bit/s": 1e6}[row[4]]; differs {
			got *= factor
		}
		want, _ := parse.Number(row[3])
		fixture.Near(t, name, got, want, 1e-9)
	}
}
