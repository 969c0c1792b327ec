package micro

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// ActionBenchmark reads github-action-benchmark's custom input, which is a list of
// named values, and the history that it keeps of such lists. Each value is a run.
var ActionBenchmark = scan.Format{
	Name:  "action-benchmark",
	About: "github-action-benchmark's custom JSON, and its history in data.js",
	JSON: &scan.JSON{
		Match:     func(doc jsondoc.Node) bool { return isActionBench(doc) || isActionHistory(doc) },
		NewReader: scan.EachDocument(readActionJSON),
	},
	Text: &scan.Text{Match: isActionScript, Read: readActionScript},
}

// actionVariable is what data.js assigns its JSON to.
const actionVariable = "window.BENCHMARK_DATA"

var actionBenchKeys = []string{"name", "unit", "value", "range", "extra"}

// isActionBench allows no further keys, since those would be the settings of a plain record.
func isActionBench(doc jsondoc.Node) bool {
	for key, value := range doc.Members() {
		if !slices.Contains(actionBenchKeys, key) || value.IsObject() || value.IsArray() {
			return false
		}
	}
	return doc.Get("name").IsString() && doc.Get("unit").IsString() && doc.Has("value")
}

func isActionHistory(doc jsondoc.Node) bool {
	return doc.Has("lastUpdate") && doc.Has("repoUrl") && doc.Get("entries").IsObject()
}

func isActionScript(head scan.Head) bool {
	return bytes.HasPrefix(bytes.TrimSpace(head.Bytes), []byte(actionVariable))
}

func readActionJSON(in *scan.Input, doc jsondoc.Node) error {
	if doc.Has("entries") {
		return readActionHistory(in, doc)
	}
	in.EmitDraft(newActionRun(in, doc))
	return nil
}

func readActionScript(in *scan.Input) error {
	script, err := in.Content.All(in.File.Limits)
	if err != nil {
		return err
	}

	_, assigned, _ := bytes.Cut(script, []byte("="))
	doc, err := scan.ParseObject(bytes.TrimRight(assigned, "; \t\r\n"))
	if err != nil {
		return err
	}
	return readActionHistory(in, doc)
}

func readActionHistory(in *scan.Input, doc jsondoc.Node) error {
	isEmpty := true
	for suite, entries := range doc.Get("entries").Members() {
		for i, entry := range entries.Items() {
			isEmpty = false
			if err := readActionEntry(in, suite, entry.Index()); err != nil {
				in.Problem(0, "entry %d of %q %v", i+1, suite, err)
			}
		}
	}

	if isEmpty {
		return errors.New("the history has no entries")
	}
	return nil
}

// readActionEntry reads what one commit measured. It takes only the commit's id, as the rest names people.
func readActionEntry(in *scan.Input, suite string, entry scan.Members) error {
	commit := entry["commit"].Get("id").Text()
	benches := entry["benches"].Items()
	switch {
	case commit == "":
		return errors.New("names no commit")
	case len(benches) == 0:
		return errors.New("has no benchmarks")
	}

	for _, bench := range benches {
		run := newActionRun(in, bench)
		run.Config.Set("suite", record.Text(suite))
		// With the commit in the config, only runs of the same code are repeats.
		run.Config.Set("commit", record.Text(commit))

		run.Time = scan.StampOf(entry["date"])
		run.ProducerID = suite + commit + bench.Get("name").Text()
		if run.HasMetric("value") {
			run.Better.Set("value", actionDirection(entry["tool"].Text(), run.Units.Get("value")))
		}
		in.EmitDraft(run)
	}
	return nil
}

// newActionRun leaves out range and extra, which differ from run to run. The unit
// is config too, since it may be all that tells two values of one name apart.
func newActionRun(in *scan.Input, bench jsondoc.Node) *scan.Draft {
	unitName := bench.Get("unit").Text()

	run := newRun(in, bench.Get("name").Text())
	run.Config.Set("unit", record.Text(unitName))

	symbol := unit.Symbol(unitName)
	if strings.EqualFold(unitName, "percent") {
		symbol = "%"
	}
	run.AddMetric("value", bench.Get("value").Number(), symbol)
	if !run.HasMetric("value") {
		run.Fail("its value is not a number")
	}
	return run
}

// actionDirection goes by the tool, unless that measures both times and rates, as Go and JMH do.
func actionDirection(tool, unitName string) string {
	switch {
	case tool == "customSmallerIsBetter":
		return record.Lower
	case tool == "customBiggerIsBetter", tool == "pytest", tool == "benchmarkjs", strings.HasPrefix(unitName, "ops/"):
		return record.Higher
	}
	return cmp.Or(unit.Better("value", unitName), record.Lower)
}
