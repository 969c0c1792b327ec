//go:build unix

package main

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
)

// On reports, the peers find the CV of one metric, by the model in the sidecar
// and the benchmark's position in the report. That is less than bx does.

const reportsQuery = `
with
	runs as (
		select parse_dirpath(filename) dir, unnest(benchmarks) b, generate_subscripts(benchmarks, 1) step
		from read_json(%s, filename=true, maximum_object_size=268435456, columns={
			benchmarks: 'STRUCT(metrics STRUCT(time_to_first_token_ms STRUCT(successful STRUCT(mean DOUBLE))))[]'})
		where not ends_with(filename, 'test-metadata.json')),
	sidecars as (
		select parse_dirpath(filename) dir, model
		from read_json(%s, filename=true, columns={model: 'VARCHAR'}))
select 100 * stddev(x) / avg(x)
from (select model, step, b.metrics.time_to_first_token_ms.successful.mean x from runs join sidecars using (dir))
group by model, step`

func duckDBOnReports(dir string) entrant {
	reports := sqlText(dir + "/**/benchmarks.json")
	sidecars := sqlText(dir + "/**/test-metadata.json")
	return duckDB(fmt.Sprintf(reportsQuery, reports, sidecars))
}

const reportsScript = `
import collections, json, pathlib, statistics, sys
groups = collections.defaultdict(list)
for path in pathlib.Path(sys.argv[1]).rglob("benchmarks.json"):
    with open(path) as report, open(path.with_name("test-metadata.json")) as sidecar:
        model = json.load(sidecar)["model"]
        for step, b in enumerate(json.load(report)["benchmarks"]):
            groups[model, step].append(b["metrics"]["time_to_first_token_ms"]["successful"]["mean"])
for values in groups.values():
    if len(values) > 1:
        print(100 * statistics.stdev(values) / statistics.mean(values))`

func pythonOnReports(dir string) entrant {
	return entrant{name: "Python", pipeline: pipeline{{"python3", "-c", reportsScript, dir}}, printsCVs: true}
}

const objectsScript = `
import collections, json, pathlib, statistics, sys
groups = collections.defaultdict(list)
for path in pathlib.Path(sys.argv[1]).rglob("*.json"):
    with open(path) as file:
        run = json.load(file)
        groups[run["name"]].append(run["metrics"]["latency_ms"]["mean"])
for values in groups.values():
    if len(values) > 1:
        print(100 * statistics.stdev(values) / statistics.mean(values))`

func pythonOnObjects(dir string) entrant {
	return entrant{name: "Python", pipeline: pipeline{{"python3", "-c", objectsScript, dir}}, printsCVs: true}
}

const (
	jqExtract = `{
		dir: (input_filename | sub("[^/]*$"; "")),
		model,
		x: [.benchmarks[]?.metrics.time_to_first_token_ms.successful.mean]}`
	jqSummarise = `
		group_by(.dir) | map({model: (map(.model) | add), x: (map(.x) | add)})
		| group_by(.model)[] | map(.x) | transpose[] | select(length > 1)
		| (add / length) as $mean
		| 100 * (map(. - $mean | . * .) | add / (length - 1) | sqrt) / $mean`
)

func jqOnReports(dir string) entrant {
	extract := []string{"find", dir, "-name", "*.json", "-exec", "jq", "-c", jqExtract, "{}", "+"}
	return entrant{name: "jq", pipeline: pipeline{extract, {"jq", "-s", jqSummarise}}, printsCVs: true}
}

// rowsQuery uses a and b in its condition so that DuckDB must work out all three metrics, as bx does.
const rowsQuery = `
select cv
from (
	select
		100 * stddev(latency) / avg(latency) cv,
		stddev(throughput) / avg(throughput) a,
		stddev(memory) / avg(memory) b
	from %s(%s)
	group by name, host)
where a + b >= 0`

// duckDBOnRows takes the name of the function that reads the rows.
func duckDBOnRows(reader string, rows input) entrant {
	return duckDB(fmt.Sprintf(rowsQuery, reader, sqlText(rows.path)))
}

func millerOnRows(formatFlag string, rows input) entrant {
	command := []string{
		"mlr", formatFlag, "--onidx",
		"stats1", "-a", "mean,stddev", "-f", "latency,throughput,memory", "-g", "name,host",
		"then", "put", "-q", "print 100 * $latency_stddev / $latency_mean",
		rows.path,
	}
	return entrant{name: "Miller", pipeline: pipeline{command}, printsCVs: true}
}

func duckDB(query string) entrant {
	return entrant{name: "DuckDB", pipeline: pipeline{{"duckdb", "-csv", "-noheader", "-c", query}}, printsCVs: true}
}

func sqlText(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// onAllCores runs a command on the files below dir whose names match the pattern.
func onAllCores(name, dir, pattern string, command ...string) entrant {
	find := []string{"find", dir, "-name", pattern, "-print0"}
	xargs := append([]string{"xargs", "-0", "-n", "50", "-P", strconv.Itoa(runtime.NumCPU())}, command...)
	return entrant{name: name, pipeline: pipeline{find, xargs}}
}
