//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
)

// contests returns all that is timed.
func contests(o options) []contest {
	scaled := func(count float64) string { return strconv.Itoa(max(10, int(count*o.scale))) }

	large := generated(o.dir, "reports", scaled(250), "4")
	if o.reports != "" {
		large = input{path: filepath.Clean(o.reports)}
	}
	packed := compressed(o.dir, large)
	small := generated(o.dir, "folders", scaled(20000))
	dozen := generated(o.dir, "folders", "12")
	lines := generated(o.dir, "plain", scaled(1e6))
	table := generated(o.dir, "table", scaled(1e6))
	table.path += ".csv"
	stamped := generated(o.dir, "stamped", scaled(1e6))
	stamped.path += ".csv"
	objects := generated(o.dir, "objects", scaled(20000))

	onFolders := []contest{
		{
			name:    "large reports",
			input:   large,
			toStats: mainJob(large),
			metric:  "ttft_mean",
			peers: []entrant{
				duckDBOnReports(large.path),
				pythonOnReports(large.path),
				jqOnReports(large.path),
				onAllCores("bare read", large.path, "*.json", "cat"),
			},
		},
		{
			name:    "large reports as .zst",
			input:   packed,
			toStats: mainJob(packed),
			peers:   []entrant{onAllCores("zstd -d", packed.path, "*.zst", "zstd", "-dcq")},
		},
		{
			name:    scaled(20000) + " small folders",
			input:   small,
			toStats: mainJob(small),
			metric:  "ttft_mean",
			peers:   []entrant{duckDBOnReports(small.path), pythonOnReports(small.path)},
		},
		{
			name:    scaled(20000) + " plain JSON files",
			input:   objects,
			toStats: mainJob(objects),
			metric:  "metrics.latency_ms.mean",
			peers:   []entrant{pythonOnObjects(objects.path)},
		},
		{name: "a dozen small files", input: dozen, toStats: mainJob(dozen)},
	}
	return slices.Concat(
		onFolders,
		onRows(scaled(1e6)+" JSON lines", lines, duckDBOnRows("read_ndjson", lines), millerOnRows("--ijsonl", lines)),
		onRows(scaled(1e6)+" CSV rows", table, duckDBOnRows("read_csv", table), millerOnRows("--icsv", table)),
		onRows(scaled(1e6)+" stamped rows", stamped, duckDBOnRows("read_csv", stamped), millerOnRows("--icsv", stamped)),
		onGrowth(o.dir),
	)
}

// onRows times a file of rows both through the whole pipe and through the short one.
func onRows(name string, rows input, peers ...entrant) []contest {
	whole := contest{
		name:    name + ": bx-scan FILE | bx-group | bx-cv | bx-render md",
		input:   rows,
		toStats: mainJob(rows),
		metric:  "latency",
		peers:   peers,
	}

	short := whole
	short.name = name + ": bx-cv FILE | bx-render md"
	short.toStats = pipeline{{"bx-cv", rows.path}}
	return []contest{whole, short}
}

// onGrowth times bx alone, with some config keys or metrics and with ten times as many.
func onGrowth(dir string) []contest {
	sizes := []struct{ keys, metrics int }{{90, 3}, {900, 3}, {3, 500}, {3, 5000}}

	var all []contest
	for _, size := range sizes {
		wide := generated(dir, "wide", strconv.Itoa(size.keys), strconv.Itoa(size.metrics))
		name := fmt.Sprintf("growth: %d config keys and %d metrics", size.keys, size.metrics)
		all = append(all, contest{name: name, input: wide, toStats: mainJob(wide)})
	}
	for _, keys := range []string{"90", "900"} {
		nested := generated(dir, "nested", keys)
		all = append(all, contest{name: "growth: " + keys + " nested settings", input: nested, toStats: mainJob(nested)})
	}
	return all
}

// mainJob is the README's pipeline, up to the stats.
func mainJob(in input) pipeline {
	return pipeline{{"bx-scan", in.path}, {"bx-group"}, {"bx-cv"}}
}
