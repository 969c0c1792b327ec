package system

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
)

// Fio reads fio's JSON, with a run for each job and each direction in which it did I/O.
// This file finds the reports and their jobs, and fio_job.go makes the runs.
var Fio = scan.Format{
	Name:  "fio",
	About: "fio --output-format=json",
	JSON:  &scan.JSON{Match: func(doc jsondoc.Node) bool { return doc.Has("fio version") }, NewReader: newFioReader},
	Text:  &scan.Text{Match: isFioText, Read: readFioText, MayBeJSON: true, Anywhere: true},
}

// fioTotal is the name of the entry that sums up all others in client mode.
const fioTotal = "All clients"

var fioStart = parse.NewPattern(`(?m)^\{\s*"fio version"`)

func isFioText(head scan.Head) bool {
	// JSON is full of quotes, so the search is much faster without the first.
	return !isUnnamedPage(head) && head.Contains(`fio version"`) && fioStart().Match(head.Bytes)
}

func newFioReader(in *scan.Input) scan.DocumentReader {
	var previous jsondoc.Node
	return func(doc scan.Document) error {
		if continuesFioReport(previous, doc.Node) {
			return errors.New("this report continues the one before; read fio's own output, without --format")
		}
		previous = doc.Node
		return readFioReport(in, doc.Node, false)
	}
}

func readFioText(in *scan.Input) error {
	docs, err := findDocuments(in, fioStart())
	if err != nil {
		return err
	}

	for i, doc := range docs {
		if i+1 < len(docs) && continuesFioReport(doc.Node, docs[i+1].Node) {
			in.Sink.Note("of the reports that fio wrote with --status-interval, only the last is read")
			continue
		}

		interrupted := bytes.Contains(doc.before, []byte("fio: terminating on signal"))
		if err := readFioReport(in, doc.Node, interrupted); err != nil {
			in.BadLine(doc.Line, err.Error())
		}
	}
	return nil
}

// continuesFioReport reports whether two reports are of one process, whose totals
// --status-interval prints again and again. The later has then run for longer than
// the time between the two, and its times have grown with the clock.
func continuesFioReport(earlier, later jsondoc.Node) bool {
	const (
		millisPerSecond = 1000
		// closingMillis allows for the last report, which follows the end of the I/O.
		closingMillis = 500
	)
	gap := later.Get("timestamp_ms").Number() - earlier.Get("timestamp_ms").Number()
	if !later.Has("timestamp_ms") {
		gap = millisPerSecond * (later.Get("timestamp").Number() - earlier.Get("timestamp").Number())
	}

	before := fioRuntimes(earlier)
	after := fioRuntimes(later)
	if len(after) == 0 || len(before) != len(after) {
		return false
	}

	growth := 0.0
	for i := range after {
		growth += after[i] - before[i]
	}
	return gap > 0 && slices.Max(after) > gap && growth >= gap-closingMillis
}

// fioRuntimes returns for how many milliseconds each entry has done I/O.
func fioRuntimes(report jsondoc.Node) []float64 {
	return lists.Map(fioEntries(report), fioRuntime)
}

func fioRuntime(entry jsondoc.Node) float64 {
	longest := 0
	for _, direction := range fioDirections {
		millis, _ := entry.Get(direction + ".runtime").Int()
		longest = max(longest, millis)
	}
	return float64(longest)
}

func fioEntries(report jsondoc.Node) []jsondoc.Node {
	return report.First("jobs", "client_stats").Items()
}

func readFioReport(in *scan.Input, report jsondoc.Node, interrupted bool) error {
	entries := fioEntries(report)
	if len(entries) == 0 {
		return errors.New("fio's report has no job; did the jobs start?")
	}

	// With one client, the total only adds up jobs that need not have run together.
	clients := lists.Distinct(lists.Map(lists.Filter(entries, isFioJob), fioClient))
	if len(clients) == 1 {
		entries = lists.Filter(entries, isFioJob)
	}

	var jobs []fioJob
	for _, clones := range lists.Partition(entries, fioCloneKey) {
		jobs = append(jobs, fioJob{report: report, clones: clones, interrupted: interrupted})
	}

	axis := fioAxis(jobs)
	for _, job := range jobs {
		job.emit(in, axis)
	}
	return nil
}

func isFioJob(entry jsondoc.Node) bool { return entry.Get("jobname").Text() != fioTotal }

func fioClient(entry jsondoc.Node) string { return entry.Get("hostname").Text() }

// fioCloneKey is the same for the entries that numjobs made of one job.
func fioCloneKey(entry jsondoc.Node) string {
	return fmt.Sprintf("%q %q %q %q",
		fioClient(entry), entry.Get("groupid").Text(), entry.Get("jobname").Text(), entry.Get("job options").Text())
}

// fioAxis is the depth of the queue, unless the jobs differ in their block size and not in that, or set no depth.
func fioAxis(jobs []fioJob) string {
	values := func(option string) []string {
		return lists.Distinct(lists.Map(jobs, func(job fioJob) string { return job.option(option).Text() }))
	}

	depths := values("iodepth")
	if len(depths) == 1 && (depths[0] == "" || len(values("bs")) > 1) {
		return "bs"
	}
	return "iodepth"
}
