package command

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

type nixlMeans map[string]struct {
	N    int
	Mean float64
}

func (want nixlMeans) check(t *testing.T, what string, runs []*record.Run, keep func(*record.Run) bool) {
	t.Helper()
	sums, counts := map[string]float64{}, map[string]int{}
	for _, run := range runs {
		for _, metric := range run.Metrics {
			if keep(run) {
				sums[metric.Key], counts[metric.Key] = sums[metric.Key]+metric.Value, counts[metric.Key]+1
			}
		}
	}
	if len(counts) != len(want) {
		t.Errorf("%s has %v, want %v", what, counts, want)
	}
	for name, w := range want {
		if fixture.Near(t, what+" "+name, sums[name]/float64(counts[name]), w.Mean, 1e-6); counts[name] != w.N {
			t.Errorf("%s has %d of %s, want %d", what, counts[name], name, w.N)
		}
	}
}

func TestNIXLLogs(t *testing.T) {
	for _, dir := range []string{"cases", "real"} {
		for name, want := range fixture.JSON[map[string]struct {
			Metrics    nixlMeans
			ByPhase    map[string]nixlMeans `json:"by_phase"`
			NonFinite  int                  `json:"non_finite_records"`
			Incomplete int                  `json:"incomplete_records"`
		}](t, fixture.Shared(t, "nixl/"+dir+"/expected.json")) {
			path := fixture.Shared(t, "nixl/"+dir+"/"+name)
			out := pipe(t, "", "bx-nixl", path)
			runs := only[*record.Run](t, out)
			want.Metrics.check(t, name, runs, func(*record.Run) bool { return true })
			for phase, means := range want.ByPhase {
				means.check(t, name+" phase "+phase, runs, func(r *record.Run) bool { return r.Config.Get("phase").String() == phase })
			}
			if problems := only[*record.Problem](t, out); len(problems) != want.NonFinite+want.Incomplete {
				t.Errorf("%s has problems %v", name, problems)
			}
			if pipe(t, "", "bx-scan", path) != out {
				t.Errorf("bx-scan reads %s differently", name)
			}
		}
	}
}

func TestNIXLScenario(t *testing.T) {
	dir := fixture.Shared(t, "nixl/scenario")
	out := pipe(t, "", "bx-nixl", dir)
	got, want := map[string]int{}, map[string]int{}
	for _, run := range only[*record.Run](t, out) {
		c := run.Config
		if name := c.Get("case").String(); run.Failed() != (name == "Traceback" || name == "Missing-log") {
			t.Errorf("%s has status %s", run.Source, run.Status)
		}
		got[fmt.Sprintln(c.Get("case"), run.Meta.Get("iteration"), c.Get("node"), c.Get("phase"), c.Get("rank"), run.Metrics[0].Value)]++
	}
	for line := range strings.Lines(fixture.Read(t, filepath.Join(dir, "samples.ndjson"))) {
		var s struct {
			Case                         string
			Iteration, Node, Phase, Rank int
			Bandwidth                    float64
			Dispatch                     float64 `json:"dispatch_bandwidth"`
			Send                         float64 `json:"dispatch_send_time"`
		}
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		want[fmt.Sprintln(s.Case, s.Iteration, s.Node, s.Phase, s.Rank, s.Bandwidth+s.Dispatch+s.Send)]++
	}
	if !maps.Equal(got, want) || len(want) == 0 {
		t.Errorf("the %d samples differ from the %d expected", len(got), len(want))
	}
	stats := only[*record.Stat](t, pipe(t, out, "bx-group", "--by", "case,node", "|", "bx-cv"))
	for _, cell := range fixture.JSON[struct {
		Cells []struct {
			Case    string
			Node    int
			Metrics nixlMeans
		} `json:"by_case_node"`
	}](t, filepath.Join(dir, "expected.json")).Cells {
		for metric, w := range cell.Metrics {
			i := slices.IndexFunc(stats, func(s *record.Stat) bool {
				return s.Metric == metric && s.Config.Get("case").String() == cell.Case && s.Config.Get("node").String() == strconv.Itoa(cell.Node)
			})
			if i >= 0 {
				fixture.Near(t, cell.Case+" "+metric, *stats[i].Mean, w.Mean, 1e-6)
			} else if cell.Case != "Traceback" && cell.Case != "Missing-log" {
				t.Errorf("no stat for %s %d %s", cell.Case, cell.Node, metric)
			}
		}
	}
	if pipe(t, "", "bx-scan", filepath.Join(dir, "nixl-ep-demo_2026-08-20_10-00-00")) != out {
		t.Error("bx-scan reads the scenario differently")
	}
}

