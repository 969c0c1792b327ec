package command

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// simulated returns groups of normal runs at a CV of 2%, each scaled by shape.
func simulated(random *rand.Rand, side string, groups, n int, shape func(group, run int) float64) string {
	var lines []byte
	for g := range groups {
		values := make(record.Series, n)
		for i := range values {
			values[i] = 100 * (1 + 0.02*random.NormFloat64()) * shape(g, i)
		}
		lines, _ = record.Append(lines, &record.Group{N: n, Ordered: true, Values: record.Map[record.Series]{{Key: "time", Value: values}},
			Config: record.Fields{{Key: "side", Value: record.Text(side)}, {Key: "i", Value: record.Number(float64(g))}}})
	}
	return string(lines)
}

func flat(int, int) float64 { return 1 }

func share[T any](items []T, holds func(T) bool) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) }))) / float64(len(items))
}

func wantShare(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	if t.Logf("%s: %.1f%%", what, 100*got); !(got >= low && got <= high) {
		t.Errorf("%s: %.2f%%, want %g%% to %g%%", what, 100*got, 100*low, 100*high)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	t.Parallel()
	for _, n := range []int{3, 5, 10} {
		stats := only[*record.Stat](t, pipe(t, simulated(rand.New(rand.NewPCG(1, uint64(n))), "a", 10000, n, flat), "bx-cv"))
		wantShare(t, fmt.Sprint("cv_ci at ", n), share(stats, func(s *record.Stat) bool { return s.CVCI.Low <= 2 && 2 <= s.CVCI.High }), 0.94, 0.96)
		wantShare(t, fmt.Sprint("mean_ci at ", n), share(stats, func(s *record.Stat) bool { return s.MeanCI.Low <= 100 && 100 <= s.MeanCI.High }), 0.94, 0.96)
	}
}

func TestCausesAreNamedRightly(t *testing.T) {
	t.Parallel()
	for want, shape := range map[string]func(group, run int) float64{
		"":        flat,
		"outlier": func(g, i int) float64 { return map[bool]float64{true: 1.2, false: 1}[i == g%10] },
		"warmup":  func(_, i int) float64 { return map[bool]float64{true: 1.1, false: 1}[i == 0] },
		"drift":   func(_, i int) float64 { return 1 + 0.1*float64(i)/9 },
	} {
		stats := only[*record.Stat](t, pipe(t, simulated(rand.New(rand.NewPCG(2, 1)), "a", 10000, 10, shape), "bx-cv"))
		least := map[bool]float64{true: 0.94, false: 0.85}[want == ""]
		wantShare(t, "flagged just '"+want+"'", share(stats, func(s *record.Stat) bool { return flagTypes(s.Flags) == want }), least, 1)
	}
}

func TestComparisonsAreCalmAndKeen(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 1))
	compare := func(reports, metrics, n int, factor float64) (verdicts []string) {
		for range reports {
			input := simulated(random, "a", metrics, n, flat) + simulated(random, "b", metrics, n, func(int, int) float64 { return factor })
			verdicts = append(verdicts, pipe(t, input, "bx-diff", "--by", "side"))
		}
		return verdicts
	}
	for _, n := range []int{3, 10} {
		wantShare(t, fmt.Sprint("reports with a false change at ", n), share(compare(800, 100, n, 1), func(out string) bool {
			return strings.Contains(out, `"verdict":"worse"`) || strings.Contains(out, `"verdict":"better"`)
		}), 0, 0.06)
	}
	wantShare(t, "10% changes found", share(compare(1000, 1, 3, 1.1), func(out string) bool { return strings.Contains(out, `"verdict":"worse"`) }), 0.9, 1)
}

func TestRealRegressionIsFound(t *testing.T) {
	diffs := only[*record.Diff](t, pipe(t, "", "bx-scan", fixture.Shared(t, "llm/guidellm-0.2/repeats"), "--path", "{setup}", "|", "bx-diff", "--by", "setup", "--metric", "total_throughput"))
	if d := diffs[0]; d.Base.String() != "baseline" || d.Case.String() != "baseline-earlier" || d.Verdict != record.Worse {
		t.Errorf("got %+v", d)
	}
}

// digits is the log relative error that NIST uses.
func digits(got, want float64) float64 {
	if want == 0 {
		return min(15, -math.Log10(math.Abs(got)))
	}
	return min(15, -math.Log10(math.Abs(got-want)/math.Abs(want)))
}

func TestNISTUnivariate(t *testing.T) {
	certified := fixture.JSON[struct {
		Univariate map[string]struct{ Mean, SD string }
	}](t, fixture.Shared(t, "stats/nist/certified.json"))
	numpy := fixture.JSON[struct{ Univariate map[string]map[string]float64 }](t, fixture.Shared(t, "stats/nist/lre.json"))
	for name, want := range certified.Univariate {
		s := only[*record.Stat](t, pipe(t, "", "bx-scan", fixture.Shared(t, "stats/nist/"+name+".csv"), "|", "bx-cv"))[0]
		for what, got := range map[string]float64{"np_mean": digits(*s.Mean, number(t, want.Mean)), "np_std_ddof1": digits(*s.Std, number(t, want.SD))} {
			if least, ok := numpy.Univariate[name][what]; !ok || got < least-0.05 {
				t.Errorf("%s: %.1f digits, and %s has %v", name, got, what, least)
			}
		}
	}
}
