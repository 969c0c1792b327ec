package command

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bx/pkg/record"
)

// extremeValues are numbers at the edges of what a float can hold, and a missing one.
var extremeValues = strings.Fields("0 1 -1 0.5 1e300 -1e300 1e-300 1e17 1.7e308 -1.7e308 5e-324 null")

func pickOne(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// extremeRuns returns a few runs with extreme values. For an odd seed, some are steps of a load test.
func extremeRuns(seed uint64) string {
	const run = `{"kind":"run",%s"config":{"case":%q,"load":%s},"axis":"load",` +
		`"metrics":{"throughput":%s,"t":%s},"units":{"t":%q}}` + "\n"
	random := rand.New(rand.NewPCG(seed, 0))

	// With few values to choose from, series are often flat.
	var values []string
	for range 1 + random.IntN(4) {
		values = append(values, pickOne(random, extremeValues...))
	}

	steps := []string{""}
	if seed%2 == 1 {
		steps = append(steps, `"step":{"verdict":"Completed"},`, `"status":"failed","step":{"verdict":"Unstable"},`)
	}

	var runs strings.Builder
	for range 1 + random.IntN(14) {
		step := pickOne(random, steps...)
		caseName := pickOne(random, "a", "b")
		load := pickOne(random, pickOne(random, values...), fmt.Sprint(random.IntN(5)))
		throughput := pickOne(random, values...)
		time := pickOne(random, values...)
		fmt.Fprintf(&runs, run, step, caseName, load, throughput, time, pickOne(random, "ms", "s", "%"))
	}
	return runs.String()
}

// The arguments of bx-render with which all records are rendered, those with which stats are too, and a quick PNG.
var (
	usualRenderings = []string{"md", "csv", "json", "html", "svg", "svg --width 1in --height 1in"}
	statPlots       = []string{"trend", "bars", "cv", "heatmap", "dots", "tradeoff"}
	smallPNG        = "png --dpi 30"
)

// extremeFilters are the filters that the extreme runs go through.
var extremeFilters = []struct {
	commandLine string
	// codes are the exit codes with which the filter may end, other than by refusing its input.
	codes []int
	// mayRefuse allows exit code 2, for runs among which there is nothing to compare or to fit.
	mayRefuse  bool
	givesStats bool
}{
	{commandLine: "bx-group", codes: []int{0}},
	{commandLine: "bx-cv", codes: []int{0}, givesStats: true},
	{commandLine: "bx-diff --by case --gate", codes: []int{0, 1, 3}, mayRefuse: true},
	{commandLine: "bx-fit", codes: []int{0}, mayRefuse: true},
	{commandLine: "bx-fit -x t", codes: []int{0}, mayRefuse: true},
	{commandLine: "bx-fit --model usl", codes: []int{0}, mayRefuse: true},
}

const (
	extremeSeeds = 60
	// minRendered keeps a filter from passing the test by refusing everything.
	minRendered = 5
	// pngEvery spaces out the PNGs, which are slow to draw.
	pngEvery = 10
)

func TestExtremeRunsRender(t *testing.T) {
	t.Parallel()
	for seed := range uint64(extremeSeeds) {
		checkRenders(t, extremeRuns(seed), seed%pngEvery == 0)
	}
}

func TestWhatFiltersMakeOfExtremeRunsRenders(t *testing.T) {
	t.Parallel()
	for _, filter := range extremeFilters {
		t.Run(filter.commandLine, func(t *testing.T) {
			rendered := 0
			for seed := range uint64(extremeSeeds) {
				runs := extremeRuns(seed)
				records, messages, code := call(runs, strings.Fields(filter.commandLine)...)

				refused := filter.mayRefuse && code == 2 && records == "" && messages != ""
				if !refused && !slices.Contains(filter.codes, code) {
					t.Fatalf("exit %d: %s\n%s", code, messages, runs)
				}

				// Runs whose values are all missing give nothing but problems.
				if len(only[*record.Problem](t, records)) == strings.Count(records, "\n") {
					continue
				}

				rendered++
				checkRenders(t, records, seed%pngEvery == 0)
				if filter.givesStats {
					checkStatPlots(t, records)
				}
			}

			if rendered < minRendered {
				t.Errorf("only %d of %d inputs gave anything to render", rendered, extremeSeeds)
			}
		})
	}
}

func TestRecordsWithMissingPartsRender(t *testing.T) {
	t.Parallel()
	inputs := []string{
		`{"kind":"stat","cv":9,"grade":"Poor","values":[null],"runs":[{},{}],"runs_needed":{},"cv_ci":[null,null],
			"flags":[{"type":"outlier"},{"type":"errors"}]}
		{"kind":"fit","model":"usl","coefficients":[null],"peak":{},"points":[{}],
			"curve":{"x":[1,2],"y":[null],"low":[3]}}
		{"kind":"diff","verdict":"?","change":1}`,
	}
	for _, kind := range []string{"run", "group", "stat", "diff", "fit", "workload"} {
		inputs = append(inputs, `{"kind":"`+kind+`"}`)
	}

	for _, records := range inputs {
		checkRenders(t, records, true)
		checkStatPlots(t, records)
	}
}

// badCoordinate matches a number that is not finite, in an SVG's path or attribute.
var badCoordinate = regexp.MustCompile(`(NaN|Inf),|,[+-]?(NaN|Inf)|"[+-]?(NaN|Inf)"`)

// checkRenders checks that bx-render writes the records in every format, and exits 0.
func checkRenders(t *testing.T, records string, withPNG bool) {
	t.Helper()
	renderings := usualRenderings
	if withPNG {
		renderings = append(slices.Clone(renderings), smallPNG)
	}

	for _, args := range renderings {
		out, messages, code := call(records, strings.Fields("bx-render "+args)...)
		if code != 0 {
			t.Fatalf("%s: exit %d: %s\n%s", args, code, messages, records)
		}
		if strings.HasPrefix(args, "svg") && badCoordinate.MatchString(out) {
			t.Fatalf("%s has a coordinate that is not finite:\n%s", args, records)
		}
	}
}

// checkStatPlots checks that each plot of stats is either drawn, or refused with exit code 2 and what it needs.
func checkStatPlots(t *testing.T, records string) {
	t.Helper()
	for _, kind := range statPlots {
		out, messages, code := call(records, "bx-render", "svg", "--plot", kind)

		drawn := code == 0 && strings.HasPrefix(out, "<svg ") && !badCoordinate.MatchString(out)
		refused := code == 2 && out == "" && strings.HasPrefix(messages, "bx-render: --plot "+kind+" needs ")
		if !drawn && !refused {
			t.Fatalf("--plot %s: exit %d: %s\n%s", kind, code, messages, records)
		}
	}
}
