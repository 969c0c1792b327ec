package stats

import (
	"errors"
	"math"
	"slices"
)

// ErrTooFewPoints is returned when x has fewer different values than the curve has coefficients.
var ErrTooFewPoints = errors.New("too few different values of x")

// A Regression is a curve fitted by least squares.
type Regression struct {
	// StdErr holds the standard error of each of the Coefficients.
	Coefficients, StdErr []float64
	// R2 is NaN if y is constant. ResidualStd and StdErr are NaN if there are only
	// as many points as coefficients.
	R2, ResidualStd float64

	// df is the number of points less the number of coefficients.
	df int
	// at returns the curve's value, and its variance in units of ResidualStd squared.
	at func(x float64) (y, leverage float64)
}

// newRegression returns a regression whose measures of fit are all still undefined.
func newRegression(points, coefficients int) *Regression {
	return &Regression{R2: math.NaN(), ResidualStd: math.NaN(), df: points - coefficients}
}

// At returns the curve's value at x, and the half-width of its 95% confidence band there.
func (r *Regression) At(x float64) (y, halfWidth float64) {
	y, leverage := r.at(x)
	if r.df < 1 {
		return y, math.NaN()
	}

	t := cachedTQuantile(upperEndOf95, r.df)
	return y, t * r.ResidualStd * math.Sqrt(max(0, leverage))
}

// hasDistinct reports whether there are at least count different values.
func hasDistinct(values []float64, count int) bool {
	var seen []float64
	for _, x := range values {
		if len(seen) < count && !slices.Contains(seen, x) {
			seen = append(seen, x)
		}
	}
	return len(seen) >= count
}
