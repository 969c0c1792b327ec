package stats_test

import (
	"math"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/stats"
)

// The tests in this file go through a larger table of SciPy's results, where that is present.

const (
	referenceTolerance = 1e-7
	// The table's p-values of noise have fewer digits.
	noiseTolerance = 1e-4
)

type referenceTable struct {
	Samples    []referenceSample
	RunsNeeded []struct {
		CV        float64
		HalfWidth float64 `json:"half_width"`
		N         int
	} `json:"runs_needed"`
	RunsToDetect []struct {
		CV, Change, Alpha float64
		N                 int `json:"n_per_side"`
	} `json:"runs_ab"`
	Compare []struct {
		A, B         []float64
		Ratio, DF, P float64
		RatioCI      [2]float64 `json:"ratio_ci"`
		PWorse       float64    `json:"p_worse_than_5pct"`
		PWithin      float64    `json:"p_within_5pct"`
	}
	Adjust []struct{ P, Holm, BH []float64 }
}

type referenceSample struct {
	Name     string
	X        []float64
	Mean, SD float64
	MeanCI   [2]float64  `json:"mean_ci"`
	CV95     [2]*float64 `json:"cv_vangel"`
	CV90     [2]*float64 `json:"cv_vangel_90"`
	Runs     int         `json:"runs_for_1pct"`
	SafeRuns int         `json:"runs_for_1pct_safe"`
	Grubbs   *struct {
		P     float64
		Index int
	} `json:"grubbs_log"`
	Drift  *struct{ P float64 } `json:"drift_log"`
	Warmup *struct{ P float64 } `json:"warmup_log"`
}

func loadReference(t *testing.T) referenceTable {
	t.Helper()
	return fixture.JSON[referenceTable](t, fixture.Shared(t, "stats/reference.json"))
}

func TestReferenceSummaries(t *testing.T) {
	for _, sample := range loadReference(t).Samples {
		t.Run(sample.Name, func(t *testing.T) {
			n := len(sample.X)
			mean := stats.Mean(sample.X)
			std := stats.Std(sample.X, 1)
			fixture.Near(t, "mean", mean, sample.Mean, referenceTolerance)
			fixture.Near(t, "deviation", std, sample.SD, referenceTolerance)

			low, high := stats.MeanInterval(mean, std, n, 0.95)
			nearAll(t, "mean interval", []float64{low, high}, sample.MeanCI[:], referenceTolerance)

			cv := std / mean
			checkCVInterval(t, cv, n, 0.95, sample.CV95)
			checkCVInterval(t, cv, n, 0.9, sample.CV90)

			if sample.Runs > 0 {
				checkCount(t, "runs", stats.RunsForPrecision(cv, 0.01), sample.Runs)
			}
			if sample.SafeRuns > 0 {
				checkCount(t, "safe runs", stats.SafeRunsForPrecision(cv, n, 0.01), sample.SafeRuns)
			}
		})
	}
}

// checkCVInterval compares an interval with the table's, whose upper end is nil if it is unbounded.
func checkCVInterval(t *testing.T, cv float64, n int, level float64, want [2]*float64) {
	t.Helper()
	low, high := stats.CVInterval(cv, n, level)
	fixture.Near(t, "lower bound of the CV", low, *want[0], referenceTolerance)

	if want[1] != nil {
		fixture.Near(t, "upper bound of the CV", high, *want[1], referenceTolerance)
	} else if !math.IsInf(high, 1) {
		t.Errorf("the interval must be unbounded, and ends at %v", high)
	}
}

func TestReferenceCausesOfNoise(t *testing.T) {
	ordered := 0
	for _, sample := range loadReference(t).Samples {
		logs, _ := stats.Logs(sample.X)
		if sample.Grubbs != nil {
			index, p := stats.Outlier(logs)
			checkCount(t, sample.Name+" outlier", index, sample.Grubbs.Index)
			fixture.Near(t, sample.Name+" outlier p", p, sample.Grubbs.P, noiseTolerance)
		}

		if sample.Drift != nil {
			ordered++
			_, p, _ := stats.Drift(logs)
			fixture.Near(t, sample.Name+" drift p", p, sample.Drift.P, noiseTolerance)
			fixture.Near(t, sample.Name+" warm-up p", stats.Warmup(logs), sample.Warmup.P, noiseTolerance)
		}
	}

	if ordered == 0 {
		t.Error("no sample had values for drift")
	}
}

func TestReferenceNumbersOfRuns(t *testing.T) {
	table := loadReference(t)
	for _, row := range table.RunsNeeded {
		checkCount(t, "runs needed", stats.RunsForPrecision(row.CV, row.HalfWidth), row.N)
	}
	for _, row := range table.RunsToDetect {
		checkCount(t, "runs on each side", stats.RunsToDetect(row.CV, row.Change, row.Alpha), row.N)
	}
}

func TestReferenceComparisons(t *testing.T) {
	table := loadReference(t)
	margin := math.Log(1.05)
	for _, row := range table.Compare {
		a, _ := stats.Logs(row.A)
		b, _ := stats.Logs(row.B)
		d := stats.Welch(a, b)
		fixture.Near(t, "ratio", math.Exp(d.Estimate), row.Ratio, referenceTolerance)
		fixture.Near(t, "degrees of freedom", d.DF, row.DF, referenceTolerance)
		fixture.Near(t, "p", d.P(), row.P, referenceTolerance)
		fixture.Near(t, "p above the margin", d.PAbove(margin), row.PWorse, referenceTolerance)
		fixture.Near(t, "p below the margin", d.PBelow(margin), row.PWithin, referenceTolerance)

		low, high := d.Interval(0.95)
		nearAll(t, "interval", []float64{math.Exp(low), math.Exp(high)}, row.RatioCI[:], referenceTolerance)
	}

	for _, row := range table.Adjust {
		nearAll(t, "Holm", stats.Holm(row.P), row.Holm, referenceTolerance)
		nearAll(t, "Benjamini-Hochberg", stats.BenjaminiHochberg(row.P), row.BH, referenceTolerance)
	}
}
