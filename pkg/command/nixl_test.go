package command

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/base/lists"
	"bx/pkg/record"
)

// nixlTolerance allows for the rounding of the reference means.
const nixlTolerance = 1e-6

// nixlMeans are the reference count and mean of each metric.
type nixlMeans map[string]struct {
	N    int
	Mean float64
}

// check compares the runs with the reference.
func (wants nixlMeans) check(t *testing.T, runs []*record.Run) {
	t.Helper()
	sums := map[string]float64{}
	counts := map[string]int{}
	for _, run := range runs {
		for _, metric := range run.Metrics {
			sums[metric.Key] += metric.Value
			counts[metric.Key]++
		}
	}

	if len(counts) != len(wants) {
		t.Errorf("got the metrics %v, want %v", counts, wants)
	}
	for name, want := range wants {
		if counts[name] != want.N {
			t.Errorf("got %d of %s, want %d", counts[name], name, want.N)
		}
		fixture.Near(t, name, sums[name]/float64(counts[name]), want.Mean, nixlTolerance)
	}
}

// A nixlLogReference is what one log is known to hold.
type nixlLogReference struct {
	Metrics    nixlMeans
	ByPhase    map[string]nixlMeans `json:"by_phase"`
	NonFinite  int                  `json:"non_finite_records"`
	Incomplete int                  `json:"incomplete_records"`
}

func (want nixlLogReference) check(t *testing.T, path string) {
	out := pipe(t, "", "bx-nixl", path)
	runs := only[*record.Run](t, out)
	want.Metrics.check(t, runs)

	for phase, means := range want.ByPhase {
		inPhase := func(run *record.Run) bool { return run.Config.Get("phase").String() == phase }
		t.Run("phase "+phase, func(t *testing.T) { means.check(t, lists.Filter(runs, inPhase)) })
	}

	problems := only[*record.Problem](t, out)
	if len(problems) != want.NonFinite+want.Incomplete {
		t.Errorf("the problems are %v", problems)
	}
	if pipe(t, "", "bx-scan", path) != out {
		t.Error("bx-scan reads the log differently")
	}
}

func TestNIXLLogsMatchTheReference(t *testing.T) {
	for _, set := range []string{"nixl/cases", "nixl/real"} {
		dir := fixture.Shared(t, set)
		for name, want := range fixture.JSON[map[string]nixlLogReference](t, filepath.Join(dir, "expected.json")) {
			t.Run(name, func(t *testing.T) { want.check(t, filepath.Join(dir, name)) })
		}
	}
}

// nixlFailedCases are the cases of the reference scenario whose runs were not sound.
var nixlFailedCases = []string{"Traceback", "Missing-log"}

// A nixlSample is one line of the reference scenario's list of measurements.
type nixlSample struct {
	Case                         string
	Iteration, Node, Phase, Rank int

	// A sample has only one of these, which is the first metric of its kind of line.
	Bandwidth         float64
	DispatchBandwidth float64 `json:"dispatch_bandwidth"`
	DispatchSendTime  float64 `json:"dispatch_send_time"`
}

func TestNIXLScenarioGivesEverySample(t *testing.T) {
	dir := fixture.Shared(t, "nixl/scenario")
	out := pipe(t, "", "bx-nixl", dir)

	got := map[string]int{}
	for _, run := range only[*record.Run](t, out) {
		name := run.Config.Get("case").String()
		if run.Failed() != slices.Contains(nixlFailedCases, name) {
			t.Errorf("%s has status %s", run.Source, run.Status)
		}
		place := fmt.Sprintln(run.Config.Get("node"), run.Config.Get("phase"), run.Config.Get("rank"))
		got[fmt.Sprintln(name, run.Meta.Get("iteration"), place, run.Metrics[0].Value)]++
	}

	want := map[string]int{}
	for line := range strings.Lines(fixture.Read(t, filepath.Join(dir, "samples.ndjson"))) {
		var s nixlSample
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		place := fmt.Sprintln(s.Node, s.Phase, s.Rank)
		value := s.Bandwidth + s.DispatchBandwidth + s.DispatchSendTime
		want[fmt.Sprintln(s.Case, s.Iteration, place, value)]++
	}

	if !maps.Equal(got, want) || len(want) == 0 {
		t.Errorf("the %d samples differ from the %d expected", len(got), len(want))
	}
	if pipe(t, "", "bx-scan", filepath.Join(dir, "nixl-ep-demo_2026-08-20_10-00-00")) != out {
		t.Error("bx-scan reads the scenario differently")
	}
}

