package command

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

func TestNISTRegression(t *testing.T) {
	type certifiedValues struct {
		Regression map[string]struct {
			Degree       int
			Coefficients []string
			StdErrors    []string `json:"std_errors"`
			R2           string   `json:"r_squared"`
		}
	}
	certified := fixture.JSON[certifiedValues](t, fixture.Shared(t, "stats/nist/certified.json"))
	if len(certified.Regression) != 8 {
		t.Fatalf("there are %d certified sets, want 8", len(certified.Regression))
	}

	for name, want := range certified.Regression {
		runs := pipe(t, "", "bx-scan", fixture.Shared(t, "stats/nist/"+name+".csv"))
		fits := pipe(t, runs, "bx-fit", "-x", "x", "-y", "y", "--each-run", "--degree", strconv.Itoa(want.Degree))
		f := only[*record.Fit](t, fits)[0]

		fewest := float64(certifiedDigits)
		for i, coefficient := range want.Coefficients {
			fewest = min(fewest, digits(f.Coefficients[i], number(t, coefficient)))
			fixture.Near(t, name+" standard error", f.StdErr[i], number(t, want.StdErrors[i]), 1e-12)
		}
		fixture.Near(t, name+" R²", *f.R2, number(t, want.R2), 1e-13)

		t.Logf("%s: %.1f digits", name, fewest)
		if fewest < 13 {
			t.Errorf("%s has %.1f correct digits, want 13", name, fewest)
		}
	}
}

// sweepFolders hold one powersched sweep, as three versions of the program log it.
var sweepFolders = []string{"cumulative", "per_episode", "pr28"}

// sweepTruth is what that sweep was generated from.
type sweepTruth struct {
	// Rows holds the summary of each value of lambda.
	Rows []map[string]json.RawMessage `json:"common"`
	Fits []trueCubic                  `json:"fits_common"`
}

// A trueCubic lists its coefficients from the highest power down.
type trueCubic struct {
	X, Y         string
	Coefficients []float64 `json:"exact_descending"`
	StdErr       []float64 `json:"std_errors_descending"`
	ResidualStd  float64   `json:"residual_sd"`
	R2           float64   `json:"r_squared"`
}

// sweepMetric turns a name in a sweepTruth into bx's name for that metric.
var sweepMetric = strings.NewReplacer("_from_counts", "", "_mean", "").Replace

func TestSweepsMatchTheirTruth(t *testing.T) {
	truth := fixture.JSON[sweepTruth](t, fixture.Shared(t, "sweep/expected.json"))
	if len(truth.Rows) == 0 || len(truth.Fits) == 0 {
		t.Fatal("the truth lacks rows or fits")
	}

	for _, folder := range sweepFolders {
		t.Run(folder, func(t *testing.T) {
			runs := pipe(t, "", "bx-scan", "--strict", fixture.Shared(t, "sweep/"+folder))

			stats := only[*record.Stat](t, pipe(t, runs, "bx-group", "|", "bx-cv", "--ddof", "0"))
			for _, row := range truth.Rows {
				checkSweepRow(t, stats, row)
			}

			for _, want := range truth.Fits {
				fits := pipe(t, runs, "bx-fit", "-x", sweepMetric(want.X), "-y", sweepMetric(want.Y))
				checkCubic(t, only[*record.Fit](t, fits)[0], want)
			}
		})
	}
}

// checkSweepRow checks the stats of one value of lambda.
func checkSweepRow(t *testing.T, stats []*record.Stat, row map[string]json.RawMessage) {
	t.Helper()
	byMetric := map[string]*record.Stat{}
	for _, s := range stats {
		if s.Config.Get("lambda").String() == string(row["lambda"]) {
			byMetric[s.Metric] = s
		}
	}
	check := func(column string, got float64) {
		fixture.Near(t, column, got, number(t, string(row[column])), 1e-9)
	}

	summarised := []string{
		"occupancy", "baseline_occupancy", "savings", "savings_off", "completion_from_counts", "arrivals_from_counts",
	}
	for _, name := range summarised {
		s := byMetric[sweepMetric(name)]
		check("episodes", float64(s.N))
		check(name+"_mean", *s.Mean)
		check(name+"_std", *s.Std)
		check(name+"_min", *s.Min)
		check(name+"_max", *s.Max)
	}
	check("agent_avg_wait_hours", *byMetric["wait"].Mean)
	check("baseline_avg_wait_hours", *byMetric["baseline_wait"].Mean)

	dropped := byMetric["dropped"]
	check("dropped_jobs_agent_total", *dropped.Mean*float64(dropped.N))
}

