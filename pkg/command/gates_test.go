package command

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// These tests write results that pass a gate, damage them, and check that they pass no longer.

// A benchmark is the runs of one configuration.
type benchmark struct {
	name string
	runs []trial
}

// A trial is one run. If it failed, its time looks as good as any other.
type trial struct {
	milliseconds float64
	failed       bool
}

// steadyBenchmarks makes up to four benchmarks of four to six runs, with a CV of 0.3%.
// The times of a benchmark depend only on its place, so that any two calls give like results.
func steadyBenchmarks(random *rand.Rand, count int) []benchmark {
	names := []string{"parse", "sort", "hash", "link"}
	benchmarks := make([]benchmark, count)
	for i := range benchmarks {
		runs := make([]trial, 4+random.IntN(3))
		for j := range runs {
			runs[j].milliseconds = 150 * float64(i+1) * (1 + 0.003*random.NormFloat64())
		}
		benchmarks[i] = benchmark{name: names[i], runs: runs}
	}
	return benchmarks
}

// A resultFormat writes benchmarks as some producer would.
type resultFormat struct {
	// name is the format that the scan must take the file for.
	name  string
	file  string
	write func([]benchmark) string
	// lastField is what the last field of a record follows, in a format that does not close its records.
	// A cut within that field leaves a record that no reader can tell from a whole one.
	lastField string
}

var resultFormats = []resultFormat{
	{name: "csv", file: "results.csv", write: writeCSV, lastField: ","},
	{name: "json", file: "results.jsonl", write: writeJSONLines},
	{name: "vllm", file: "vllm.json", write: writeVLLM},
	{name: "hyperfine", file: "hyperfine.json", write: writeHyperfine},
	{name: "go", file: "bench.txt", write: writeGoText},
}

// eachRun joins the lines that line gives for all runs.
func eachRun(benchmarks []benchmark, line func(name string, index int, run trial) string) string {
	var text strings.Builder
	for _, b := range benchmarks {
		for i, run := range b.runs {
			text.WriteString(line(b.name, i, run) + "\n")
		}
	}
	return text.String()
}

func (run trial) status() string {
	if run.failed {
		return "failed"
	}
	return "ok"
}

func writeCSV(benchmarks []benchmark) string {
	return "name,status,time_ms\n" + eachRun(benchmarks, func(name string, _ int, run trial) string {
		return fmt.Sprintf("%s,%s,%.3f", name, run.status(), run.milliseconds)
	})
}

func writeJSONLines(benchmarks []benchmark) string {
	return eachRun(benchmarks, func(name string, _ int, run trial) string {
		return fmt.Sprintf(`{"name":%q,"status":%q,"time_ms":%.3f}`, name, run.status(), run.milliseconds)
	})
}

func writeVLLM(benchmarks []benchmark) string {
	const layout = `{"date":"20260105-0900%02d","backend":"vllm","model_id":%q,"num_prompts":100,` +
		`"request_rate":"inf","max_concurrency":4,"duration":10,"completed":%d,"failed":%d,` +
		`"tokenizer_id":"t","total_input_tokens":%[3]d00,"total_output_tokens":%[3]d00,` +
		`"output_throughput":%.3[5]f,"mean_ttft_ms":%.3[6]f}`

	return eachRun(benchmarks, func(name string, index int, run trial) string {
		failures := 0
		if run.failed {
			failures = 95
		}
		return fmt.Sprintf(layout, index, name, 100-failures, failures, 1e5/run.milliseconds, run.milliseconds)
	})
}

func writeHyperfine(benchmarks []benchmark) string {
	results := lists.Map(benchmarks, func(b benchmark) string {
		var times, codes []string
		for _, run := range b.runs {
			code := "0"
			if run.failed {
				code = "1"
			}
			codes = append(codes, code)
			times = append(times, fmt.Sprintf("%.6f", run.milliseconds/1000))
		}
		return fmt.Sprintf(`{"command":%q,"mean":%s,"times":[%s],"exit_codes":[%s]}`,
			b.name, times[0], strings.Join(times, ","), strings.Join(codes, ","))
	})
	return `{"results":[` + strings.Join(results, ",") + "]}\n"
}

func writeGoText(benchmarks []benchmark) string {
	return "goos: linux\npkg: example.com/p\n" + eachRun(benchmarks, func(name string, _ int, run trial) string {
		if run.failed {
			return "--- FAIL: Benchmark_" + name + "-2"
		}
		return fmt.Sprintf("Benchmark_%s-2\t10\t%.0f ns/op", name, run.milliseconds*1e6)
	})
}

// A damage spoils benchmarks, which it may overwrite, and returns the text of their file.
type damage func(random *rand.Rand, format resultFormat, benchmarks []benchmark) string

func pick(random *rand.Rand, benchmarks []benchmark) benchmark {
	return benchmarks[random.IntN(len(benchmarks))]
}

