package command

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// This file makes the pages that the browser is tested on.

// A sample is the runs of one metric of one configuration.
type sample struct {
	// folder holds a file run-N.json for each value.
	folder string
	// config is the inside of a JSON object.
	config string
	metric string
	unit   string
	values []float64
}

func statsOfSamples(t testing.TB, samples ...sample) string {
	t.Helper()
	const run = `{"kind":"run","source":"%s/run-%d.json","config":{%s},"metrics":{%q:%v},"units":{%[4]q:%[6]q}}` + "\n"

	var runs strings.Builder
	for _, s := range samples {
		for i, value := range s.values {
			fmt.Fprintf(&runs, run, s.folder, i+1, s.config, s.metric, value, s.unit)
		}
	}
	return pipe(t, runs.String(), "bx-cv")
}

func pageOfSamples(t testing.TB, samples ...sample) string {
	t.Helper()
	return pipe(t, statsOfSamples(t, samples...), "bx-render", "html")
}

// serverSamples have CVs of 0.5%, 2%, 10% and 4%.
var serverSamples = []sample{
	{folder: "vllm/a", config: `"model":"big","users":1`, metric: "time", unit: "s", values: []float64{1.99, 2, 2.01}},
	{folder: "vllm/b", config: `"model":"big","users":16`, metric: "time", unit: "s", values: []float64{4.9, 5, 5.1}},
	{folder: "c", config: `"model":"tiny","users":1`, metric: "time", unit: "ms", values: []float64{90, 100, 110}},
	{folder: "d", config: `"model":"tiny","users":16`, metric: "time", unit: "ms", values: []float64{288, 300, 312}},
}

// unlikeSamples share no key with serverSamples, and have too many for a column each.
var unlikeSamples = []sample{
	{folder: "go/e", config: crcConfig + `"40"`, metric: "time", unit: "ns/op", values: []float64{16.4}},
	{folder: "go/f", config: crcConfig + `"512"`, metric: "time", unit: "ns/op", values: []float64{80}},
	{folder: "go/g", config: crcConfig + `"4kB"`, metric: "time", unit: "ns/op", values: []float64{640}},
	{
		folder: "shell/h", config: `"command":"` + longCommand + `"`, metric: "goodput", unit: "req/s",
		values: []float64{7, 7.1, 6.9, 7, 7.05, 6.95, 7, 14},
	},
}

const (
	crcConfig   = `"name":"CRC32","note":"no hardware","size":`
	longCommand = "serve --listen localhost --workers 4 --queue 128 --log-level warning --cache /var/cache/server"
)

// singleRunSamples are three engines with one run each.
var singleRunSamples = []sample{
	{folder: "a", config: `"engine":"=a"`, metric: "throughput", unit: "tok/s", values: []float64{600}},
	{folder: "b", config: `"engine":"b"`, metric: "throughput", unit: "tok/s", values: []float64{1200}},
	{folder: "c", config: `"engine":"c, \"new\""`, metric: "throughput", unit: "tok/s", values: []float64{300}},
}

// statsOfEveryStanding are a graded stat, an ungraded one and a mixed one for 8 cores, and a graded one for 16.
const statsOfEveryStanding = `
{"kind":"stat","config":{"cores":8},"metric":"a","n":3,"mean":1,"cv":2,"grade":"Good"}
{"kind":"stat","config":{"cores":8},"metric":"b","better":"lower","n":3,"mean":1,"cv":6,"grade":"Poor","ungraded":true}
{"kind":"stat","config":{"cores":8},"metric":"c","n":3,"mean":1,"cv":70,"grade":"Poor","flags":[{"type":"mixed"}]}
{"kind":"stat","config":{"cores":16},"metric":"a","n":2,"mean":1,"cv":0.4,"grade":"Excellent"}
`

// statsWithACount have a count of tokens, which varies widely and describes the work.
const statsWithACount = `
{"kind":"stat","config":{"cores":8},"metric":"time","n":3,"mean":1,"cv":2,"grade":"Good"}
{"kind":"stat","config":{"cores":8},"metric":"tokens","n":3,"mean":1,"cv":60,"grade":"Poor","ungraded":true}
`

// statsLackingAKey are of one benchmark with wide settings. The last configuration lacks a key that came from a name.
func statsLackingAKey() string {
	const stat = `{"kind":"stat","config":{%s},"roles":{"n":%q},"metric":%q,"better":"higher","n":1,"mean":%d}` + "\n"
	long := strings.Repeat("x", 120)
	configs := []string{
		`"variant":"a","n":50,"users":8`,
		`"variant":"a","n":100,"users":8`,
		`"variant":"` + long + `","n":50,"users":16`,
		`"variant":"b","users":16`,
	}

	var stats strings.Builder
	for i, config := range configs {
		for _, metric := range []string{"a", "b", "c", "ttft_mean", "output_throughput"} {
			fmt.Fprintf(&stats, stat, config, record.RoleFromName, metric, i+1)
		}
	}
	return stats.String()
}

// flatteringStats have a doubt on each of the two lowest times.
const flatteringStats = `
{"kind":"stat","config":{"on":"a"},"metric":"time","better":"lower","n":2,"mean":1,"flags":[{"type":"mixed"}]}
{"kind":"stat","config":{"on":"b"},"metric":"time","better":"lower","n":2,"mean":2,"flags":[{"type":"errors"}]}
{"kind":"stat","config":{"on":"c"},"metric":"time","better":"lower","n":2,"mean":3}
`

// extremeSweep has a time that no float holds in seconds, a missing one, and a metric that is always 0.
const extremeSweep = `
{"kind":"stat","config":{"size":1},"metric":"errors","better":"lower","n":1,"mean":0}
{"kind":"stat","config":{"size":2},"metric":"errors","better":"lower","n":1,"mean":0}
{"kind":"stat","config":{"size":3},"metric":"errors","better":"lower","n":1,"mean":0}
{"kind":"stat","config":{"size":1},"metric":"time","unit":"h","better":"lower","n":1,"mean":1e308}
{"kind":"stat","config":{"size":2},"metric":"time","unit":"s","better":"lower","n":1,"mean":1}
{"kind":"stat","config":{"size":3},"metric":"time","unit":"s","better":"lower","n":0,"mean":null}
`

// pageOfSeveralKinds has diffs, fits, a load test that broke its system, and one that did not.
func pageOfSeveralKinds(t testing.TB) string {
	t.Helper()
	stats := demoStats(t)
	diffs := pipe(t, stats, "bx-diff", "--by", "vllm_version")
	fits := pipe(t, stats, "bx-fit", "-y", "ttft_mean")

	broken := fixture.Root("testdata", "load", "vegeta.csv")
	sound := fixture.Root("testdata", "load", "k6.json")
	steps := pipe(t, "", "bx-steps", broken, sound)
	return pipe(t, diffs+fits+steps, "bx-render", "html")
}
