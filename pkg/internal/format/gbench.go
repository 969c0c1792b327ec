package format

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

var googleBenchmark = Format{
	Name:  "gbench",
	About: "Google Benchmark's JSON",
	isDoc: func(doc jsondoc.Node) bool {
		return doc.Has("context") && (doc.Has("benchmarks.0.time_unit") || doc.Has("benchmarks") && doc.Has("context.num_cpus"))
	},
	readDoc: readGoogleBenchmark,
}

var (
	// gbenchOwn are the numbers in a row that are neither times nor the user's counters.
	gbenchOwn = []string{"family_index", "per_family_instance_index", "repetitions", "repetition_index", "threads", "iterations", "real_time", "cpu_time"}
	// gbenchPerRun is the context that differs from run to run, or says nothing.
	gbenchPerRun = []string{"date", "executable", "mhz_per_cpu", "caches", "load_avg", "json_schema_version"}
	// Files from before run_type mark their aggregates by name alone.
	gbenchAggregate = regexp.MustCompile(`_(mean|median|stddev|cv|BigO|RMS)$`)
)

type gbenchRow struct {
	jsondoc.Node
	name, aggregate string
}

func readGoogleBenchmark(in *input, doc jsondoc.Node) error {
	var rows []gbenchRow
	for _, node := range doc.Get("benchmarks").Items() {
		row := gbenchRow{node, node.First("run_name", "name").Text(), node.Get("aggregate_name").Text()}
		if parts := gbenchAggregate.FindStringSubmatch(row.name); parts != nil && !node.Has("run_type") {
			row.name, row.aggregate = strings.TrimSuffix(row.name, parts[0]), parts[1]
		}
		if row.aggregate == "" || row.aggregate == "mean" {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return errors.New("there are no Google Benchmark results")
	}
	for _, rows := range lists.Partition(rows, func(r gbenchRow) string { return r.name + "\x00" + r.Get("threads").Raw() }) {
		run := &record.Run{Config: named(rows[0].name), Time: scan.StampOf(doc.Get("context.date"))}
		run.Config.Set("threads", scan.Setting(rows[0].Get("threads")))
		copyLabels(&run.Meta, doc.Get("context"), gbenchPerRun...)
		if slices.ContainsFunc(rows, func(r gbenchRow) bool { return r.aggregate == "" }) {
			rows = slices.DeleteFunc(rows, func(r gbenchRow) bool { return r.aggregate != "" })
		} else {
			run.Flags = []record.Flag{{Type: record.FlagNote, Message: "the file holds aggregates only, so their mean counts as one run"}}
		}
		slices.SortStableFunc(rows, func(a, b gbenchRow) int {
			x, _ := a.Get("repetition_index").Int()
			y, _ := b.Get("repetition_index").Int()
			return x - y
		})
		addGbenchMetrics(run, rows)
		producerID := ""
		if run.Time != "" {
			producerID = rows[0].name
		}
		in.Identify(run, producerID)
		in.Emit(run)
	}
	return nil
}

func addGbenchMetrics(run *record.Run, rows []gbenchRow) {
	timeUnit := rows[0].Get("time_unit").Text()
	var series record.Map[[]float64]
	for i, row := range rows {
		if row.Get("error_occurred").True() || row.Get("skipped").True() {
			scan.Fail(run, "the benchmark failed or was skipped: %s", row.First("error_message", "skip_message").Text())
			return
		}
		add := func(name string, x float64) { series.Set(name, append(padded(series.Get(name), i)[:i], x)) }
		for _, name := range [...][2]string{{"real_time", "time"}, {"cpu_time", "cpu_time"}} {
			x, _ := unit.Convert(row.Get(name[0]).Number(), row.Get("time_unit").Text(), timeUnit)
			add(name[1], x)
		}
		for key, value := range row.Members() {
			if x, ok := value.Float(); ok && key != "time" && key != "label" && !strings.HasSuffix(key, "name") && !slices.Contains(gbenchOwn, key) {
				add(key, x)
			}
		}
	}
	for i, s := range series {
		unitName := timeUnit
		if i >= 2 {
			// Counters restate the time, or describe the work.
			run.Ungraded, unitName = append(run.Ungraded, s.Key), ""
			if what, isRate := strings.CutSuffix(s.Key, "_per_second"); isRate {
				unitName = strings.Replace(what, "bytes", "B", 1) + "/s"
			}
		}
		addRepeats(run, s.Key, padded(s.Value, len(rows)), unitName)
	}
	if len(run.Metrics) == 0 {
		scan.Fail(run, "it has no times")
	}
}
