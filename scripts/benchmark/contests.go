//go:build unix

package main

import (
	"path/filepath"
	"strconv"
)

// contests returns all that is timed.
func contests(o options) []contest {
	scaled := func(count float64) string { return strconv.Itoa(max(10, int(count*o.scale))) }

	large := generated(o.dir, "reports", scaled(300), "3.4")
	if o.reports != "" {
		large = input{path: filepath.Clean(o.reports)}
	}
	packed := compressed(o.dir, large)
	small := generated(o.dir, "folders", scaled(20000))
	dozen := generated(o.dir, "folders", "12")
	lines := generated(o.dir, "plain", scaled(1e6))

	return []contest{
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
			name:    scaled(1e6) + " plain lines: bx-scan FILE | bx-group | bx-cv | bx-render md",
			input:   lines,
			toStats: mainJob(lines),
			metric:  "latency",
			peers:   []entrant{duckDBOnLines(lines.path), millerOnLines(lines.path)},
		},
		{
			name:    scaled(1e6) + " plain lines, without bx-scan: bx-group FILE | bx-cv | bx-render md",
			input:   lines,
			toStats: pipeline{{"bx-group", lines.path}, {"bx-cv"}},
			metric:  "latency",
			peers:   []entrant{duckDBOnLines(lines.path), millerOnLines(lines.path)},
		},
		{name: "a dozen small files", input: dozen, toStats: mainJob(dozen)},
	}
}

// mainJob is the README's pipeline, up to the stats.
func mainJob(in input) pipeline {
	return pipeline{{"bx-scan", in.path}, {"bx-group"}, {"bx-cv"}}
}
