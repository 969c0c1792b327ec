package command

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

func TestNISTRegression(t *testing.T) {
	certified := fixture.JSON[struct {
		Regression map[string]struct {
			Degree       int
			Coefficients []string
			StdErrors    []string `json:"std_errors"`
			R2           string   `json:"r_squared"`
		}
	}](t, fixture.Shared(t, "stats/nist/certified.json"))
	if len(certified.Regression) != 8 {
		t.Fatalf("%d sets", len(certified.Regression))
	}
	for name, want := range certified.Regression {
		f := only[*record.Fit](t, pipe(t, "", "bx-scan", fixture.Shared(t, "stats/nist/"+name+".csv"), "|",
			"bx-fit", "-x", "x", "-y", "y", "--each-run", "--degree", strconv.Itoa(want.Degree)))[0]
		least := 15.0
		for i, coefficient := range want.Coefficients {
			least = min(least, digits(f.Coefficients[i], number(t, coefficient)))
			fixture.Near(t, name+" standard error", f.StdErr[i], number(t, want.StdErrors[i]), 1e-12)
		}
		fixture.Near(t, name+" R²", *f.R2, number(t, want.R2), 1e-13)
		if t.Logf("%s: %.1f digits", name, least); least < 13 {
			t.Errorf("%s has %.1f correct digits", name, least)
		}
	}
}

func TestSweepsMatchTheirTruth(t *testing.T) {
	want := fixture.JSON[struct {
		Common []map[string]json.RawMessage
		Fits   []struct {
			X, Y     string
			Exact    []float64 `json:"exact_descending"`
			StdErr   []float64 `json:"std_errors_descending"`
			Residual float64   `json:"residual_sd"`
			R2       float64   `json:"r_squared"`
		} `json:"fits_common"`
	}](t, fixture.Shared(t, "sweep/expected.json"))
	ours := strings.NewReplacer("_from_counts", "", "_mean", "").Replace
	for _, set := range []string{"cumulative", "per_episode", "pr28"} {
		runs := pipe(t, "", "bx-scan", "--strict", fixture.Shared(t, "sweep/"+set))
		stats := only[*record.Stat](t, pipe(t, runs, "bx-group", "|", "bx-cv", "--ddof", "0"))
		for _, row := range want.Common {
			stat := func(metric string) *record.Stat {
				return stats[slices.IndexFunc(stats, func(s *record.Stat) bool {
					return s.Metric == metric && s.Config.Get("lambda").String() == string(row["lambda"])
				})]
			}
			check := func(key string, got float64) { fixture.Near(t, set+" "+key, got, number(t, string(row[key])), 1e-9) }
			for _, name := range []string{"occupancy", "baseline_occupancy", "savings", "savings_off", "completion_from_counts", "arrivals_from_counts"} {
				s := stat(ours(name))
				check("episodes", float64(s.N))
				check(name+"_mean", *s.Mean)
				check(name+"_std", *s.Std)
				check(name+"_min", *s.Min)
				check(name+"_max", *s.Max)
			}
			check("agent_avg_wait_hours", *stat("wait").Mean)
			check("baseline_avg_wait_hours", *stat("baseline_wait").Mean)
			check("dropped_jobs_agent_total", 12**stat("dropped").Mean)
		}
		for _, w := range want.Fits {
			f := only[*record.Fit](t, pipe(t, runs, "bx-fit", "-x", ours(w.X), "-y", ours(w.Y)))[0]
			for i := range w.Exact {
				fixture.Near(t, set+" "+w.Y, f.Coefficients[3-i], w.Exact[i], 1e-9)
				fixture.Near(t, set+" "+w.Y+" standard error", f.StdErr[3-i], w.StdErr[i], 1e-9)
			}
			fixture.Near(t, set+" R²", *f.R2, w.R2, 1e-9)
			fixture.Near(t, set+" residual", *f.ResidualStd, w.Residual, 1e-9)
		}
	}
}

// Without its summary, a log must show by its lines alone whether it is cumulative.
func TestScopeWithoutSummary(t *testing.T) {
	for _, set := range []string{"cumulative", "per_episode", "pr28"} {
		lines, _, _ := strings.Cut(fixture.Read(t, fixture.Shared(t, "sweep/"+set+"/lambda_2000.log")), "=== CUMULATIVE")
		s := only[*record.Stat](t, pipe(t, lines, "bx-scan", "--set", "lambda=2000", "|", "bx-cv", "--metric", "savings"))[0]
		fixture.Near(t, set, *s.Mean, 10337.0/12, 1e-12)
	}
}

// sameJSON checks that got has all that want has.
func sameJSON(t *testing.T, path string, got, want any) {
	t.Helper()
	switch w := want.(type) {
	case map[string]any:
		g, _ := got.(map[string]any)
		for key := range w {
			sameJSON(t, path+"."+key, g[key], w[key])
		}
	case float64:
		g, ok := got.(float64)
		if fixture.Near(t, path, g, w, 1e-9); !ok {
			t.Errorf("%s = %v, want %v", path, got, want)
		}
	default:
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s = %v, want %v", path, got, want)
		}
	}
}

func TestWorkloadsMatchNumPy(t *testing.T) {
	expected := fixture.JSON[map[string]any](t, fixture.Shared(t, "sacct/expected.json"))
	wants := map[string]any{"sacct_bursts.log": fixture.JSON[any](t, fixture.Shared(t, "sacct/sacct_bursts.expected.json"))}
	for _, name := range []string{"sacct_hb_jobinfo", "sacct_slurm_jobinfo"} {
		want := expected[name].(map[string]any)["allocations_only"]
		wants[name+".psv"], wants[name+".fixed.txt"] = want, want
	}
	for name, want := range wants {
		var got any
		if err := json.Unmarshal([]byte(pipe(t, "", "bx-fit", "workload", "--strict", fixture.Shared(t, "sacct/"+name))), &got); err != nil {
			t.Fatal(err)
		}
		sameJSON(t, name, got, want)
	}
}

func TestUSLMatchesPublishedCoefficients(t *testing.T) {
	type coefficients struct {
		Gamma, Alpha, Beta float64
		Peak               float64 `json:"peak_load"`
	}
	for name, set := range fixture.JSON[map[string]json.RawMessage](t, fixture.Shared(t, "stats/usl/coefficients.json")) {
		var data struct {
			X, Y      []float64
			Published *coefficients
			Upstream  coefficients `json:"upstream_no_outlier_removal"`
		}
		if json.Unmarshal(set, &data) != nil {
			continue
		}
		var input strings.Builder
		for i := range data.X {
			fmt.Fprintf(&input, `{"load":%v,"throughput":%v}`, data.X[i], data.Y[i])
		}
		f := only[*record.Fit](t, pipe(t, input.String(), "bx-fit", "--model", "usl"))[0]
		want, places := data.Upstream, 1e-5
		if data.Published != nil {
			want = *data.Published
		}
		for i, w := range []float64{want.Gamma, want.Alpha, want.Beta} {
			fixture.Near(t, name, f.Coefficients[i]-w, 0, places)
		}
		if want.Peak > 0 {
			fixture.Near(t, name+" peak", f.Peak.Load, want.Peak, 1e-6)
		} else if (f.Peak == nil) != (want.Beta < 1e-12) {
			t.Errorf("%s: peak %v", name, f.Peak)
		}
	}
}