func checkCubic(t *testing.T, f *record.Fit, want trueCubic) {
	t.Helper()
	for i := range want.Coefficients {
		power := 3 - i
		fixture.Near(t, want.Y+" coefficient", f.Coefficients[power], want.Coefficients[i], 1e-9)
		fixture.Near(t, want.Y+" standard error", f.StdErr[power], want.StdErr[i], 1e-9)
	}
	fixture.Near(t, want.Y+" R²", *f.R2, want.R2, 1e-9)
	fixture.Near(t, want.Y+" residual", *f.ResidualStd, want.ResidualStd, 1e-9)
}

// Without its summary, a log must show by its lines alone whether it is cumulative.
// Its twelve episodes saved 10,337 in all.
func TestScopeWithoutSummary(t *testing.T) {
	for _, folder := range sweepFolders {
		log := fixture.Read(t, fixture.Shared(t, "sweep/"+folder+"/lambda_2000.log"))
		episodes, _, _ := strings.Cut(log, "=== CUMULATIVE")

		runs := pipe(t, episodes, "bx-scan", "--set", "lambda=2000")
		s := only[*record.Stat](t, pipe(t, runs, "bx-cv", "--metric", "savings"))[0]
		fixture.Near(t, folder, *s.Mean, 10337.0/12, 1e-12)
	}
}

// checkContainsJSON checks that a decoded JSON value has all that want has. It may have more members.
func checkContainsJSON(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any) // anything else lacks every member
		for key := range want {
			checkContainsJSON(t, path+"."+key, object[key], want[key])
		}
	case float64:
		x, isNumber := got.(float64)
		if !isNumber {
			t.Errorf("%s = %v, want %v", path, got, want)
			return
		}
		fixture.Near(t, path, x, want, 1e-9)
	default:
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s = %v, want %v", path, got, want)
		}
	}
}

func TestWorkloadsMatchNumPy(t *testing.T) {
	wantByFile := map[string]any{
		"sacct_bursts.log": fixture.JSON[any](t, fixture.Shared(t, "sacct/sacct_bursts.expected.json")),
	}
	expected := fixture.JSON[map[string]any](t, fixture.Shared(t, "sacct/expected.json"))
	for _, name := range []string{"sacct_hb_jobinfo", "sacct_slurm_jobinfo"} {
		want := expected[name].(map[string]any)["allocations_only"]
		wantByFile[name+".psv"] = want
		wantByFile[name+".fixed.txt"] = want
	}

	for file, want := range wantByFile {
		workload := pipe(t, "", "bx-fit", "workload", "--strict", fixture.Shared(t, "sacct/"+file))
		var got any
		if err := json.Unmarshal([]byte(workload), &got); err != nil {
			t.Fatal(err)
		}
		checkContainsJSON(t, file, got, want)
	}
}

// uslCoefficients describe a curve of the Universal Scalability Law. Peak is 0 if none is given.
type uslCoefficients struct {
	Gamma, Alpha, Beta float64
	Peak               float64 `json:"peak_load"`
}

// A uslDataSet has published coefficients, or else those that another program found.
type uslDataSet struct {
	X, Y      []float64
	Published *uslCoefficients
	Upstream  uslCoefficients `json:"upstream_no_outlier_removal"`
}

func TestUSLMatchesPublishedCoefficients(t *testing.T) {
	members := fixture.JSON[map[string]json.RawMessage](t, fixture.Shared(t, "stats/usl/coefficients.json"))

	checked := 0
	for name, member := range members {
		var set uslDataSet
		if err := json.Unmarshal(member, &set); err != nil {
			continue // a remark, and no data set
		}
		t.Run(name, func(t *testing.T) { checkUSL(t, set) })
		checked++
	}
	if checked == 0 {
		t.Error("there are no data sets")
	}
}

func checkUSL(t *testing.T, set uslDataSet) {
	var input strings.Builder
	for i := range set.X {
		fmt.Fprintf(&input, `{"load":%v,"throughput":%v}`, set.X[i], set.Y[i])
	}
	f := only[*record.Fit](t, pipe(t, input.String(), "bx-fit", "--model", "usl"))[0]

	want := set.Upstream
	if set.Published != nil {
		want = *set.Published
	}
	// The coefficients are published to a number of decimals, so the error is absolute.
	for i, coefficient := range []float64{want.Gamma, want.Alpha, want.Beta} {
		fixture.Near(t, "a coefficient's error", f.Coefficients[i]-coefficient, 0, 1e-5)
	}

	turnsDown := want.Beta >= 1e-12
	if (f.Peak != nil) != turnsDown {
		t.Fatalf("the peak is %+v, with a beta of %v", f.Peak, want.Beta)
	}
	if want.Peak > 0 {
		fixture.Near(t, "the peak's load", f.Peak.Load, want.Peak, 1e-6)
	}
}
