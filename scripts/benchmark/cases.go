//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

type suite struct {
	dir, reports string
	scale        float64
	rounds       int
}

func (s *suite) scaled(n float64) string { return strconv.Itoa(max(10, int(n*s.scale))) }

// generated returns the path of an input, and the function that makes it unless it is there.
func (s *suite) generated(kind string, sizes ...string) (string, func() error) {
	path := filepath.Join(s.dir, kind+"-"+strings.Join(sizes, "x"))
	return path, once(path, func(partial string) error {
		_, err := pipeline{append([]string{"corpus", kind, partial}, sizes...)}.run(nil)
		return err
	})
}

func once(path string, build func(partial string) error) func() error {
	return func() error {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		if err := build(path + ".partial"); err != nil {
			return err
		}
		return os.Rename(path+".partial", path)
	}
}

// packed makes a copy of a folder in which the reports are compressed.
func packed(from, to string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(to, strings.TrimPrefix(path, from))
		switch {
		case err != nil:
		case entry.IsDir():
			err = os.MkdirAll(target, 0o777)
		case entry.Name() == "test-metadata.json":
			_, err = pipeline{{"cp", path, target}}.run(nil)
		default:
			_, err = pipeline{{"zstd", "-qf", path, "-o", target + ".zst"}}.run(nil)
		}
		return err
	})
}

func scanning(dir string) pipeline { return pipeline{{"bx-scan", dir}, {"bx-group"}} }

func onAllCores(dir, pattern string, command ...string) pipeline {
	return pipeline{{"find", dir, "-name", pattern, "-print0"}, append([]string{"xargs", "-0", "-n", "50", "-P", strconv.Itoa(runtime.NumCPU())}, command...)}
}

func (s *suite) cases() []contest {
	large, makeLarge := s.generated("reports", s.scaled(300), "3.4")
	if s.reports != "" {
		large, makeLarge = filepath.Clean(s.reports), func() error { return nil }
	}
	compressed := filepath.Join(s.dir, filepath.Base(large)+"-zst")
	small, makeSmall := s.generated("folders", s.scaled(20000))
	dozen, makeDozen := s.generated("folders", "12")
	lines, makeLines := s.generated("plain", s.scaled(1e6))
	return []contest{
		{name: "large reports", prepare: makeLarge, source: scanning(large), metric: "ttft_mean",
			peers: append(reportPeers(large), peer{"jq", jqReports(large), false}, peer{"bare read", onAllCores(large, "*.json", "cat"), true})},
		{name: "large reports as .zst", needs: "zstd", source: scanning(compressed), peers: []peer{{"zstd -d", onAllCores(compressed, "*.zst", "zstd", "-dcq"), true}},
			prepare: func() error {
				if err := makeLarge(); err != nil {
					return err
				}
				return once(compressed, func(partial string) error { return packed(large, partial) })()
			}},
		{name: s.scaled(20000) + " small folders", prepare: makeSmall, source: scanning(small), metric: "ttft_mean", peers: reportPeers(small)},
		{name: s.scaled(1e6) + " plain lines", prepare: makeLines, source: pipeline{{"bx-group", lines}}, metric: "latency", peers: linePeers(lines)},
		{name: "a dozen small files", prepare: makeDozen, source: scanning(dozen)},
	}
}

func duckDB(query string, args ...any) pipeline {
	return pipeline{{"duckdb", "-csv", "-noheader", "-c", fmt.Sprintf(query, args...)}}
}

func sqlText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// The peers find one metric's CV, by the model in the sidecar and the benchmark's position. That is less than bx does.
func reportPeers(dir string) []peer {
	return []peer{
		{"DuckDB", duckDB(`with
			runs as (select parse_dirpath(filename) dir, unnest(benchmarks) b, generate_subscripts(benchmarks, 1) step
				from read_json(%s, filename=true, maximum_object_size=268435456, columns={benchmarks: 'STRUCT(metrics STRUCT(time_to_first_token_ms STRUCT(successful STRUCT(mean DOUBLE))))[]'})
				where not ends_with(filename, 'test-metadata.json')),
			sidecars as (select parse_dirpath(filename) dir, model from read_json(%s, filename=true, columns={model: 'VARCHAR'}))
			select 100 * stddev(x) / avg(x) from (select model, step, b.metrics.time_to_first_token_ms.successful.mean x from runs join sidecars using (dir)) group by model, step`,
			sqlText(dir+"/**/benchmarks.json"), sqlText(dir+"/**/test-metadata.json")), false},
		{"Python", pipeline{{"python3", "-c", `
import collections, json, pathlib, statistics, sys
groups = collections.defaultdict(list)
for path in pathlib.Path(sys.argv[1]).rglob("benchmarks.json"):
    with open(path) as report, open(path.with_name("test-metadata.json")) as sidecar:
        model = json.load(sidecar)["model"]
        for step, b in enumerate(json.load(report)["benchmarks"]):
            groups[model, step].append(b["metrics"]["time_to_first_token_ms"]["successful"]["mean"])
for values in groups.values():
    if len(values) > 1:
        print(100 * statistics.stdev(values) / statistics.mean(values))`, dir}}, false},
	}
}

func jqReports(dir string) pipeline {
	return pipeline{{"find", dir, "-name", "*.json", "-exec", "jq", "-c",
		`{dir: (input_filename | sub("[^/]*$"; "")), model, x: [.benchmarks[]?.metrics.time_to_first_token_ms.successful.mean]}`, "{}", "+"},
		{"jq", "-s", `group_by(.dir) | map({model: (map(.model) | add), x: (map(.x) | add)}) | group_by(.model)[] | map(.x) | transpose[] | select(length > 1)
			| (add / length) as $mean | 100 * (map(. - $mean | . * .) | add / (length - 1) | sqrt) / $mean`}}
}

func linePeers(file string) []peer {
	return []peer{
		{"DuckDB", duckDB(`select cv from (select 100 * stddev(latency) / avg(latency) cv, stddev(throughput) / avg(throughput) a, stddev(memory) / avg(memory) b
			from read_ndjson(%s) group by name, host) where a + b >= 0`, sqlText(file)), false},
		{"Miller", pipeline{{"mlr", "--ijsonl", "--onidx", "stats1", "-a", "mean,stddev", "-f", "latency,throughput,memory", "-g", "name,host",
			"then", "put", "-q", "print 100 * $latency_stddev / $latency_mean", file}}, false},
	}
}