func TestNIXLVerdicts(t *testing.T) {
	for name, want := range fixture.JSON[map[string]struct{ Recommended string }](t, fixture.Shared(t, "nixl/cases/verdicts/expected.json")) {
		out, _, code := call("", "bx-nixl", "check", "--json", fixture.Shared(t, "nixl/cases/verdicts/"+name))
		if !strings.Contains(out, `"verdict":"`+want.Recommended+`"`) || (code == 1) != (want.Recommended == "fail") {
			t.Errorf("%s: exit %d, %s; want %s", name, code, out, want.Recommended)
		}
	}
}

func TestNIXLWaves(t *testing.T) {
	type layout struct {
		Waves []struct {
			Phase    int
			Launches []map[string]any
		}
		Timeout *int `json:"phase_timeout_s"`
	}
	for _, c := range fixture.JSON[[]struct {
		layout
		Name     string
		Plan     json.RawMessage
		Nodes    int
		PerNode  int     `json:"processes_per_node"`
		Limit    *string `json:"time_limit"`
		Rejected bool
	}](t, fixture.Shared(t, "nixl/waves.json")) {
		plan := string(c.Plan)
		_ = json.Unmarshal(c.Plan, &plan) // an invalid plan is given as text
		args := []string{"bx-nixl", "plan", "-", "--json", "--nodes", strconv.Itoa(c.Nodes), "--processes-per-node", strconv.Itoa(c.PerNode)}
		if c.Limit != nil {
			args = append(args, "--time", *c.Limit)
		}
		// Where CloudAI is at fault, bx differs.
		switch c.Name {
		case "fault: nobody starts the servers", "fault: gap in ranks accepted":
			c.Rejected = true
		case "fault: plain minutes rejected":
			c.Rejected, c.Waves = false, nil
		case "fault: MM:SS read as HH:MM":
			*c.Timeout = 900
		}
		out, messages, code := call(plan, args...)
		var got layout
		if (code == 2) != c.Rejected || code == 0 && json.Unmarshal([]byte(out), &got) != nil {
			t.Errorf("%s: exit %d: %s", c.Name, code, messages)
		} else if code == 0 && c.Waves != nil && (fmt.Sprint(got.Waves) != fmt.Sprint(c.Waves) || c.Timeout != nil && *got.Timeout != *c.Timeout) {
			t.Errorf("%s: got %s", c.Name, out)
		}
	}
}

func BenchmarkNIXLLogOfAGigabyte(b *testing.B) {
	noise := strings.Repeat("[1767225600.123456] [node-0:4242 :0]  ucp_worker.c:1912 UCX  DEBUG ep 0x7f3a5c01e000: created rank endpoint on mlx5_0:1 in phase setup\n", 1000)
	block := noise + "[rank 3] Dispatch + combine bandwidth: 43.21 GB/s, avg_t=500.00 us, min_t=480.00 us, max_t=530.00 us\n"
	count := 1e9 / len(block)
	b.SetBytes(int64(count * len(block)))
	log := fixture.Write(b, filepath.Join(b.TempDir(), "big.log"), strings.Repeat(block, count))
	for b.Loop() {
		if runs := strings.Count(pipe(b, "", "bx-nixl", log), "\n"); runs != count {
			b.Fatalf("%d runs, want %d", runs, count)
		}
	}
}
