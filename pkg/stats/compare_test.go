package stats_test

import (
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/stats"
)

func TestWelchAgreesWithSciPy(t *testing.T) {
	// The values are from scipy.stats.ttest_ind(b, a, equal_var=False).
	a := []float64{10.2, 9.8, 10.5, 10.1, 9.9, 10.3}
	b := []float64{10.9, 11.8, 10.4, 11.5, 12.1}

	d := stats.Welch(a, b)
	fixture.Near(t, "estimate", d.Estimate, 1.20666666667, scipyTolerance)
	fixture.Near(t, "standard error", d.StdErr, 0.325132451643, scipyTolerance)
	fixture.Near(t, "degrees of freedom", d.DF, 4.94028784663, scipyTolerance)
	fixture.Near(t, "p", d.P(), 0.0141390355562, scipyTolerance)
	fixture.Near(t, "p above 0.5", d.PAbove(0.5), 0.0412216193573, scipyTolerance)
	fixture.Near(t, "p below 0.5", d.PBelow(0.5), 1-0.0412216193573, scipyTolerance)
	fixture.Near(t, "p below 2", d.PBelow(2), 0.029625838232, scipyTolerance)

	low, high := d.Interval(0.95)
	nearAll(t, "interval", []float64{low, high}, []float64{0.367839517364, 2.04549381597}, scipyTolerance)
}

func TestPIsAccurateFarOutInTheTail(t *testing.T) {
	// The value is 2 * scipy.stats.t.sf(40, 10).
	d := stats.Difference{Estimate: -40, StdErr: 1, DF: 10}
	fixture.Near(t, "p", d.P(), 2.28085774309e-12, scipyTolerance)
}

func TestWelchWithoutSpreadDecidesNothing(t *testing.T) {
	constant := stats.Welch([]float64{1, 1}, []float64{3, 3})
	fixture.Near(t, "estimate", constant.Estimate, 2, 0)
	fixture.Near(t, "standard error", constant.StdErr, 0, 0)
	checkUndefined(t, "constant samples", constant.P())

	single := stats.Welch([]float64{1}, []float64{2, 3})
	low, high := single.Interval(0.95)
	checkUndefined(t, "a sample of one", single.StdErr, single.P(), low, high)
}

func TestAdjustedPValuesByHand(t *testing.T) {
	p := []float64{0.04, 0.01, 0.03, 0.005, 0.6}

	// In rising order they are multiplied by 5, 4, 3, 2 and 1, and 0.08 is raised to 0.09.
	nearAll(t, "Holm", stats.Holm(p), []float64{0.09, 0.04, 0.09, 0.025, 0.6}, 1e-15)
	nearAll(t, "Holm, capped", stats.Holm([]float64{0.6, 0.7}), []float64{1, 1}, 0)

	// In rising order they are multiplied by 5/1, 5/2, 5/3, 5/4 and 5/5.
	nearAll(t, "Benjamini-Hochberg", stats.BenjaminiHochberg(p), []float64{0.05, 0.025, 0.05, 0.025, 0.6}, 1e-15)
	nearAll(t, "Benjamini-Hochberg, lowered", stats.BenjaminiHochberg([]float64{0.03, 0.04}), []float64{0.04, 0.04}, 0)
}
