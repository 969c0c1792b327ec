package system_test

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	return fixture.Read(t, fixture.Root("testdata", "formats", name))
}

// fioReport is a report that was written so many seconds into 2026.
func fioReport(seconds int, entries ...string) string {
	const report = `{"fio version": "fio-3.36", "timestamp": %d, "jobs": [%s]}` + "\n"
	return fmt.Sprintf(report, 1767225600+seconds, strings.Join(entries, ","))
}

// fioEntry is a job that read for so many seconds, with a latency in microseconds.
func fioEntry(seconds, iops, latency int) string {
	const entry = `{"jobname": "a", "read": {"io_bytes": 1, "iops": %d, "bw": %d, "runtime": %d,
		"clat_ns": {"mean": %d, "N": %d, "percentile": {"99.000000": 9000}}}}`
	return fmt.Sprintf(entry, iops, 4*iops, 1000*seconds, 1000*latency, iops*seconds)
}

func TestAFioJobsOptionsOverrideTheGlobalOnes(t *testing.T) {
	run := ft.Read(t, "out", "note: a message\n"+sample(t, "fio.json")+"Disk stats\n").Clean(t, 1)[0]
	ft.Want(t, "config", ft.Pairs(run.Config),
		"name=small direction=read rw=randread bs=4096 iodepth=8 ioengine=libaio direct=1")
	ft.Want(t, "meta", ft.Meta(run), "version=fio-3.36 size=2g")
	ft.Want(t, "metrics", ft.Metrics(run), "iops=2500ops/s bandwidth=10000KiB/s clat_mean=3000us clat_p99=7000us")
}

func TestFioJobsThatRanTogetherAreOneRunWithoutPercentiles(t *testing.T) {
	run := ft.Read(t, "out", fioReport(0, fioEntry(1, 100, 10), fioEntry(1, 300, 2))).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), "iops=400ops/s bandwidth=1600KiB/s clat_mean=4us")
}

func TestFiosStatusReportsAreNoRepeats(t *testing.T) {
	status := fioReport(5, fioEntry(5, 100, 1)) + fioReport(10, fioEntry(10, 120, 1))
	run := ft.Read(t, "out", status).Clean(t, 1)[0]
	ft.Want(t, "iops", run.Metrics.Get("iops"), "120")

	appended := fioReport(10, fioEntry(10, 100, 1)) + fioReport(21, fioEntry(10, 120, 1))
	ft.Read(t, "out", appended).Clean(t, 2)
}

func TestAFioReportThatIsCutShortIsAProblem(t *testing.T) {
	whole := fioReport(0, fioEntry(1, 100, 1))
	result := ft.Read(t, "out", whole+whole[:60])
	result.WantProblems(t, "out:3")
	ft.Want(t, "runs", len(result.Runs), "1")
}

func TestFailedTestsAreFailedRuns(t *testing.T) {
	const start = `{"event":"start","data":{"version":"iperf 3.17"}}` + "\n"
	const end = `{"event":"end","data":{}}` + "\n"
	stopped := "fio: terminating on signal 2\n" + fioReport(0, fioEntry(1, 1, 1))
	empty := strings.Replace(sample(t, "iperf3.json"), "940000000", "0", 1)

	for text, want := range map[string]string{
		fioReport(0, `{"jobname": "a", "error": 28}`):  "the job ended with error 28",
		fioReport(0, `{"jobname": "a", "error": 0}`):   "the job did no I/O",
		`{"event":"error","data":"busy"}` + "\n" + end: "busy",

		stopped: "fio was stopped by a signal",
		start:   "the output ends before the test does",
		empty:   "the test reports no data as received",
	} {
		ft.Want(t, text, ft.Read(t, "out", text).Clean(t, 1)[0].Reason, want)
	}
}

func TestIperf3sThroughputIsTheReceivers(t *testing.T) {
	run := ft.Read(t, "out", sample(t, "iperf3.json")).Clean(t, 1)[0]
	ft.Want(t, "config", ft.Pairs(run.Config), "protocol=TCP num_streams=4 reverse=0")
	ft.Want(t, "metrics", ft.Metrics(run), "throughput=940Mbit/s retransmits=7")
}

func TestASendersRateIsNotCalledThroughput(t *testing.T) {
	const stream = `{"event":"start","data":{"version":"iperf 3.17","test_start":{"protocol":"UDP"}}}
{"event":"interval","data":{}}
{"event":"end","data":{"sum":{"bits_per_second":2000000,"jitter_ms":0.5,"lost_percent":25}}}
`
	run := ft.Read(t, "out", stream).Clean(t, 1)[0]
	ft.Want(t, "metrics", ft.Metrics(run), "sent_throughput=2Mbit/s jitter=0.5ms lost_percent=25%")
}

func TestATimeBasedFioJobFailsIfItEndsEarly(t *testing.T) {
	for options, want := range map[string]string{
		`"time_based": "", "runtime": "60"`:                  "the job ended long before its runtime of 60",
		`"time_based": "1", "runtime": "2m"`:                 "the job ended long before its runtime of 2m",
		`"time_based": "", "runtime": "10s"`:                 "",
		`"time_based": "", "runtime": "60", "ss": "iops:1%"`: "",
		`"runtime": "60"`:                                    "",
	} {
		entry := strings.Replace(fioEntry(10, 100, 1), "{", `{"job options": {`+options+"},", 1)
		ft.Want(t, options, ft.Read(t, "out", fioReport(0, entry)).Clean(t, 1)[0].Reason, want)
	}
}

func TestAPageInAFolderThatQuotesAReportIsNoResult(t *testing.T) {
	ft.Scan(t, format.Options{}, ft.Files{
		"disk.md":    "# Disk\n\n```json\n" + sample(t, "fio.json") + "```\n",
		"network.md": "# Network\n\n```json\n" + sample(t, "iperf3.json") + "```\n",
	}).Clean(t, 0)
}
