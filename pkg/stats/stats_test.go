package stats_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/stats"
)

func TestByHand(t *testing.T) {
	values := []float64{2, 4, 4, 4, 5, 5, 7, 9}
	fixture.Near(t, "mean", stats.Mean(values), 5, 0)
	fixture.Near(t, "population deviation", stats.Std(values, 0), 2, 0)
	fixture.Near(t, "sample deviation", stats.Std(values, 1), math.Sqrt(32.0/7), 1e-15)
	fixture.Near(t, "median", stats.Median(values), 4.5, 0)
	fixture.Near(t, "90th percentile", stats.Quantile(values, 0.9), 7.6, 1e-15)
	fixture.Near(t, "deviation near the largest float", stats.Std([]float64{1e308, 1.2e308, 1.4e308}, 1), 2e307, 1e-14)
	if !math.IsNaN(stats.Std([]float64{1}, 1)) || !math.IsNaN(stats.Mean(nil)) {
		t.Error("an undefined statistic must be NaN")
	}
}

func TestQuantileAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		values := make([]float64, 1+random.IntN(200))
		for i := range values {
			values[i] = float64(random.IntN(40))
		}
		k := random.IntN(len(values))
		if got, want := stats.Quantile(values, float64(k)/float64(max(1, len(values)-1))), slices.Sorted(slices.Values(values))[k]; math.Abs(got-want) > 1e-9 {
			t.Fatalf("value %d of %v = %v, want %v", k, values, got, want)
		}
	}
}

func TestAgainstSciPy(t *testing.T) {
	reference := fixture.JSON[struct {
		Samples []struct {
			Name     string
			X        []float64
			Mean, SD float64
			MeanCI   [2]float64  `json:"mean_ci"`
			Vangel   [2]*float64 `json:"cv_vangel"`
			Vangel90 [2]*float64 `json:"cv_vangel_90"`
			Runs     int         `json:"runs_for_1pct"`
			Safe     int         `json:"runs_for_1pct_safe"`
			Grubbs   *struct {
				P     float64
				Index int
			} `json:"grubbs_log"`
			Drift  *struct{ P float64 } `json:"drift_log"`
			Warmup *struct{ P float64 } `json:"warmup_log"`
		}
		Needed []struct {
			CV   float64
			Half float64 `json:"half_width"`
			N    int
		} `json:"runs_needed"`
		AB []struct {
			CV, Change, Alpha float64
			N                 int `json:"n_per_side"`
		} `json:"runs_ab"`
		Compare []struct {
			A, B         []float64
			Ratio, DF, P float64
			CI           [2]float64 `json:"ratio_ci"`
			Worse        float64    `json:"p_worse_than_5pct"`
			Within       float64    `json:"p_within_5pct"`
		}
		Adjust []struct{ P, Holm, BH []float64 }
	}](t, fixture.Shared(t, "stats/reference.json"))
	near := func(what string, got, want float64) { t.Helper(); fixture.Near(t, what, got, want, 1e-7) }
	ordered := 0
	for _, s := range reference.Samples {
		n, mean, sd := len(s.X), stats.Mean(s.X), stats.Std(s.X, 1)
		near(s.Name+" mean", mean, s.Mean)
		near(s.Name+" sd", sd, s.SD)
		low, high := stats.MeanInterval(mean, sd, n, 0.95)
		near(s.Name+" mean low", low, s.MeanCI[0])
		near(s.Name+" mean high", high, s.MeanCI[1])
		for level, want := range map[float64][2]*float64{0.95: s.Vangel, 0.9: s.Vangel90} {
			if low, high = stats.CVInterval(sd/mean, n, level); want[1] == nil && !math.IsInf(high, 1) {
				t.Errorf("%s: the interval must be unbounded, not %v", s.Name, high)
			} else if near(s.Name+" cv low", low, *want[0]); want[1] != nil {
				near(s.Name+" cv high", high, *want[1])
			}
		}
		if s.Runs > 0 {
			near(s.Name+" runs", float64(stats.RunsForPrecision(sd/mean, 0.01)), float64(s.Runs))
		}
		if s.Safe > 0 {
			near(s.Name+" safe runs", float64(stats.SafeRunsForPrecision(sd/mean, n, 0.01)), float64(s.Safe))
		}
		logs, _ := stats.Logs(s.X)
		if index, p := stats.Outlier(logs); s.Grubbs != nil {
			fixture.Near(t, s.Name+" outlier p", p, s.Grubbs.P, 1e-4)
			near(s.Name+" outlier", float64(index), float64(s.Grubbs.Index))
		}
		if _, p, _ := stats.Drift(logs); s.Drift != nil {
			ordered++
			fixture.Near(t, s.Name+" drift p", p, s.Drift.P, 1e-4)
			fixture.Near(t, s.Name+" warm-up p", stats.Warmup(logs), s.Warmup.P, 1e-4)
		}
	}
	if ordered == 0 {
		t.Error("no sample had values for drift")
	}
	for _, c := range reference.Needed {
		near("runs needed", float64(stats.RunsForPrecision(c.CV, c.Half)), float64(c.N))
	}
	for _, c := range reference.AB {
		near("runs a side", float64(stats.RunsToDetect(c.CV, c.Change, c.Alpha)), float64(c.N))
	}
	for _, c := range reference.Compare {
		a, _ := stats.Logs(c.A)
		b, _ := stats.Logs(c.B)
		d := stats.Welch(a, b)
		low, high := d.Interval(0.95)
		for i, got := range []float64{math.Exp(d.Estimate), d.DF, d.P(), math.Exp(low), math.Exp(high), d.PAbove(math.Log(1.05)), d.PBelow(math.Log(1.05))} {
			near("Welch "+strconv.Itoa(i), got, []float64{c.Ratio, c.DF, c.P, c.CI[0], c.CI[1], c.Worse, c.Within}[i])
		}
	}
	for _, c := range reference.Adjust {
		for i := range c.P {
			near("Holm", stats.Holm(c.P)[i], c.Holm[i])
			near("Benjamini-Hochberg", stats.BenjaminiHochberg(c.P)[i], c.BH[i])
		}
	}
}