// failRuns fails one, some or all runs of a benchmark.
func failRuns(random *rand.Rand, format resultFormat, benchmarks []benchmark) string {
	runs := pick(random, benchmarks).runs
	for i := range 1 + random.IntN(len(runs)) {
		runs[i].failed = true
	}
	return format.write(benchmarks)
}

// cutShort ends the file within its last record.
func cutShort(random *rand.Rand, format resultFormat, benchmarks []benchmark) string {
	text := strings.TrimSuffix(format.write(benchmarks), "\n")
	start := strings.LastIndex(text, "\n") + 1

	shortest := start + 1
	longest := len(text) - 1
	if format.lastField != "" {
		longest = strings.LastIndex(text, format.lastField)
	}
	return text[:shortest+random.IntN(longest-shortest+1)]
}

func removeBenchmark(random *rand.Rand, format resultFormat, benchmarks []benchmark) string {
	removed := pick(random, benchmarks).name
	return format.write(lists.Filter(benchmarks, func(b benchmark) bool { return b.name != removed }))
}

func slowBenchmark(random *rand.Rand, format resultFormat, benchmarks []benchmark) string {
	runs := pick(random, benchmarks).runs
	factor := 1.2 + 9*random.Float64()
	for i := range runs {
		runs[i].milliseconds *= factor
	}
	return format.write(benchmarks)
}

func slowOneRun(random *rand.Rand, format resultFormat, benchmarks []benchmark) string {
	runs := pick(random, benchmarks).runs
	runs[random.IntN(len(runs))].milliseconds *= 1.5 + 9*random.Float64()
	return format.write(benchmarks)
}

// A gateCommand runs a gate on the folders of the old and the new results.
type gateCommand func(older, newer string) (messages string, code int)

func diffOfFolders(older, newer string) (string, int) {
	_, messages, code := call("", "bx-diff", older, newer, "--gate")
	return messages, code
}

func diffByKey(older, newer string) (string, int) {
	// A scan's exit code is left aside: the gate must hold by the records alone.
	olderRuns, _, _ := call("", "bx-scan", older, "--set", "side=old")
	newerRuns, _, _ := call("", "bx-scan", newer, "--set", "side=new")
	_, messages, code := call(olderRuns+newerRuns, "bx-diff", "--by", "side", "--gate")
	return messages, code
}

func cvOfFolder(_, newer string) (string, int) {
	_, messages, code := call("", "bx-cv", newer, "--max-cv", "5")
	return messages, code
}

func TestSamplesAreInTheirFormats(t *testing.T) {
	benchmarks := steadyBenchmarks(rand.New(rand.NewPCG(1, 1)), 2)
	for _, format := range resultFormats {
		folder := folderWith(t, format.file, format.write(benchmarks))
		run := only[*record.Run](t, pipe(t, "", "bx-scan", folder))[0]
		if run.Format != format.name {
			t.Errorf("%s is read as %s", format.file, run.Format)
		}
	}
}

func TestDamageNeverPassesAComparison(t *testing.T) {
	damages := map[string]damage{
		"failed runs": failRuns, "cut short": cutShort, "lost benchmark": removeBenchmark, "slower": slowBenchmark,
	}
	t.Run("old and new", func(t *testing.T) { checkGate(t, diffOfFolders, damages) })
	t.Run("by key", func(t *testing.T) { checkGate(t, diffByKey, damages) })
}

// A gate on one input cannot know of a benchmark that is not there, and a slower one may be as steady.
func TestDamageNeverPassesALimitOnTheCV(t *testing.T) {
	checkGate(t, cvOfFolder, map[string]damage{"failed runs": failRuns, "cut short": cutShort, "noisy": slowOneRun})
}

func checkGate(t *testing.T, gate gateCommand, damages map[string]damage) {
	const trials = 12
	for _, format := range resultFormats {
		for name, spoil := range damages {
			t.Run(format.file+"/"+name, func(t *testing.T) {
				for seed := range uint64(trials) {
					checkDamage(t, rand.New(rand.NewPCG(seed, 1)), gate, format, spoil)
				}
			})
		}
	}
}

func checkDamage(t *testing.T, random *rand.Rand, gate gateCommand, format resultFormat, spoil damage) {
	t.Helper()
	count := 2 + random.IntN(3)
	older := folderWith(t, format.file, format.write(steadyBenchmarks(random, count)))
	benchmarks := steadyBenchmarks(random, count)

	messages, code := gate(older, folderWith(t, format.file, format.write(benchmarks)))
	if code != 0 {
		t.Fatalf("the whole results exit %d: %s", code, messages)
	}

	damaged := spoil(random, format, benchmarks)
	messages, code = gate(older, folderWith(t, format.file, damaged))
	if code == 0 {
		t.Fatalf("these results pass:\n%s\n%s", damaged, messages)
	}
}

func folderWith(t *testing.T, file, text string) string {
	t.Helper()
	folder := t.TempDir()
	fixture.Write(t, filepath.Join(folder, file), text)
	return folder
}
