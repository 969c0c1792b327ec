package micro

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/internal/input/scan"
	"bx/pkg/record"
)

// GoogleBenchmark reads Google Benchmark's JSON. A file is one process, with a run
// for each benchmark, whose repetitions are its repeats.
var GoogleBenchmark = scan.Format{
	Name:  "gbench",
	About: "Google Benchmark's JSON",
	JSON:  &scan.JSON{Match: isGoogleBenchmark, NewReader: scan.EachDocument(readGoogleBenchmark)},
}

var (
	// gbenchOwnKeys are the members of a row that are not the user's counters.
	gbenchOwnKeys = []string{
		"family_index", "per_family_instance_index", "repetitions", "repetition_index",
		"threads", "iterations", "real_time", "cpu_time", "label",
		"name", "run_name", "aggregate_name", "error_message", "skip_message",
	}
	// gbenchNoise is the context that differs from run to run, or says nothing.
	gbenchNoise = []string{"date", "executable", "mhz_per_cpu", "caches", "load_avg", "json_schema_version"}
	// gbenchAggregateSuffix is all that marks an aggregate in files from before run_type.
	gbenchAggregateSuffix = parse.NewPattern(`_(mean|median|stddev|cv|BigO|RMS)$`)
)

func isGoogleBenchmark(doc jsondoc.Node) bool {
	if !doc.Has("context") {
		return false
	}
	// A file without any row is still known by its context.
	return doc.Has("benchmarks.0.time_unit") || (doc.Has("benchmarks") && doc.Has("context.num_cpus"))
}

// A gbenchRow is one element of "benchmarks": a repetition, or a statistic over repetitions.
type gbenchRow struct {
	jsondoc.Node
	// name is the benchmark's. aggregate is the statistic's, or "" for a repetition.
	name      string
	aggregate string
}

func newGbenchRow(node jsondoc.Node) gbenchRow {
	row := gbenchRow{
		Node:      node,
		name:      node.First("run_name", "name").Text(),
		aggregate: node.Get("aggregate_name").Text(),
	}

	suffix := gbenchAggregateSuffix().FindString(row.name)
	if suffix != "" && !node.Has("run_type") {
		row.name = strings.TrimSuffix(row.name, suffix)
		row.aggregate = strings.TrimPrefix(suffix, "_")
	}
	return row
}

func (r gbenchRow) isRepetition() bool { return r.aggregate == "" }

// isUsable keeps the mean too, which stands in where a file has no repetitions.
func (r gbenchRow) isUsable() bool { return r.isRepetition() || r.aggregate == "mean" }

func (r gbenchRow) hasError() bool { return r.Get("error_occurred").True() }

func (r gbenchRow) isFailed() bool { return r.hasError() || r.Get("skipped").True() }

// benchmarkKey is the same for all the rows of one benchmark.
func (r gbenchRow) benchmarkKey() string { return r.name + "\x00" + r.Get("threads").Raw() }

func (r gbenchRow) repetitionIndex() int {
	index, _ := r.Get("repetition_index").Int()
	return index
}

func readGoogleBenchmark(in *scan.Input, doc jsondoc.Node) error {
	rows := lists.Map(doc.Get("benchmarks").Items(), newGbenchRow)
	rows = lists.Filter(rows, gbenchRow.isUsable)
	if len(rows) == 0 {
		return errors.New("there are no Google Benchmark results")
	}

	context := doc.Get("context")
	for _, benchmark := range lists.Partition(rows, gbenchRow.benchmarkKey) {
		in.EmitDraft(gbenchRun(in, context, benchmark))
	}
	return nil
}

// gbenchRun makes the run of one benchmark's rows.
func gbenchRun(in *scan.Input, context jsondoc.Node, rows []gbenchRow) *scan.Draft {
	run := newRun(in, rows[0].name)
	run.Config.Set("threads", scan.Setting(rows[0].Get("threads")))
	run.Roles.Set("threads", record.RoleLoad)
	run.NamePattern = gbenchPattern(rows[0])
	keepContext(run, context, gbenchNoise...)
	run.Time = scan.StampOf(context.Get("date"))
	if run.Time != "" {
		// The time of the process and the benchmark's name are as good as an id.
		run.ProducerID = rows[0].name
	}

	if repetitions := lists.Filter(rows, gbenchRow.isRepetition); len(repetitions) > 0 {
		rows = repetitions
	} else {
		run.Flags = []record.Flag{{
			Type:    record.FlagNote,
			Message: "the file holds aggregates only, so their mean counts as one run",
		}}
	}
	slices.SortStableFunc(rows, func(a, b gbenchRow) int {
		return cmp.Compare(a.repetitionIndex(), b.repetitionIndex())
	})

	if i := slices.IndexFunc(rows, gbenchRow.isFailed); i >= 0 {
		run.Fail("the benchmark failed or was skipped: %s", rows[i].First("error_message", "skip_message").Text())
		run.Skipped = !slices.ContainsFunc(rows, gbenchRow.hasError)
		return run
	}
	addGbenchMetrics(run, rows)
	if !run.HasAnyMetric() {
		run.Fail("it has no times")
	}
	return run
}

// gbenchPattern returns the pattern of a name that ends as "Copy/8/threads:4" does, and otherwise "".
func gbenchPattern(row gbenchRow) string {
	stem, hasThreads := strings.CutSuffix(row.name, "/threads:"+row.Get("threads").Text())
	if !hasThreads {
		return ""
	}
	return stem + "/threads:{threads}"
}

func addGbenchMetrics(run *scan.Draft, rows []gbenchRow) {
	timeUnit := rows[0].Get("time_unit").Text()

	var times, counters repeatTable
	for _, row := range rows {
		rowUnit := row.Get("time_unit").Text()
		realTime, _ := unit.Convert(row.Get("real_time").Number(), rowUnit, timeUnit)
		cpuTime, _ := unit.Convert(row.Get("cpu_time").Number(), rowUnit, timeUnit)
		times.set("time", realTime)
		times.set("cpu_time", cpuTime)
		times.endRow()

		for key, node := range row.Members() {
			if value, isNumber := node.Float(); isNumber && !slices.Contains(gbenchOwnKeys, key) {
				counters.set(gbenchCounterName(key), value)
			}
		}
		counters.endRow()
	}

	for _, column := range times.columns {
		run.AddRepeats(column.Key, column.Value, timeUnit)
	}
	// Counters restate the time, or describe the work, so they are not graded.
	for _, column := range counters.columns {
		run.AddRepeats(column.Key, column.Value, gbenchCounterUnit(column.Key))
		run.Ungraded = append(run.Ungraded, column.Key)
	}
}

// gbenchCounterName keeps a counter from taking the place of the time.
func gbenchCounterName(key string) string {
	if key == "time" {
		return "counter_time"
	}
	return key
}

// gbenchCounterUnit gives "B/s" for bytes_per_second and "items/s" for items_per_second. Other counters have none.
func gbenchCounterUnit(counter string) string {
	what, isRate := strings.CutSuffix(counter, "_per_second")
	if !isRate {
		return ""
	}
	return strings.Replace(what, "bytes", "B", 1) + "/s"
}