func TestNIXLScenarioGivesTheMeansByCaseAndNode(t *testing.T) {
	type reference struct {
		Cells []struct {
			Case    string
			Node    int
			Metrics nixlMeans
		} `json:"by_case_node"`
	}
	dir := fixture.Shared(t, "nixl/scenario")
	out := pipe(t, "", "bx-nixl", dir, "|", "bx-group", "--by", "case,node", "|", "bx-cv")

	means := map[string]float64{}
	for _, stat := range only[*record.Stat](t, out) {
		key := fmt.Sprintf("%s on node %s: %s", stat.Config.Get("case"), stat.Config.Get("node"), stat.Metric)
		means[key] = *stat.Mean
	}

	for _, cell := range fixture.JSON[reference](t, filepath.Join(dir, "expected.json")).Cells {
		for metric, want := range cell.Metrics {
			key := fmt.Sprintf("%s on node %d: %s", cell.Case, cell.Node, metric)
			mean, found := means[key]
			if found {
				fixture.Near(t, key, mean, want.Mean, nixlTolerance)
			} else if !slices.Contains(nixlFailedCases, cell.Case) {
				t.Errorf("no stat for %s", key)
			}
		}
	}
}

func TestNIXLVerdictsMatchTheReference(t *testing.T) {
	type reference struct{ Recommended string }
	exitCodes := map[string]int{"pass": 0, "fail": 1}

	dir := fixture.Shared(t, "nixl/cases/verdicts")
	for name, want := range fixture.JSON[map[string]reference](t, filepath.Join(dir, "expected.json")) {
		out, _, code := call("", "bx-nixl", "check", "--json", filepath.Join(dir, name))
		if !strings.Contains(out, `"verdict":"`+want.Recommended+`"`) || code != exitCodes[want.Recommended] {
			t.Errorf("%s: exit %d, %s; want %s", name, code, out, want.Recommended)
		}
	}
}

// A nixlLayout is the part of bx-nixl plan's JSON that the reference has too.
type nixlLayout struct {
	Waves []struct {
		Phase    int
		Launches []map[string]any
	}
	PhaseTimeout *int `json:"phase_timeout_s"`
}

// A nixlPlanReference is a plan, and what CloudAI makes of it.
type nixlPlanReference struct {
	nixlLayout
	Name      string
	Plan      json.RawMessage
	Nodes     int
	PerNode   int     `json:"processes_per_node"`
	TimeLimit *string `json:"time_limit"`
	Rejected  bool
}

// correct changes the reference where CloudAI is at fault, and bx differs on purpose.
func (r *nixlPlanReference) correct() {
	switch r.Name {
	case "fault: nobody starts the servers", "fault: gap in ranks accepted":
		r.Rejected = true
	case "fault: plain minutes rejected":
		r.Rejected = false
		r.Waves = nil
	case "fault: MM:SS read as HH:MM":
		*r.PhaseTimeout = 900
	}
}

// planText returns the plan as a user would give it. The reference holds an invalid one as a string.
func (r *nixlPlanReference) planText() string {
	var text string
	if err := json.Unmarshal(r.Plan, &text); err == nil && text != "" {
		return text
	}
	return string(r.Plan)
}

func (r *nixlPlanReference) check(t *testing.T) {
	args := []string{
		"bx-nixl", "plan", "-", "--json",
		"--nodes", strconv.Itoa(r.Nodes),
		"--processes-per-node", strconv.Itoa(r.PerNode),
	}
	if r.TimeLimit != nil {
		args = append(args, "--time", *r.TimeLimit)
	}

	out, messages, code := call(r.planText(), args...)
	if r.Rejected {
		if code != 2 {
			t.Errorf("exit %d, want 2: %s", code, out)
		}
		return
	}

	var got nixlLayout
	if err := json.Unmarshal([]byte(out), &got); err != nil || code != 0 {
		t.Fatalf("exit %d, %v: %s", code, err, messages)
	}
	if r.Waves == nil {
		return
	}
	if !reflect.DeepEqual(got.Waves, r.Waves) {
		t.Errorf("got the waves %v, want %v", got.Waves, r.Waves)
	}
	if r.PhaseTimeout != nil && *got.PhaseTimeout != *r.PhaseTimeout {
		t.Errorf("got a timeout of %d, want %d", *got.PhaseTimeout, *r.PhaseTimeout)
	}
}

func TestNIXLWavesMatchCloudAI(t *testing.T) {
	for _, reference := range fixture.JSON[[]nixlPlanReference](t, fixture.Shared(t, "nixl/waves.json")) {
		reference.correct()
		t.Run(reference.Name, reference.check)
	}
}

func BenchmarkNIXLLogOfAGigabyte(b *testing.B) {
	const (
		noise = "[1767225600.123456] [node-0:4242 :0]  ucp_worker.c:1912 UCX  DEBUG " +
			"ep 0x7f3a5c01e000: created rank endpoint on mlx5_0:1 in phase setup\n"
		measurement = "[rank 3] Dispatch + combine bandwidth: 43.21 GB/s, " +
			"avg_t=500.00 us, min_t=480.00 us, max_t=530.00 us\n"
	)
	block := strings.Repeat(noise, 1000) + measurement
	blocks := 1e9 / len(block)
	log := fixture.Write(b, filepath.Join(b.TempDir(), "big.log"), strings.Repeat(block, blocks))
	b.SetBytes(int64(blocks * len(block)))

	for b.Loop() {
		out := pipe(b, "", "bx-nixl", log)
		if runs := strings.Count(out, "\n"); runs != blocks {
			b.Fatalf("%d runs, want %d", runs, blocks)
		}
	}
}