func TestPolyFitByHand(t *testing.T) {
	// Through (0,1), (1,3), (2,4), (3,8): slope 11/5, RSS 1.8, Sxx 5, Syy 26.
	r, err := stats.PolyFit([]float64{0, 1, 2, 3}, []float64{1, 3, 4, 8}, 1)
	if err != nil {
		t.Fatal(err)
	}
	y, half := r.At(1.5)
	for i, got := range []float64{r.Coefficients[0], r.Coefficients[1], r.StdErr[1], r.R2, r.ResidualStd, y, half} {
		fixture.Near(t, strconv.Itoa(i), got, []float64{0.7, 2.2, math.Sqrt(0.9 / 5), 1 - 1.8/26, math.Sqrt(0.9), 4, 4.302652729749 * math.Sqrt(0.9/4)}[i], 1e-11)
	}
	if _, err := stats.PolyFit([]float64{1, 1, 2}, []float64{1, 2, 3}, 2); err == nil {
		t.Error("a quadratic needs three different x")
	}
}

func TestUSLRecoversItsOwnLaw(t *testing.T) {
	for _, want := range [][3]float64{{100, 0.03, 0.0004}, {2e6, 0.2, 0}, {0.5, 0, 0.01}, {7, 0, 0}} {
		var load, throughput []float64
		for n := 1.0; n <= 128; n *= 2 {
			load, throughput = append(load, n), append(throughput, want[0]*n/(1+want[1]*(n-1)+want[2]*n*(n-1)))
		}
		r, err := stats.USLFit(load, throughput)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range r.Coefficients {
			fixture.Near(t, "coefficient", got, want[i], 1e-8)
		}
		if _, peaks := stats.USLPeak(r.Coefficients[1], r.Coefficients[2]); peaks != (want[2] > 0) {
			t.Errorf("%v: peak %v", want, peaks)
		}
	}
}

func BenchmarkPolyFitMillion(b *testing.B) {
	x, y := make([]float64, 1e6), make([]float64, 1e6)
	for i := range x {
		x[i], y[i] = float64(i)/7, math.Sin(float64(i))
	}
	for b.Loop() {
		if _, err := stats.PolyFit(x, y, 3); err != nil {
			b.Fatal(err)
		}
	}
}
